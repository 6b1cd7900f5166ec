"""The screen when files fail, change or clash, and when the program has a bug."""

import errno
import os

import pytest

from emberwatch.dispatch import Store
from emberwatch.dispatch.last_resort import keep_unsaved_play
from emberwatch.rules.sheets import health
from emberwatch.storage import recent_saves
from emberwatch.ui.launch import parting_line
from tests.storage.helpers import play
from tests.ui.driving import on_disk


@pytest.fixture
def disk(monkeypatch, save):
    """Set `disk.full` to have writes beside the save fail."""

    class Disk:
        full = False

    def replace(draft, target, real=os.replace):
        if Disk.full and os.fspath(target) == str(save):
            raise OSError(errno.ENOSPC, "No space left on device")
        real(draft, target)

    monkeypatch.setattr(os, "replace", replace)
    return Disk


def test_play_goes_on_under_the_banner_and_is_saved_on_a_retry(screen, save, disk):
    disk.full = True
    screen.press("3d2d1du")
    assert "NOT SAVED" in screen.lines[0] and "No space left" in screen.status and " 9/20" in screen.text
    assert on_disk(save)["Mara"]["hp"] == 14
    disk.full = False
    assert "NOT SAVED" not in screen.poll().lines[0]
    assert on_disk(save)["Mara"]["hp"] == 9


def test_quitting_is_guarded_and_offers_to_save_elsewhere(screen, disk, tmp_path):
    disk.full = True
    assert "Some play is NOT SAVED" in screen.press("3dq").text
    assert screen.press("<escape>").app.return_code is None
    screen.press(f"<ctrl+s>{tmp_path / 'spare.toml'}<enter>2d")
    assert on_disk(tmp_path / "spare.toml")["Mara"]["hp"] == 9 and "saved" in screen.lines[0]
    screen.press("uu")
    assert on_disk(tmp_path / "spare.toml")["Mara"]["hp"] == 14


def test_the_parting_line_claims_no_save_that_failed(screen, disk):
    disk.full = True
    assert parting_line(screen.press("3d").app.session.store).startswith("The latest play was not saved")


def test_unsaved_play_is_kept_when_the_screen_is_closed_from_outside(screen, disk):
    disk.full = True
    screen.press("3d").run(keep_unsaved_play, screen.app.session.store)
    assert on_disk(recent_saves.read()[0])["Mara"]["hp"] == 11


def test_an_outside_change_is_shown_and_is_its_own_undo_step(screen, save):
    play(save, "damage Korr 5")
    assert "12/20" in screen.poll().text and "Korr takes 5 damage, HP 12" in screen.status
    save.write_text(save.read_text("utf-8").replace("hp = 14", "hp = 3"), "utf-8")
    assert " 3/20" in screen.poll().text
    screen.press("u")
    assert (on_disk(save)["Mara"]["hp"], on_disk(save)["Korr"]["hp"]) == (14, 12)


def test_a_half_edited_save_is_left_alone_and_play_joins_the_finished_edit(screen, save):
    whole = save.read_text("utf-8")
    save.write_text(half := whole.replace("hp = 17", "hp = "), "utf-8")
    assert "NOT SAVED" in screen.press("4d").lines[0]
    assert save.read_text("utf-8") == half
    save.write_text(whole.replace("hp = 17", "hp = 1"), "utf-8")
    screen.poll()
    assert (on_disk(save)["Mara"]["hp"], on_disk(save)["Korr"]["hp"]) == (10, 1)


def test_a_typo_in_the_save_is_explained_in_full(screen, save):
    save.write_text(save.read_text("utf-8").replace("hp = 17", "hpp = 17"), "utf-8")
    assert "mend the file" in screen.poll().lines[0] and "Did you mean hp?" in screen.status


def test_a_deleted_save_is_rebuilt_from_the_screen(screen, save):
    save.unlink()
    screen.press("4d<ctrl+s>rebuild<enter>")
    assert on_disk(save)["Mara"]["hp"] == 10


@pytest.mark.parametrize(
    "opened", ["r", "F", "e", "i", "P", "d", "T20h<enter><tab><enter>", "F<enter>M", "L"]
)
def test_a_panel_survives_its_characters_being_removed_elsewhere(screen, save, opened):
    screen.press(opened)
    play(save, "remove all")
    screen.poll().press("j1<enter><escape><escape>")
    assert not screen.app.screen.is_modal and screen.app.screen.asking is None


def test_a_bug_is_shown_and_logged_and_the_game_goes_on(screen, save, home, monkeypatch):
    monkeypatch.setattr(health, "damage", lambda *_: 1 / 0)
    assert "bug in Emberwatch" in screen.press("3d").status
    assert "ZeroDivisionError" in (home / "crash.log").read_text()
    screen.press("2h")
    assert on_disk(save)["Mara"]["hp"] == 16


@pytest.mark.parametrize("keys", ["d3<enter>", "r"], ids=["in a prompt", "in a preview"])
def test_so_is_a_bug_met_before_a_command_is_run(screen, save, monkeypatch, keys):
    with monkeypatch.context() as patch:
        patch.setattr(Store, "preview", lambda *_: 1 / 0)
        assert "bug in Emberwatch" in screen.press(keys).status
    screen.press("2h")
    assert on_disk(save)["Mara"]["hp"] == 16
