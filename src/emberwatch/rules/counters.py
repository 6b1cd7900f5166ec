"""Counters: arrows, rations, uses of a spell."""

from emberwatch.rules import limits
from emberwatch.rules.character import Character, Counter
from emberwatch.rules.events import Result, Why, because, result
from emberwatch.rules.health import shift
from emberwatch.rules.refusal import unknown
from emberwatch.rules.rest_kinds import TRIGGERS, RestKind
from emberwatch.rules.value import drop, find, names, put


def keep(character: Character, counter: Counter) -> Result:
    return result(character.but(counters=put(character.counters, counter)), because(Why.COUNTED))


def count(character: Character, name: str, by: int) -> Result:
    counter = _counter(character, name)
    left, spill = shift(counter.left, by, limits.TALLY if counter.most is None else counter.most)
    counted, reasons = keep(character, counter.but(left=left))
    return result(counted, *reasons, spill)


def discard(character: Character, name: str) -> Result:
    kept = drop(character.counters, _counter(character, name).name)
    return result(character.but(counters=kept), because(Why.COUNTED))


def after_rest(character: Character, kind: RestKind) -> Character:
    counters = tuple(
        each.but(left=each.most) if each.refill and kind.at_least(TRIGGERS[each.refill]) else each
        for each in character.counters
    )
    return character.but(counters=counters)


def _counter(character: Character, name: str) -> Counter:
    if (counter := find(character.counters, name)) is None:
        raise unknown(
            name,
            f"one of {character.name}'s counters",
            names(character.counters),
            "Start one by giving it a number with no sign.",
        )
    return counter
