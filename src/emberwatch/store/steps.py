"""Carrying out what a command asks for, on the timeline and in the bestiary."""

from collections.abc import Callable
from functools import partial

from emberwatch.commands.language.context import Answer, BestiaryEdit, Checkpoint, Request, Revert, Rewind
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry, TemplateChange
from emberwatch.model.events import Event
from emberwatch.model.reasons import Why, because
from emberwatch.model.value import find
from emberwatch.rules import diff
from emberwatch.rules.outcome import Outcome
from emberwatch.storage.bestiary import Bestiary
from emberwatch.storage.history.timeline import Reverting, Timeline
from emberwatch.store import revert

Events = tuple[Event, ...]


def take(line: str, run: Callable[[Campaign], Request], timeline: Timeline, bestiary: Bestiary) -> Events:
    before = timeline.campaign
    match run(before):
        case Outcome() as outcome:
            return timeline.add(line, outcome, lambda campaign: _as_outcome(run(campaign), campaign))
        case Answer(events):
            return events
        case BestiaryEdit(outcome, templates):
            kept = bestiary.templates()
            changes = tuple(TemplateChange(name, find(kept, name), new) for name, new in templates.items())
            bestiary.change(changes)
            return timeline.add(line, outcome, partial(Outcome, events=outcome.events), changes)
        case Rewind(id_):
            return timeline.rewind(line, id_)
        case Revert(id_):
            return timeline.revert(Reverting(id_, revert.without))
        case Checkpoint(name):
            timeline.mark(name)
            return (Event((because(Why.CHECKPOINT, name, timeline.head),)),)
        case "undo":
            return (_undone(timeline.undo(), bestiary), *diff.compare(before, timeline.campaign))
        case "redo":
            entry = timeline.redo()
            return (_redone(entry, bestiary), *entry.events)


def go_to(entry: int, timeline: Timeline, bestiary: Bestiary) -> Events:
    """Names each step undone or redone on the way, and then what they changed between them."""
    before = timeline.campaign
    undone, redone = timeline.route_to(entry)
    timeline.move_to(entry)
    return (
        *(_undone(each, bestiary) for each in undone),
        *(_redone(each, bestiary) for each in redone),
        *diff.compare(before, timeline.campaign),
    )


def _undone(entry: Entry, bestiary: Bestiary) -> Event:
    bestiary.change(TemplateChange(it.name, it.after, it.before) for it in reversed(entry.template_changes))
    return Event((because(Why.UNDID, entry.line),))


def _redone(entry: Entry, bestiary: Bestiary) -> Event:
    bestiary.change(entry.template_changes)
    return Event((because(Why.REDID, entry.line),))


def _as_outcome(request: Request, campaign: Campaign) -> Outcome:
    return request if isinstance(request, Outcome) else Outcome(campaign)
