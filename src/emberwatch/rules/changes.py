"""Measuring what changed. Every summary comes from here, so none can differ from what was applied."""

from collections.abc import Iterator

from emberwatch.rules.campaign import Campaign
from emberwatch.rules.character import Character
from emberwatch.rules.events import Change, Event, Reason, Why, because
from emberwatch.rules.value import find
from emberwatch.rules.vitality_sheet import State


def measure(before: Character, after: Character, *reasons: Reason) -> Event:
    old, new = _readings(before), _readings(after)
    changes = tuple(
        Change(what, str(old.get((kind, what), "none")), str(new.get((kind, what), "none")))
        for kind, what in old | new
        if old.get((kind, what)) != new.get((kind, what))
        and (kind == "counter" or ((kind, what) in old and (kind, what) in new))
    )
    return Event(
        (*reasons, *_consequences(before, after)),
        after.name,
        changes,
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
    return onto.but(**fields | {"characters": (*kept, *new)})


def build(character: Character) -> object:
    """What play does not change about a character."""
    abilities = character.health.abilities if character.health else ()
    dice = tuple((each.name, each.healthy) for each in abilities)
    return character.side, dice, character.vitality and character.vitality.basis


def _readings(character: Character) -> dict[tuple[str, str], object]:
    sheet: dict[str, object] = {}
    dice = {}
    if health := character.health:
        dice = {("ability", ability.name): f"d{ability.die}" for ability in health.abilities}
        sheet |= {"HP": health.hp, "Stamina": health.stamina, "Rank": health.rank}
        if not character.is_foe:
            sheet["Fatigue"] = health.fatigue
    if vitality := character.vitality:
        sheet |= {
            "VIT": vitality.vit,
            "Maximum VIT": vitality.max_vit,
            "Ready": vitality.ready,
            "Used": vitality.used,
            "Magic": vitality.magic,
            "Committed": vitality.committed,
        }
    counters = {("counter", counter.name): counter.left for counter in character.counters}
    return {("sheet", what): value for what, value in sheet.items()} | dice | counters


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
    for condition in before.running_conditions:
        if (now := find(after.conditions, condition.name)) and now.ended:
            yield because(Why.EXPIRED, condition.name)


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
