import shutil
import sqlite3
from contextlib import closing

import pytest

from emberwatch.model.refusal import Refusal
from tests.storage.helpers import RIDGE, beside, hp, on_disk, play, posix_only, program, run, standing


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def test_undo_and_redo_have_no_limit_and_outlive_the_program(save):
    start = on_disk(save)
    end = play(save, *["time +1m"] * 1500)
    assert play(save, *["undo"] * 1499).clock == start.clock + 1
    assert play(save, "undo") == start
    with pytest.raises(Refusal, match="nothing to undo"):
        play(save, "undo")
    assert play(save, *["redo"] * 1500) == end
    with pytest.raises(Refusal, match="nothing to redo"):
        play(save, "redo")


def test_undo_is_shared_by_stores_and_do(save, opened):
    one, two = opened(save), opened(save)
    run(one, "damage Mara 1")
    run(two, "damage Mara 2")
    assert program("do", save, "undo").returncode == 0
    assert hp(on_disk(save)) == 13
    run(two, "undo")
    assert hp(on_disk(save)) == 14
    run(one, "redo", "redo")
    assert hp(on_disk(save)) == 11


def test_a_new_command_ends_redo_but_the_undone_stays_in_the_log(store):
    run(store, "damage Mara 1", "undo", "damage Mara 5")
    with pytest.raises(Refusal, match="nothing to redo"):
        run(store, "redo")
    run(store, "undo", "redo")
    assert [(entry.line, stands) for entry, stands, _ in store.timeline.log_forwards(2)] == [
        ("damage Mara 1", False),
        ("damage Mara 5", True),
    ]
    assert hp(store.campaign) == 9


def test_redo_does_not_roll_again(save, opened):
    rolled = run(opened(save), "roll 100d1000")
    play(save, "undo")
    assert run(opened(save), "redo")[1:] == rolled


def test_a_rewind_reaches_any_entry_and_can_be_undone(save):
    play(save, "damage Mara 1", "damage Mara 2", "undo", "damage Mara 4")
    assert [hp(play(save, f"rewind {entry}")) for entry in (1, 2, 3, 4)] == [14, 13, 11, 9]
    assert [hp(play(save, "undo")) for _ in range(5)] == [11, 13, 14, 9, 13]


def test_the_story_leaves_out_what_was_rewound_over(store):
    run(store, "damage Mara 1", "damage Mara 2", "rewind 2", "damage Mara 3")
    assert [entry.line for entry in store.timeline.story_backwards()] == [
        "damage Mara 3",
        "damage Mara 1",
        "",
    ]


@pytest.mark.parametrize("start", [0, 1, 128, 129, 250, 301, 302, 303, 304, 999])
def test_the_log_reads_either_way_from_any_entry_saved_or_not(store, save, held_open, start):
    run(store, *["time +1m"] * 300, *["undo"] * 200, "damage Mara 1")
    with held_open(save):
        run(store, "damage Mara 2", "damage Mara 3", "undo")
    whole = [(id_, id_ <= 101 or id_ in (302, 303)) for id_ in range(1, 305)]
    forwards = [(entry.id, stands) for entry, stands, _ in store.timeline.log_forwards(start)]
    backwards = [(entry.id, stands) for entry, stands, _ in store.timeline.log_backwards(start)]
    assert forwards == [each for each in whole if each[0] >= start]
    assert backwards == [each for each in reversed(whole) if each[0] <= start]


def test_the_latest_entries_are_read_without_the_oldest(store, save):
    run(store, *["time +1m"] * 300)
    sql(beside(save, "history"), "DELETE FROM entry WHERE id < 200")
    assert next(store.timeline.story_backwards()).id == next(store.timeline.log_backwards()).entry.id == 301
    assert [it.entry.id for it in store.timeline.log_forwards(300)] == [300, 301]


@pytest.mark.parametrize("where", ["0", "2", "the ambush"])
def test_a_rewind_to_nowhere_is_refused(store, where):
    with pytest.raises(Refusal, match=where):
        run(store, f"rewind {where}")


def test_a_checkpoint_is_a_bookmark_and_not_an_undo_step(save, opened):
    play(save, "damage Mara 1", "checkpoint before the ambush")
    assert hp(play(save, "undo")) == 14
    play(save, "damage Mara 9")
    assert opened(save).checkpoints() == {"before the ambush": 2}
    assert hp(play(save, "rewind Before The Ambush")) == 13
    assert hp(play(save, "undo")) == 5


def test_using_a_name_again_moves_the_checkpoint(store):
    run(store, "checkpoint Camp")
    run(store, "damage Mara 1", "checkpoint camp")
    assert store.checkpoints() == {"Camp": 2}


@pytest.mark.parametrize("line", ["keep Mara", "keep Mara as=Wolf", "keep Mara as=wolf", "forget Wolf"])
def test_undo_and_redo_reach_the_bestiary(save, opened, line):
    def bestiary():
        return set(opened(save).templates())

    before = bestiary()
    play(save, line)
    after = bestiary()
    play(save, "undo")
    assert bestiary() == before != after
    play(save, "redo")
    assert bestiary() == after


def foreign(script):
    return lambda path: (path.unlink(), sql(path, script))


SPOILERS = {
    "garbage": lambda path: path.write_bytes(b"not a database" * 500),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:5000]),
    "a folder": lambda path: (path.unlink(), path.mkdir()),
    "another program's": foreign("CREATE TABLE recipes (name)"),
    "another program's version 1": foreign("CREATE TABLE recipes (name); PRAGMA user_version = 1"),
    "empty": lambda path: path.write_bytes(b""),
    "no cursor": lambda path: sql(path, "DELETE FROM cursor"),
    "no snapshots": lambda path: sql(path, "DELETE FROM snapshot"),
    "bad snapshots": lambda path: sql(path, "UPDATE snapshot SET campaign = x'00ff'"),
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_an_unusable_history_is_set_aside_and_play_goes_on(save, opened, spoil):
    play(save, "damage Mara 1")
    spoil(beside(save, "history"))
    store = opened(save)
    (notice,) = store.take_notices()
    kept = beside(save, "history.damaged")
    assert str(kept) in notice and kept.exists()
    run(store, "damage Mara 2")
    assert (store.trouble, hp(on_disk(save))) == (None, 11)
    assert hp(play(save, "undo")) == 13


def test_a_history_set_aside_never_replaces_an_earlier_one(save):
    for text in "first", "second":
        beside(save, "history").write_text(text * 100)
        play(save)
    assert {kept.read_text() for kept in save.parent.glob("*.damaged")} == {"first" * 100, "second" * 100}


def test_damage_that_only_undo_finds_is_set_aside_too(save, opened):
    play(save, "damage Mara 1")
    sql(beside(save, "history"), "DELETE FROM snapshot WHERE entry = 1")
    store = opened(save)
    with pytest.raises(Refusal, match="history"):
        run(store, "undo")
    assert "set aside" in store.take_notices()[0]
    assert hp(play(save, "damage Mara 2", "undo")) == 13


def test_damage_that_only_the_log_finds_is_set_aside_at_the_next_command(save, opened):
    play(save, "damage Mara 1")
    sql(beside(save, "history"), "DELETE FROM entry WHERE id = 1")
    store = opened(save)
    with pytest.raises(Refusal, match="history"):
        list(store.timeline.log_backwards())
    run(store, "damage Mara 2")
    assert store.trouble is None and "set aside" in store.take_notices()[0]


def test_a_save_copied_without_its_history_starts_one_with_a_notice(save, opened):
    path = shutil.copy(save, save.with_name("copy.toml"))
    (notice,) = opened(path).take_notices()
    assert "no history" in notice and "copy.toml.history" in notice
    assert (opened(path).take_notices(), path.read_text()) == ([], RIDGE)
    assert hp(play(path, "damage Mara 2", "undo")) == 14


@posix_only
def test_a_history_deleted_while_open_is_started_again_and_shared(save, opened):
    one, two = opened(save), opened(save)
    run(one, "damage Mara 1")
    beside(save, "history").unlink()
    run(one, "damage Mara 2")
    assert "no history" in one.take_notices()[0]
    run(two, "damage Mara 3")
    assert (one.trouble, two.trouble, hp(on_disk(save))) == (None, None, 8)
    assert standing(opened(save)) == ["damage Mara 2", "damage Mara 3"]
