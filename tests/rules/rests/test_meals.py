"""A safe place feeds the party (S1)."""

import pytest

from emberwatch.storage import save_files
from tests.playing import SavedTable, Table
from tests.reports.players.helpers import called

PARTY = "add Ann CON=d8/12 PRE=d6/12; add Bo CON=d12"
STORE = "supply rations 20 daily=each; supply oil 20 daily=3; counter Ann water 20 daily=1"


@pytest.mark.parametrize(
    ("script", "used"),
    [
        ("downtime 3", (0, 0, 0)),
        ("downtime 3 eat", (6, 9, 3)),
        ("downtime 3 Ann", (3, 9, 0)),
        ("downtime 3 stop=20h; resume", (0, 0, 0)),
        ("rest respite", (0, 0, 0)),
        ("rest safe for=24h", (0, 0, 0)),
        ("rest respite eat", (2, 3, 1)),
        ("rest respite for=20h", (2, 3, 1)),
        ("rest respite unsafe=Ann", (1, 3, 1)),
        ("rest respite broken=Ann:20h", (1, 3, 1)),
        ("time 22:00; rest safe", (2, 3, 1)),
        ("time 20:00; rest safe for=12h; rest safe for=12h", (0, 0, 0)),
        ("time 20:00; rest safe for=4h; rest safe for=4h; downtime 2", (0, 0, 0)),
        ("time 20:00; rest safe for=12h; rest safe for=11h", (2, 3, 1)),
        ("time 20:00; rest safe for=12h eat; rest safe for=12h", (2, 3, 1)),
        ("time 20:00; rest safe for=12h; rest safe for=12h eat", (2, 3, 1)),
        ("time 20:00; rest safe for=12h; rest safe Ann for=12h", (1, 3, 0)),
        ("time 20:00; rest safe for=12h; time +1h; rest respite", (2, 3, 1)),
        ("time 20:00; rest unsafe for=12h; rest respite", (2, 3, 1)),
        ("time +2d nightly=safe", (4, 6, 2)),
        ("set Ann CON=d12/12 PRE=d6/10; plan safe go", (0, 0, 0)),
        ("set Ann CON=d12/12 PRE=d6/10; plan safe go eat", (2, 3, 1)),
        ("hide Ann; time +2d", (2, 6, 2)),
        ("hide Ann; downtime 2 Bo", (0, 0, 2)),
    ],
)
def test_rations_oil_and_own_water_used(script, used):
    table = Table(PARTY, STORE, script)
    assert tuple(20 - it.left for it in (*table.campaign.supplies, *table["Ann"].counters)) == used


def test_only_what_was_taken_is_given_back_even_after_a_restart(tmp_path):
    script = "supply rations 1 daily=each; time 20:00; rest safe for=12h; supply oil 5 daily=1"
    with SavedTable(tmp_path / "inn.toml", PARTY, script) as table:
        assert save_files.load(tmp_path / "inn.toml").campaign == table.campaign
        table.reopened().do("rest safe for=12h")
        assert [(it.left, it.short) for it in table.campaign.supplies] == [(1, 0), (5, 0)]


def test_a_plan_warns_only_of_what_it_would_use():
    table = Table("add Ann CON=d12 PRE=d6/10; add Bo CON=d12; supply rations 1 daily=each")
    assert "run short" not in table.do("plan safe").said
    assert "run short of rations at day 2 00:00" in table.do("plan safe eat").said


@pytest.mark.parametrize(("line", "starved"), [("downtime 7", False), ("downtime 7 eat", True)])
def test_the_recap_says_that_they_went_short_only_if_they_did(tmp_path, line, starved):
    with SavedTable(save := tmp_path / "inn.toml", PARTY, "supply rations 4 daily=each", line):
        assert ("went short of rations for 5 days" in called("recap", save)[1]) == starved
