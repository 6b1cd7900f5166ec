"""A bug that closes either screen, in a real terminal."""

import sys

import pytest

from emberwatch.storage import recent_saves
from tests.ui.driving import on_disk

# The program, with a key that plants a bug, and a save that cannot be replaced.
PROGRAM = """
import os, sys
from emberwatch import cli
from emberwatch.ui.base.terminal_app import TerminalApp
from emberwatch.ui.widgets.basic.text_view import TextView

def fail(*_):
    secret = "Vesper the " + "hidden"
    1 / 0

async def fail_later():
    fail()

def on_key(app, event):
    if event.key == "f5":
        {bug}

def replace(draft, target, real=os.replace):
    if os.path.basename(target) == "ridge-road.toml":
        raise OSError(28, "No space left on device")
    real(draft, target)

TerminalApp.on_key, os.replace = on_key, replace
sys.exit(cli.main())
"""
F5 = "\x1b[15~"
BUGS = {
    "a handler": "fail()",
    "a render": "TextView.render = fail; [it.refresh() for it in app.screen.query(TextView)]",
    "a layout": "app.screen.arrange = fail; app.screen.refresh(layout=True)",
    "a worker": "app.run_worker(fail_later())",
    "a timer": "app.set_timer(0.01, fail)",
    "closing": "TerminalApp.on_unmount = fail; app.exit()",
}
REFEREES_BUGS = {"an update": "app.screen.update = fail; app.session.notify()"}


def crashed(screen, home):
    """Returns all that was said once the terminal had been put back."""
    assert screen.send(F5).wait_for_exit() == 1
    said = screen.raw.rpartition(b"\x1b[?1049l")[2].decode()
    assert "bug in Emberwatch (ZeroDivisionError)" in said and str(home / "crash.log") in said
    assert b"Traceback" not in screen.raw and b"Vesper" not in screen.raw
    assert "in fail" in (home / "crash.log").read_text()
    return said


def with_bug(bug):
    return [sys.executable, "-c", PROGRAM.format(bug=bug)]


@pytest.mark.parametrize("where", BUGS | REFEREES_BUGS)
def test_a_bug_that_closes_the_referees_screen_keeps_unsaved_play(terminal, save, home, where):
    screen = terminal("play", save, program=with_bug((BUGS | REFEREES_BUGS)[where])).wait_for("14/20")
    said = crashed(screen.burst("3d").wait_for("NOT SAVED"), home)
    kept = recent_saves.read()[0]
    assert str(kept) in said and on_disk(kept)["Mara"]["hp"] == 11


@pytest.mark.parametrize("where", ["a render", "a timer"])
def test_a_bug_that_closes_the_players_screen_shows_them_nothing(terminal, save, home, where):
    crashed(terminal("watch", save, program=with_bug(BUGS[where])).wait_for("14/20"), home)
