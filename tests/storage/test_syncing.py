"""Saves and histories that are copied, or that arrive from elsewhere, at any moment."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from emberwatch.model.refusal import Refusal
from emberwatch.storage.history import file
from tests.storage.helpers import beside, edit, hp, on_disk, play, posix_only, run, standing
from tests.storage.test_crashes import deaths

TICK = "time +1m"
forks = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def renamed(source, target):
    shutil.copyfile(source, beside(target, "part")).replace(target)


either_way = pytest.mark.parametrize("bring", [renamed, shutil.copyfile], ids=["renamed", "overwritten"])


def taken_away(save, name="laptop"):
    """A copy of the two files that are the campaign."""
    folder = save.parent / name
    folder.mkdir()
    shutil.copy(beside(save, "history"), folder)
    return shutil.copyfile(save, folder / save.name)


def log(store):
    return list(store.timeline.log_forwards())


def test_the_two_files_are_the_whole_campaign_while_it_is_open(store, save, opened):
    run(store, "damage Mara 1", "checkpoint camp", "damage Mara 2", "damage Mara 3")
    run(store, "undo")
    assert {each.name for each in save.parent.iterdir()} <= {
        "ridge.toml",
        "ridge.toml.history",
        "ridge.toml.lock",
    }
    copy = opened(taken_away(save))
    assert (log(copy), copy.checkpoints(), copy.take_notices()) == (log(store), {"camp": 2}, [])
    assert hp(play(copy.path, "redo")) == 8


def test_a_history_needs_no_shared_memory(save):
    beside(save, "history-shm").mkdir()
    assert hp(play(save, "damage Mara 3", "damage Mara 1", "undo")) == 11


@either_way
@pytest.mark.parametrize("commands", [1, 5, 100])
@pytest.mark.parametrize("order", [1, -1], ids=["save first", "history first"])
def test_an_open_store_takes_up_an_arrival_and_leaves_it_as_it_came(
    store, save, opened, bring, commands, order
):
    there = taken_away(save)
    run(store, "damage Mara 1")  # with one command there, both histories have the same length
    play(there, *[TICK] * commands, "checkpoint camp")
    for source, target in [(there, save), (beside(there, "history"), beside(save, "history"))][::order]:
        bring(source, target)
        before = beside(save, "history").read_bytes()
        store.poll()
        opened(save)
        assert beside(save, "history").read_bytes() == before
    assert (store.trouble, store.take_notices(), log(store)) == (None, [], log(opened(there)))
    run(store, "damage Mara 2")
    assert standing(opened(save)) == [*[TICK] * commands, "damage Mara 2"]
    assert store.checkpoints() == {"camp": commands + 1}


@pytest.mark.parametrize("size", [None, 0, 50, 5000], ids=["removed", "emptied", "50 bytes", "5000 bytes"])
def test_an_idle_store_waits_for_a_history_that_is_on_its_way(store, save, size):
    there, history = taken_away(save), beside(save, "history")
    play(there, "damage Mara 4")
    whole = beside(there, "history").read_bytes()
    history.unlink() if size is None else history.write_bytes(whole[:size])
    store.poll()
    assert not history.exists() if size is None else history.read_bytes() == whole[:size]
    history.write_bytes(whole)
    shutil.copyfile(there, save)
    run(store, "damage Mara 1")
    assert (store.take_notices(), standing(store)) == ([], ["damage Mara 4", "damage Mara 1"])


def test_a_command_waits_for_a_copy_that_is_under_way(store, save, monkeypatch):
    run(store, "damage Mara 1")
    history = beside(save, "history")
    whole = history.read_bytes()
    history.write_bytes(whole[:5000])
    monkeypatch.setattr(file, "QUIET", 600)
    monkeypatch.setattr(file.time, "sleep", lambda _: history.write_bytes(whole))
    run(store, "damage Mara 2")
    assert (store.take_notices(), standing(store)) == ([], ["damage Mara 1", "damage Mara 2"])


@either_way
def test_a_history_that_arrives_in_the_middle_of_a_write_is_built_on(store, save, monkeypatch, bring):
    there = taken_away(save)
    play(there, "roll d6", "roll d8")

    def sync_arrives(descriptor):
        monkeypatch.setattr(os, "fsync", fsync)
        bring(beside(there, "history"), beside(save, "history"))

    fsync = os.fsync
    monkeypatch.setattr(os, "fsync", sync_arrives)
    run(store, "damage Mara 3")
    assert (store.trouble, standing(store)) == (None, ["roll d6", "roll d8", "damage Mara 3"])


def test_a_log_being_read_is_never_mixed_with_one_that_arrives(store, save):
    there = taken_away(save)
    play(there, "roll d6")
    run(store, *[TICK] * 200)
    entries = store.timeline.log_backwards()
    next(entries)
    renamed(beside(there, "history"), beside(save, "history"))
    with pytest.raises(Refusal, match="replaced"):
        list(entries)
    run(store)
    assert (store.take_notices(), standing(store)[0]) == ([], "roll d6")


def test_unsaved_play_and_its_checkpoints_go_on_top_of_an_arrival(store, save, held_open):
    there = taken_away(save)
    play(there, TICK, TICK, TICK)
    run(store, "damage Mara 1")
    with held_open(save):
        run(store, "damage Mara 2", "checkpoint camp", "damage Mara 3")
    renamed(there, save)
    renamed(beside(there, "history"), beside(save, "history"))
    store.poll()
    assert standing(store) == [TICK, TICK, TICK, "damage Mara 2", "damage Mara 3"]
    assert hp(play(save, "rewind camp")) == 12


def die_committing(path):
    """Leaves a hot journal and half a transaction, as a kill inside SQLite's own commit does."""
    if child := os.fork():
        os.waitpid(child, 0)
        assert beside(path, "history-journal").read_bytes()[0]
        return
    history = file.HistoryFile(beside(path, "history"))
    history.open()
    with history.writing() as db:
        db.execute("PRAGMA cache_size = 1")
        db.execute("DELETE FROM entry")
        db.execute("UPDATE snapshot SET campaign = zeroblob(100000)")
        os._exit(0)


@posix_only
@forks
def test_a_journal_is_rolled_back_into_its_own_history(save, opened):
    play(save, "damage Mara 1")
    before = beside(save, "history").read_bytes()
    die_committing(save)
    assert beside(save, "history").read_bytes() != before
    store = opened(save)
    assert (store.take_notices(), standing(store)) == ([], ["damage Mara 1"])


@posix_only
@forks
def test_a_journal_is_rolled_back_even_once_the_header_has_been_written(save, opened):
    play(save, "damage Mara 1")
    die_committing(save)
    with beside(save, "history").open("r+b") as history:
        history.seek(68)
        history.write(beside(save, "history-journal").read_bytes()[12:16])
    store = opened(save)
    assert (store.take_notices(), standing(store)) == ([], ["damage Mara 1"])


def test_a_write_puts_its_journals_nonce_in_the_header(save):
    with closing(file.HistoryFile(beside(save, "history"))) as history:
        history.open()
        with history.writing():
            nonce = beside(save, "history-journal").read_bytes()[12:16]
    assert beside(save, "history").read_bytes()[68:72] == nonce


@posix_only
@forks
@either_way
@pytest.mark.parametrize("commands", [1, 100])
def test_a_stale_journal_never_touches_an_arrival(store, save, opened, bring, commands):
    there = taken_away(save)
    play(there, *[TICK] * commands)
    die_committing(save)
    bring(there, save)
    bring(beside(there, "history"), beside(save, "history"))
    store.poll()
    assert beside(save, "history").read_bytes() == beside(there, "history").read_bytes()
    assert (store.take_notices(), log(store)) == ([], log(opened(there)))


@posix_only
@forks
def test_nothing_that_a_death_leaves_harms_an_arrival(save, opened):
    there = taken_away(save)
    play(there, "damage Mara 2", "roll d6")
    for path in deaths(save, ["damage Mara 2"]):
        shutil.copyfile(there, path)
        shutil.copyfile(beside(there, "history"), beside(path, "history"))
        assert log(opened(path)) == log(opened(there))


@posix_only
@forks
def test_the_two_files_open_alone_after_any_death(save, opened):
    play(save, "damage Mara 1")
    for path in deaths(save, ["damage Mara 2"]):
        copy = opened(taken_away(path))
        assert (copy.take_notices(), copy.campaign) == ([], on_disk(path))
        assert standing(copy)[0] == "damage Mara 1"


def test_a_moved_folder_is_not_made_again_and_moving_it_back_resumes(save, opened):
    path = taken_away(save, "campaign")
    store = opened(path)
    run(store, "damage Mara 1")
    moved = path.parent.rename(save.parent / "moved")
    store.poll()
    run(store, "damage Mara 2", "checkpoint camp")
    with pytest.raises(Refusal, match="folder"):
        store.rebuild()
    assert "folder" in str(store.trouble) and not path.parent.exists()
    moved.rename(path.parent)
    store.poll()
    assert (store.trouble, hp(on_disk(path))) == (None, 11)
    assert (standing(store), store.checkpoints()) == (["damage Mara 1", "damage Mara 2"], {"camp": 3})


def test_play_whose_folder_has_gone_can_be_saved_elsewhere(save, opened):
    store = opened(taken_away(save))
    run(store, "damage Mara 1")
    shutil.rmtree(store.path.parent)
    run(store, "damage Mara 2")
    store.save_as(save.with_name("rescued.toml"))
    assert (store.trouble, hp(on_disk(store.path)), standing(store)) == (None, 11, ["damage Mara 2"])


def test_each_edit_that_an_open_store_sees_is_a_step_once_there_is_play(store, save):
    for old, new in ("hp = 14", "hp = 9"), ("hp = 9", "hp = 3"):
        edit(save, old, new)
        store.poll()
    run(store, "damage Mara 1")
    assert [hp(play(save, "undo")) for _ in range(3)] == [3, 9, 14]


def test_a_later_format_is_left_alone_and_asks_for_an_upgrade(save, opened):
    history = beside(save, "history")
    with closing(sqlite3.connect(history)) as db:
        db.execute("PRAGMA user_version = 4")
    before = history.read_bytes()
    store = opened(save)
    run(store, "damage Mara 1")
    assert "Upgrade Emberwatch" in str(store.trouble) and history.read_bytes() == before


@pytest.mark.parametrize("name", ["a?b#c%41", "[ridge] é"][os.name != "posix" :])
def test_any_name_will_do_for_a_folder(save, name):
    assert hp(play(taken_away(save, name), "damage Mara 1", "damage Mara 2", "undo")) == 13
