"""Telling a rest that was paused and resumed once, as the rest that it became (R14)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from emberwatch.model import why
from emberwatch.model.entry import Entry
from emberwatch.model.events import Change, Event
from emberwatch.model.reason import Reason
from emberwatch.model.rest_kinds import RestKind

REST_NAMES = why.Rested, why.RestedOn, why.NoRest, why.Downtime, why.Recovered, why.Nights


class SeenStep(NamedTuple):
    entry: Entry
    events: tuple[Event, ...]  # as the players may know them
    passed: int  # the minutes that they saw pass: for a paused command, all with its last leg


def with_legs_joined(newest_first: Iterable[tuple[Entry, tuple[Event, ...]]]) -> Iterator[SeenStep]:
    """Moves what each paused leg told of a rest into the last leg. Reads ahead only as far as the first."""
    held: list[SeenStep] = []  # a last leg, and the steps before it
    for entry, events in newest_first:
        passed = sum(it.minutes for event in events if (it := event.reason(why.TimePassed)))
        step = SeenStep(entry, events, passed)
        is_first_leg = False
        if held and _gives(entry, why.Paused):
            step, held[0] = _joined(step, held[0])
            is_first_leg = not _gives(entry, why.PauseEnded)
        held.append(step)
        if is_first_leg or not _gives(held[0].entry, why.PauseEnded):
            yield from held
            held = []
    yield from held


def _gives(entry: Entry, reason: type[Reason]) -> bool:
    return any(event.has(reason) for event in entry.events)


def _joined(earlier: SeenStep, last: SeenStep) -> tuple[SeenStep, SeenStep]:
    """Returns both legs, with each rest that they share told in the last."""
    events, kept = list(last.events), []
    places = {it.who_id: at for at, it in enumerate(events) if _is_a_rest(it)}
    for event in earlier.events:
        at = places.get(event.who_id) if _is_a_rest(event) else None
        if at is not None and (whole := _as_one(event, events[at])):
            events[at] = whole
        else:
            kept.append(event.but(reasons=tuple(it for it in event.reasons if it != why.SoFar())))
    return SeenStep(earlier.entry, tuple(kept), 0), SeenStep(
        last.entry, tuple(events), earlier.passed + last.passed
    )


def _is_a_rest(event: Event) -> bool:
    return isinstance(event.reasons[0], REST_NAMES) and not event.has(why.WhileAway)


def _as_one(earlier: Event, later: Event) -> Event | None:
    """Returns one event for both, or None if the earlier rest was over, and cannot be added to the later."""
    name = _added_up(earlier.reasons[0], later.reasons[0])
    if name is None and not earlier.has(why.SoFar):
        return None
    outdated = {why.SoFar, why.NoAid, *(type(it) for it in later.reasons if it.label is None)}
    remarks = [it for it in earlier.reasons[1:] if type(it) not in outdated]
    healed = sum(it.count for event in (earlier, later) if (it := event.reason(why.HealedByRest)))
    notes = (it.but(count=healed) if isinstance(it, why.HealedByRest) else it for it in later.reasons[1:])
    return later.but(
        reasons=(name or later.reasons[0], *remarks, *notes), changes=_overall(earlier.changes, later.changes)
    )


def _added_up(earlier: Reason, later: Reason) -> Reason | None:
    """Returns what two legs come to, if the later does not simply take the earlier's place."""
    if isinstance(later, why.RestedOn):
        return earlier
    if _respites(earlier) and _respites(later):
        return why.Downtime(_respites(earlier) + _respites(later))
    if isinstance(earlier, why.Recovered) and isinstance(later, why.Recovered):
        return why.Recovered(earlier.minutes + later.minutes)
    if isinstance(earlier, why.Nights) and isinstance(later, why.Nights):
        counted = earlier.count + later.count
        slept = sum(it.slept if isinstance(it, why.SomeNights) else it.count for it in (earlier, later))
        if slept == counted:
            return later.but(count=counted)
        return why.SomeNights(counted, later.title, later.in_camp, slept)
    return None


def _respites(reason: Reason) -> int:
    if isinstance(reason, why.Downtime):
        return reason.days
    return 1 if reason == why.Rested(RestKind.RESPITE, vitality_only=False) else 0


def _overall(earlier: Sequence[Change], later: Sequence[Change]) -> tuple[Change, ...]:
    """Returns each number's change from start to end. One that also moved in the pause keeps both changes."""
    changes = list(earlier)
    for change in later:
        ends = [(it.measure, it.name, it.after) for it in changes]
        if (start := (change.measure, change.name, change.before)) in ends:
            at = ends.index(start)
            changes[at] = changes[at].but(after=change.after)
        else:
            changes.append(change)
    return tuple(it for it in changes if it.before != it.after)
