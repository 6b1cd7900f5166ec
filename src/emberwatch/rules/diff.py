"""The difference between two states of a campaign, as after an undo, a revert or an edit to the save."""

from collections.abc import Callable, Collection, Iterable, Iterator

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.events import Event
from emberwatch.model.reason import Reason
from emberwatch.model.text import listed
from emberwatch.model.value import Value, find
from emberwatch.rules import journal, whereabouts
from emberwatch.rules.fights import places
from emberwatch.rules.outcomes.changes import about, counter_changes, measure
from emberwatch.rules.sheets import conditions
from emberwatch.rules.time import agenda

# The fields of a character that have words of their own. Any other is just named, so none is passed over.
WORDED = {"name", "health", "vitality", "counters", "conditions", "dead", "hidden", "alias", "group", "away"}
BOOKKEEPING = {"last_rest", "pause", "seen_names", "stretch"}  # which the referee never sees


def compare(before: Campaign, after: Campaign, name_other_fields: bool = True) -> list[Event]:
    """Returns events that tell of every difference, whatever led from one state to the other."""
    events = [Event((why.ClockSet(after.clock),))] if before.clock != after.clock else []
    events += _characters(before, after, name_other_fields)
    worded = {"clock", "characters", *BOOKKEEPING}
    for field, describe in DESCRIBERS.items():
        if getattr(before, field) != getattr(after, field) and (told := list(describe(before, after))):
            events += told
            worded.add(field)
    if name_other_fields:
        events += [Event((it,)) for it in _other_fields(before, after, worded, "The campaign's ")]
    return events


def _characters(before: Campaign, after: Campaign, name_other_fields: bool) -> Iterator[Event]:
    yield from (about(each, why.Removed()) for each in before.characters if each.id not in after.by_id)
    for new in after.characters:
        if (old := before.by_id.get(new.id)) is None:
            yield about(new, why.Added())
        elif old != new:
            others = _other_fields(old, new, WORDED | BOOKKEEPING, "their ") if name_other_fields else ()
            event = measure(old, new, *_absence(old, new), *_conditions(old, new), *others)
            if event.reasons or event.changes:
                yield event
            elif name_other_fields and before.clock == after.clock:  # or time awake would list everyone
                yield about(new, why.Differs("a detail of their sheet"))


def _absence(old: Character, new: Character) -> Iterator[Reason]:
    if bool(old.away) != bool(new.away):
        yield why.Away() if new.away else why.Back()


def _conditions(old: Character, new: Character) -> Iterator[Reason]:
    """Yields those that came or went, or whose value changed. Time running down is no news."""
    for it in new.running_conditions:
        if (earlier := find(old.running_conditions, it.name)) is None or earlier.value != it.value:
            yield conditions.announced(it, new)
    yield from (why.Cleared(it.name) for it in old.running_conditions if not find(new.conditions, it.name))


def _supplies(before: Campaign, after: Campaign) -> Iterator[Event]:
    if changes := counter_changes(before.supplies, after.supplies):
        yield Event(changes=tuple(changes))


def _fight(before: Campaign, after: Campaign) -> Iterator[Event]:
    old, new = before.fight, after.fight
    if new is None:
        yield Event((why.NoFight(),))
        return
    if not old or new.turn not in old.acting:
        yield about(after.named[new.turn], why.TurnBegan())
    if not old or old.round != new.round:
        yield Event((why.RoundBegan(new.round),))
    if not old or old.order != new.order:
        yield Event((why.OrderSet(places.told(after, new.order)),))
    if old and old.initiative != new.initiative:
        yield Event((why.Differs("Initiative"),))


def _encounters(before: Campaign, after: Campaign) -> Iterator[Event]:
    old, new = ({it.name: it for it in each.encounters} for each in (before, after))
    yield from (Event((why.Discarded(name),)) for name in old if name not in new)
    for name, encounter in new.items():
        if encounter != old.get(name):
            yield Event((why.EncounterChanged(name, encounter.outline),))


def _other_fields(old: Value, new: Value, worded: Collection[str], whose: str) -> Iterator[Reason]:
    fields = (it for it in new.__struct_fields__ if it not in worded and getattr(old, it) != getattr(new, it))
    if differing := [field.replace("_", " ") for field in fields]:
        yield why.Differs(whose + listed(differing, "and"))


# The fields of a campaign that have words of their own.
DESCRIBERS: dict[str, Callable[[Campaign, Campaign], Iterable[Event]]] = {
    "supplies": _supplies,
    "fight": _fight,
    "encounters": _encounters,
    "agenda": agenda.differences,
    "place": whereabouts.compare,
    "journal": lambda before, after: journal.compare(before.journal, after.journal),
}
