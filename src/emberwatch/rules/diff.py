"""Comparing two states of a campaign, as after an undo or an edit to the save."""

from collections.abc import Iterator

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.events import Event
from emberwatch.model.reason import Reason
from emberwatch.rules import agenda, journal
from emberwatch.rules.changes import about, counter_changes, measure


def compare(before: Campaign, after: Campaign) -> list[Event]:
    """The difference between two states, whatever led from one to the other."""
    events = [Event((why.ClockSet(after.clock),))] if before.clock != after.clock else []
    events += [about(each, why.Removed()) for each in before.characters if each.id not in after.by_id]
    for new in after.characters:
        old = before.by_id.get(new.id)
        if old is None:
            events.append(about(new, why.Added()))
        elif old != new:
            events.append(measure(old, new, *_absence_changed(old, new)))
    events += _supply_changes(before, after)
    if after.fight and (not before.fight or after.fight.turn not in before.fight.acting):
        events.append(about(after.named[after.fight.turn], why.TurnBegan()))
    if before.encounters != after.encounters:
        events += _encounter_changes(before, after)
    if before.agenda != after.agenda:
        events += agenda.differences(before, after)
    events += journal.compare(before.journal, after.journal)
    return [event for event in events if event.reasons or event.changes]


def _absence_changed(old: Character, new: Character) -> list[Reason]:
    return [] if bool(old.away) == bool(new.away) else [(why.Away() if new.away else why.Back())]


def _supply_changes(before: Campaign, after: Campaign) -> Iterator[Event]:
    if changes := counter_changes(before.supplies, after.supplies):
        yield Event(changes=tuple(changes))


def _encounter_changes(before: Campaign, after: Campaign) -> Iterator[Event]:
    old, new = ({it.name: it for it in each.encounters} for each in (before, after))
    yield from (Event((why.Discarded(name),)) for name in old if name not in new)
    for name, encounter in new.items():
        if encounter != old.get(name):
            yield Event((why.EncounterChanged(name, encounter.outline),))
