"""Which conditions, counters and effects are secret, and the referee's say in it."""

import pytest

from emberwatch.reports import show
from tests.playing import SavedTable, Table
from tests.reports.players.helpers import ANN, OLD_TOM, Recorded, all_they_get, lines_about, shown, told

HIDDEN_TOM = f"{OLD_TOM} hidden=yes"
LABELS = {
    "a condition": 'condition Ann "Charmed by Tom" for=1h',
    "a counter": 'counter Ann "Charmed by Tom" 0 max=3 refill=short',
    "an effect": "trance Ann 1; commit Ann 1 Charmed by Tom",
}
every_kind = pytest.mark.parametrize("typed", LABELS.values(), ids=LABELS)


@every_kind
@pytest.mark.parametrize(
    "later",
    [
        "",
        'rename "Old Tom" Butler',
        'remove "Old Tom"',
        'set "Old Tom" name=Butler hidden=no',
        'remove "Old Tom"; add "Tom Cobb" CON=d8',
    ],
)
def test_a_label_stays_secret_whatever_becomes_of_whom_it_names(tmp_path, typed, later):
    with SavedTable(tmp_path / "save.toml", ANN, HIDDEN_TOM, typed, later) as table:
        assert "Charmed by Tom (secret)" in "".join(show.as_text(table.reopened().campaign))
        assert "Charmed" not in all_they_get(table)
        assert "Charmed" not in all_they_get(table.do("damage Ann 1; rest short for=2h; wound Ann 5"))


def test_a_renewed_condition_keeps_its_mark():
    table = Recorded(ANN, HIDDEN_TOM, LABELS["a condition"], 'remove "Old Tom"', LABELS["a condition"])
    assert "Charmed" not in all_they_get(table)


@every_kind
def test_hiding_someone_withdraws_the_labels_that_name_them(typed):
    table = Recorded(ANN, OLD_TOM, typed)
    assert "Charmed" in shown(table)
    assert "Ann: Charmed by Tom is kept from the players" in table.do('hide "Old Tom"').said
    assert "Tom" not in all_they_get(table)
    assert "Tom" not in all_they_get(table.do('remove "Old Tom"'))


def test_even_one_that_has_been_cleared():
    table = Recorded(ANN, OLD_TOM, LABELS["a condition"], 'clear Ann Charmed by Tom; hide "Old Tom"')
    assert "Tom" not in told(table)


def test_revealing_someone_shows_the_labels_that_waited_on_them():
    table = Recorded(ANN, HIDDEN_TOM, 'condition Ann "Charmed by Tom"; time +1h; reveal "Old Tom"')
    assert "Charmed by Tom" in shown(table)
    assert lines_about("Tom", table) == ["- 07:00 Old Tom: arrives", "- 07:00 Ann: Charmed by Tom"]


def test_a_label_that_names_two_waits_for_both():
    table = Recorded(ANN, HIDDEN_TOM, 'add wolf hidden=yes; condition Ann "Bitten by Tom\'s wolf"')
    assert "Bitten" not in all_they_get(table.do("reveal Wolf"))
    assert "Bitten" in shown(table.do('reveal "Old Tom"'))


def test_a_hidden_arrival_takes_nothing_off_the_screen():
    table = Recorded(ANN, 'counter Ann "wolf pelts" 3; condition Ann "Wolf fever"')
    before = all_they_get(table)
    assert all_they_get(table.do("add wolf hidden=yes")) == before


@pytest.mark.parametrize(
    ("typed", "overruled"),
    [
        ("condition Ann Cursed for=1h secret=yes", "condition Ann Cursed secret=no"),
        ("counter Ann Cursed 3 secret=yes", "counter Ann Cursed secret=no"),
        ("trance Ann 2; commit Ann 1 Cursed secret=yes", "commit Ann 1 Cursed secret=no"),
        ("trance Ann 1; commit Ann 1 Cursed; secret Ann cursed", "secret Ann Cursed no"),
    ],
)
def test_the_referee_may_keep_any_label_secret(tmp_path, typed, overruled):
    with SavedTable(tmp_path / "save.toml", ANN, typed) as table:
        assert table.reopened().shown["characters"][0]["secret_labels"] == ["Cursed"]
        assert "Cursed" not in all_they_get(table)
        assert "Cursed" in shown(table.do(overruled).reopened())


def test_the_referee_may_show_a_label_that_names_someone_hidden():
    table = Recorded(ANN, HIDDEN_TOM, 'condition Ann "Charmed by Tom" secret=no; rename "Old Tom" Tom')
    assert "Charmed by Tom" in shown(table)
    assert lines_about("Tom", table) == ["- 06:00 Ann: Charmed by Tom"]


def test_marking_a_condition_leaves_its_length_alone():
    assert (
        Table(ANN, "condition Ann Sick for=2h; condition Ann Sick secret=yes")["Ann"].conditions[0].minutes
        == 120
    )


def test_a_secret_label_leaves_an_earlier_one_of_that_name_in_the_recap():
    table = Recorded(ANN, "condition Ann Sick; clear Ann Sick; time +1h; condition Ann Sick secret=yes")
    assert lines_about("Sick", table) == ["- 06:00 Ann: Sick", "- 06:00 Ann: Sick cleared"]


def test_marking_what_nobody_bears_is_refused():
    assert "Cursed" in Table(ANN, "condition Ann Cursed").refusal("secret Ann Curse")


def test_a_label_written_by_hand_is_secret_too(tmp_path):
    with SavedTable(tmp_path / "save.toml", ANN, HIDDEN_TOM) as table:
        table.edit('name = "Ann"', 'name = "Ann"\nconditions = ["Charmed by Tom"]')
        assert "Charmed" not in all_they_get(table)
        assert "Charmed by Tom (secret)" in "".join(show.as_text(table.campaign))
        assert "Charmed" not in all_they_get(table.do('remove "Old Tom"').reopened())


def test_a_mark_written_by_hand_withdraws_the_label(tmp_path):
    with SavedTable(tmp_path / "save.toml", ANN, "condition Ann Cursed") as table:
        assert "Cursed" not in all_they_get(table.edit("Cursed = {}", "Cursed = { secret = true }"))


def test_a_table_with_no_secret_label_saves_no_mark(tmp_path):
    play = "condition Ann Prone; counter Ann coin 3; fight; next"
    with SavedTable(tmp_path / "save.toml", ANN, HIDDEN_TOM, play) as table:
        assert "secret" not in table.store.path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("label", "secret"), [("Old wound", False), ("Toms curse", True), ("Tomb rot", False)]
)
def test_which_words_name_someone(label, secret):
    assert bool(Table(ANN, HIDDEN_TOM, f'condition Ann "{label}"')["Ann"].conditions[0].secret) == secret
