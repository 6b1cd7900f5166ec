"""Carrying out what a command asks for, on the timeline and in the bestiary."""

from emberwatch.commands.language.context import (
    BestiaryEdit,
    Checkpoint,
    CommandResult,
    Listing,
    Revert,
    Rewind,
    Undo,
)
from emberwatch.dispatch import player_steps, step_names
from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import BestiaryStep, Entry, RewindStep, TemplateChange
from emberwatch.model.events import Event
from emberwatch.model.refusal import Refusal
from emberwatch.model.value import find
from emberwatch.rules import diff
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.storage.bestiary import Bestiary
from emberwatch.storage.history.played import Played
from emberwatch.storage.history.timeline import Timeline

Events = tuple[Event, ...]


def carry_out(line: str, result: CommandResult, timeline: Timeline, bestiary: Bestiary) -> Events:
    before = timeline.campaign
    match result:
        case Outcome() | Revert():  # the store has already worked a revert out
            assert isinstance(result, Played)
            return timeline.add(line, result)
        case Listing(events):
            return events
        case BestiaryEdit(outcome, templates):
            held = bestiary.templates()
            changes = tuple(TemplateChange(name, find(held, name), new) for name, new in templates.items())
            bestiary.change(changes)
            return timeline.add(line, Played.of(outcome, BestiaryStep(changes)))
        case Rewind(id_):
            then = timeline.campaign_at(timeline.numbered(id_).id)
            events = (Event((why.Rewound(id_),)), *diff.compare(before, then, name_other_fields=False))
            return timeline.add(line, Played(then, events, RewindStep(id_)))
        case Checkpoint(name):
            timeline.mark(name)
            return (Event((why.CheckpointSet(name, timeline.head),)),)
        case Undo() as asked:
            entry, later = player_steps.to_undo(asked, timeline)
            if entry.parent is None:
                raise Refusal("There is nothing to undo.")
            timeline.move_to(entry.parent)
            kept = player_steps.replay_all(later, timeline)
            return (_undone(entry, timeline, bestiary), *_changes(before, timeline), *kept)
        case "redo":
            entry, later = player_steps.to_redo(timeline)
            timeline.move_to(entry.id)
            kept = player_steps.replay_all(later, timeline)
            return (_redone(entry, timeline, bestiary), *entry.events, *kept)


def go_to(entry: int, timeline: Timeline, bestiary: Bestiary) -> Events:
    """Moves to an entry, and returns events for each step undone or redone and for what changed.

    Players' steps stay. If there were no others, nothing happens.
    """
    before = timeline.campaign
    left, reached = timeline.route_to(entry)
    undone = [each for each in left if each.request is None]
    redone = [each for each in reached if not player_steps.is_among(each, left)]
    if not (undone or redone):
        return ()
    timeline.move_to(entry)
    theirs = [each for each in left if each.request and not player_steps.is_among(each, reached)]
    kept = player_steps.replay_all(theirs, timeline)
    return (
        *(_undone(each, timeline, bestiary) for each in undone),
        *(_redone(each, timeline, bestiary) for each in redone),
        *_changes(before, timeline),
        *kept,
    )


def _changes(before: Campaign, timeline: Timeline) -> Events:
    """Returns what going back changed. The step is named, so what has no words of its own is left out."""
    return tuple(diff.compare(before, timeline.campaign, name_other_fields=False))


def _undone(entry: Entry, timeline: Timeline, bestiary: Bestiary) -> Event:
    bestiary.change(TemplateChange(it.name, it.after, it.before) for it in reversed(entry.template_changes))
    return Event((why.Undid(step_names.name_of(entry, timeline)),))


def _redone(entry: Entry, timeline: Timeline, bestiary: Bestiary) -> Event:
    bestiary.change(entry.template_changes)
    return Event((why.Redid(step_names.name_of(entry, timeline)),))
