"""Amounts and lengths of time on the command line, with no quotes."""

import pytest

from tests.playing import MARA, TAM, Table

HURT = "set Mara hp=14 stamina=6 awake=5h"


def test_a_roll_is_logged():
    assert Table().rolling(3, 4).do("roll 2d6 + 1").said == "Rolled 2d6 + 1: [3, 4] + 1 = 8"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("damage Mara d6+1", "hp=20"),
        ("damage Mara d6-5", "hp=24"),
        ("stamina Mara -d6+1", "stamina=8"),
        ("spend Mara d4", "used=3"),
        ("wound Mara D4", "vit=2"),
    ],
)
def test_any_amount_may_be_dice(line, expected):
    assert Table(MARA).rolling(3).do(line).reads(expected).said.startswith("Rolled")


def test_so_may_a_count_of_creatures():
    assert Table().rolling(3).do("add wolf count=1d4").names == ["Wolf1", "Wolf2", "Wolf3"]


def test_an_amount_is_rolled_once_for_everyone():
    Table(MARA, TAM).rolling(2, 3).do("damage party 2d6").reads("hp=19").reads("hp=11", "Tam")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("damage Mara 15/2", "hp=7"),
        ("damage Mara 7+3", "hp=4"),
        ("damage Mara (d6 + 3) * 2", "hp=2"),
        ("damage Mara 1d6 + 2", "hp=9"),
        ("damage Mara 1d6 +2 slashing damage", "hp=9"),
        ("heal Mara 2 × 3", "hp=20"),
        ("stamina Mara \N{MINUS SIGN} 2", "stamina=4"),
        ("stamina Mara -(3 - 1) sprinting", "stamina=4"),
        ("wound Mara 1d4 - 1 poison take=md", "vit=3"),
        ("trance Mara 3; spend Mara 1 + 1 md", "magic=1 used=2"),
        ("trance Mara 3; commit Mara 1 + 1 Ward", "committed=2"),
        ("trance Mara 3; commit Mara 1 +1 sword; release Mara +1 sword", "used=1"),
        ("set Mara hp=+5", "hp=19"),
        ("set Mara hp=-5 stamina=+d4 rank=+1", "hp=9 stamina=9 rank=2"),
        ("set Mara hp=2 * 4 stamina=1", "hp=8 stamina=1"),
        ("set hp=2 + 2 Mara", "hp=4"),
        ("set Mara awake=+19 hours", "fatigue=1"),
        ("set Mara vit=-2", "vit=-2"),
        ("set Mara vitals=1 1 1 1 1 hp=3", "hp=3"),
        ("wound Mara 6; pool Mara 3; pool Mara -1", "pool=2"),
        ("time 10 min", "time=06:10"),
        ("time + 1 hour 30", "time=07:30"),
        ("time +1:30", "time=07:30"),
        ("time 1d4 hours", "time=09:00"),
        ("time 18:00", "day=1 time=18:00"),
        ("time 6 pm", "day=1 time=18:00"),
        ("time 5:30", "day=2 time=05:30"),
        ("time 6am", "day=2 time=06:00"),
        ("time 2 days nightly=safe", "day=3 time=06:00 hp=24"),
        ("downtime 7", "day=8"),
        ("downtime 7 Mara", "day=8"),
        ("downtime 2 weeks Mara", "day=15"),
        ("downtime 1d4", "day=4"),
        ("rest safe for=8 hours Mara", "time=14:00"),
        ("rest safe broken=Mara:1:30 for=7h", "time=13:00 stamina=7"),
        ("rest safe broken=Mara:2 hours for=7h", "time=13:00 stamina=7"),
    ],
)
def test_what_people_type(line, expected):
    Table(MARA, HURT).rolling(3).do(line).reads(expected)


@pytest.mark.parametrize(
    ("length", "minutes"),
    [("1d+4h", 28 * 60), ("(1d4)h", 180), ("1d4 hours", 180), ("1 hour, 30 minutes", 90)],
)
def test_how_long_a_condition_or_timer_lasts(length, minutes):
    table = Table(MARA).rolling(3, 3).do(f"condition Mara Sick for={length}", f"timer torch {length}")
    assert table["Mara"].conditions[0].minutes == table.campaign.timers[0].minutes == minutes


def test_rounds_may_be_spelled_out():
    table = Table(MARA, TAM).rolling(3).do("condition Mara Dazed for=1d4 + 1 rounds turn=Tam")
    assert [(it.rounds, it.turn) for it in table["Mara"].conditions] == [(4, "Tam")]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("condition Mara Sick for=1d4h", "Say 1d+4h to add them, or (1d4)h to roll"),
        ("timer torch 2d6h", "days or dice"),
        ("time +1d12h", "days or dice"),
        ("time 25:00", "not a time of day"),
        ("damage Mara 2.5", "whole number"),
        ("damage Mara 3-5", "came to -2"),
        ("damage Mara -1d6", "minus sign"),
        ("damage Mara 3 Tam", "Tam is a character"),
        ("damage Mara 10 half", "Use /2"),
        ("spend Mara 2 magic", '"magic" does not belong'),
        ("restore Mara 2 ovr", "Did you mean over?"),
        ("wound Mara 2 md", '"md" belongs to an option'),
        ("stamina Mara -3-1", "say -(3-1)"),
        ("set Mara vit=+2", "looks like a change"),
        ("set Mara max_vit=+1", "looks like a change"),
        ("setup pool=+1", "looks like a change"),
        ("setup rest_healing=1d4", "rolled once and kept"),
        ("set Mara hp=-15", "hp is 14, so it cannot lose 15"),
        ("set Mara hp=+11", "HP 25 is above the maximum"),
        ("set Mara hp=12/24", "out of its maximum"),
        ("wound Mara 6; pool Mara -1", "no pool yet"),
        ("counter Mara coin 25; counter Mara coin -100", "Mara has 25 coin, not 100"),
        ("add Rat max_vit=1 count=998; fight roll=100d6+d6", "at most 100,000 dice"),
    ],
)
def test_what_is_refused_by_name(line, reason):
    earlier, _, refused = line.rpartition("; ")
    assert reason in Table(MARA, TAM, HURT, earlier).refusal(refused)


@pytest.mark.parametrize(
    ("line", "logged"),
    [
        ("roll 1d8 slashing", "Rolled 1d8 slashing: [3] = 3"),
        ("damage Mara 15/2 fire", "15/2 fire comes to 7\nMara HP 24 → 17: 7 damage"),
        ("timer torch 1/2 hour", "Timer torch runs for 30 min"),
        ("damage Mara 7", "Mara HP 24 → 17: 7 damage"),
    ],
)
def test_labels_and_sums_are_logged(line, logged):
    assert Table(MARA).rolling(3).do(line).said == logged


@pytest.mark.parametrize(
    ("value", "counter"),
    [
        ("12/20", "12/20"),
        ("12 of 20", "12/20"),
        ("(100/4)", "25"),
        ("1,200", "1200"),
        ("+12,000", "12030"),
        ("-30", "0"),
    ],
)
def test_a_counters_value(value, counter):
    assert (
        str(Table(MARA, "counter Mara coin 30", f"counter Mara coin {value}")["Mara"].counters[0]) == counter
    )


@pytest.mark.parametrize(
    ("numbers", "order", "logged"),
    [
        ("init=Mara:15.2 init=Tam:16", ("Tam", "Mara"), "Mara: initiative 15.2\n"),
        ("init=Mara:15.2 init=Tam:15.25", ("Tam", "Mara"), "Tam: initiative 15.25\n"),
        ("init=Tam:d20 + 0.5 init=Mara:3", ("Tam", "Mara"), "initiative 3.5 (d20 + 0.5 [3] + 0.5)"),
        ("init=Mara:7 init=Tam:15/2", ("Mara", "Tam"), "Tam: initiative 7 ("),
    ],
)
def test_initiative_keeps_typed_decimals(numbers, order, logged):
    table = Table(MARA, TAM).rolling(3).do(f"fight {numbers}")
    assert table.campaign.fight.order == order and logged in table.said
