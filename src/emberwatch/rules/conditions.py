"""Conditions, and the three ways in which they run out. One that has run out waits in the Due list."""

from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

from emberwatch.model import clock
from emberwatch.model.character import Character, Condition
from emberwatch.model.reasons import Why, because
from emberwatch.model.refusal import unknown
from emberwatch.model.rest_kinds import TRIGGERED_BY, TRIGGERS, VITALITY_TRIGGERS, RestKind
from emberwatch.model.text import counted
from emberwatch.model.value import drop, find, names, put
from emberwatch.rules.result import Result, result

ROUNDS_OUTSIDE_A_FIGHT = 10  # minutes (G5)


class Successor(NamedTuple):
    """Whose turns go on counting rounds for someone who has left the fight."""

    name: str
    early: bool  # one more of their turns comes first


def give(character: Character, condition: Condition) -> Result:
    given = character.but(conditions=put(character.conditions, condition))
    old = find(character.running_conditions, condition.name)
    replaced = (
        because(Why.REPLACED, f"{old.name} {lasting(old, character)}") if old and old != condition else None
    )
    return result(given, because(Why.CONDITION, condition.name, lasting(condition, character)), replaced)


def clear(character: Character, name: str) -> Result:
    if (condition := find(character.conditions, name)) is None:
        raise unknown(name, f"one of {character.name}'s conditions", names(character.conditions))
    cleared = character.but(conditions=drop(character.conditions, name))
    return result(cleared, because(Why.CLEARED, condition.name))


def lasting(condition: Condition, bearer: Character | None = None) -> str:
    """A bearer with no Health sheet waits for a rest by its Vitality name (V5)."""
    if condition.rounds is not None:
        edge = "end" if condition.through_turn else "start"
        rounds = f"for {counted(condition.rounds, 'round')}, " if condition.rounds else ""
        return f"{rounds}to the {edge} of {condition.turn}'s turn"
    if condition.minutes is not None:
        return f"for {clock.span(condition.minutes)}"
    if bearer and bearer.health is None and condition.until in VITALITY_TRIGGERS:
        return f"until a {TRIGGERS[condition.until].named(vitality_only=True)}"
    return f"until a {condition.until} rest" if condition.until else "until cleared"


def after_time(character: Character, minutes: int, in_fight: bool) -> Character:
    def run(condition: Condition) -> Condition:
        if condition.rounds is not None and not in_fight:
            elapsed = condition.elapsed + minutes
            return condition.but(elapsed=elapsed) if elapsed < ROUNDS_OUTSIDE_A_FIGHT else _ended(condition)
        if condition.minutes is None:
            return condition
        left = condition.minutes - minutes
        return condition.but(minutes=left) if left > 0 else _ended(condition)

    return _each(character, run)


def after_rest(character: Character, kind: RestKind) -> Character:
    triggers = TRIGGERED_BY[kind]
    if triggers.isdisjoint([each.until for each in character.conditions]):  # as on most days of many
        return character
    return _each(character, lambda it: _ended(it) if it.until in triggers else it)


def at_turn_start(character: Character, whose: Container[str | None]) -> Character:
    def run(condition: Condition) -> Condition:
        if condition.turn not in whose or not condition.rounds:
            return condition
        left = condition.rounds - 1
        return condition.but(rounds=left) if left or condition.through_turn else _ended(condition)

    return _each(character, run)


def at_turn_end(character: Character, whose: Container[str | None]) -> Character:
    return _each(character, lambda it: _ended(it) if it.turn in whose and it.rounds == 0 else it)


def after_fight(character: Character) -> Character:
    return _each(character, lambda it: it if it.rounds is None else _ended(it))


def recount(character: Character, old: Container[str | None], new: str) -> Character:
    """Has another name's turns count the rounds that those in `old` did."""
    return _each(character, lambda it: it.but(turn=new) if it.turn in old else it)


def hand_over(character: Character, successors: Mapping[str, Successor]) -> Character:
    """What a leaver's turn would have ended now ends as their successor's starts."""

    def run(condition: Condition) -> Condition:
        if not condition.turn or condition.turn not in successors or condition.rounds is None:
            return condition
        new, early = successors[condition.turn]
        rounds = condition.rounds + 1 if early else condition.rounds
        return condition.but(turn=new, rounds=max(1, rounds), through_turn=False)

    return _each(character, run)


def _ended(condition: Condition) -> Condition:
    return Condition(condition.name, ended=True)


def _each(character: Character, change: Callable[[Condition], Condition]) -> Character:
    if not character.conditions:
        return character
    conditions = tuple(map(change, character.conditions))
    return character if conditions == character.conditions else character.but(conditions=conditions)
