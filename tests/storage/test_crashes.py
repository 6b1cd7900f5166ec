"""A fault at every call that a write makes to the system or to SQLite, and SIGKILL at random moments."""

import errno
import multiprocessing
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from itertools import count
from random import Random

import pytest

from emberwatch.dispatch import Store
from emberwatch.storage.disk.files import FileTrouble
from tests.storage.helpers import RIDGE, beside, hp, on_disk, play, posix_only, run, standing

FALLIBLE = {"open", "stat", "read", "write", "flush", "fsync", "chmod", "chown", "replace", "unlink"}
SQL = {"execute", "executemany", "executescript"}
EVERY_CALL = FALLIBLE | SQL | {"flock", "close", "__exit__"}
DIED = 77

# From 13 HP after one command: the batch, and then the HP, the undo steps and the checkpoints.
BEFORE = 13, ["damage Mara 1"], {}
WRITES = {
    "command": (["damage Mara 2"], (11, ["damage Mara 1", "damage Mara 2"], {})),
    "undo": (["undo"], (14, [], {})),
    "only history": (["roll d6"], (13, ["damage Mara 1", "roll d6"], {})),
    "batch": (["checkpoint camp", "heal Mara 2"], (15, ["damage Mara 1", "heal Mara 2"], {"camp": 2})),
}
every_write = pytest.mark.parametrize("lines, after", WRITES.values(), ids=WRITES)


@contextmanager
def fault_at(step, names, fault):
    """Calls `fault` in place of the built-in call of that number. Gives the names of the calls met."""
    met = []

    def watch(frame, event, function):
        if event == "c_call" and function.__name__ in names:
            owner = function.__module__ or type(function.__self__).__module__
            if owner in ("posix", "nt", "fcntl", "io", "_io", "sqlite3"):
                met.append(function.__name__)
                if len(met) == step:
                    fault(function.__name__)

    sys.setprofile(watch)
    try:
        yield met
    finally:
        sys.setprofile(None)


def fail(call):
    if call in SQL:
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorcode = sqlite3.SQLITE_IOERR
        raise error
    raise OSError(errno.EIO, "Input/output error")


def copy_of(save, name):
    folder = save.parent / str(name)
    folder.mkdir()
    for file in save.parent.glob(f"*{save.name}*"):
        shutil.copy(file, folder)
    return folder / save.name


def reopened(path):
    with closing(Store(path)) as store:
        assert (store.trouble, store.take_notices()) == (None, [])
        return hp(store.campaign), standing(store), store.checkpoints()


def test_the_new_save_is_synced_before_it_replaces_the_old_and_the_folder_after(store):
    with fault_at(None, {"write", "fsync", "replace"}, fail) as met:
        run(store, "damage Mara 1")
    assert met[-4:] == ["write", "fsync", "replace", "fsync"] or os.name != "posix"


@every_write
def test_an_error_at_any_step_loses_nothing_and_doubles_nothing(save, lines, after):
    play(save, "damage Mara 1")
    for step in count(1):
        path = copy_of(save, step)
        with closing(Store(path)) as store:
            with fault_at(step, FALLIBLE | SQL, fail) as met:
                try:
                    run(store, *lines)
                except FileTrouble:  # these two cannot go on without reading the history
                    assert lines[0].startswith(("undo", "checkpoint")), met
                    assert hp(store.campaign) == hp(on_disk(path)) == 13
                    run(store, *lines)
            assert hp(store.campaign) == after[0], met
            if store.trouble:
                assert on_disk(path) == on_disk(save), met
                store.poll()
            assert (store.trouble, store.has_unsaved_play) == (None, False), met
        assert reopened(path) == after, met
        assert not list(path.parent.glob("*.tmp")), met
        if len(met) < step:
            break
    assert step > 15


def die_writing(path, lines, step):
    with fault_at(step, EVERY_CALL - {"stat", "read"}, lambda call: os._exit(DIED)):
        run(Store(path), *lines)
    os._exit(0)


def deaths(save, lines):
    """Gives a copy of the save as left by a process that died at each step, and last by one that lived."""
    for step in count(1):
        path = copy_of(save, step)
        child = multiprocessing.get_context("fork").Process(target=die_writing, args=(path, lines, step))
        child.start()
        child.join()
        assert child.exitcode in (0, DIED)
        yield path
        if child.exitcode == 0:
            return


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@every_write
def test_death_at_any_step_leaves_all_of_the_write_or_none(save, lines, after):
    play(save, "damage Mara 1")
    found = []
    for path in deaths(save, lines):
        found.append(reopened(path))
        assert hp(play(path, "damage Mara 5", "undo")) == found[-1][0]
    first = found.index(after)
    assert first > 5 and found == [BEFORE] * first + [after] * (len(found) - first)


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_death_while_starting_the_history_leaves_a_save_that_plays(tmp_path):
    save = tmp_path / "by-hand.toml"
    save.write_text(RIDGE)
    for path in deaths(save, []):
        assert hp(play(path, "damage Mara 5", "undo")) == 14
        assert not list(path.parent.glob("*.damaged"))


TICK = "counter all ticks +1"
PLAYER = f"""
import sys
from emberwatch.commands.action import parse
from emberwatch.dispatch import Store

print("ready", flush=True)
store = Store(sys.argv[1])
store.subscribe(lambda: print(store.trouble or store.campaign.characters[0].counters[0].left, flush=True))
while True:
    store.dispatch(parse({TICK!r}))
"""


def ticks(campaign):
    (left,) = {character.counters[0].left for character in campaign.characters}
    return left


@posix_only
def test_sigkill_loses_nothing_that_was_shown(save):
    chance, kills = Random(3), int(os.environ.get("EMBERWATCH_KILLS", 10))
    play(save, "counter all ticks 0", TICK)
    saved, unshown, journals = 1, 0, 0
    for _ in range(kills):
        with subprocess.Popen([sys.executable, "-c", PLAYER, save], stdout=subprocess.PIPE) as player:
            assert player.stdout.readline() == b"ready\n"
            time.sleep(chance.uniform(0, 0.06))
            player.kill()
            shown = max(map(int, player.stdout.read().split()), default=saved)
        assert player.returncode == -9
        saved = ticks(on_disk(save))
        assert saved in (shown, shown + 1)
        unshown += saved - shown
        journals += beside(save, "history-journal").exists()
        # A copy is examined, so that the next player meets the files just as the kill left them.
        path = copy_of(save, "copy")
        with closing(Store(path)) as store:
            assert (store.take_notices(), standing(store)[1:]) == ([], [TICK] * saved)
            run(store, "undo")
        assert ticks(on_disk(path)) == saved - 1
        shutil.rmtree(path.parent)
    print(f"{kills} kills in {saved} commands; {unshown} fell between saving a command and showing it")
    print(f"{journals} left a journal")
