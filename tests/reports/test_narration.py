import pytest

from emberwatch.reports import narration
from tests.playing import MARA, TAM, SavedTable


@pytest.fixture
def told(tmp_path):
    def tell(*scripts):
        with SavedTable(tmp_path / "save.toml", MARA, TAM, *scripts) as table:
            lines = narration.lines(table.campaign, table.store.timeline.story_backwards())
            return [(it.heading, str(it.sentence)) for it in lines][:-2]

    return tell


def test_a_fight_is_told_by_rounds_newest_first_without_the_ledger(told):
    assert told("fight; spend Mara 2; next; next; wound Tam 7; end; time +1h; damage Mara 7") == [
        ("Day 1 07:00", "Mara takes 7 damage, HP 17"),
        ("Day 1 06:00", "1 h later: day 1 07:00"),
        ("Day 1 06:00", "The fight ends in round 2"),
        ("Round 2", "Tam takes 7 Wounds, VIT -1: now Critical"),
        ("Round 1", "Mara spends 2 AD"),
        ("Round 1", "A fight begins"),
    ]


def test_twelve_like_lines_become_one(told):
    hits = "; ".join(f"damage Wolf{number} 3" for number in range(1, 13))
    assert [line for _, line in told("time +1m; add wolf count=12", hits)[:2]] == [
        "Wolf1, Wolf2, Wolf3 and 9 more take 3 damage, HP 13",
        "Wolf1, Wolf2, Wolf3 and 9 more arrive",
    ]


def test_two_blows_to_one_character_stay_two_and_different_endings_are_left_off(told):
    assert [line for _, line in told("damage party 2; damage Tam 2; damage Tam 2")] == [
        "Tam takes 2 damage, HP 10",
        "Tam takes 2 damage, HP 12",
        "Mara and Tam take 2 damage",
    ]


def test_what_was_undone_or_rewound_is_not_told(told):
    assert told("damage Mara 1; rewind 3; damage Mara 2; undo") == []


@pytest.mark.parametrize(
    ("script", "latest"),
    [
        ("damage Mara 4-1", ["Mara takes 3 damage, HP 21"]),
        ("damage Tam 30", ["Tam takes 30 damage: down to 0 HP"]),
        ("supply gold 30; supply gold -5", ["The party has 25 gold (-5)", "The party has 30 gold"]),
        ("counter Tam gold 4; counter Tam gold off", ["Tam has no gold (-4)", "Tam has 4 gold"]),
        ("stamina Mara -2", ["Mara spends 2 Stamina, now 10"]),
        ("add wolf to=Den; revise Den set Wolf hp=1; stat Tam Armour 1; setup weekdays=Ash,Elm", []),
    ],
)
def test_each_thing_is_said_once_and_preparation_not_at_all(told, script, latest):
    assert [line for _, line in told(script)] == latest


def test_fatigue_is_told_once(told):
    assert sum(line.count("Fatigue") for _, line in told("time +25h")) == 1


def test_a_line_knows_its_entries(tmp_path):
    with SavedTable(tmp_path / "save.toml", MARA, TAM, "damage Mara 2; damage Tam 2; heal Tam 1") as table:
        head = table.store.timeline.head
        healed, hurt, *_ = narration.lines(table.campaign, table.store.timeline.story_backwards())
    assert (healed.entries, hurt.entries) == ((head,), (head - 1, head - 2))
