import pytest

from emberwatch.commands.action import parse
from emberwatch.model.refusal import Refusal
from emberwatch.storage.save.document import Document
from tests.storage.helpers import RIDGE, edit, hp, on_disk, play, run, standing


def test_subscribers_hear_of_a_change_only_once_it_is_on_disk(store, save):
    heard = []
    unsubscribe = store.subscribe(lambda: heard.append(hp(on_disk(save))))
    run(store, "damage Mara 3")
    unsubscribe()
    run(store, "damage Mara 3")
    assert heard == [11]


def test_a_preview_rolls_what_the_command_then_rolls(store):
    journey = parse("time 10d100 hours")
    foretold = store.preview(journey).campaign.clock
    store.dispatch(journey)
    assert store.campaign.clock == foretold


def test_a_preview_changes_nothing_and_equals_the_result(store, save):
    preview = store.preview(parse("rest safe"))
    assert (save.read_text(), standing(store)) == (RIDGE, [])
    assert run(store, "rest safe") == preview.events
    assert on_disk(save) == preview.campaign


@pytest.mark.parametrize("first", ["damage Mara 1", "undo", "checkpoint here", "keep Mara", "rewind 1"])
def test_a_refused_batch_leaves_no_trace(store, save, home, first):
    run(store, "damage Mara 3")
    before = save.read_bytes()
    with pytest.raises(Refusal, match="Command 2"):
        run(store, first, "damage Nobody 1")
    run(store)
    assert (save.read_bytes(), hp(store.campaign)) == (before, 11)
    assert (standing(store), store.checkpoints()) == (["damage Mara 3"], {})
    assert not (home / "bestiary.toml").exists()


def test_a_bug_in_one_action_does_not_end_the_game(store, save, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Document, "edited", lambda *_: 1 / 0)
        run(store, "damage Mara 3")
    run(store, "damage Mara 1")
    assert (hp(on_disk(save)), standing(store)) == (13, ["damage Mara 1"])


def test_an_idle_store_has_nothing_to_do(store):
    run(store, "damage Mara 3")
    assert (store.poll(), store.has_unsaved_play, store.take_notices()) == (False, False, [])


RUNS = {
    "commands": ["damage Mara 1", "keep Mara", "forget Wolf"],
    "an undo and then commands": ["undo", "undo", "damage Mara 1", "keep Mara"],
    "a redo": ["redo"],
    "nothing": [],
}


@pytest.mark.parametrize("lines", RUNS.values(), ids=RUNS)
def test_returning_to_a_position_takes_back_a_whole_run_and_logs_it_all(store, save, lines):
    run(store, "damage Mara 3", "keep Mara as=Scout", "damage Mara 4", "undo")
    position, templates = store.position, set(store.templates())
    for line in lines:
        run(store, line)
    logged = store.timeline.cursor.last
    store.return_to(position)
    assert (hp(on_disk(save)), standing(store)) == (11, ["damage Mara 3", "keep Mara as=Scout"])
    assert (set(store.templates()), store.timeline.cursor.last) == (templates, logged)


def test_returning_works_while_unsaved_and_past_a_new_comment(store, save, held_open):
    run(store, "damage Mara 3")
    position = store.position
    edit(save, "hp = 11", "hp = 11  # bruised")
    with held_open(save):
        run(store, "undo", "damage Mara 1")
        store.return_to(position)
    store.poll()
    assert (store.trouble, hp(on_disk(save)), standing(store)) == (None, 11, ["damage Mara 3"])


def test_returning_is_refused_once_another_writer_has_played(store, save):
    position = store.position
    run(store, "damage Mara 1")
    play(save, "damage Mara 2")
    with pytest.raises(Refusal, match=r"elsewhere.*damage Mara 2"):
        store.return_to(position)
    assert hp(on_disk(save)) == 11


def test_a_return_that_the_bestiary_cannot_follow_changes_nothing(store, save, home, held_open):
    position = store.position
    run(store, "keep Mara", "damage Mara 1")
    with held_open(home / "bestiary.toml"), pytest.raises(Refusal, match="bestiary"):
        store.return_to(position)
    assert (hp(store.campaign), hp(on_disk(save))) == (13, 13)
