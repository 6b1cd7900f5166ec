"""What the referee must hear of, whichever rule brought it about: a death, a collapse, an expiry."""

from collections.abc import Iterator

from emberwatch.model import why
from emberwatch.model.character import Character
from emberwatch.model.reason import Reason
from emberwatch.model.text import fold
from emberwatch.model.value import find
from emberwatch.model.vitality_sheet import State


def consequences(before: Character, after: Character) -> Iterator[Reason]:
    if before.name != after.name:
        yield why.Renamed(before.name)
    if before.hidden != after.hidden:
        yield (why.Hidden() if after.hidden else why.Revealed())
    if before.alias != after.alias:
        yield why.Aliased(after.alias) if after.alias else why.Unmasked(before.alias)
    if before.group != after.group:
        yield why.Grouped(after.group) if after.group else why.Ungrouped(before.group)
    if before.dead != after.dead:
        yield (why.Died() if after.dead else why.Revived())
    elif after.is_out and not before.is_out:
        yield why.Defeated()
    elif not after.is_out:
        yield from _alarms(before, after)
    if before.conditions != after.conditions:
        yield from _of_conditions(before, after)


def _of_conditions(before: Character, after: Character) -> Iterator[Reason]:
    for condition in after.conditions:
        old = find(before.conditions, condition.name)
        if condition.due > (old.due if old else 0):
            yield why.CameDue(condition.name, condition.each)
    if ended := _ended(after):
        for condition in before.running_conditions:
            if fold(condition.name) in ended:
                yield why.Expired(condition.name)


def _ended(character: Character) -> set[str]:
    return {fold(condition.name) for condition in character.conditions if condition.ended}


def _alarms(before: Character, after: Character) -> Iterator[Reason]:
    if (old := before.health) and (new := after.health):
        if new.hp == 0 < old.hp:
            yield why.ZeroHp()
        if new.wound and not old.wound:
            yield why.Wounded(new.wound.name)
        if new.check_due and (not old.check_due or new.fatigue > old.fatigue):
            yield why.Fatigue()
    if after.state not in (before.state, State.ACTIVE):
        yield why.Collapsed(after.state.title())
