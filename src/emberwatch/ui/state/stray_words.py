"""Telling a name or a command, typed with no prompt open, from a real run of keys."""

import re
from functools import lru_cache
from math import inf
from typing import NamedTuple

from emberwatch.commands.registry import COMMANDS
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.text import fold
from emberwatch.model.value import names
from emberwatch.ui.state.runs import Run

PAUSE = 1.5  # seconds without a key that end a word, unless it has opened something
SHORTEST_PART = 3  # letters, for a part of a name to count on its own
SHORTEST_START = 4  # and for the start of one


class Spelling(NamedTuple):
    """Keys that have spelt the start of a word so far."""

    before: Run
    typed: str
    names: tuple[str, ...]  # that it may yet be. They are kept, as its own keys may remove their bearers.
    commands: tuple[str, ...]

    def plus(self, letters: str) -> "Spelling":
        so_far = fold(self.typed + letters)
        return Spelling(
            self.before,
            self.typed + letters,
            tuple(it for it in self.names if f"{it} ".startswith(so_far)),
            tuple(it for it in self.commands if it.startswith(so_far) or so_far.startswith(f"{it} ")),
        )

    @property
    def is_possible(self) -> bool:
        return bool(self.names or self.commands)

    @property
    def is_a_whole_word(self) -> bool:
        """Returns whether it is a name or a command's word, or enough of a name to be meant as one."""
        word = fold(self.typed).strip()
        return word in (*self.names, *self.commands) or (bool(self.names) and len(word) >= SHORTEST_START)


class StrayWords:
    """The words that the latest keys may be spelling, the longest first."""

    def __init__(self) -> None:
        self.spellings: list[Spelling] = []
        self._last_key = -inf

    def note_key(self, letter: str | None, time: float, at_rest: bool) -> None:
        """Keeps the spellings that go on with this letter. `None` is a key that is in no word."""
        if letter is None or (at_rest and time - self._last_key > PAUSE):
            self.spellings = []
        else:
            self.spellings = [longer for it in self.spellings if (longer := it.plus(letter)).is_possible]
        self._last_key = time

    def begin(self, letter: str, before: Run, campaign: Campaign) -> None:
        spelling = Spelling(before, "", _ways_to_type(*_names_in(campaign)), tuple(COMMANDS)).plus(letter)
        if spelling.is_possible:
            self.spellings.append(spelling)


def called(typed: str, campaign: Campaign) -> Character | None:
    """Returns the one character whom this word means, if there is just one."""
    word = fold(typed).strip()
    exact = [it for it in campaign.characters if fold(it.name) == word]
    found = exact or [it for it in campaign.characters if word in _forms_of(it.name) | _forms_of(it.alias)]
    return found[0] if len(found) == 1 else None


def _names_in(campaign: Campaign) -> list[str]:
    prepared = (troop.creature.name for it in campaign.encounters for troop in it.troops)
    present = (name for it in campaign.characters for name in (it.name, it.alias, it.group) if name)
    return [*present, *names(campaign.encounters), *prepared]


@lru_cache(maxsize=1)
def _ways_to_type(*known: str) -> tuple[str, ...]:
    return tuple({form for name in known for form in _forms_of(name)})


def _forms_of(name: str) -> set[str]:
    """Returns the name whole, in parts, and without its number or punctuation.

    One letter with digits, such as D20, is left out: that is a real key and its amount.
    """
    whole = fold(name)
    forms = {whole, *(part for part in whole.split() if len(part) >= SHORTEST_PART)}
    forms |= {re.sub(r"[^\w ]", "", it) for it in forms}
    forms |= {re.sub(r" ?\d+$", "", it) for it in forms}
    return {it for it in forms if sum(map(str.isalpha, it)) > 1}
