"""A week is as long as the calendar makes it."""

import msgspec
import pytest

from emberwatch.dispatch.apply import apply
from emberwatch.model.clock import DAY, START
from emberwatch.notation import moments
from emberwatch.storage.migrations import history
from tests.playing import MARA, SavedTable, Table

EIGHT_DAYS = "setup weekdays=Ash,Birch,Cedar,Elm,Fir,Oak,Rowan,Yew"
READINGS = {
    "time +{}": lambda campaign: campaign.clock - START,
    "time in {}": lambda campaign: campaign.clock - START,
    "downtime {}": lambda campaign: campaign.clock - START,
    "timer siege {}": lambda campaign: campaign.timers[0].minutes,
    "condition Mara Sick for={}": lambda campaign: campaign.characters[0].conditions[0].minutes,
    "set Mara awake={}": lambda campaign: campaign.characters[0].health.awake,
    "event Fair in={}": lambda campaign: campaign.agenda[0].at - START,
    "event Fair every={}": lambda campaign: campaign.agenda[0].every,
}


@pytest.mark.parametrize("line", READINGS)
@pytest.mark.parametrize("length", ["2w", "2 weeks", "two weeks", "1d4 weeks"])
@pytest.mark.parametrize(("calendar", "days"), [("", 14), (EIGHT_DAYS, 16)])
def test_two_weeks(line, length, calendar, days):
    table = Table(MARA, calendar).rolling(2).do(line.format(length))
    assert READINGS[line](table.campaign) == days * DAY


def test_a_form_previews_the_same_week():
    assert moments.moment("in 1w", 0, Table(EIGHT_DAYS).campaign.calendar) == 8 * DAY


def test_a_week_in_a_save_is_seven_days(tmp_path):
    with SavedTable(tmp_path / "save.toml", EIGHT_DAYS, "timer siege 3d") as table:
        assert table.edit('"3d"', '"1w"').shown["timers"] == {"siege": 7 * DAY}


@pytest.mark.parametrize(("line", "days"), [("time +1 week", 7), ("time in 1w", 7), ("time in 1 week", 8)])
def test_a_step_of_release_2_replays_as_it_was_played(line, days):
    stored = {
        "id": 2,
        "parent": 1,
        "line": line,
        "events": [{}],
        "clock": START,
        "played_at": 0,
        "inputs": {},
    }
    step = history.entry(msgspec.msgpack.encode(stored), history.PastIds([(1, None), (2, 1)], {}))
    replayed = apply(step, Table(EIGHT_DAYS).campaign, source=None)
    assert replayed.campaign.clock == START + days * DAY
