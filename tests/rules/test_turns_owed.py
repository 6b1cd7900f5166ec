"""What a condition brings is owed once for each turn, on as many turns as it was given for (G11)."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from emberwatch.model.character import Condition
from emberwatch.model.refusal import Refusal
from tests.playing import MARA, TAM, SavedTable, Table

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed"]
CAST = [f"add {name} max_hp=99" for name in NAMES]


def turns_covered(table, bearer):
    """Plays on until the condition is over, and returns how often it came due."""
    while table[bearer].running_conditions:
        table.do("next")
    return sum(it.due for it in table[bearer].conditions)


def test_three_unsettled_turns_are_all_owed():
    table = Table(TAM, "condition Tam Bleeding each=2", "fight; next; next")
    assert table.shown["due"] == ["Tam: Bleeding, 3 × 2 damage"]
    assert "Bleeding is due" in table.said
    table.do("tick Tam Bleeding").reads("hp=10 due=[]", "Tam")


@pytest.mark.parametrize(("words", "hp"), [("", 9), ("5", 11), ("0", 16)])
def test_each_turn_is_rolled_and_a_number_stands_for_them_all(words, hp):
    table = Table(TAM, "condition Tam Bleeding each=d4", "fight; next; next").rolling(1, 2, 4)
    table.do(f"tick Tam Bleeding {words}").reads(f"hp={hp} due=[]", "Tam")


def test_the_count_outlasts_a_renewal_and_the_condition_itself():
    table = Table(TAM, "condition Tam Bleeding each=2", "fight; next; condition Tam Bleeding for=1r")
    table.do("next; next; end; tick Tam Bleeding").reads("hp=10 due=[]", "Tam")


def test_only_those_who_owe_are_dealt_to():
    table = Table("add Rat max_hp=9 side=foe count=3", "condition foes Bleed each=2", "fight; next")
    table.do("tick foes Bleed")
    assert [it.health.hp for it in table.campaign.characters] == [7, 7, 9]
    assert table.refusal("tick Rat1 Bleed").startswith("Rat1: nothing is owed for Bleed.")


def test_foes_share_an_item_only_if_they_owe_as_much():
    table = Table("add Rat max_hp=9 side=foe count=3", "condition foes Bleed each=2", "fight", *["next"] * 3)
    assert table.shown["due"] == ["Rat1: Bleed, 2 × 2 damage", "Rat2 and Rat3: Bleed, 2 damage"]


def test_a_flag_in_an_older_save_or_snapshot_is_one_turn(tmp_path):
    stored = msgspec.msgpack.encode({"name": "Bleeding", "each": "2", "due": True})
    assert msgspec.msgpack.decode(stored, type=Condition) == Condition("Bleeding", each="2", due=1)
    with SavedTable(tmp_path / "save.toml", TAM, "condition Tam Bleeding each=2; fight; next") as table:
        assert table.reopened().shown["due"] == ["Tam: Bleeding, 2 × 2 damage"]
        assert table.edit("due = 2", "due = true").shown["due"] == ["Tam: Bleeding, 2 damage"]
        table.do("next").reopened().do("tick Tam Bleeding").reads("hp=12", "Tam")


@pytest.mark.parametrize(
    "change",
    ["delay", "order Bo", "next; next; order Bo", "leave Ann", "next; set Ann dead=yes", "initiative Bo 9"],
)
def test_three_rounds_cover_three_turns_whatever_the_giver_does(change):
    assert turns_covered(Table(*CAST, "fight; condition Bo Bleed each=1 for=3r", change), "Bo") == 3


@pytest.mark.parametrize("script", ["fight; next; order Cy", "fight Cy,Bo; next; order Bo"])
def test_one_given_just_after_a_change_of_order_covers_as_many(script):
    assert turns_covered(Table(*CAST, script, "condition Cy Bleed each=1 for=3r"), "Cy") == 3


def test_nobody_waits_out_a_condition_by_delaying():
    table = Table(MARA, TAM, "fight; condition Mara Dazed turn=Tam; delay")
    assert table.shown["turn"] == "Tam" and table["Mara"].running_conditions
    assert table.do("next")["Mara"].running_conditions
    assert not table.do("next")["Mara"].running_conditions


def test_what_was_fixed_is_saved(tmp_path):
    with SavedTable(tmp_path / "save.toml", *CAST, "fight; condition Bo Bleed each=1 for=3r; delay") as table:
        assert turns_covered(table.reopened(), "Bo") == 3


def any_change(chance, table, bearer):
    """The bearer stays in the fight, or leaves and rejoins without missing a turn."""
    anyone, second = chance.sample(NAMES, 2)
    other = chance.choice([name for name in NAMES if name != bearer])
    changes = [
        *["next"] * 4,
        *("delay", f"delay after={anyone}", f"order {anyone},{second}"),
        *(f"initiative {anyone} {chance.randint(1, 9)}", f"group {anyone},{second}", f"ungroup {anyone}"),
        *(f"leave {other}", f"join {other}", f"join {other} init={chance.randint(1, 9)}"),
        *(f"set {other} dead=yes", f"set {other} dead=no"),
    ]
    if bearer not in table.campaign.fight.acting and not table[bearer].group:
        changes.append(f"leave {bearer}; join {bearer}")
    return chance.choice(changes)


@pytest.mark.parametrize("seed", range(10))
def test_no_change_to_the_order_changes_how_many_turns_a_condition_covers(seed):
    chance, start = Random(seed), Table(*CAST, "fight").campaign
    for _ in range(25):
        table, bearer, played = Table(campaign=start), chance.choice(NAMES), []

        def shuffle(times, table=table, bearer=bearer, played=played):
            for _ in range(times):
                with suppress(Refusal):
                    table.do(change := any_change(chance, table, bearer))
                    played.append(change)

        shuffle(chance.randint(0, 8))
        rounds, counter = chance.randint(1, 3), chance.choice([None, *table.campaign.fight.order])
        turn = f"turn={counter} ends={chance.choice(['start', 'end'])}" if counter else ""
        played.append(f"condition {bearer} Bleed each=1 for={rounds}r {turn}")
        undisturbed = turns_covered(Table(campaign=table.do(played[-1]).campaign), bearer)
        assert counter or undisturbed == rounds, played
        shuffle(15)
        assert turns_covered(table, bearer) == undisturbed, played
