"""What the referee must hear of, whichever rule brought it about: a death, a collapse, an expiry."""

from collections.abc import Iterator

from emberwatch.model.character import Character
from emberwatch.model.reasons import Reason, Why, because
from emberwatch.model.text import fold
from emberwatch.model.value import find
from emberwatch.model.vitality_sheet import State


def consequences(before: Character, after: Character) -> Iterator[Reason]:
    if before.name != after.name:
        yield because(Why.RENAMED, before.name)
    if before.hidden != after.hidden:
        yield because(Why.HIDDEN if after.hidden else Why.REVEALED)
    if before.alias != after.alias:
        yield because(Why.ALIASED, after.alias) if after.alias else because(Why.UNMASKED, before.alias)
    if before.group != after.group:
        yield because(Why.GROUPED, after.group) if after.group else because(Why.UNGROUPED, before.group)
    if before.dead != after.dead:
        yield because(Why.DIED if after.dead else Why.REVIVED)
    elif after.is_out and not before.is_out:
        yield because(Why.DEFEATED)
    elif not after.is_out:
        yield from _alarms(before, after)
    if before.conditions != after.conditions:
        yield from _of_conditions(before, after)


def _of_conditions(before: Character, after: Character) -> Iterator[Reason]:
    for condition in after.conditions:
        if condition.due and not ((old := find(before.conditions, condition.name)) and old.due):
            yield because(Why.CAME_DUE, condition.name, condition.each)
    if ended := _ended(after):
        for condition in before.running_conditions:
            if fold(condition.name) in ended:
                yield because(Why.EXPIRED, condition.name)


def _ended(character: Character) -> set[str]:
    return {fold(condition.name) for condition in character.conditions if condition.ended}


def _alarms(before: Character, after: Character) -> Iterator[Reason]:
    if (old := before.health) and (new := after.health):
        if new.hp == 0 < old.hp:
            yield because(Why.ZERO_HP)
        if new.wound and not old.wound:
            yield because(Why.WOUNDED)
        if new.check_due and (not old.check_due or new.fatigue > old.fatigue):
            yield because(Why.FATIGUE)
    if after.state not in (before.state, State.ACTIVE):
        yield because(Why.COLLAPSED, after.state.title())
