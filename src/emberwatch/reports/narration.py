"""The log as a referee would tell it: what happened, without the ledger of every die that moved."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from emberwatch.model import why
from emberwatch.model.calendar import Calendar
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry
from emberwatch.model.events import DICE_PILES, Event
from emberwatch.model.reason import Reason
from emberwatch.model.text import capitalised, listed
from emberwatch.reports import alike, words

MOST_NAMED = 4

LikeEvents = tuple[Event, ...]  # one thing that happened, to one character or to several


class LogLine(NamedTuple):
    heading: str  # the round, or outside a fight the time
    subject: str
    deed: str  # follows the subject directly, so it starts with its own space or colon
    alarm: str
    foe: bool


def lines(campaign: Campaign, story: Iterable[Entry]) -> Iterator[LogLine]:
    """Yields the log pane's lines, newest first as the story is. Like lines in a row become one."""
    held: tuple[str, LikeEvents] | None = None
    for heading, events in _under_headings(campaign, story):
        if held and held[0] == heading and _continues(held[1], events):
            held = heading, events + held[1]
            continue
        if held:
            yield _line(*held, campaign.calendar)
        held = heading, events
    if held:
        yield _line(*held, campaign.calendar)


def _under_headings(campaign: Campaign, story: Iterable[Entry]) -> Iterator[tuple[str, LikeEvents]]:
    round_ = campaign.fight.round if campaign.fight else 0
    for entry in story:
        for events in _gathered(entry):
            at = events[0].at
            moment = capitalised(campaign.calendar.moment(entry.clock if at is None else at))
            yield f"Round {round_}" if round_ and at is None else moment, events
        for reason in (reason for event in reversed(entry.events) for reason in event.reasons):
            if isinstance(reason, why.FightBegan):
                round_ = 0
            elif isinstance(reason, why.RoundBegan):
                round_ = reason.number - 1
            elif isinstance(reason, why.FightOver):
                round_ = reason.rounds


@lru_cache(maxsize=256)
def _gathered(entry: Entry) -> list[LikeEvents]:
    told = (it for it in map(_without_details, entry.events) if it.reasons or it.changes)
    return sorted(map(tuple, alike.gathered(told)), key=lambda it: it[0].at or 0, reverse=True)


def _without_details(event: Event) -> Event:
    reasons = tuple(it for it in event.reasons if not it.is_detail)
    return event.but(
        reasons=reasons, changes=tuple(it for it in event.changes if it.measure not in DICE_PILES)
    )


def _continues(later: LikeEvents, earlier: LikeEvents) -> bool:
    """Returns whether the same thing happened to other characters."""
    first, who = later[0], {event.who for event in later}
    is_alike = first.who and first.reasons and alike.likeness(first) == alike.likeness(earlier[0])
    return bool(is_alike) and who.isdisjoint(event.who for event in earlier)


@lru_cache(maxsize=256)
def _line(heading: str, events: LikeEvents, calendar: Calendar) -> LogLine:
    first = events[0]
    plain = tuple(reason for reason in first.reasons if not reason.is_alarm)
    alarm = words.reasons(tuple(reason for reason in first.reasons if reason.is_alarm), calendar)
    if first.who is None:
        told = ": ".join(filter(None, [words.changes(first), words.reasons(plain, calendar)]))
        return LogLine(heading, "", told, f", {alarm}" if told and alarm else alarm, foe=False)
    told = _told(plain, events)
    subject = listed((event.who for event in events), "and", MOST_NAMED)
    return LogLine(heading, subject, told, f": {alarm}" if alarm else "", first.foe)


def _told(reasons: tuple[Reason, ...], events: tuple[Event, ...]) -> str:
    """Words what happened to them. Where it leaves them is told only if that is the same for all."""
    endings = {tuple(f"{it.title} {words.reading(it, it.after)}" for it in event.changes) for event in events}
    ending = endings.pop() if len(endings) == 1 else ()
    if not (reasons and reasons[0].verb):
        parts = [*(words.reasons((it,)) for it in reasons), *ending]
        return f": {', '.join(parts)}" if parts else ""
    singular, plural, rest = reasons[0].verb
    verb = f"{plural if len(events) > 1 else singular} {words.filled(rest, reasons[0])}".strip()
    return ", ".join([f" {verb}", *ending, *(words.reasons((it,)) for it in reasons[1:])])
