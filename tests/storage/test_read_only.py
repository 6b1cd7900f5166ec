import shutil

import pytest

from emberwatch import cli
from emberwatch.storage import read_only, save_files
from emberwatch.storage.disk import files
from tests.storage.helpers import EVERY_KEY, beside, edit, play, posix_only, run, standing
from tests.storage.test_syncing import die_committing, forks


def contents(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}


def logged(save, capsys, *options):
    """What `log` says, which must leave the folder just as it was."""
    before = contents(save.parent)
    assert cli.main(["log", str(save), *options]) == 0
    assert contents(save.parent) == before
    return capsys.readouterr()


@pytest.mark.parametrize("options", [[], ["--evening"], ["--markdown"]])
def test_log_needs_no_lock(save, capsys, options):
    play(save, "damage Mara 3")
    with files.Lock(save).held(0):
        assert "3 damage" in logged(save, capsys, *options).out


def test_log_leaves_format_1_as_it_is(tmp_path, capsys):
    save = shutil.copytree(EVERY_KEY.parent, tmp_path / "copy") / EVERY_KEY.name
    assert "Mara HP 20 → 15: 5 damage" in logged(save, capsys).out


def test_log_shows_an_edit_that_no_command_has_followed(save, capsys):
    edit(save, "hp = 14", "hp = 3")
    assert "HP 14 → 3" in logged(save, capsys).out


def test_log_says_when_there_is_no_history(save, capsys):
    beside(save, "history").unlink()
    assert "no history" in logged(save, capsys).err


@posix_only
@forks
def test_log_reads_past_a_killed_write(save, capsys):
    play(save, "damage Mara 3")
    die_committing(save)
    assert "3 damage" in logged(save, capsys).out


def test_a_write_between_reading_the_two_files_is_not_taken_for_an_edit(store, save, monkeypatch):
    def load_then_play(path, unless=None):
        monkeypatch.setattr(save_files, "load", load)
        document = load(path)
        run(store, "damage Mara 3")
        return document

    load = save_files.load
    monkeypatch.setattr(save_files, "load", load_then_play)
    with read_only.opened(save) as reading:
        run(store, "damage Mara 1")
        assert standing(reading) == ["damage Mara 3"]


@posix_only
@forks
def test_a_reading_goes_on_when_a_writer_is_killed_in_the_middle_of_it(save):
    play(save, "damage Mara 3")
    with read_only.opened(save) as reading:
        die_committing(save)
        before = contents(save.parent)
        assert standing(reading) == ["damage Mara 3"]
    assert contents(save.parent) == before
