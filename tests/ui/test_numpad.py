"""The numpad, as the kitty protocol sends it, does what the main keys do."""

import shutil

import pytest
from textual._xterm_parser import XTermParser

from tests.ui.driving import keys, on_disk, post

CODES = dict(zip([*"0123456789./*-+", "enter", "=", ","], range(57399, 57417), strict=True))
NUM_LOCK = 129


def on_the_numpad(script, with_text):
    """Terminals differ in whether they send the character along with the key."""
    for key in keys(script):
        text = f";{ord(key)}" if with_text and len(key) == 1 else ""
        yield f"\x1b[{CODES[key]};{NUM_LOCK}{text}u" if key in CODES else key


@pytest.mark.parametrize("with_text", [True, False])
@pytest.mark.parametrize(
    "script",
    ["10d", "2d.", "+", "-", "=", "/tam<enter>", "*", "**", "d9*2/3-4+1<enter>", "F12.5", "e7<enter>"],
)
def test_a_key_of_the_numpad_is_the_main_one(launch, save, tmp_path, script, with_text):
    twin = shutil.copy(save, tmp_path / "twin.toml")
    expected = launch(twin).press(script).text
    screen = launch(save)
    screen.run(post, screen.app, *XTermParser().feed("".join(on_the_numpad(script, with_text))))
    assert (screen.text, on_disk(save)) == (expected, on_disk(twin))


def test_the_decimal_key_types_what_the_keyboard_says(screen):
    screen.press(":note Mara 1").run(post, screen.app, *XTermParser().feed("\x1b[57409;129;44u"))
    assert "note Mara 1," in screen.text
