"""On Windows, which is simulated here, release 1's files move from AppData to Documents."""

import json
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path
from unittest.mock import patch

import pytest

from emberwatch import cli
from emberwatch.model.campaign import Setup
from emberwatch.storage import new_campaigns, recent_saves, settings
from emberwatch.storage.bestiary import Bestiary
from emberwatch.storage.disk import paths
from emberwatch.storage.migrations import relocation
from tests.storage.helpers import RIDGE, beside, hp, on_disk, play

STORE = "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/emberwatch"


@pytest.fixture(autouse=True)
def windows(tmp_path, monkeypatch):
    monkeypatch.delenv("EMBERWATCH_HOME")
    monkeypatch.setattr(paths, "ON_WINDOWS", True)
    monkeypatch.setattr("platformdirs.user_documents_dir", lambda: tmp_path / "Documents")
    monkeypatch.setattr("platformdirs.user_data_dir", lambda app, appauthor: tmp_path / "Local" / app)


@pytest.fixture
def new(tmp_path):
    return tmp_path / "Documents" / "Emberwatch"


@pytest.fixture
def old(tmp_path):
    return stocked(tmp_path / "Local" / "emberwatch")


def stocked(folder, damage=3):
    save = folder / "campaigns" / "ridge.toml"
    save.parent.mkdir(parents=True)
    save.write_text(RIDGE)
    play(save, f"damage Mara {damage}")
    (folder / "bestiary.toml").write_text(f'[[character]]\nname = "Newt"\nmax_vit = {damage}\n')
    (folder / "settings.toml").write_text('theme = "light"\n')
    (folder / "recent.json").write_text(json.dumps([str(save), "/games/moor.toml"]))
    return folder


def files_in(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.suffix not in (".lock", ".tmp") and path.name != "recent.json"
    }


def test_a_new_user_is_told_nothing_and_keeps_campaigns_in_documents(new):
    assert relocation.move_old_files() == [] and not new.exists()
    assert new_campaigns.start("Moor", Setup()) == new / "campaigns" / "moor.toml"
    assert paths.bestiary() == new / "bestiary.toml"


@pytest.mark.parametrize("place", ["emberwatch", STORE])
def test_everything_moves_once_and_play_goes_on(tmp_path, new, capsys, place):
    old, moved = stocked(tmp_path / "Local" / place), new / "campaigns" / "ridge.toml"
    assert cli.main(["show"]) == 0
    out, errors = capsys.readouterr()
    assert "11/20" in out and str(new) in errors
    assert recent_saves.read() == [moved, Path("/games/moor.toml")]
    assert hp(play(moved, "undo")) == 14
    assert (Bestiary().templates()[0].name, settings.load().theme) == ("Newt", "light")
    assert files_in(old) == {} and relocation.move_old_files() == []


def test_what_a_crash_left_beside_a_save_goes_with_it(old, new):
    for ending in "history-wal", "history-shm", "history.old", "damaged":
        beside(old / "campaigns" / "ridge.toml", ending).write_text(ending)
    before = files_in(old)
    stocked(new, damage=5)
    there = files_in(new)
    relocation.move_old_files()
    renamed = {
        name.replace(".toml", "-2.toml"): data for name, data in before.items() if "settings" not in name
    }
    assert files_in(new) == there | renamed
    assert recent_saves.read()[:2] == [new / "campaigns" / name for name in ("ridge.toml", "ridge-2.toml")]


def test_a_save_does_not_adopt_another_campaign_s_history(old, new):
    stocked(new, damage=5)
    (new / "campaigns" / "ridge.toml").unlink()
    (old / "campaigns" / "ridge.toml.history").unlink()
    relocation.move_old_files()
    assert hp(on_disk(new / "campaigns" / "ridge-2.toml")) == 11


def test_a_campaign_that_is_open_stays_whole_and_in_the_list_until_next_time(old, new):
    with patch.object(Path, "rename", side_effect=PermissionError(13, "in use")):
        assert "next time" in relocation.move_old_files()[0]
    assert (new / "bestiary.toml").exists() and not (new / "campaigns").exists()
    assert hp(play(recent_saves.read()[0], "damage Mara 1")) == 10
    relocation.move_old_files()
    assert recent_saves.read()[0] == new / "campaigns" / "ridge.toml"
    assert hp(play(recent_saves.read()[0], "undo", "undo")) == 14


@pytest.mark.parametrize("operation", ["replace", "unlink"])
@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(28, "full")], ids=repr)
def test_a_move_cut_short_at_any_step_is_finished_by_the_next(tmp_path, old, new, operation, fault):
    before, real = files_in(old), getattr(os, operation)
    shutil.copytree(old, tmp_path / "spare")
    for step in count(1):
        with patch.object(os, operation) as failing, suppress(KeyboardInterrupt):
            failing.side_effect = lambda *given, step=step: (
                throw(fault) if failing.call_count == step else real(*given)
            )
            relocation.move_old_files()
        relocation.move_old_files()
        assert files_in(new) == before
        assert recent_saves.read() == [new / "campaigns" / "ridge.toml", Path("/games/moor.toml")]
        if failing.call_count < step:
            break
        shutil.rmtree(new)
        shutil.copytree(tmp_path / "spare", old, dirs_exist_ok=True)
    assert step > 4


def throw(fault):
    raise fault


def test_a_chosen_home_is_left_alone(old, home, monkeypatch):
    monkeypatch.setenv("EMBERWATCH_HOME", str(home))
    before = files_in(old)
    assert (relocation.move_old_files(), files_in(old), paths.data()) == ([], before, home)
