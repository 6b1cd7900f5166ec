"""Counters: arrows, rations, uses of a spell."""

from collections.abc import Container

from emberwatch.model import limits, why
from emberwatch.model.character import Character, Counter
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.rest_kinds import TRIGGERED_BY, RestKind
from emberwatch.model.value import drop, find, names, put
from emberwatch.rules.outcomes.result import Result, result
from emberwatch.rules.sheets.health import shift

NEVER = "never"  # as a refill, takes away the one that it had


def set_to(
    character: Character, name: str, left: int | None, most: int | None, refill: str | None, daily: int | None
) -> Result:
    """Starts a counter or changes one. Whatever is None stays as it was, and a new one starts full."""
    old = find(character.counters, name)
    if old is None:
        start = most if left is None else left
        if start is None:
            raise Refusal(f"Say how many {name} there are, as in 12, or give max=20.")
        old = Counter(name, start)
    new = old.but(most=most or old.most, refill=None if refill == NEVER else refill or old.refill)
    new = new.but(left=min(old.left, most or old.left) if left is None else left)
    if daily is None:
        return _keep(character, new)
    return _keep(character, new.but(daily=daily), why.Daily(daily))


def count(character: Character, name: str, by: int) -> Result:
    """Spends from a counter or adds to it. Adding to one that is not there starts it."""
    counter = find(character.counters, name) or (Counter(name, 0) if by > 0 else _counter(character, name))
    if counter.left + by < 0:
        raise Refusal(
            f"{character.name} has {counter.left} {counter.name}, not {-by}. Spend fewer, or set it to 0."
        )
    left, spill = shift(counter.left, by, limits.TALLY if counter.most is None else counter.most)
    return _keep(character, counter.but(left=left), spill)


def describe(character: Character, name: str, note: str | None, use: str | None) -> Result:
    counter, reason = described(_counter(character, name), note, use)
    return result(character.but(counters=put(character.counters, counter)), reason)


def described(counter: Counter, note: str | None, use: str | None) -> tuple[Counter, Reason | None]:
    """Returns a counter or a supply with this note and use, and the news of it. None leaves one as it was."""
    if note is None and use is None:
        return counter, None
    new = counter.but(note=counter.note if note is None else note, use=counter.use if use is None else use)
    return new, why.Described(new.name, new.description) if new.description else why.Undescribed(new.name)


def discard(character: Character, name: str) -> Result:
    kept = drop(character.counters, _counter(character, name).name)
    return result(character.but(counters=kept), why.Counted())


def after_rest(character: Character, kind: RestKind, spared: Container[str]) -> tuple[Character, list[str]]:
    """Refills the counters that answer to this rest, less those `spared`, and returns their names too."""
    triggers = TRIGGERED_BY[kind]
    full = {
        it.name: it.but(left=it.most)
        for it in character.counters
        if it.refill in triggers and it.most is not None and it.left != it.most and it.name not in spared
    }
    if not full:
        return character, []
    return character.but(counters=tuple(full.get(it.name, it) for it in character.counters)), list(full)


def _keep(character: Character, counter: Counter, remark: Reason | None = None) -> Result:
    """Stores a counter on its owner, which settles any shortage."""
    kept = put(character.counters, counter.but(short=0))
    return result(character.but(counters=kept), why.Counted(), remark)


def _counter(character: Character, name: str) -> Counter:
    if (counter := find(character.counters, name)) is None:
        raise unknown(
            name,
            f"one of {character.name}'s counters",
            names(character.counters),
            "Start one by giving it a number.",
        )
    return counter
