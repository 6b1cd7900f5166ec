"""The system's clipboard. Unlike the terminal's, it can be read back to see that a copy worked."""

from contextlib import suppress

import pyperclip
from textual.app import App


def copy(app: App[None], text: str, way_out: str = "") -> str:
    """Copies the text, and returns what to tell the user. `way_out` is what to do if nothing pastes."""
    app.copy_to_clipboard(text)
    if _holds(text):
        return "Copied."
    return "Asked the terminal to copy." + (f" If nothing pastes, {way_out}" if way_out else "")


def put(text: str) -> None:
    with suppress(pyperclip.PyperclipException, OSError):
        pyperclip.copy(text)


def _holds(text: str) -> bool:
    with suppress(Exception):  # under WSL, pyperclip raises nothing narrower
        return pyperclip.paste() == text
    return False
