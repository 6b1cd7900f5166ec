"""The log as a referee would tell it: what happened, without the ledger of every die that moved."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from emberwatch.model import why
from emberwatch.model.calendar import Calendar
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry
from emberwatch.model.events import DICE_PILES, Change, Event, Measure
from emberwatch.model.reason import Reason
from emberwatch.model.text import capitalised, listed
from emberwatch.reports import alike, words

MOST_NAMED = 4

LikeEvents = tuple[Event, ...]  # one thing that happened, to one character or to several


class Sentence(NamedTuple):
    subject: str
    deed: str  # follows the subject directly, so it starts with its own space or colon
    alarm: str
    foe: bool

    def __str__(self) -> str:
        return f"{self.subject}{self.deed}{self.alarm}"


class LogLine(NamedTuple):
    heading: str  # the round, or outside a fight the time
    sentence: Sentence
    entries: tuple[int, ...]  # the numbers of those that it tells of, newest first


class _Happening(NamedTuple):
    heading: str
    events: LikeEvents
    entries: tuple[int, ...]

    def line(self, calendar: Calendar) -> LogLine:
        return LogLine(self.heading, _sentence(self.events, calendar), self.entries)


def lines(campaign: Campaign, story: Iterable[Entry]) -> Iterator[LogLine]:
    """Yields the log pane's lines, newest first as the story is. Like lines in a row become one."""
    held: _Happening | None = None
    for it in _under_headings(campaign, story):
        if held and held.heading == it.heading and _continues(held.events, it.events):
            held = _Happening(it.heading, it.events + held.events, held.entries + it.entries)
            continue
        if held:
            yield held.line(campaign.calendar)
        held = it
    if held:
        yield held.line(campaign.calendar)


def of_step(events: Sequence[Event], calendar: Calendar) -> list[Sentence]:
    """Returns what one step did, with dice rolls last. Details are told only if there is nothing else."""
    told = _trimmed(events, lambda it: it.is_alarm or not it.is_detail) or _trimmed(events, lambda _: True)
    told.sort(key=lambda it: it.has(why.Rolled))
    return [_sentence(tuple(group), calendar) for group in alike.gathered(told)]


def _under_headings(campaign: Campaign, story: Iterable[Entry]) -> Iterator[_Happening]:
    round_ = campaign.fight.round if campaign.fight else 0
    for entry in story:
        for events in _gathered(entry):
            at = events[0].at
            if round_ and at is None:
                heading = f"Round {round_}"
            else:
                heading = capitalised(campaign.calendar.moment(entry.clock if at is None else at))
            yield _Happening(heading, events, (entry.id,))
        for reason in (reason for event in reversed(entry.events) for reason in event.reasons):
            if isinstance(reason, why.FightBegan):
                round_ = 0
            elif isinstance(reason, why.RoundBegan):
                round_ = reason.number - 1
            elif isinstance(reason, why.FightOver):
                round_ = reason.rounds


@lru_cache(maxsize=256)
def _gathered(entry: Entry) -> list[LikeEvents]:
    played = [event for event in entry.events if not any(it.is_preparation for it in event.reasons)]
    groups = map(tuple, alike.gathered(_trimmed(played, lambda it: not it.is_detail)))
    return sorted(groups, key=lambda it: it[0].at or 0, reverse=True)


def _trimmed(events: Sequence[Event], keep: Callable[[Reason], bool]) -> list[Event]:
    """Drops the other reasons, the moves of dice between piles, and events that then say nothing new."""
    rests = (event.reason(why.RestTaken) for event in events)
    as_announced = [(why.Rested(rest.kind, rest.vitality_only),) for rest in rests if rest]
    tired = {event.who for event in events if event.has(why.Tired)}  # which gives the level itself
    told = []
    for event in events:
        reasons = tuple(filter(keep, event.reasons))
        unsaid = (*DICE_PILES, Measure.FATIGUE) if event.who in tired else DICE_PILES
        changes = tuple(it for it in event.changes if it.measure not in unsaid)
        if (reasons or changes) and reasons not in as_announced:
            told.append(event.but(reasons=reasons, changes=changes))
    return told


def _continues(later: LikeEvents, earlier: LikeEvents) -> bool:
    """Returns whether the same thing happened to other characters."""
    first, who = later[0], {event.who for event in later}
    is_alike = first.who and first.reasons and alike.likeness(first) == alike.likeness(earlier[0])
    return bool(is_alike) and who.isdisjoint(event.who for event in earlier)


@lru_cache(maxsize=256)
def _sentence(events: LikeEvents, calendar: Calendar) -> Sentence:
    first = events[0]
    plain = [reason for reason in first.reasons if not _stands_out(reason)]
    alarm = ", ".join(_briefly(reason, calendar) for reason in first.reasons if _stands_out(reason))
    if first.who is None and not first.changes:
        told = words.reasons(tuple(plain), calendar)
        return Sentence("", told, f", {alarm}" if told and alarm else alarm, foe=False)
    subject = listed((event.who or "The party" for event in events), "and", MOST_NAMED)
    return Sentence(subject, _deed(plain, events, calendar), f": {alarm}" if alarm else "", first.foe)


def _stands_out(reason: Reason) -> bool:
    return reason.is_alarm or isinstance(reason, why.Defeated)


def _deed(reasons: list[Reason], events: LikeEvents, calendar: Calendar) -> str:
    """Words what they did, and where it left them if that is the same for all."""
    changes, several = _shared_changes(events), len(events) > 1
    if reasons and reasons[0].verb:
        singular, plural, rest = reasons[0].verb
        first, *reasons = reasons
        verb = f" {plural if several else singular} {words.filled(rest, first, calendar)}".rstrip()
    elif len(changes) == 1 and changes[0].measure is Measure.COUNTER and not events[0].has(why.Rested):
        verb = f" {'have' if several else 'has'} {_count(changes.pop())}"
    else:
        verb = ""
    parts = [_briefly(it, calendar) for it in reasons] + [_ending(it, verb) for it in changes]
    if verb:
        return ", ".join([verb, *parts])
    return f": {', '.join(parts)}" if parts else ""


def _shared_changes(events: LikeEvents) -> list[Change]:
    """Returns the changes, unless they leave the characters in different states, or a fall says it all."""
    endings = {tuple((it.title, it.after) for it in event.changes) for event in events}
    if len(endings) > 1 or events[0].has(why.Defeated):
        return []
    return [it for it in events[0].changes if not (it.measure is Measure.HP and events[0].has(why.ZeroHp))]


def _count(it: Change) -> str:
    """Returns `25 gold (-5)`, or `no gold`."""
    by = (it.after or 0) - (it.before or 0)
    return f"{it.after or 'no'} {it.name}" + (f" ({by:+})" if it.before and by else "")


def _ending(it: Change, verb: str) -> str:
    """Returns `HP 9`, or `now 9` if the verb has named what changed."""
    if it.after is None:
        return f"no {it.title} left"
    is_named = f" {it.title} " in f"{verb} "
    if is_named and it.measure is Measure.COUNTER:
        return f"{it.after} left"
    return f"{'now' if is_named else it.title} {words.reading(it, it.after)}"


def _briefly(reason: Reason, calendar: Calendar) -> str:
    return words.filled(reason.brief or reason.words, reason, calendar)
