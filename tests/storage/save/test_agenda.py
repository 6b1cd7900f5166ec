"""An agenda written by hand, in the words that the manual teaches."""

import pytest

from emberwatch.model import clock
from emberwatch.storage import save_files
from tests.playing import MARA, SavedTable
from tests.storage.helpers import play

CALENDAR = "setup months=Frost:30,Thaw:31 weekdays=Ash,Elm,Oak"


def with_event(tmp_path, event):
    with SavedTable(save := tmp_path / "save.toml", MARA, CALENDAR):
        pass
    save.write_text(f"{save.read_text(encoding='utf-8')}\n[agenda]\nFair = {event}\n", encoding="utf-8")
    return save


@pytest.mark.parametrize(("every", "days"), [("day", 1), ("week", 3), ("61d", 61)])
@pytest.mark.parametrize("later", ["damage Mara 1", "time +60d", "setup months=Thaw:40,Sun:21 weekdays=A,B"])
def test_dates_and_intervals_are_read_and_then_stay_put(tmp_path, every, days, later):
    save = with_event(tmp_path, f'{{ day = "25 Thaw", every = "{every}" }}')
    play(save, later)
    (fair,) = save_files.load(save).campaign.agenda
    assert (clock.day(fair.at), fair.every) == (30 + 25, days * clock.DAY)


def test_festivals_leap_days_and_long_intervals_are_read_and_written(tmp_path):
    (save := tmp_path / "save.toml").write_text(
        '[setup]\nmonths = ["Frost:30", "Yule", "Thaw:30"]\nleap = "Thaw:4"\nstart = "Yule 412"\n'
        '[agenda]\nFair = { day = "31 Thaw", every = "Year" }\n'
        'Tax = { day = "Yule 413", every = "3 months" }\n'
    )
    play(save, "time 31 Thaw noon", "settle", "setup months=Frost:30,Yule,Thaw:30,Sun:5")
    campaign = save_files.load(save).campaign
    assert [(campaign.calendar.day(it.at), str(it.interval)) for it in campaign.agenda] == [
        ("30 Thaw 413", "year"),
        ("Yule 413", "3 months"),
    ]
    assert campaign.agenda[0].on == 31
    play(save, "setup calendar=gregorian start=1 May 1920")
    assert 'calendar = "gregorian"' in save.read_text() and "Frost" not in save.read_text()
    assert save_files.load(save).campaign.calendar.day(0) == "Saturday 1 May 1920"


def test_a_slip_is_to_be_mended_before_anything_is_recovered(tmp_path):
    with pytest.raises(save_files.Unusable, match=r"mend that line first.*emberwatch recover"):
        save_files.load(with_event(tmp_path, '{ day = 3, every = "wek" }'))
