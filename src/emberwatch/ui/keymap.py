"""Which key does what, after the user's own bindings."""

import re

from emberwatch.commands.language.spec import Key
from emberwatch.commands.registry import KEYS
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import listed, quoted

NAMED = re.compile(r"space|tab|shift\+tab|delete|insert|left|right|f([1-9]|1[0-2])|ctrl\+[abd-gklnopr-z]")


class Keymap:
    """A binding that is mistyped or clashes is reported and dropped, which leaves the usual key."""

    def __init__(self, rebound: dict[str, str]) -> None:
        self.problems: list[str] = []
        own = {}
        for name, key in rebound.items():
            try:
                own[name] = _checked(name, key)
            except Refusal as refusal:
                self.problems.append(f"keys: {refusal}")
        while clashing := self._clash(own):
            own = {name: key for name, key in own.items() if name not in clashing}
        self._labels = {name: own.get(name, key.default) for name, key in KEYS.items()}
        self._keys = {label.replace("space", " "): KEYS[name] for name, label in self._labels.items()}

    def get(self, pressed: str) -> Key | None:
        return self._keys.get(pressed)

    def label(self, name: str) -> str:
        return self._labels[name]

    def _clash(self, own: dict[str, str]) -> list[str]:
        for key in own.values():
            if len(sharing := [name for name, it in KEYS.items() if own.get(name, it.default) == key]) > 1:
                self.problems.append(
                    f"keys: {listed(sharing, 'and')} clash on {quoted(key)}. Give each its own."
                )
                return sharing
        return []


def _checked(name: str, key: str) -> str:
    if name not in KEYS:
        raise unknown(name, "an action", KEYS, "The help screen gives each key's name.")
    key = "space" if key == " " else key
    if len(key) == 1 and key.isprintable() and not key.isdigit():
        return key
    if NAMED.fullmatch(key.lower()):
        return key.lower()
    raise Refusal(
        f"{name} cannot be {quoted(key)}. Use one character (not a digit), or a name like f2 or ctrl+k."
    )
