"""Dealing what a condition brings on each of its bearer's turns, such as bleeding."""

from collections.abc import Sequence

from emberwatch.model import why
from emberwatch.model.character import Character, Condition
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import listed
from emberwatch.model.value import drop, find, names, put
from emberwatch.notation import per_turn
from emberwatch.notation.per_turn import PerTurnAmount
from emberwatch.rules.outcomes.result import Result, result
from emberwatch.rules.sheets import health, vitality


def amount_for(bearer: Character, name: str) -> PerTurnAmount:
    """Returns what the condition brings."""
    return as_taken_by(bearer, per_turn.read(_recurring(bearer, name).each))


def as_taken_by(bearer: Character, written: PerTurnAmount) -> PerTurnAmount:
    """Returns it in HP, unless they have none, or it says Wounds and they take those."""
    in_wounds = bearer.vitality is not None and (written.in_wounds or bearer.health is None)
    return written._replace(in_wounds=in_wounds)


def turns_owed(bearer: Character, name: str) -> int:
    return int(_recurring(bearer, name).due)


def owing(who: Sequence[Character], name: str) -> list[Character]:
    """Returns those who owe what the condition brings. Refuses if none does."""
    bearers = [each for each in who if (it := find(each.conditions, name)) and it.each] or who
    if debtors := [each for each in bearers if turns_owed(each, name)]:
        return debtors
    whom = listed(names(bearers), "and", most=4)
    raise Refusal(f"{whom}: nothing is owed for {name}. It comes due as its bearer's turn starts.")


def for_turns_owed(bearer: Character, name: str, brought: object) -> str:
    """Words what one turn brings, as often as it is owed: `3 × 2 damage`."""
    turns = turns_owed(bearer, name)
    return f"{turns} × {brought}" if turns > 1 else str(brought)


def deal(bearer: Character, name: str, amount: int, heals: bool | None = None) -> Result:
    """Deals the amount and settles the condition. Its text says whether that heals, unless `heals` does."""
    condition, kind = _recurring(bearer, name), amount_for(bearer, name)
    if heals is not None:
        kind = kind._replace(heals=heals)
    left = drop(bearer.conditions, name) if condition.ended else put(bearer.conditions, condition.but(due=0))
    after, reasons = dealt(bearer.but(conditions=left), kind, amount)
    return result(after, *reasons, why.Ticked(condition.name))


def dealt(bearer: Character, kind: PerTurnAmount, amount: int) -> Result:
    """Deals this much harm or healing of that kind."""
    if not amount:
        return Result(bearer)
    if as_taken_by(bearer, kind).in_wounds:
        return vitality.restore(bearer, amount) if kind.heals else vitality.wound(bearer, amount)
    return health.heal(bearer, amount) if kind.heals else health.damage(bearer, amount)


def _recurring(bearer: Character, name: str) -> Condition:
    if (condition := find(bearer.conditions, name)) is None:
        raise unknown(name, f"one of {bearer.name}'s conditions", names(bearer.conditions))
    if not condition.each:
        raise Refusal(f"{bearer.name}'s {condition.name} brings nothing each turn. Give it each=1d4, say.")
    return condition
