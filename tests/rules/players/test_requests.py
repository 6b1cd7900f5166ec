"""What a player may ask for, and the referee's answers."""

import pytest

from emberwatch.commands import player_actions
from emberwatch.model.refusal import Refusal
from emberwatch.model.requests import ActionKind

READY = "counter Mara arrows 12; damage Mara 10; wound Mara 1; trance Mara 2; commit Mara 1 Ward"
BEFORE = "hp=14 stamina=12 vit=4 ready=2 magic=1 used=0"
SPENDING = {
    "spend 2": "ready=0 used=2",
    "spend_magic 1 a spark": "magic=0 used=1",
    "trance 1": "ready=1 magic=2",
    "commit 1 Light": "magic=0 ready=2",
    "release - ward": "used=1",
    "stamina 3": "stamina=9",
}
HARM = {"damage 5": "hp=9", "heal 4": "hp=18", "wound 2": "vit=2", "restore 1": "vit=5"}


@pytest.mark.parametrize("words", SPENDING | HARM)
def test_by_default_nothing_applies_until_it_is_granted(table, words):
    table.do(READY).tap(words).reopened().reads(BEFORE)
    assert table.answers() == ["Waiting for the referee"] and len(table.due) == 1
    table.do("grant").reopened().reads((SPENDING | HARM)[words])
    assert table.answers() == ["Granted"] and not table.due


@pytest.mark.parametrize("words", SPENDING | HARM)
def test_with_act_only_their_own_spending_applies_at_once(table, words):
    table.do(READY, "setup players=act").tap(words).reads(SPENDING.get(words, BEFORE))
    assert table.answers() == ["Done" if words in SPENDING else "Waiting for the referee"]


@pytest.mark.parametrize("fall", ["damage Mara 24", "wound Mara 7", "wound Mara 7; pool Mara 0"])
def test_with_act_someone_who_is_down_must_still_ask(table, fall):
    table.do("setup players=act; counter Mara arrows 3", fall).tap("stamina 1").tap("counter 1 arrows")
    assert table.answers() == ["Waiting for the referee"] * 2


def test_a_counter_is_spent_under_the_players_name(table):
    table.do(READY, "setup players=act").tap("counter 2 ARROWS")
    assert "Mara arrows 12 → 10: counted, from their phone" in table.log


def test_halved_changed_and_refused(table):
    table.tap("damage 7").tap("damage 3", "Tam").tap("damage 9").tap("stamina 2")
    assert table.due[:2] == ["Mara asks to take 7 damage", "Tam asks to take 3 damage"]
    table.do("refuse Tam; halve").reads("hp=21").reads("hp=16", "Tam")
    assert table.said == "Mara HP 24 → 21: 3 damage, half of the 7 that they asked for"
    table.do("refuse request=7; grant amount=2").reads("hp=19 stamina=12").reopened()
    assert table.answers() == ["Refused", "Changed to 2", "Halved, to 3"]
    assert table.refusal("grant") == "No request from a player is waiting."
    assert table.refusal("grant request=4") == "Request 4 is not waiting."


def test_an_answer_that_comes_to_nothing_says_so(table):
    table.do("counter Mara arrows 12").tap("counter 1 arrows").do("halve")
    assert table.said == "Mara: nothing was taken, though they asked to use 1 arrows"
    assert table.answers() == ["Nothing was taken"] and table["Mara"].counters[0].left == 12


def test_a_refused_roll_is_told_as_a_roll(table):
    assert table.tap("initiative 155").do("refuse").said == "Mara: roll of 155 for initiative refused"


@pytest.mark.parametrize(
    ("words", "answer", "name"),
    [
        ("damage 4", "grant", "granting Mara's request to take 4 damage"),
        ("damage 4", "halve", "halving Mara's request to take 4 damage"),
        ("damage 4", "grant amount=3", "granting 3 for Mara's request to take 4 damage"),
        ("spend 2", "refuse", "refusing Mara's request to spend 2 AD"),
        ("initiative 12", "grant", "granting Mara's roll of 12 for initiative"),
    ],
)
def test_undo_and_redo_say_what_an_answer_was(table, words, answer, name):
    table.tap(words).do(answer)
    assert f"Undid: {name}" in table.do("undo").said
    assert f"Redid: {name}" in table.do("redo").said


def test_what_is_waiting_counts_against_what_is_left(table):
    table.tap("trance 3").tap("commit 2 Ward")
    assert table.turned_away("spend 3").startswith("Mara has 2 Ready AD, not 3.")
    assert table.turned_away("stamina 13") == "You have 12 Stamina to spend, not 13."
    assert (table.phone().sheet.vitality.ready, table.phone().expected.vitality.ready) == (5, 2)
    table.do("grant; grant").reads("ready=2 magic=1")


def test_requests_are_limited_and_old_answers_are_let_go(table):
    for _ in range(10):
        table.tap("heal 1")
    assert "10 requests waiting" in table.turned_away("heal 1")
    table.tap("heal 1", "Tam").do(*["refuse Mara"] * 10).tap("heal 1")
    assert table.answers() == ["Waiting for the referee", *["Refused"] * 4]


def test_who_cannot_act(table):
    table.do("add Wolf max_hp=5 side=foe; add Korr max_vit=3; hide Tam; set Mara dead=yes")
    refusals = {table.turned_away("damage 1", who) for who in ("Wolf", "Tam", "Mara", "Nobody", "all", "kor")}
    assert refusals == {"Your character cannot act just now."}
    assert table.turned_away("damage 1", "Korr") == "Your sheet has no place for that."
    assert table.phone("Wolf") is table.phone("Tam") is None and not table.phone().can
    table.do("setup players=watch")
    assert "watch only" in table.turned_away("spend 1", "Korr") and not table.phone("Korr").can


def test_requests_follow_a_rename_lapse_at_a_death_and_go_with_a_removal(table):
    table.do("call party CON+PRE").tap("spend 1").tap("spend 2", "Tam").do("rename Mara Mira").reopened()
    assert table.due == ["Mira asks to spend 1 AD", "Tam asks to spend 2 AD"] and table.phone("Mira").check
    table.do("set Tam dead=yes")
    assert table.answers("Tam") == ["No longer needed, as the character has died"] * 2
    table.do("remove all").reopened()
    assert not table.campaign.requests and not table.campaign.calls
    assert "[" not in table.store.path.read_text(encoding="utf-8")


def test_a_character_taken_out_by_hand_takes_their_requests_along(table):
    table.tap("spend 1").tap("spend 2", "Tam")
    table.edit(f'name = "Mara"\nid = "{table["Mara"].id}"', 'name = "Mira"')
    table.do("grant").reopened().reads("used=2", "Tam")
    assert not table.due


@pytest.mark.parametrize("name", ['x" secret=yes', "Ward; remove Tam", "{who} [b] {0}", "secret=yes", "a\\"])
def test_a_players_text_stays_text(table, name):
    table.do("trance Mara 1").tap(f"commit 1 {name}").do("undo; redo").reopened().do("grant").reopened()
    assert [(it.name, it.secret) for it in table["Mara"].vitality.effects] == [(name, None)]
    assert table.names == ["Mara", "Tam"]


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"action": "remove", "amount": "1"},
        {"action": "spend"},
        *({"action": "damage", "amount": it} for it in ("0", "-3", "1d6", "10000", "2 md", "1.5")),
        {"action": "commit", "amount": "1"},
        {"action": "commit", "amount": "1", "name": "x" * 61},
        {"action": "commit", "amount": "1", "name": "\x1b[2J"},
        {"action": "initiative", "amount": "NaN"},
    ],
    ids=str,
)
def test_a_form_that_is_not_on_the_list_is_refused(fields):
    with pytest.raises(Refusal):
        player_actions.read(fields)


def test_a_check_is_called_answered_and_asked_again_if_refused(table):
    assert "not waiting for that roll" in table.turned_away("check 9")
    table.do("injure Mara CON; call party CON+PRE").reopened()
    assert (table.phone().check, table.phone().check_dice) == ("CON+PRE", "d10 + d8")
    assert "not waiting for that roll" in table.turned_away("check 9 Stealth")
    table.tap("check 99 CON+PRE")
    assert ActionKind.CHECK not in table.phone().can and "no amount" in table.refusal("halve")
    table.do("refuse").tap("check 9").do("grant")
    assert table.said == "Mara: Check CON+PRE = 9, from their phone"
    assert not table.phone().check and table.phone("Tam").check
    table.do("call party off")
    assert not table.campaign.calls


def test_initiative_before_and_during_a_fight(table):
    table.do("add Korr max_vit=3; add Wolf max_hp=5 side=foe; call party initiative")
    table.tap("initiative -1.5").tap("initiative 18", "Tam")
    assert table.turned_away("initiative 3") == "Your initiative is already with the referee."
    table.do("grant Mara").reopened().do("fight init=Wolf:10 init=Tam:18")
    assert table.campaign.fight.order == ("Tam", "Wolf", "Mara", "Korr")
    assert table.answers("Tam") == ["Granted"] and table.phone("Korr").wants_initiative
    table.tap("initiative 12", "Korr").do("grant")
    assert table.campaign.fight.order == ("Tam", "Korr", "Wolf", "Mara") and not table.campaign.calls
    table.tap("initiative 20").do("end")
    assert table.answers()[0] == "No longer needed, as the fight is over"
