"""Dealing what a condition brings on each of its bearer's turns, such as bleeding."""

from typing import NamedTuple

from emberwatch.model import why
from emberwatch.model.character import Character, Condition
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.value import drop, find, names, put
from emberwatch.notation import tolls
from emberwatch.rules import health, vitality
from emberwatch.rules.result import Result, result


class Toll(NamedTuple):
    """An amount, and what it is to this bearer."""

    amount: str
    heals: bool
    in_wounds: bool

    def __str__(self) -> str:
        if self.heals:
            return f"{self.amount} {'VIT' if self.in_wounds else 'HP'} of healing"
        wounds = "Wound" if self.amount == "1" else "Wounds"
        return f"{self.amount} {wounds if self.in_wounds else 'damage'}"


def toll(bearer: Character, name: str) -> Toll | None:
    """It comes off HP, unless they have none, or it says Wounds and they can take them."""
    written = tolls.find(_recurring(bearer, name).each)
    if written is None:
        return None
    in_wounds = bearer.vitality is not None and (written.in_wounds or bearer.health is None)
    return Toll(written.amount, written.heals, in_wounds)


def deal(bearer: Character, name: str, amount: int) -> Result:
    condition = _recurring(bearer, name)
    kind = toll(bearer, name) or Toll("", heals=False, in_wounds=bearer.health is None)
    left = (
        drop(bearer.conditions, name) if condition.ended else put(bearer.conditions, condition.but(due=False))
    )
    settled = bearer.but(conditions=left)
    dealt = _dealt(settled, kind, amount) if amount else Result(settled)
    return result(dealt.character, *dealt.reasons, why.Ticked(condition.name))


def _dealt(bearer: Character, kind: Toll, amount: int) -> Result:
    if kind.in_wounds:
        return vitality.restore(bearer, amount) if kind.heals else vitality.wound(bearer, amount)
    return health.heal(bearer, amount) if kind.heals else health.damage(bearer, amount)


def _recurring(bearer: Character, name: str) -> Condition:
    if (condition := find(bearer.conditions, name)) is None:
        raise unknown(name, f"one of {bearer.name}'s conditions", names(bearer.conditions))
    if not condition.each:
        raise Refusal(f"{bearer.name}'s {condition.name} brings nothing each turn. Give it each=1d4, say.")
    return condition
