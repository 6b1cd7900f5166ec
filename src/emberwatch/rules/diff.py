"""Measuring what changed. Every summary comes from here, so none can differ from what was applied."""

from collections.abc import Iterator, Mapping
from functools import cache

from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.events import Change, Event
from emberwatch.model.health_sheet import Health
from emberwatch.model.reasons import Reason, Why, because
from emberwatch.model.text import fold
from emberwatch.model.vitality_sheet import State, Vitality

Readings = Mapping[str, object]
DICE_READINGS = "Ready", "Used", "Magic", "Committed"


def measure(before: Character, after: Character, *reasons: Reason) -> Event:
    changes: list[Change] = []
    if before.health and after.health and before.health != after.health:
        changes += _differences(
            *(_health(each, tires=not after.is_foe) for each in (before.health, after.health))
        )
    if before.vitality and after.vitality and before.vitality != after.vitality:
        changes += _differences(_vitality(before.vitality), _vitality(after.vitality))
    if before.counters != after.counters:
        every = dict.fromkeys((each.name for each in (*before.counters, *after.counters)), "none")
        changes += _differences(
            *(every | {it.name: it.left for it in each.counters} for each in (before, after))
        )
    return Event(
        (*reasons, *_consequences(before, after)),
        after.name,
        tuple(changes),
        foe=before.is_foe or after.is_foe,
        hidden=after.hidden,
    )


def about(character: Character, *reasons: Reason) -> Event:
    return Event(reasons, character.name, foe=character.is_foe, hidden=character.hidden)


def compare(before: Campaign, after: Campaign) -> list[Event]:
    """The difference between two states, whatever led from one to the other."""
    events = [Event((because(Why.CLOCK, after.clock),))] if before.clock != after.clock else []
    was = renames(before, after)
    kept = after.named.keys() | was.values()
    events += [about(each, because(Why.REMOVED)) for each in before.characters if each.name not in kept]
    for new in after.characters:
        old = before.named.get(was.get(new.name, new.name))
        if old is None:
            events.append(about(new, because(Why.ADDED)))
        elif old != new:
            events.append(measure(old, new))
    if after.fight and (not before.fight or before.fight.turn != after.fight.turn):
        events.append(about(after.named[after.fight.turn], because(Why.TURN)))
    return [event for event in events if event.reasons or event.changes]


def renames(before: Campaign, after: Campaign) -> dict[str, str]:
    """New name to old, taking a newcomer who is built like someone gone to be the same character."""
    gone: dict[object, list[str]] = {}
    for each in before.characters:
        if each.name not in after.named:
            gone.setdefault(build(each), []).append(each.name)
    come = (each for each in after.characters if each.name not in before.named) if gone else ()
    return {each.name: alike.pop(0) for each in come if (alike := gone.get(build(each)))}


def graft(before: Campaign, after: Campaign, onto: Campaign) -> Campaign:
    """Makes the same change to another state, which keeps whatever the change did not touch."""
    changed = [each for each in after.characters if before.named.get(each.name) != each]
    gone = before.named.keys() - after.named.keys()
    kept = (each for each in onto.with_characters(changed).characters if each.name not in gone)
    new = (each for each in changed if each.name not in onto.named)
    fields = {
        f: getattr(after, f) for f in after.__struct_fields__ if getattr(before, f) != getattr(after, f)
    }
    return onto.but(**fields).but(characters=(*kept, *new))


def build(character: Character) -> object:
    """What play does not change about a character."""
    dice = tuple((each.name, each.healthy) for each in character.abilities)
    return character.side, dice, character.vitality and character.vitality.basis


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
    points = {"HP": sheet.hp, "Stamina": sheet.stamina, "Rank": sheet.rank, "Fatigue": sheet.fatigue * tires}
    # The space keeps an Ability that is called HP apart from the points.
    return points | {f" {each.name}": f"d{each.die}" for each in sheet.abilities}


def _vitality(sheet: Vitality) -> Readings:
    dice = zip(DICE_READINGS, (sheet.ready, sheet.used, sheet.magic, sheet.committed), strict=True)
    return {"VIT": sheet.vit, "Maximum VIT": sheet.max_vit, **dict(dice)}


def _consequences(before: Character, after: Character) -> Iterator[Reason]:
    """What the referee must hear of, whichever rule brought it about."""
    if before.name != after.name:
        yield because(Why.RENAMED, before.name)
    if before.hidden != after.hidden:
        yield because(Why.HIDDEN if after.hidden else Why.REVEALED)
    if before.dead != after.dead:
        yield because(Why.DIED if after.dead else Why.REVIVED)
    elif after.is_out and not before.is_out:
        yield because(Why.DEFEATED)
    elif not after.is_out:
        yield from _alarms(before, after)
    if before.conditions != after.conditions and (ended := _ended(after)):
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
