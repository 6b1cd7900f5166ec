"""An agenda written by hand, in the words that the manual teaches."""

import random
from contextlib import suppress

import pytest

from emberwatch.model import clock
from emberwatch.model.refusal import Refusal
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


CHANGES = [
    *(
        f"setup months={it}"
        for it in ("Frost:3,Thaw:6", "Yule,Frost:6,Thaw:3", "Frost:4,Yule:1,May:2", "none")
    ),
    *(f"setup weekdays={it}" for it in ("Ash,Elm,Oak", "Oak,Monday", "none")),
    *(f"setup leap={it}" for it in ("Yule:2", "Thaw:3", "May:2/4", "none")),
    *(f"setup start={it}" for it in ("Yule 0", "Oak Yule", "3 Frost 1", "2 May 412", "Oak", "none")),
    *(f"setup calendar={it}" for it in ("gregorian", "own")),
    *(f"event Fair at={at} every={it}" for at in ("Yule", "4 Thaw", "dusk") for it in ("2 months", "year")),
    *("time +1d", "time +17d", "settle", "event Fair off"),
]


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_calendars_is_saved_as_it_was_played(tmp_path, seed):
    with SavedTable(save := tmp_path / "save.toml", MARA) as table:
        for line in random.Random(seed).choices(CHANGES, k=60):
            with suppress(Refusal):
                table.run(line)
            assert save_files.load(save).campaign == table.campaign, line


def test_a_slip_is_to_be_mended_before_anything_is_recovered(tmp_path):
    with pytest.raises(save_files.Unusable, match=r"mend that line first.*emberwatch recover"):
        save_files.load(with_event(tmp_path, '{ day = 3, every = "wek" }'))
