"""Histories as release 1 left them. It made these fixtures itself, so never remake them.

killed: from 20 HP, 1 damage and a clean exit; then 2, a checkpoint, 3, 4, an undo and SIGKILL.
played-on: the same first run; then, on a copy, 5 damage and a clean exit.
"""

import shutil
import sqlite3
from contextlib import closing

import pytest

from emberwatch.storage import read_only
from tests.storage.helpers import EVERY_KEY, beside, hp, play, posix_only, standing
from tests.storage.test_crashes import deaths

FIXTURES = EVERY_KEY.parents[1]
EVENING = ["add Mara CON=d10 PRE=d8", "damage Mara 1", "damage Mara 2", "damage Mara 3"]


def copied(name, tmp_path):
    return next(shutil.copytree(FIXTURES / f"format-1-{name}", tmp_path / name).glob("*.toml"))


@pytest.fixture
def save(tmp_path):
    return copied("killed", tmp_path)


def pragma(save, name):
    with closing(sqlite3.connect(beside(save, "history"))) as db:
        return db.execute(f"PRAGMA {name}").fetchone()[0]


@pytest.mark.parametrize("shared_memory", ["left", "lost", pytest.param("unusable", marks=posix_only)])
def test_a_log_left_by_a_kill_is_taken_in(save, opened, shared_memory):
    if shared_memory != "left":
        beside(save, "history-shm").unlink()
    if shared_memory == "unusable":  # as on a network share
        beside(save, "history-shm").symlink_to(save.parent / "no" / "where")
    store = opened(save)
    assert (store.take_notices(), standing(store), store.checkpoints()) == ([], EVENING, {"camp": 4})
    assert not list(save.parent.glob("*history-*"))
    assert (pragma(save, "user_version"), pragma(save, "journal_mode")) == (3, "delete")
    assert [hp(play(save, line)) for line in ("redo", "rewind camp", "undo", "undo")] == [10, 17, 10, 14]


def test_it_is_read_without_being_taken_in(save):
    before = {each: each.read_bytes() for each in save.parent.iterdir()}
    with read_only.opened(save) as reading:
        assert [entry.line for entry in reading.timeline.story_backwards()] == [*reversed(EVENING), ""]
    assert {each: each.read_bytes() for each in save.parent.iterdir()} == before


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_death_at_any_step_of_the_upgrade_loses_nothing(save, opened):
    for path in deaths(save, []):
        store = opened(path)
        assert (store.take_notices(), standing(store), store.checkpoints()) == ([], EVENING, {"camp": 4})


@pytest.mark.parametrize("more", [None, 0, 100], ids=["from release 1", "upgraded", "played on"])
def test_a_stale_log_is_kept_away_from_an_arrival(save, opened, tmp_path, more):
    there = copied("played-on", tmp_path)
    if more is not None:
        play(there, *["time +1m"] * more)
    shutil.copyfile(there, save)
    shutil.copyfile(beside(there, "history"), beside(save, "history"))
    expected = [*EVENING[:2], "damage Mara 5", *["time +1m"] * (more or 0)]
    with read_only.opened(save) as reading:
        assert standing(reading) == expected
    store = opened(save)
    assert (store.take_notices(), standing(store), pragma(save, "integrity_check")) == ([], expected, "ok")
    assert beside(save, "history-wal.old").exists()
