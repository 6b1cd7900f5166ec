"""The past, as the players may know it. Their recaps are written from this and nothing else."""

from collections.abc import Iterable, Iterator

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry
from emberwatch.model.events import Event, Seen
from emberwatch.model.value import Value
from emberwatch.reports.log import BETWEEN_EVENINGS
from emberwatch.reports.players import pauses
from emberwatch.reports.players.hindsight import Hindsight
from emberwatch.rules.secrets import public_events


class Moment(Value, frozen=True):
    """A step that the players saw something of. It has no number, as a gap would show a secret step."""

    clock: int
    played_at: float
    events: tuple[Event, ...]
    foes: tuple[str, ...] = ()  # those standing in a fight that it began or ended
    is_edit: bool = False  # to the save, by hand
    passed: int = 0  # minutes; a paused command has them all with its last leg


def backwards(
    campaign: Campaign, newest_first: Iterable[Entry], last_evening: bool = False
) -> Iterator[Moment]:
    """Yields the steps that the players saw, newest first, reading no more history than is consumed.

    An evening ends at a break in what the players saw: a secret step neither starts one nor joins two.
    """
    later = None
    standing = _as_it_stands(Hindsight(campaign), iter(newest_first))
    for entry, events, passed in pauses.with_legs_joined(standing):
        if last_evening and later and later.played_at - entry.played_at >= BETWEEN_EVENINGS:
            return
        if events:
            foes = tuple(it.who for it in events if it.who and it.has(why.Fought))
            others = tuple(it for it in events if not it.has(why.Fought))
            is_edit = entry.events[0].has(why.Edited)
            yield (later := Moment(entry.clock, entry.played_at, others, foes, is_edit, passed))


def _as_it_stands(
    hindsight: Hindsight, entries: Iterator[Entry]
) -> Iterator[tuple[Entry, tuple[Event, ...]]]:
    for entry in entries:
        seen = _seen(entry)
        if entry.seen is None and any(map(public_events.labels_in, seen.events)):
            yield from _with_unmarked_labels(hindsight, [entry, *entries])
        else:
            yield entry, hindsight.step_back(entry.events, seen)


def _with_unmarked_labels(
    hindsight: Hindsight, entries: list[Entry]
) -> Iterator[tuple[Entry, tuple[Event, ...]]]:
    """Yields release 1's steps, which marked no label, less any label that uses a name ever hidden."""
    standing = [hindsight.step_back(entry.events, _seen(entry)) for entry in entries]
    hidden = hindsight.every_hidden_name()
    for entry, events in zip(entries, standing, strict=True):
        if entry.seen is None:
            events = tuple(
                public_events.without_secret_labels(
                    events, lambda _, it: bool(hidden.used_in(it.label or ""))
                )
            )
        yield entry, events


def _seen(entry: Entry) -> Seen:
    return Seen(tuple(public_events.public(entry.events))) if entry.seen is None else entry.seen
