import pytest

from emberwatch.commands.action import parse
from emberwatch.model.refusal import Refusal
from emberwatch.storage.document import Document
from tests.storage.helpers import RIDGE, hp, on_disk, run, standing


def test_subscribers_hear_of_a_change_only_once_it_is_on_disk(store, save):
    heard = []
    unsubscribe = store.subscribe(lambda: heard.append(hp(on_disk(save))))
    run(store, "damage Mara 3")
    unsubscribe()
    run(store, "damage Mara 3")
    assert heard == [11]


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
