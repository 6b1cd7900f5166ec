"""What the recap keeps of the past, in histories of this release and of release 1."""

import pytest

from emberwatch.reports.players import story
from tests.playing import SavedTable
from tests.reports.players.helpers import ANN, OLD_TOM, SPY, Recorded, called, lines_about, told

HOUR = 3600


@pytest.fixture(params=["as recorded", "as release 1 recorded it"])
def played(request):
    def play(*scripts):
        table = Recorded(ANN, *scripts)
        if "release 1" in request.param:
            table.story = [entry.but(seen=None) for entry in table.story]
        return table

    return play


@pytest.mark.parametrize("start", ["add Vesper CON=d8 side=foe hidden=yes", "add Vesper CON=d8; hide Vesper"])
def test_someone_revealed_under_another_name_arrives_only_under_that(played, start):
    table = played(start, "set Vesper name=Butler hidden=no")
    assert told(table).splitlines()[4:] == ["- 06:00 Ann: arrives", "- 06:00 Butler: arrives"]


def test_someone_hidden_and_revealed_arrives_once(played):
    assert lines_about("Wolf", played("add wolf; hide Wolf; time +3h; reveal Wolf")) == [
        "- 09:00 Wolf: arrives"
    ]


def test_a_party_member_who_is_revealed_gets_their_deeds_back(played):
    table = played("damage Ann 2; hide Ann; damage Ann 3; time +1h; reveal Ann")
    assert lines_about("Ann", table) == ["- 06:00 Ann HP 20 → 18: 2 damage", "- 07:00 Ann: arrives"]


def test_an_earlier_character_of_the_same_name_keeps_their_lines(played):
    assert lines_about("Wolf", played("add wolf; fight Wolf; remove Wolf; add wolf; hide Wolf")) == [
        "- 06:00 Wolf: arrives"
    ]


@pytest.mark.parametrize("name", ["Long Tom", "Safe Rest", "Stamina", "Unconscious", "Ready Eddie", "Con"])
def test_the_products_own_words_are_never_filtered(played, name):
    play = "damage Ann 3; stamina Ann -2; injure Ann CON; rest safe; check Ann CON+CON; wound Ann 5"
    assert told(played(f'add "{name}" max_vit=3 side=foe hidden=yes', play)) == told(played(play))


def test_a_fight_has_the_rounds_that_the_players_saw():
    table = Recorded(ANN, f"{SPY} hidden=yes; fight Spy,Ann; next; next; end")
    assert lines_about("fight", table) == ["- 06:00 A fight begins", "- 06:00 The fight ends in round 1"]


def test_a_fight_among_the_hidden_begins_when_someone_visible_joins():
    table = Recorded(ANN, f"{SPY} hidden=yes; fight Spy; time +1m; join Ann")
    assert lines_about("fight", table) == ["- 06:01 A fight begins"]


def at_hours(table, *hours):
    table.story = [entry.but(played_at=hour * HOUR) for entry, hour in zip(table.story, hours, strict=True)]
    return table


def test_a_secret_step_neither_starts_an_evening_nor_joins_two(played):
    table = at_hours(played("note Ann owes; damage Ann 1; time +1d; add wolf hidden=yes"), 0, 4, 8, 9, 30)
    assert told(table, last_evening=True).splitlines()[2:] == [
        *["## Day 1", "", "- 06:00 Ann HP 20 → 19: 1 damage", "- 06:00 24 h later: day 2 06:00"]
    ]


def test_an_evening_is_read_without_the_history_before_it():
    table = at_hours(Recorded(ANN, "roll d6; roll d6; condition Ann Prone"), 0, 1, 2, 9)
    unread = reversed(table.story)
    assert len(list(story.backwards(table.campaign, unread, last_evening=True))) == 1
    assert [entry.id for entry in unread] == [2, 1]


def test_a_label_stays_withheld_an_evening_after_whom_it_names_has_gone(played):
    table = played(f'{OLD_TOM} hidden=yes; condition Ann "Charmed by Tom" for=1h; remove "Old Tom"; time +2h')
    heard = told(at_hours(table, 0, 0, 0, 0, 24), last_evening=True)
    assert "2 h later" in heard and "Tom" not in heard


@pytest.mark.parametrize(("slip", "status"), [("hp = 99", 0), ("hpp = 9", 1)])
def test_a_slip_in_the_save_names_nobody_and_points_to_show(tmp_path, slip, status):
    save = tmp_path / "save.toml"
    with SavedTable(save, ANN, f"{SPY} hidden=yes"):
        save.write_text(f"{save.read_text(encoding='utf-8')}{slip}\n", encoding="utf-8")
    for result in called("watch", save), called("log", save, "--markdown"):
        assert "Spy" not in str(result) and "emberwatch show" in result[2]
    assert result[0] == status
    assert "Spy" in called("show", save)[2]


def test_a_missing_save_is_still_called_that(tmp_path):
    assert "There is no save" in called("log", tmp_path / "none.toml", "--markdown")[2]
