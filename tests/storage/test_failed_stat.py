"""A disk that cannot say whether a file is there must never be taken to say that it is not."""

import errno
import os
import shutil
from contextlib import closing, contextmanager, suppress
from itertools import count

import pytest

from emberwatch import cli
from emberwatch.dispatch import Store
from emberwatch.model.refusal import Refusal
from emberwatch.storage import save_files
from emberwatch.storage.disk import files
from emberwatch.storage.save.document import Document
from tests.storage.helpers import RIDGE, play, run, standing


@contextmanager
def failing_stat(folder, calls):
    """Fails those looks at the folder's files whose numbers are in `calls`. Yields all the looks made."""
    looks = []

    def failing(real):
        def look(path, *arguments, **options):
            if str(path).startswith(f"{folder}{os.sep}"):
                looks.append(path)
                if len(looks) in calls:
                    raise OSError(errno.EIO, "Input/output error")
            return real(path, *arguments, **options)

        return look

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "stat", failing(os.stat))
        patch.setattr(os, "lstat", failing(os.lstat))
        yield looks


@pytest.mark.parametrize("failures", [1, 3])
def test_no_failed_stat_costs_a_healthy_history(save, tmp_path_factory, opened, failures):
    play(save, "damage Mara 1")
    for first in count(1):
        folder = shutil.copytree(save.parent, tmp_path_factory.mktemp("try"), dirs_exist_ok=True)
        path = folder / save.name
        calls = range(first, first + failures)
        with failing_stat(folder, calls) as looks, suppress(Refusal), closing(Store(path)) as store:
            run(store, "damage Mara 2")
        assert standing(opened(path)) in (["damage Mara 1"], ["damage Mara 1", "damage Mara 2"])
        assert not list(folder.glob("*.damaged"))
        if len(looks) < first:
            break
    assert first > 10


def test_a_new_save_is_not_written_over_one_that_cannot_be_seen(save):
    play(save, "damage Mara 1")
    before = save.read_bytes()
    with failing_stat(save.parent, range(5)), pytest.raises(Refusal, match="Input/output"):
        save_files.create(save, Document.parse(RIDGE.encode()))
    assert save.read_bytes() == before


def test_a_name_that_cannot_be_looked_up_is_not_free(save):
    with failing_stat(save.parent, [1]), pytest.raises(Refusal, match="Input/output"):
        files.unused(save)


def test_a_report_never_replaces_a_save_under_another_name(save, tmp_path_factory):
    folder = tmp_path_factory.mktemp("notes")
    disguised = shutil.copyfile(save, folder / "ridge.txt")
    for first in count(1):
        with failing_stat(folder, [first]) as looks:
            assert cli.main(["recap", str(save), "--output", str(disguised)]) == 1
        assert disguised.read_bytes() == save.read_bytes()
        if len(looks) < first:
            break
