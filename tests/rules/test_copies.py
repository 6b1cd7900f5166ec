"""No number tells the players of a copy that they cannot see (N1)."""

import pytest

from emberwatch.reports.players import players_view
from tests.playing import MARA, SavedTable, Table

LURKING = "add wolf count=4 hidden=yes"


def seen(table):
    return " ".join(it.name for it in players_view.view(table.campaign).foes)


@pytest.mark.parametrize(
    "unseen",
    [
        LURKING,
        "add wolf hidden=yes",
        "add wolf count=4 hidden=yes; away foes; reveal Wolf1,Wolf2,Wolf3,Wolf4",
    ],
)
@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("add wolf", "Wolf"),
        ("add wolf; add wolf", "Wolf Wolf1"),
        ("add wolf count=2", "Wolf1 Wolf2"),
        ("add Wolf max_hp=3 side=foe count=1", "Wolf1"),
        ("add wolf to=Den; deploy Den", "Wolf"),
        ("add wolf count=2 to=Den; deploy Den; deploy Den", "Wolf1 Wolf2 Wolf3 Wolf4"),
    ],
)
def test_newcomers_are_named_as_if_nobody_were_hidden(unseen, script, expected):
    table = Table(unseen)
    assert seen(table.do(script)) == expected and len(set(table.names)) == len(table.names)


@pytest.mark.parametrize(
    "script",
    [
        f"{LURKING}; damage Wolf3 1; reveal Wolf3",
        f"{LURKING}; damage Wolf3 1; set Wolf3 hidden=no",
        f"{LURKING}; damage Wolf3 1; remove Wolf1,Wolf2,Wolf4; reveal foes",
        f"{LURKING}; damage Wolf3 1; away Wolf3; reveal Wolf3; back Wolf3",
        "add wolf count=4 alias=Shape; damage Wolf3 1; unmask Wolf3",
        "add Wolf1 max_hp=16 hidden=yes to=Den; add Wolf3 max_hp=16 hp=15 to=Den; deploy Den",
    ],
)
def test_a_copy_takes_the_lowest_number_as_it_comes_into_sight(script):
    table = Table(script)
    assert "Wolf1: was called Wolf3" in table.said
    assert table["Wolf1"].health.hp == 15 and "Wolf1" in seen(table) and "Wolf3" not in seen(table)


def test_the_referee_is_told_of_each_who_gives_way():
    table = Table(LURKING, "add wolf count=2")
    assert table.said.splitlines()[:2] == ["Wolf5: was called Wolf1", "Wolf6: was called Wolf2"]


def test_a_swap_carries_places_and_conditions_along():
    table = Table(
        MARA, LURKING, "fight all init=Wolf3:9 init=Wolf1:2; condition Mara Prone for=2r turn=Wolf1"
    )
    table.do("reveal Wolf3")
    assert table.shown["initiative"] == {"Wolf1": 9, "Wolf3": 2} and table.shown["turn"] == "Wolf1"
    assert table["Mara"].conditions[0].turn == "Wolf3"


@pytest.mark.parametrize(
    ("out", "back"),
    [("hide Wolf2", "reveal Wolf2"), ("away Wolf2", "back Wolf2"), ("set Wolf2 alias=Shape", "unmask Wolf2")],
)
def test_a_name_that_has_been_seen_never_changes(tmp_path, out, back):
    with SavedTable(tmp_path / "save.toml", "add wolf count=2; damage Wolf2 1; remove Wolf1", out) as table:
        assert "was called" not in table.reopened().do("add wolf").said
        assert seen(table.do(back)) == "Wolf2 Wolf3" and table["Wolf2"].health.hp == 15


def test_someone_hidden_by_hand_has_been_seen_too(tmp_path):
    with SavedTable(tmp_path / "save.toml", "add wolf count=1") as table:
        assert seen(table.edit('name = "Wolf1"', 'name = "Wolf1"\nhidden = true').do("add wolf")) == "Wolf2"


def test_numbers_start_again_only_once_all_of_a_kind_have_gone():
    table = Table("add wolf count=3; remove Wolf1,Wolf3; add wolf")
    assert seen(table) == "Wolf2 Wolf4"
    assert seen(table.do("remove foes; add wolf count=2")) == "Wolf1 Wolf2" and not table.campaign.seen_names


@pytest.mark.parametrize(
    ("hidden", "expected"),
    [
        (["K9"], "K9"),
        (["Agent 47"], "Agent 47"),
        (["Guard #1", "Guard #2"], "Guard #1"),
        (["Vesper"], "Vesper"),
    ],
)
def test_a_number_that_is_part_of_a_name_stays(hidden, expected):
    table = Table(*(f'add "{name}" max_hp=5 side=foe hidden=yes' for name in hidden))
    assert seen(table.do(f'reveal "{hidden[-1]}"')) == expected


def test_a_name_given_as_they_are_revealed_stands():
    assert seen(Table(LURKING, "set Wolf3 hidden=no name=Wolf9")) == "Wolf9"


def test_revert_replays_a_renumbering(tmp_path):
    with SavedTable(tmp_path / "save.toml", MARA, LURKING, "damage Mara 3") as table:
        mistake = table.store.timeline.head
        table.do("reveal Wolf3; add wolf count=2; damage Wolf1 2", f"revert {mistake}")
        assert seen(table.reads("hp=24").reads("hp=14", "Wolf1")) == "Wolf1 Wolf2 Wolf3"


@pytest.mark.parametrize(
    ("later", "cause"),
    [
        ("damage Wolf1 2", "would reach a different Wolf1"),
        ("reveal Wolf4", "would show the players Wolf1, not Wolf2"),
    ],
)
def test_revert_refuses_where_a_number_would_change_hands(tmp_path, later, cause):
    with SavedTable(tmp_path / "save.toml", LURKING, "reveal Wolf3") as table:
        mistake = table.store.timeline.head
        assert cause in table.do(later).refusal(f"revert {mistake}")
