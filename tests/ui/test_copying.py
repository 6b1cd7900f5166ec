"""Copying says "Copied." only when the system's clipboard is seen to hold the text."""

import base64
import sys

import pyperclip
import pytest

RECAP, LINK = "<ctrl+r><enter>", "<ctrl+l>c"


def no_clipboard(*_):
    raise pyperclip.PyperclipException


@pytest.mark.parametrize(("keys", "start"), [(RECAP, "The Ridge Road"), (LINK, "http://127.0.0.1:")])
def test_a_copy_reaches_both_clipboards(screen, system_clipboard, keys, start):
    assert "Copied." in screen.press(keys).status
    assert system_clipboard[-1].startswith(start) and screen.app.clipboard == system_clipboard[-1]


@pytest.mark.parametrize("copy", [no_clipboard, lambda _: None], ids=["none", "one that fails in silence"])
@pytest.mark.parametrize(("keys", "way_out"), [(RECAP, "--output recap.md"), (LINK, "http://127.0.0.1:")])
def test_without_the_systems_clipboard_nothing_is_claimed(launch, save, monkeypatch, copy, keys, way_out):
    monkeypatch.setattr(pyperclip, "copy", copy)
    status = launch(save, (60, 20)).press(keys).status
    assert "Copied" not in status and way_out in status


def test_the_terminal_is_asked_too(terminal, save):
    code = "import pyperclip; pyperclip.set_clipboard('no'); from emberwatch.cli import main; main()"
    screen = terminal("play", save, program=[sys.executable, "-c", code]).wait_for("Mara")
    screen.send("\x12\r").wait_for("Asked the terminal")
    assert b"\x1b]52;c;" + base64.b64encode(b"The Ridge Ro") in screen.raw
