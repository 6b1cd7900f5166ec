"""Conditions, and the three ways in which they run out. One that has run out waits in the Due list."""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import NamedTuple

from emberwatch.model import clock, limits, why
from emberwatch.model.character import Character, Condition
from emberwatch.model.fight import Fight
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.rest_kinds import TRIGGERED_BY, TRIGGERS, VITALITY_TRIGGERS, RestKind
from emberwatch.model.text import counted
from emberwatch.model.value import Shift, drop, find, names, put
from emberwatch.rules.outcomes.result import Result, result

ROUNDS_OUTSIDE_A_FIGHT = 10  # minutes (G5)


class Successor(NamedTuple):
    """Whose turns go on counting rounds for someone who has left the fight."""

    name: str
    early: bool  # one more of their turns comes first


def give(character: Character, condition: Condition) -> Result:
    given = character.but(conditions=put(character.conditions, condition))
    old = find(character.running_conditions, condition.name)
    each = why.EachTurn(condition.each) if condition.each else None
    replaced = _replaced(old, condition, character) if old else None
    return result(given, announced(condition, character), each, replaced)


def renew(
    character: Character, name: str, length: Condition | None, value: int | Shift | None, each: str | None
) -> Result:
    """Gives it, keeping from one that they bear already whatever is None. A value of 0 clears it."""
    old = find(character.running_conditions, name) or Condition(name)
    if isinstance(value, Shift):
        value = max(0, (old.value or 0) + value.by)
    if value == 0:
        if not find(character.conditions, name):
            raise Refusal(f"{character.name} is not {name}. To give it, use a value of 1 or more.")
        return clear(character, name)
    each = old.each if each is None else each
    owed = (find(character.conditions, name) or old).due
    given = (length or old).but(value=value or old.value, each=each, due=owed if each else 0)
    return give(character, given)


def announced(condition: Condition, bearer: Character) -> Reason:
    return why.ConditionGiven(condition.name, lasting(condition, bearer), condition.value)


def _replaced(old: Condition, new: Condition, bearer: Character) -> Reason | None:
    old = old.but(each=new.each, due=new.due, last_round=new.last_round)
    if old == new:
        return None
    if old.but(value=new.value) == new:
        return why.Replaced(with_value(old))
    return why.Replaced(f"{with_value(old)} {lasting(old, bearer)}")


def with_value(condition: Condition) -> str:
    return condition.name if condition.value is None else f"{condition.name} {condition.value}"


def clear(character: Character, name: str) -> Result:
    if (condition := find(character.conditions, name)) is None:
        raise unknown(name, f"one of {character.name}'s conditions", names(character.conditions))
    cleared = character.but(conditions=drop(character.conditions, name))
    return result(cleared, why.Cleared(condition.name))


def lasting(condition: Condition, bearer: Character | None = None) -> str:
    """Words how long it lasts. A bearer with no Health sheet waits for a rest by its Vitality name (V5)."""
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


def runs_out_in(condition: Condition, in_fight: bool) -> int | None:
    """Returns the minutes after which the clock ends it, if it does."""
    if condition.rounds is not None and not in_fight:
        return ROUNDS_OUTSIDE_A_FIGHT - condition.elapsed
    return condition.minutes


def after_rest(character: Character, kind: RestKind) -> Character:
    triggers = TRIGGERED_BY[kind]
    if triggers.isdisjoint([each.until for each in character.conditions]):  # as on most days of many
        return character
    return _each(character, lambda it: _ended(it) if it.until in triggers else it)


def at_turn_start(character: Character, whose: Container[str | None], fight: Fight) -> Character:
    """Adds a turn to what is owed, and then counts rounds, so that three rounds bring it three times."""

    def run(condition: Condition) -> Condition:
        if character.name in whose and not condition.ended:
            if condition.last_round is not None and condition.last_round < fight.round:
                return _ended(condition)
            if condition.each and not character.is_out:
                condition = condition.but(due=min(condition.due + 1, limits.AMOUNT))
        if condition.turn not in whose or not condition.rounds:
            return condition
        if condition.rounds > 1 or condition.through_turn:
            return condition.but(rounds=condition.rounds - 1)
        return _run_out(condition, character, fight)

    return _each(character, run)


def at_turn_end(character: Character, whose: Container[str | None], fight: Fight) -> Character:
    def run(condition: Condition) -> Condition:
        is_over = condition.turn in whose and condition.rounds == 0
        return _run_out(condition, character, fight) if is_over else condition

    return _each(character, run)


def with_last_rounds(character: Character, fight: Fight, place_of: Mapping[str, int]) -> Character:
    """Notes on each count of rounds the last round in which, as the order stands, it covers their turn."""
    if character.name not in place_of:
        return character
    started = fight.started

    def next_start(name: str) -> tuple[int, int]:
        return fight.round + (name in started), place_of[name]

    def note(condition: Condition) -> Condition:
        turn = condition.turn or ""
        if condition.rounds is None or condition.last_round is not None or turn not in place_of:
            return condition
        own = next_start(character.name)
        goes_first = turn in fight.acting or own <= next_start(turn)
        covered = condition.rounds if goes_first else condition.rounds - 1
        return condition.but(last_round=own[0] + covered - 1)

    return _each(character, note)


def before_fight(character: Character, onlookers: Iterable[str], first: str) -> Character:
    """Hands the counting of rounds to the first in the order, from those who are not in it."""
    recounted = recount(character, dict.fromkeys(onlookers, first))
    return _each(recounted, lambda it: it.but(last_round=None))


def after_fight(character: Character) -> Character:
    return _each(character, lambda it: it if it.rounds is None else _ended(it))


def recount(character: Character, new: Mapping[str, str]) -> Character:
    """Moves the counting of rounds from each old name's turns to the new one's."""
    return _each(character, lambda it: it.but(turn=new[it.turn]) if it.turn and it.turn in new else it)


def hand_over(character: Character, successors: Mapping[str, Successor]) -> Character:
    """Moves conditions that a leaver's turn would have ended to the start of their successor's."""

    def run(condition: Condition) -> Condition:
        if not condition.turn or condition.turn not in successors or condition.rounds is None:
            return condition
        new, early = successors[condition.turn]
        rounds = condition.rounds + 1 if early else condition.rounds
        return condition.but(turn=new, rounds=max(1, rounds), through_turn=False)

    return _each(character, run)


def _run_out(condition: Condition, bearer: Character, fight: Fight) -> Condition:
    """Ends it, unless its bearer has yet to take a turn that it covers. Then it lasts through that one."""
    if condition.last_round is not None and bearer.name in fight.order:
        to_start = condition.last_round - fight.round + (bearer.name not in fight.started)
        if to_start > 0 or (to_start == 0 and bearer.name in fight.delayed):
            return condition.but(rounds=to_start, turn=bearer.name, through_turn=True)
    return _ended(condition)


def _ended(condition: Condition) -> Condition:
    ended = Condition(condition.name, ended=True)
    return ended.but(each=condition.each, due=condition.due) if condition.due else ended


def _each(character: Character, change: Callable[[Condition], Condition]) -> Character:
    if not character.conditions:
        return character
    conditions = tuple(map(change, character.conditions))
    return character if conditions == character.conditions else character.but(conditions=conditions)
