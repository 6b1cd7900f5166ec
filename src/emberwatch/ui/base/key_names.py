"""One name for each key, whatever the terminal."""

import re

from textual import events
from textual.binding import Binding

# Older Windows consoles send a bare Shift as ctrl+@.
NO_KEY = re.compile(
    r"(\w+\+)*((left|right)_(shift|control|alt|super|hyper|meta)|\w+_lock|iso_level\w+|kp_begin)"
    r"|ctrl\+(@|at)"
)
ALIASES = {
    "ctrl+j": "enter",
    "ctrl+m": "enter",
    "shift+enter": "enter",
    "ctrl+h": "backspace",
    "shift+backspace": "backspace",
    "ctrl+i": "tab",
    "shift+space": "space",
}
# The kitty protocol gives the numpad's keys names of their own.
NUMPAD = {
    **{digit: digit for digit in "0123456789"},
    "add": "+",
    "subtract": "-",
    "multiply": "*",
    "divide": "/",
    "decimal": ".",
    "separator": ",",
    "equal": "=",
}
# The word keys of each system, as Textual's text fields know them.
WORD_KEYS = {
    **dict.fromkeys(("option+b", "alt+b", "alt+left"), "ctrl+left"),
    **dict.fromkeys(("option+f", "alt+f", "alt+right"), "ctrl+right"),
    **dict.fromkeys(("option+backspace", "alt+backspace", "ctrl+backspace"), "ctrl+w"),
}


def named(key: str) -> events.Key:
    """Returns the event for a key given by its name or its character."""
    if key in (" ", "space"):
        return events.Key("space", " ")
    if len(key) > 1:
        return events.Key(key, None)
    (binding,) = Binding.make_bindings([(for_binding(key), "")])  # which knows each character's name
    return events.Key(binding.key, key)


def for_binding(key: str) -> str:
    """Returns the key as a binding spells it, where a comma separates keys."""
    return "comma" if key == "," else key


def meant(event: events.Key, typing: bool) -> list[events.Key]:
    """Returns the keys that the user meant. `typing` is whether they are in a text field or a form."""
    if NO_KEY.fullmatch(event.key):
        return []
    if event.key in ALIASES:
        return [named(ALIASES[event.key])]
    if event.key in NUMPAD:  # its own character first, as the decimal key types a comma in many countries
        return [named(event.character or NUMPAD[event.key])]
    if typing and event.key in WORD_KEYS:
        return [named(WORD_KEYS[event.key])]
    if event.key.startswith("option+"):  # the same bytes as Esc and then that key
        return [named("escape"), named(event.key.removeprefix("option+"))]
    return [event]
