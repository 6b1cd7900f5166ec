"""Names as people number and shorten them: `Goblin #2`, and `w3` for Wolf3."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from emberwatch.model import limits
from emberwatch.model.text import fold

NUMBER = re.compile(r"(?: no\.)?[\s#_.(\[-]*(\d+)[)\]]?", re.IGNORECASE)
NUMBERED = re.compile(rf"(.*?[^\d\s#_.(\[-])(?:{NUMBER.pattern})", re.IGNORECASE)


class _Parts(NamedTuple):
    words: tuple[str, ...]
    number: int | None


def unnumbered(name: str) -> str:
    found = NUMBERED.fullmatch(name)
    return found[1] if found else name


def number_after(stem: str, name: str) -> int | None:
    """Returns the number that follows the stem: 2, for `Goblin` and `Goblin #2`."""
    stem, name = fold(stem), fold(name)
    found = NUMBER.fullmatch(name, len(stem)) if name.startswith(stem) else None
    return int(found[1]) if found else None


def with_number(name: str, number: int) -> str:
    """Returns `Goblin #3` for `Goblin #2`, and `Goblin3` for `Goblin`."""
    found = NUMBERED.fullmatch(name)
    if found is None:
        return f"{name}{number}"
    return name if int(found[2]) == number else f"{name[: found.start(2)]}{number}{name[found.end(2) :]}"


def shortened_to(typed: str, names: Iterable[str]) -> list[str]:
    """Returns the names that this could be short for: AshGhoul2, ash2, ghoul2 or ag2 for Ash Ghoul2."""
    if len(typed) > limits.NAME:
        return []
    words, number = _parts(typed)
    if not (start := "".join(words)):
        return []
    parts = {name: _parts(name) for name in names}
    if number is None:
        return [name for name, it in parts.items() if "".join(it.words).startswith(start)]
    # With other Wolves here, Wolf3 is never taken for Dire Wolf3.
    same_stem = {name: it for name, it in parts.items() if "".join(it.words) == start}
    return [
        name for name, it in (same_stem or parts).items() if it.number == number and _starts(it.words, start)
    ]


def _starts(words: tuple[str, ...], start: str) -> bool:
    initials = "".join(word[0] for word in words)
    return start == initials or any("".join(words[index:]).startswith(start) for index in range(len(words)))


@lru_cache(maxsize=4096)
def _parts(name: str) -> _Parts:
    found = NUMBERED.fullmatch(name.strip("“” "))
    words = re.findall(r"[^\s_“”-]+", fold(found[1] if found else name))
    return _Parts(tuple(words), int(found[2]) if found else None)
