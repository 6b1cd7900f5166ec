"""Those who are away (A1)."""

import msgspec
import pytest
from hypothesis import given, settings

from emberwatch.dispatch.apply import apply
from emberwatch.model import clock
from emberwatch.rules.due import due_list
from emberwatch.storage.migrations import history as migration
from tests.commands.lines import chances
from tests.playing import MARA, TAM, SavedTable, Table
from tests.reports.players.helpers import called
from tests.rules.rests.helpers import any_house_rules

HURT = "damage Tam 15; set Tam stamina=0"  # 1 of 16 HP, 0 of 8 Stamina


def inn(*scripts):
    return Table(MARA, TAM, HURT, *scripts)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("away Tam rest=none; time +3d", "hp=1 stamina=0 fatigue=0 away=True"),
        ("away Tam rest=none; downtime 3d", "hp=1 stamina=0 fatigue=0"),
        ("away Tam; rest safe; heal party 3; heal all 3", "hp=1"),
        ("away Tam; heal Tam 3", "hp=4"),
        ("time +30h; away Tam rest=none; time +3d; back Tam", "fatigue=2 away=False"),
        ("away Tam rest=respite; time +23h", "hp=1"),
        ("away Tam rest=respite; time +23h; time +1h", "hp=16 stamina=8"),
        ("away Tam rest=respite; time +23h; back Tam; time +1h", "hp=16 stamina=6 fatigue=0"),
        ("away Tam rest=respite; time +23h; away Tam rest=respite; time +1h", "hp=16"),
        ("injure Tam PRE; injure Tam PRE; away Tam rest=respite; downtime 1d", "PRE=d10"),
        ("away Tam rest=unsafe; time +23h", "hp=1"),
        ("away Tam rest=unsafe; time +24h", "hp=16 stamina=3"),
        ("away Tam rest=unsafe; time +2d nightly=safe", "stamina=6"),
        ("away Tam rest=safe; rest respite", "stamina=6"),
        ("time +20h; away Tam rest=safe; time +4h", "hp=1"),
        ("time +30h; away Tam rest=safe; time +1d; back party", "hp=16 fatigue=0"),
        ("setup rest_healing=2; wound Tam 5; away Tam rest=safe; time +2d", "vit=5"),
        ("away Tam rest=respite; set Tam dead=yes; time +2d", "hp=1"),
    ],
)
def test_what_someone_away_recovers(script, expected):
    inn(script).reads(expected, who="Tam")


def test_a_night_spent_away_counts_against_the_next_long_rest():
    table = inn("away Tam rest=unsafe; time +25h; back Tam; damage Tam 15; rest unsafe Tam for=6h")
    assert "too early" in table.said
    inn("rest unsafe; away Tam rest=none; time +1d; back Tam; damage Tam 15; rest unsafe Tam").reads(
        "hp=16", who="Tam"
    )


def passing(chance, minutes):
    """One of the commands that move the clock, which may overshoot."""
    some = f"{chance.randint(1, minutes)}m"
    return chance.choice(
        [
            *(f"time +{some}", f"time +{some}", f"time +{some} nightly=unsafe", f"rest unsafe for={some}"),
            *("time phase", "time +10m", "rest short", "rest safe wait", "downtime 1d"),
            "damage Mara 1; plan safe restore=3 go",
        ]
    )


@given(chances)
@settings(max_examples=150)
def test_recovery_does_not_depend_on_how_the_time_is_cut_up(chance):
    before = [
        any_house_rules(chance),
        f"setup rest_healing={chance.randint(0, 2)} limits={chance.choice(['strict', 'strict', 'advisory'])}",
        f"time +{chance.randint(1, 2000)}m",
        chance.choice(["", "rest unsafe", "rest short"]),
        chance.choice(["", f"time +{chance.randint(1, 900)}m"]),
        "set Tam CON=d8/12 PRE=d6/12 hp=1 stamina=0",
        f"set Tam vit={chance.randint(0, 6)}",
        chance.choice(["", "reduce Tam 2/0", "set Tam CON=none PRE=none"]),
        "counter Tam ki 0 max=3 refill=long; condition Tam Ill until=safe; condition Tam Wet for=40h",
        f"away Tam {chance.choice(['rest=none', '', 'rest=safe', 'rest=safe', 'rest=respite'])}",
    ]
    in_steps = Table(MARA, TAM, *before)
    left = in_steps.campaign
    end = left.clock + chance.randint(1, 6 * clock.DAY)
    while in_steps.campaign.clock < end:
        in_steps.do(passing(chance, min(end - in_steps.campaign.clock, 30 * clock.HOUR)))
        at_once = Table(f"time +{in_steps.campaign.clock - left.clock}m", campaign=left)
        one, other = (it["Tam"].but(conditions=it["Tam"].running_conditions) for it in (in_steps, at_once))
        assert one == other


@given(chances)
@settings(max_examples=50)
def test_nights_away_give_what_the_same_nights_on_the_road_do(chance):
    rules = any_house_rules(chance)
    start = f"time +{chance.randint(1, 1440)}m; rest unsafe; time +{chance.randint(1, 1440)}m"
    start += "; set Tam CON=d8/12 PRE=d8/12 hp=1 stamina=0"
    hour = chance.randint(12, 17 if rules else 23)  # with no night under way
    jump = f"time day {chance.randint(4, 7)} {hour}:00"
    away = Table(TAM, rules, start, f"away Tam rest=safe; {jump}; back Tam")["Tam"].health
    on_the_road = Table(TAM, rules, start, f"{jump} nightly=safe")["Tam"].health
    assert away.but(awake=0, check_due=False) == on_the_road.but(awake=0, check_due=False)


def test_they_are_outside_fights_and_rests():
    table = inn("add Korr max_vit=3; fight Tam,Mara,Korr; away Tam")
    assert (table.shown["order"], table.shown["turn"]) == (["Mara", "Korr"], "Mara")
    for line in "join Tam", "rest safe Tam", "downtime 1d Tam", "plan safe Tam":
        assert table.refusal(line) == "Tam is away. Bring them back first."
    assert table.do("end; fight").shown["order"] == ["Mara", "Korr"]
    assert table.do("back all").shown["order"] == ["Mara", "Korr"]
    assert table.refusal("back Tam") == "Tam: not away."
    assert "is away" in table.do("away party").refusal("heal party 1")


def test_their_reminders_wait_until_they_are_back():
    table = inn("wound Tam 6; time +1d; settle fatigue; condition Tam Ill for=1h; away Tam; time +2h")
    assert due_list(table.campaign) == ()
    assert table.do("back Tam").shown["due"] == ["Tam: Unconscious Recovery Roll", "Tam: Ill has ended"]


def test_the_recap_tells_who_went_away_and_who_came_back(tmp_path):
    with SavedTable(save := tmp_path / "save.toml", MARA, TAM, "away Tam rest=safe; back Tam; away Mara"):
        _, recap, _ = called("recap", save)
    assert all(it in recap for it in ("Tam and Mara went away", "Tam came back", "Mara: away"))


def test_a_mule_stays_out_of_initiative_unless_named():
    table = Table(MARA, "add Mule CON=d8 fights=no; fight; add Pony CON=d8 fights=no")
    assert table.shown["order"] == ["Mara"]
    assert table.do("join Mule").shown["order"] == ["Mara", "Mule"]
    assert table.do("end; fight party,Pony").shown["order"] == ["Mara", "Pony"]
    assert table.do("end; set Mule fights=yes; fight").shown["order"] == ["Mara", "Mule"]


def test_an_absence_is_saved_and_can_be_written_by_hand(tmp_path):
    script = MARA, TAM, HURT, "set Mara fights=no; away Tam rest=respite; time +20h"
    with SavedTable(tmp_path / "save.toml", *script) as table:
        assert 'away = { rest = "respite", elapsed = "20h" }' in table.store.path.read_text()
        table.reopened().do("time +4h; back Tam; fight Mara,Tam").reads("hp=16", who="Tam")
        table.edit("fights = false", "away = true")
        assert (table.shown["order"], table.shown["turn"]) == (["Tam"], "Tam")
        table.do("next").reopened().reads("away=True round=2")


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("rest unsafe cap=party:half", "hp=9 stamina=2"),
        ("rest safe cap=Tam:HALF", "hp=9 stamina=3"),
        ("rest short cap=party:half", "hp=5 stamina=1"),
        ("rest safe cap=party:half cap=Tam:12/1", "hp=13 stamina=1"),
        ("reduce Tam 12/1; rest safe cap=Tam:half", "hp=9 stamina=1"),
    ],
)
def test_a_poor_camp_gives_half_rounded_up(rest, expected):
    inn(rest).reads(expected, who="Tam")


@pytest.mark.parametrize(("line", "rest"), [("away Tam", None), ("AWAY Tam rest=safe", "safe")])
def test_an_away_from_release_2_is_replayed_as_it_was_meant(line, rest):
    record = {"id": 2, "parent": 1, "line": line, "events": [{}], "clock": 0, "played_at": 0.0, "inputs": {}}
    entry = migration.entry(msgspec.msgpack.encode(record), migration.PastIds([(2, None)], {}))
    assert apply(entry, inn().campaign, source=None).campaign.named["Tam"].away.rest == rest


@pytest.mark.parametrize(("meanwhile", "is_said"), [("fight", True), ("", False)])
def test_someone_back_in_a_fight_is_said_to_be_out_of_the_order(meanwhile, is_said):
    table = Table("add Ann CON=d8; add Bo CON=d8; away Ann", meanwhile, "back Ann")
    assert ("not in the order until they join" in table.said) == is_said
