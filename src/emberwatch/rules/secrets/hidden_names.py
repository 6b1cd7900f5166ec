"""The words that would give away a hidden character, or the real name behind an alias."""

import re
from collections.abc import Iterable
from functools import lru_cache

from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.encounter import Encounter
from emberwatch.model.text import fold
from emberwatch.notation.numbering import unnumbered
from emberwatch.rules.fights.grouping import plural

Words = frozenset[str]

# Latin, Greek and Cyrillic. Other scripts may run a name and the next word together.
IN_A_WORD = "[0-9a-z\u00df-\u052f]"
WORD_START = re.compile(f"(?<!{IN_A_WORD}).")
WORD_END = re.compile(f"(?=s?(?!{IN_A_WORD}))")  # with or without a plural's s
NAMES_NOBODY = {
    *("the", "an", "and", "of", "in", "on", "at", "by", "to", "for", "old"),
    *("mr", "mrs", "ms", "dr", "sir", "st", "de", "du", "la", "le", "der", "van", "von"),
}


class HiddenNames:
    def __init__(self, hidden: Iterable[str], visible: Iterable[str]) -> None:
        """Collects the words.

        A whole name counts unless someone visible goes by it, and part of one unless it is in theirs.
        """
        hidden, visible = list(hidden), list(visible)
        whole = frozenset(map(fold, hidden)).difference(map(fold, visible))
        self.words = (words_of(hidden) - words_of(visible)) | whole
        self._initials = {word[0] for word in self.words}

    def used_in(self, label: str) -> Words:
        """Returns the hidden words in a label: `tom` for "Charmed by Tom", while Old Tom is hidden."""
        if not self.words:
            return frozenset()
        text = fold(label)
        starts = [found.start() for found in WORD_START.finditer(text) if found[0] in self._initials]
        ends = [found.start() for found in WORD_END.finditer(text)] if starts else []
        used = {text[start:end] for start in starts for end in ends if start < end}
        return self.words.intersection({*used, *(_plural(it) for it in used if it.isalpha())})


def hidden_in(campaign: Campaign) -> HiddenNames:
    """Returns the secret names of the roster and of prepared encounters."""
    secretive = [each for each in campaign.characters if each.hidden or each.alias]
    hidden = (*[name for each in secretive for name in secret_names(each)], *_prepared(campaign.encounters))
    return _hidden_names(hidden, tuple(visible_in(campaign)) if hidden else ())


def secret_names(character: Character) -> list[str]:
    """Returns their names that the players must not see. While they are hidden, even their alias is one."""
    real = [character.name] if character.alias else []
    return [*real, character.known_as] if character.hidden else real


def visible_in(campaign: Campaign) -> list[str]:
    return [each.known_as for each in campaign.characters if not each.hidden]


def words_of(names: Iterable[str]) -> Words:
    """Returns `lady vesper`, `lady`, `ladies` and so on; or `wolf1`, `wolf` and `wolves`."""
    return frozenset().union(*map(_words, names))


@lru_cache(maxsize=4096)
def _words(name: str) -> Words:
    parts = set(re.findall(r"[^\W\d_]{2,}", fold(name))) - NAMES_NOBODY
    numbered = re.findall(r"[^\W\d_]{2,}\d+", fold(name))  # the Ghoul2 of Ash Ghoul2
    return frozenset({fold(name), fold(unnumbered(name)), *parts, *map(_plural, parts), *numbered})


@lru_cache(maxsize=4)
def _prepared(encounters: tuple[Encounter, ...]) -> list[str]:
    return [name for it in encounters for creature in it.creatures for name in secret_names(creature)]


_plural = lru_cache(maxsize=4096)(plural)
_hidden_names = lru_cache(maxsize=4)(HiddenNames)
