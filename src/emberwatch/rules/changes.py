"""Measuring what changed on a character, so that no summary can differ from what was applied."""

from collections.abc import Mapping, Sequence
from functools import cache

from emberwatch.model.character import Character, Counter
from emberwatch.model.events import Change, Event
from emberwatch.model.health_sheet import Health
from emberwatch.model.reasons import Reason
from emberwatch.model.vitality_sheet import Vitality
from emberwatch.rules.consequences import consequences

Readings = Mapping[str, object]
DICE_READINGS = "Ready", "Used", "Magic", "Committed"


def measure(before: Character, after: Character, *reasons: Reason) -> Event:
    """The event for a change to one character: its reasons and consequences, and what moved."""
    changes: list[Change] = []
    if before.health and after.health and before.health != after.health:
        changes += _differences(
            *(_health(each, tires=not after.is_foe) for each in (before.health, after.health))
        )
    if before.vitality and after.vitality and before.vitality != after.vitality:
        changes += _differences(_vitality(before.vitality), _vitality(after.vitality))
    if before.counters != after.counters:
        changes += counter_changes(before.counters, after.counters)
    return Event(
        (*reasons, *consequences(before, after)),
        after.name,
        tuple(changes),
        foe=before.is_foe or after.is_foe,
        hidden=after.hidden,
    )


def counter_changes(before: Sequence[Counter], after: Sequence[Counter]) -> list[Change]:
    every = dict.fromkeys((each.name for each in (*before, *after)), "none")
    return _differences(*(every | {it.name: it.left for it in each} for each in (before, after)))


def about(character: Character, *reasons: Reason) -> Event:
    """An event about a character in which no number moves."""
    return Event(reasons, character.name, foe=character.is_foe, hidden=character.hidden)


def is_of_a_counter(change: Change) -> bool:
    """Whether it bears a name that the referee typed, and not one off a sheet."""
    return change.what not in _sheet_readings() and not change.before.startswith("d")  # a die


@cache
def _sheet_readings() -> set[str]:
    return {*_health(Health((), 0, 0), tires=True), *_vitality(Vitality(1))}


def _differences(old: Readings, new: Readings) -> list[Change]:
    return [
        Change(what.strip(), str(was), str(new[what]))
        for what, was in old.items()
        if new.get(what, was) != was
    ]


def _health(sheet: Health, tires: bool) -> Readings:
    fatigue = sheet.fatigue if tires else 0
    points = {"HP": sheet.hp, "Stamina": sheet.stamina, "Rank": sheet.rank, "Fatigue": fatigue}
    # The space keeps an Ability that is called HP apart from the points.
    return points | {f" {each.name}": f"d{each.die}" for each in sheet.abilities}


def _vitality(sheet: Vitality) -> Readings:
    dice = zip(DICE_READINGS, (sheet.ready, sheet.used, sheet.magic, sheet.committed), strict=True)
    return {"VIT": sheet.vit, "Maximum VIT": sheet.max_vit, **dict(dice)}
