"""The referee's agenda: what is coming, and what a stretch of time brings."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from emberwatch.model import clock, why
from emberwatch.model.appointment import Appointment
from emberwatch.model.calendar import Calendar
from emberwatch.model.campaign import Campaign
from emberwatch.model.events import Event
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.value import drop, find, names, put
from emberwatch.rules.outcomes.outcome import Outcome

# Past either of these, a stretch of time logs a recurring event once, with a count.
MOST_LOGGED_OF_ONE, MOST_LOGGED = 12, 100


class Coming(NamedTuple):
    at: int
    name: str
    event: Appointment | None = None  # or else it is a timer


def coming(campaign: Campaign) -> list[Coming]:
    """Returns the next time of each event and timer, soonest first."""
    now = campaign.clock
    times = ((next_time(it, campaign.calendar, now), it) for it in campaign.agenda)
    events = [Coming(at, it.name, it) for at, it in times if at is not None]
    timers = [Coming(now + it.minutes, it.name) for it in campaign.timers if it.minutes]
    return sorted([*events, *timers], key=lambda it: it.at)


def first(campaign: Campaign) -> Coming:
    if not (ahead := coming(campaign)):
        raise Refusal("No event or timer lies ahead.")
    return ahead[0]


def passed_by(campaign: Campaign, end: int) -> list[Coming]:
    """Returns what the clock would leave behind on its way to this reading."""
    return [it for it in coming(campaign) if it.at < end]


def waiting(campaign: Campaign) -> list[Appointment]:
    """Returns those that have come, and are not yet settled."""
    return sorted((it for it in campaign.agenda if it.at <= campaign.clock), key=lambda it: it.at)


def next_time(event: Appointment, calendar: Calendar, after: int) -> int | None:
    if event.at > after:
        return event.at
    if event.monthly:
        return next(_monthly_times(event, calendar, after))
    return after + event.every - (after - event.at) % event.every if event.every else None


def times(event: Appointment, calendar: Calendar, after: int, end: int) -> Sequence[int]:
    """Returns when it comes, later than one reading of the clock and no later than another."""
    start = next_time(event, calendar, after)
    if start is None or start > end:
        return ()
    if event.monthly:
        return [start, *takewhile(lambda at: at <= end, _monthly_times(event, calendar, start))]
    return range(start, end + 1, event.every) if event.every else (start,)


def brought_by(campaign: Campaign, minutes: int) -> Iterator[Event]:
    """Yields the log's events for all on the agenda that comes in the minutes ahead."""
    now = campaign.clock
    each = {it.name: times(it, campaign.calendar, now, now + minutes) for it in campaign.agenda}
    in_full = sum(len(its) for its in each.values() if len(its) <= MOST_LOGGED_OF_ONE)
    most = MOST_LOGGED_OF_ONE if in_full <= MOST_LOGGED else 1
    for name, its in each.items():
        came = why.EventCame(name)
        if len(its) > most:
            yield Event((came, why.Again(len(its) - 1, its[-1])), at=its[0])
        else:
            yield from (Event((came,), at=at) for at in its)


def named(campaign: Campaign, name: str) -> Appointment:
    if (event := find(campaign.agenda, name)) is None:
        raise unknown(
            name, "on the agenda", names(campaign.agenda), "" if campaign.agenda else "It is empty."
        )
    return event


def schedule(outcome: Outcome, event: Appointment, old: Appointment | None = None) -> Outcome:
    """Adds an event, or puts it in the place of an old one."""
    campaign = outcome.campaign
    if find(campaign.agenda, event.name) not in (None, old):
        raise Refusal(f"{event.name} is already on the agenda. Give this one another name.", "name")
    told = list(announced(event, campaign.calendar))
    if old and (old.name, old.at) != (event.name, event.at):
        told.append(why.Rescheduled(old.name, old.at))
    agenda = tuple(event if it == old else it for it in campaign.agenda)
    return outcome.set(agenda=put(agenda, event)).say(*told)


def announced(event: Appointment, calendar: Calendar) -> Iterator[Reason]:
    yield why.Scheduled(event.name, event.at)
    if event.recurs:
        yield why.Recurs(interval(event, calendar))


def interval(event: Appointment, calendar: Calendar) -> str:
    """Returns how often it comes, as that is typed."""
    if event.monthly:
        return "month"
    if not event.every:
        return ""
    year, week = calendar.days_in_year * clock.DAY, calendar.days_in_week * clock.DAY
    words = {year: "year", week: "week", clock.DAY: "day", clock.HOUR: "hour"}
    return words.get(event.every) or clock.span(event.every)


def cancel(outcome: Outcome, event: Appointment) -> Outcome:
    return outcome.set(agenda=drop(outcome.campaign.agenda, event.name)).say(why.EventOff(event.name))


def settle(outcome: Outcome, event: Appointment) -> Outcome:
    campaign = outcome.campaign
    if event.at > campaign.clock:
        raise Refusal(f"{event.name} has not come yet. It can be changed, or dropped.")
    later = _settled(event, campaign)
    if later is None:
        return cancel(outcome, event)
    return outcome.set(agenda=put(campaign.agenda, later)).say(*announced(later, campaign.calendar))


def all_settled(campaign: Campaign) -> tuple[Appointment, ...]:
    return tuple(filter(None, (_settled(it, campaign) for it in campaign.agenda)))


def differences(before: Campaign, after: Campaign) -> Iterator[Event]:
    yield from (Event((why.EventOff(it.name),)) for it in before.agenda if not find(after.agenda, it.name))
    yield from (Event(tuple(announced(it, after.calendar))) for it in after.agenda if it not in before.agenda)


def _settled(event: Appointment, campaign: Campaign) -> Appointment | None:
    at = next_time(event, campaign.calendar, campaign.clock)
    if at is None or at >= clock.END:
        return None
    if not event.monthly:
        return event.but(at=at)
    day = _day_of_month(event, campaign.calendar)
    return event.but(at=at, on=0 if campaign.calendar.date(clock.day(at)).day == day else day)


def _day_of_month(event: Appointment, calendar: Calendar) -> int:
    return event.on or calendar.date(clock.day(event.at)).day


def _monthly_times(event: Appointment, calendar: Calendar, after: int) -> Iterator[int]:
    """Yields each time that a monthly event comes. A month that is too short has it on its last day."""
    day, month = _day_of_month(event, calendar), calendar.month_of(clock.day(after))
    while True:
        if (at := clock.at(month[min(day, len(month)) - 1], event.at % clock.DAY)) > after:
            yield at
        month = calendar.month_of(month.stop)
