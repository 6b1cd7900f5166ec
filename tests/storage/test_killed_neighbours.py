"""Reading the history without the lock, just after another writer was killed in its commit."""

import tempfile

import pytest

from emberwatch.storage.history import leftovers
from tests.storage.helpers import beside, play, posix_only, run, standing
from tests.storage.test_syncing import die_committing, forks

pytestmark = [posix_only, forks]


@pytest.fixture
def half_written(store, save):
    run(store, "damage Mara 1")
    die_committing(save)


def test_an_open_store_reads_its_log_and_leaves_no_copy(store, half_written, tmp_path_factory, monkeypatch):
    scratch = tmp_path_factory.mktemp("scratch")
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    assert standing(store) == ["damage Mara 1"]
    assert len(list(scratch.iterdir())) == 1
    store.close()
    assert not list(scratch.iterdir())


def test_an_idle_store_rolls_the_killed_write_back(store, save, half_written):
    store.poll()
    assert not beside(save, "history-journal").exists()
    assert (store.trouble, store.take_notices(), standing(store)) == (None, [], ["damage Mara 1"])


def test_a_copy_is_not_used_if_the_next_writer_came_while_it_was_made(store, save, half_written, monkeypatch):
    def copy_without_the_journal(history, to, *endings):
        copy(history, to)
        play(save, "damage Mara 2")
        return to

    copy = leftovers.copy
    monkeypatch.setattr(leftovers, "copy", copy_without_the_journal)
    assert standing(store) == ["damage Mara 1"]
