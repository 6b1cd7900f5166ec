"""A long search of the log, and the recaps of earlier evenings."""

import asyncio
import time
from itertools import chain, islice, repeat

import pytest

from emberwatch.storage.history.timeline import Timeline
from emberwatch.ui.dialogs.history.log import READ_AT_ONCE
from tests.storage.helpers import play

WEEK = 7 * 24 * 60 * 60


@pytest.fixture
def lengthen_log(monkeypatch):
    """Makes the log repeat its second newest entry so many times, or for ever."""

    def lengthen(*times):
        def log_backwards(timeline, start=None, real=Timeline.log_backwards):
            log = real(timeline, start)
            return chain(islice(log, 1), repeat(next(islice(real(timeline, start), 1, None)), *times), log)

        monkeypatch.setattr(Timeline, "log_backwards", log_backwards)

    return lengthen


def searches(screen):
    return [it for it in screen.app.workers if it.group == "searching" and not it.is_cancelled]


def test_keys_answer_during_an_endless_search_and_escape_stops_it(screen, lengthen_log):
    screen.press("7d2d")
    lengthen_log()
    assert "Searching" in screen.press("L/dragon<enter>").status
    assert "Still searching" in screen.press("/<ctrl+u>2 damage<enter>").status and "2 damage" in screen.text
    assert len(searches(screen)) == 1
    assert "7 damage" in screen.press("<escape>").text and not searches(screen)


def test_a_long_search_finds_what_is_far_back(screen, lengthen_log):
    screen.press("bthe inn<enter>5dbthe well<enter>7d2d")
    lengthen_log(2 * READ_AT_ONCE)
    screen.press("L/well<enter>")
    while searches(screen):
        screen.run(asyncio.get_running_loop)
    assert "5 damage" in screen.text and "searching" not in screen.status.lower()


def test_the_recap_pages_through_the_evenings(launch, save, monkeypatch):
    play(save, "tell The bridge is out")
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + WEEK)
    play(save, "tell The ferry has come")
    screen = launch(save).press("<ctrl+r>")
    assert "ferry" in screen.text and "bridge" not in screen.text
    assert "1 evening ago" in screen.click("earlier evening").text and "ferry" not in screen.text
    assert "ferry" in screen.press("<right><right>").text
    assert "This is the first evening" in screen.press("<left><left>").status
    assert "bridge" in screen.press("<enter>").app.clipboard
