"""Measuring what changed on a character, so that no summary can differ from what was applied."""

from collections.abc import Mapping, Sequence

from emberwatch.model.character import Character, Counter
from emberwatch.model.events import Change, Event, Measure
from emberwatch.model.health_sheet import Health
from emberwatch.model.reason import Reason
from emberwatch.model.vitality_sheet import Vitality
from emberwatch.rules.outcomes.consequences import consequences

Readings = Mapping[tuple[Measure, str], int]  # the text is the name of an Ability


def measure(before: Character, after: Character, *reasons: Reason) -> Event:
    """Returns the event for a change to one character: its reasons and consequences, and what moved."""
    changes: list[Change] = []
    if before.health and after.health and before.health != after.health:
        tires = not after.is_foe
        changes += _differences(_health(before.health, tires), _health(after.health, tires))
    if before.vitality and after.vitality and before.vitality != after.vitality:
        changes += _differences(_vitality(before.vitality), _vitality(after.vitality))
    if before.counters != after.counters:
        changes += counter_changes(before.counters, after.counters)
    event = about(after, *reasons, *consequences(before, after))
    return event.but(changes=tuple(changes), foe=before.is_foe or after.is_foe)


def counter_changes(before: Sequence[Counter], after: Sequence[Counter]) -> list[Change]:
    old, new = ({it.name: it.left for it in counters} for counters in (before, after))
    changed = (name for name in old | new if old.get(name) != new.get(name))
    return [Change(Measure.COUNTER, old.get(name), new.get(name), name) for name in changed]


def about(character: Character, *reasons: Reason) -> Event:
    """Returns an event about a character in which no number moves."""
    return Event(reasons, character.name, foe=character.is_foe, hidden=character.hidden, who_id=character.id)


def _differences(old: Readings, new: Readings) -> list[Change]:
    return [
        Change(what, was, now, name)
        for (what, name), was in old.items()
        if (now := new.get((what, name), was)) != was
    ]


def _health(sheet: Health, tires: bool) -> Readings:
    return {
        (Measure.HP, ""): sheet.hp,
        (Measure.STAMINA, ""): sheet.stamina,
        (Measure.RANK, ""): sheet.rank,
        (Measure.FATIGUE, ""): sheet.fatigue if tires else 0,
        **{(Measure.ABILITY, each.name): each.die for each in sheet.abilities},
    }


def _vitality(sheet: Vitality) -> Readings:
    return {
        (Measure.VIT, ""): sheet.vit,
        (Measure.MAX_VIT, ""): sheet.max_vit,
        (Measure.READY, ""): sheet.ready,
        (Measure.USED, ""): sheet.used,
        (Measure.MAGIC, ""): sheet.magic,
        (Measure.COMMITTED, ""): sheet.committed,
    }
