"""Requests and calls lapse as play moves on, and both sides are told why (Q1)."""

from contextlib import suppress
from random import Random

import pytest

from emberwatch.model.refusal import Refusal
from emberwatch.model.requests import Status
from emberwatch.rules.players import answering
from tests.commands.lines import any_line

WAITING = "Waiting for the referee"


def heard(table, who="Mara"):
    """Returns the newest line on their phone."""
    newest = table.reopened().phone(who).sent[0]
    return f"{newest.words}: {newest.answer}"


@pytest.mark.parametrize("used", ["", "spend Mara 1"])
@pytest.mark.parametrize(
    ("before", "refresh"),
    [
        ("", "refresh Mara"),
        ("", "fight Mara,Tam"),
        ("fight Tam,Mara", "next"),
        ("fight Tam,Mara", "delay"),
        ("fight Tam,Mara", "remove Tam"),
        ("fight Tam,Mara", "group party"),
        ("fight Tam", "end"),
        ("fight Tam", "leave Tam"),
        ("", "rest short"),
        ("damage Mara 20; rest short", "rest short"),
        ("damage Mara 20; rest short; time +1h", "rest short"),
        ("event Bell in=1h; rest safe stop=next", "resume"),
        ("", "rest safe broken=Mara:10m"),
        ("", "time +2d nightly=unsafe"),
        ("", "downtime 2d"),
        ("damage Mara 20", "plan safe go"),
        ("away Mara rest=safe", "time +2d"),
    ],
)
def test_a_request_to_spend_action_dice_lapses_on_any_refresh(table, before, used, refresh):
    table.do(before, used).tap("spend 2").do(refresh)
    assert "Mara: the request to spend 2 AD lapsed, as the dice have Refreshed" in table.said
    assert heard(table) == "spend 2 AD: No longer needed, as the dice have Refreshed"
    assert table.do("undo").answers() == [WAITING]


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("fight Mara,Tam", "next"),
        ("fight Mara,Tam; delay", "next"),
        ("", "refresh Tam"),
        ("", "rest short for=9m"),
        ("", "rest short deny=Mara"),
        ("", "rest short Tam"),
        ("", "time +1h"),
        ("add Spy max_hp=3 side=foe hidden=yes; fight Spy", "end"),
    ],
)
def test_it_waits_through_anything_else(table, before, line):
    assert table.do(before).tap("spend 2").do(line).answers() == [WAITING]


def test_other_requests_outlast_a_refresh(table):
    table.do("trance Mara 1").tap("spend_magic 1").tap("trance 1").tap("stamina 1").do("refresh Mara")
    assert table.answers() == [WAITING] * 3


def test_stamina_that_is_no_longer_there_waits_for_a_smaller_number(table):
    table.tap("stamina 5").do("stamina Mara -10")
    assert table.refusal("grant") == "Mara has 2 Stamina, not 5."
    assert table.do("grant amount=2").reads("stamina=0").answers() == ["Changed to 2"]


DIED, OVER, AGAIN = "the character has died", "the fight is over", "the roll was called again"
LEFT_OUT, OVERRULED = "the fight began without this character", "the order was set another way"
CALLED, SENT = "call to roll initiative", "request to enter initiative 7"


@pytest.mark.parametrize(
    ("called", "sent", "line", "what", "cause"),
    [
        ("", "heal 1", "set Mara dead=yes", "request to heal 1 HP", DIED),
        ("call Mara CON", "", "set Mara dead=yes", "call to roll CON", DIED),
        ("call Mara CON", "", "call Mara PRE", "call to roll CON", "another roll was called"),
        ("call Mara CON", "check 7", "call Mara con", "request to enter 7 for CON", AGAIN),
        ("", "initiative 7", "call Mara initiative", SENT, AGAIN),
        ("", "initiative 7", "grant; call Mara initiative", SENT, AGAIN),
        ("fight", "initiative 7", "end", SENT, OVER),
        ("fight; call Mara initiative", "", "end", CALLED, OVER),
        ("call Mara initiative", "", "fight Tam", CALLED, LEFT_OUT),
        ("call Mara initiative", "", "fight roll=d20", CALLED, OVERRULED),
        ("", "initiative 7", "fight init=Mara:3", SENT, OVERRULED),
    ],
)
def test_both_sides_are_told_why(table, called, sent, line, what, cause):
    table.do(called)
    if sent:
        table.tap(sent)
    assert (
        table.do(line).said.count(f"Mara: the {what} lapsed, as {cause}") == table.said.count("lapsed") == 1
    )
    assert heard(table) == f"{what.partition(' to ')[2]}: No longer needed, as {cause}"


def test_a_call_that_is_taken_off_says_so_on_the_phone(table):
    assert table.do("call Mara CON; call Mara off").said == "Mara: no longer called on to roll"
    assert heard(table) == "roll CON: No longer needed, as the roll was called off"


def test_the_referee_hears_of_what_goes_with_a_removal(table):
    table.do("call Mara CON").tap("heal 1").do("remove Mara")
    assert table.said.splitlines()[1:] == [
        "Mara: the request to heal 1 HP lapsed, as the character was removed",
        "Mara: the call to roll CON lapsed, as the character was removed",
    ]


def cut(table, heading):
    """Deletes a table from the save."""
    text = table.store.path.read_text(encoding="utf-8")
    return table.edit(text[text.index(heading) :].partition("\n\n")[0], "")


def test_an_edit_to_the_save_tells_of_what_it_ends(table):
    table.do("fight; call Mara CON").tap("initiative 7").tap("heal 1", "Tam")
    assert "the request to enter initiative 7 lapsed, as the fight is over" in cut(table, "[fight]").log
    table.do("note Tam saved").edit('name = "Tam"', 'name = "Tam"\ndead = true')
    assert "Tam: the request to heal 1 HP lapsed, as the character has died" in table.log
    assert heard(table, "Tam") == "heal 1 HP: No longer needed, as the character has died"
    cut(table.do("note Mara saved"), "[calls]")
    assert heard(table) == "roll CON: No longer needed, as the roll was called off"
    assert "it was deleted from the save" in cut(table.tap("heal 2"), "[requests]").log


@pytest.mark.parametrize("answer", ["", "grant"])
@pytest.mark.parametrize(
    "start", ["fight", "fight roll=d4", "fight init=all:d4", "deploy Den roll=d4", "deploy Den fight=all"]
)
def test_every_way_of_starting_a_fight_uses_what_was_sent(table, answer, start):
    table.do("add wolf to=Den; call Mara initiative").tap("initiative 15.5").do(answer, start)
    assert table.shown["initiative"]["Mara"] == 15.5 and table.shown["order"][0] == "Mara"
    assert table.answers() == ["Granted"] and not table.campaign.calls


def test_joining_uses_it_too(table):
    table.tap("initiative 15").do("fight Tam init=Tam:2; join Mara")
    assert table.shown["initiative"] == {"Mara": 15, "Tam": 2} and table.answers() == ["Granted"]


def test_calling_again_asks_again(table):
    table.do("call Mara initiative; call Mara CON").tap("initiative 7").tap("check 4")
    table.do("call Mara initiative; call Mara CON")
    assert table.phone().wants_initiative and table.phone().check == "CON" and not table.due
    assert table.tap("initiative 9").do("fight").shown["initiative"] == {"Mara": 9}


def test_an_initiative_from_someone_away_waits_until_they_are_back(table):
    table.tap("initiative 7", "Tam").do("away Tam; fight")
    assert table.refusal("grant") == "Tam is away. Bring them back first."
    assert table.do("back Tam; grant").shown["initiative"] == {"Tam": 7}


TAPS = "spend 1; stamina 5; trance 1; commit 1 Ward; damage 9; wound 2; initiative 7; initiative 12; check 5"
ANSWERS = (
    "grant; grant; halve; refuse; grant amount=2; call party initiative; call party CON; fight; end; next"
)


@pytest.mark.parametrize("seed", range(4))
def test_in_random_play_no_request_ends_in_silence_or_in_a_crash(table, seed):
    chance = Random(seed)
    table.do("add Korr max_vit=3; add wolf count=2")
    for _ in range(120):
        with suppress(Refusal):
            table.tap(chance.choice(TAPS.split("; ")), chance.choice(table.names or ["nobody"]))
        line = chance.choice([any_line(chance, table.names), chance.choice(ANSWERS.split("; "))])
        waiting = answering.waiting(table.campaign)
        with suppress(Refusal):
            table.run(line)
            answered = {it.number for it in table.campaign.requests if it.status is not Status.LAPSED}
            for request in waiting:
                assert request.number in answered or f"request to {request.action} lapsed" in table.said, line
