"""Buttons and tabs drawn as text to click, since each widget makes a dialog slower to open."""

from collections.abc import Sequence

from textual.content import Content

from emberwatch.ui.base.text import clickable, joined, message
from emberwatch.ui.base.theme import Tone

NARROWEST_BUTTON = 8


def button(label: str, action: str, is_primary: bool = False) -> Content:
    face = f" {label:^{NARROWEST_BUTTON}} "
    return clickable(
        message(face, Tone.FLASH) if is_primary else message(face).stylize("bold on $chosen"), action
    )


def tabs(titles: Sequence[str], active: int) -> Content:
    """Returns a row of tabs. A click on one runs the screen's `show_tab` with its index."""
    faces = (
        message(f" {title} ", Tone.FLASH if at == active else Tone.DIM) for at, title in enumerate(titles)
    )
    return joined((clickable(face, f"screen.show_tab({at})") for at, face in enumerate(faces)), "")
