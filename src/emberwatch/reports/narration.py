"""The log as a referee would tell it: what happened, without the ledger of every die that moved."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from emberwatch.model import why
from emberwatch.model.calendar import Calendar
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry
from emberwatch.model.events import DICE_PILES, Change, Event
from emberwatch.model.reason import Reason
from emberwatch.model.text import capitalised, listed
from emberwatch.reports import words

MOST_NAMED = 4


class Line(NamedTuple):
    heading: str  # the round, or outside a fight the time
    subject: str
    deed: str  # follows the subject directly, so it starts with its own space or colon
    alarm: str
    foe: bool


class Deed(NamedTuple):
    """One thing that happened, to one character or alike to several."""

    reasons: tuple[Reason, ...]
    events: tuple[Event, ...]

    def is_like(self, other: "Deed") -> bool:
        who = {event.who for event in self.events}
        if not self.reasons or self.reasons != other.reasons or None in who:
            return False
        return who.isdisjoint(event.who for event in other.events)


def lines(campaign: Campaign, story: Iterable[Entry]) -> Iterator[Line]:
    """The story and its lines both come newest first. Like lines that follow one another become one."""
    held: tuple[str, Deed] | None = None
    for heading, deed in _under_headings(campaign, story):
        if held and held[0] == heading and held[1].is_like(deed):
            held = heading, Deed(deed.reasons, deed.events + held[1].events)
            continue
        if held:
            yield _line(*held, campaign.calendar)
        held = heading, deed
    if held:
        yield _line(*held, campaign.calendar)


def _under_headings(campaign: Campaign, story: Iterable[Entry]) -> Iterator[tuple[str, Deed]]:
    round_ = campaign.fight.round if campaign.fight else 0
    for entry in story:
        for deed in _deeds(entry):
            at = deed.events[0].at
            moment = capitalised(campaign.calendar.moment(entry.clock if at is None else at))
            yield f"Round {round_}" if round_ and at is None else moment, deed
        for reason in (reason for event in reversed(entry.events) for reason in event.reasons):
            if isinstance(reason, why.FightBegan):
                round_ = 0
            elif isinstance(reason, why.RoundBegan):
                round_ = reason.number - 1
            elif isinstance(reason, why.FightOver):
                round_ = reason.rounds


@lru_cache(maxsize=256)
def _deeds(entry: Entry) -> list[Deed]:
    alike: dict[object, tuple[tuple[Reason, ...], list[Event]]] = {}
    for event in entry.events:
        reasons = tuple(reason for reason in event.reasons if not reason.is_detail)
        if reasons or _outcomes(event):
            key = (reasons, event.foe) if event.who and reasons else (reasons, tuple(_outcomes(event)))
            alike.setdefault((key, event.at) if event.who else id(event), (reasons, []))[1].append(event)
    deeds = (Deed(reasons, tuple(events)) for reasons, events in alike.values())
    return sorted(deeds, key=lambda it: it.events[0].at or 0, reverse=True)  # newest first, as entries are


def _outcomes(event: Event) -> list[Change]:
    return [change for change in event.changes if change.measure not in DICE_PILES]


@lru_cache(maxsize=256)
def _line(heading: str, deed: Deed, calendar: Calendar) -> Line:
    first = deed.events[0]
    plain = tuple(reason for reason in deed.reasons if not reason.is_alarm)
    alarm = words.reasons(tuple(reason for reason in deed.reasons if reason.is_alarm), calendar)
    if first.who is None:
        told = ": ".join(filter(None, [words.changes(first), words.reasons(plain, calendar)]))
        return Line(heading, "", told, f", {alarm}" if told and alarm else alarm, foe=False)
    told = _told(plain, deed.events)
    subject = listed((event.who for event in deed.events), "and", MOST_NAMED)
    return Line(heading, subject, told, f": {alarm}" if alarm else "", first.foe)


def _told(reasons: tuple[Reason, ...], events: tuple[Event, ...]) -> str:
    """Where it leaves them is told only if that is the same for all."""
    endings = {
        tuple(f"{it.title} {words.reading(it, it.after)}" for it in _outcomes(event)) for event in events
    }
    ending = endings.pop() if len(endings) == 1 else ()
    if not (reasons and reasons[0].verb):
        parts = [*(words.reasons((it,)) for it in reasons), *ending]
        return f": {', '.join(parts)}" if parts else ""
    singular, plural, rest = reasons[0].verb
    verb = f"{plural if len(events) > 1 else singular} {words.filled(rest, reasons[0])}".strip()
    return ", ".join([f" {verb}", *ending, *(words.reasons((it,)) for it in reasons[1:])])
