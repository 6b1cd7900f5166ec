"""A table's own numbers for resting (R15)."""

import msgspec
import pytest

from emberwatch.model.character import Sheet
from emberwatch.model.events import Event
from emberwatch.model.rest_rules import BOOK
from emberwatch.reports import rulebook, show, words
from emberwatch.reports.players import paper, players_view
from emberwatch.rules.rests import planner
from emberwatch.storage.disk import paths
from emberwatch.web.pages import Views
from tests.playing import SavedTable, Table

ANN = "add Ann CON=d12 hp=0 stamina=0"
GRITTY = "setup short_hp=1/3 long_rest=8h short_rests=2"
MARKED = "Short Rest HP 1/3 (book 1/2), Short Rests 2 (book 3), Long Rest 8h (book 6h)"


@pytest.mark.parametrize(
    ("rules", "script", "expected"),
    [
        ("short_hp=1/3", "rest short", "hp=8 stamina=1"),
        ("short_hp=1/5 short_stamina=all", "rest short", "hp=5 stamina=12"),
        ("short_hp=7 short_stamina=0", "rest short", "hp=7 stamina=0"),
        ("short_hp=1/3", "rest short cap=Ann:half", "hp=4"),
        ("long_hp=3/4 unsafe_stamina=2", "rest unsafe", "hp=18 stamina=2"),
        ("long_hp=0 safe_stamina=1/2", "rest safe", "hp=0 stamina=6"),
        ("long_hp=0 safe_stamina=0", "rest respite", "hp=24 stamina=12"),
        ("long_rest=8h", "rest safe", "hp=24 time=14:00"),
        ("long_rest=8h", "rest safe for=7h59m", "hp=12 stamina=1"),
        ("long_rest=7 hours 30 long_hp=1 / 3", "rest safe", "hp=8 time=13:30"),
        ("long_rest=4h", "rest safe", "hp=24 time=10:00"),
        ("long_rest=10h rest_healing=1", "set Ann max_vit=5 vit=3; rest safe", "hp=24 vit=4 time=16:00"),
        ("long_rest=4h rest_healing=1", "set Ann max_vit=5 vit=3; rest safe", "vit=4 time=14:00"),
        ("short_rests=0", "rest short", "hp=0 short_rests=0"),
        ("short_rests=1", "rest short; time +6h; rest short", "hp=12 short_rests=1"),
        ("short_rests=4", "set Ann short_rests=3; rest short", "hp=12 short_rests=4"),
        ("long_hp=5 long_rest=12h", "time +3d nightly=unsafe", "hp=15 fatigue=0"),
        ("long_hp=5", "away Ann; time +2d", "hp=10"),
        ("long_hp=5", "add Bo CON=d8; downtime 2d Bo", "hp=10"),
        ("long_hp=5", "rest safe stop=8:00; resume", "hp=5"),
        ("long_hp=5", "rest short; rest safe", "hp=12"),
        ("short_hp=1/3", "setup short_hp=book; rest short", "hp=12"),
    ],
)
def test_rests_follow_them(rules, script, expected):
    Table(ANN, f"setup {rules}", script).reads(expected, "Ann")


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        ("short_hp=4/3", "not a share of the maximum"),
        ("short_hp=1/0", "not a share of the maximum"),
        ("long_hp=-1", "a whole number, all or book"),
        ("safe_stamina=1d4", "a whole number, all or book"),
        ("long_rest=3h59m", "from 4h to 12h"),
        ("long_rest=12h1m", "from 4h to 12h"),
        ("short_rests=21", "from 0 to 20"),
    ],
)
def test_a_bad_value_is_refused(rule, reason):
    assert reason in Table().refusal(f"setup {rule}")


def test_the_books_own_values_are_no_house_rules():
    table = Table(ANN, "setup short_hp=2/4 long_hp=3/3 long_rest=6h short_rests=book; rest short")
    assert table.campaign.setup.rest_rules == BOOK
    assert "house" not in (table.said + paper.page(players_view.view(table.campaign))).lower()


@pytest.mark.parametrize("line", ["rest safe", "time +3d nightly=safe", "away Ann; time +2d", "plan safe"])
def test_a_rest_names_the_rules_that_bore_on_it(line):
    said = Table("add Ann CON=d12 hp=1", "setup long_rest=4h", line).said
    assert "house rules: Long Rest 4h (book 6h)" in said


def test_the_log_keeps_the_number_that_it_was_told_with():
    assert "already had 2 Short Rests" in Table(ANN, GRITTY, "set Ann short_rests=2; rest short").said
    old = msgspec.convert({"reasons": [{"why": "three_short"}]}, Event)
    assert words.reasons(old.reasons) == "already had 3 Short Rests since a Long Rest"


def test_they_are_saved_undone_and_shown_everywhere(tmp_path):
    with SavedTable(save := tmp_path / "camp.toml", ANN, GRITTY) as table:
        assert 'short_hp = "1/3"\nlong_rest = "8h"\nshort_rests = 2\n' in save.read_text()
        campaign = table.reopened().campaign
        assert table.shown["house_rules"] == {"short_hp": "1/3", "long_rest": "8h", "short_rests": "2"}
        text, phone = "\n".join(show.as_text(campaign)), Views(table.store).player("Ann")
        printed = paper.page(players_view.view(campaign))
        assert all(f"House rules: {MARKED}" in it for it in (text, phone, printed))
        assert "Short Rest ×2" in text and "now, 2 left" in phone and "now, 2 left" in printed
        assert table.do("undo").campaign.setup.rest_rules == BOOK


def test_help_marks_the_passages_that_they_replace():
    page = paths.shipped("docs/reference/rules.md").read_text(encoding="utf-8")
    rules = Table("setup short_rests=2").campaign.setup.rest_rules
    (marked,) = (it for _, it in rulebook.passages(page, [Sheet.HEALTH], rules) if "Your house rules" in it)
    assert "one Short Rest in a phase" in marked and marked.endswith("Short Rests 2 (book 3).")


@pytest.mark.parametrize("allowance", [planner.MOST_WORK, 0], ids=["quickest", "plain"])
def test_a_plan_sleeps_only_to_get_short_rests_back(allowance, monkeypatch):
    monkeypatch.setattr(planner, "MOST_WORK", allowance)
    table = Table("add Ann CON=d12 hp=0; setup long_hp=0 short_rests=1; plan unsafe go").reads("hp=24", "Ann")
    assert ("perhaps" in table.said) == (not allowance)


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("setup short_stamina=0 unsafe_stamina=0", "Ann lacks Stamina"),
        ("setup long_hp=0 short_rests=0", "Ann lacks HP"),
        ("setup long_hp=1 short_hp=0; set Ann max_hp=9999", "more than 200 rests"),
    ],
)
def test_why_camping_gives_no_plan(script, reason):
    table = Table(ANN, script)
    assert reason in table.refusal("plan unsafe")
    table.do("plan safe go").reads("stamina=12", "Ann")
