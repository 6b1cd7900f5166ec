"""The referee's agenda: what is coming, and what a stretch of time brings."""

from collections.abc import Callable, Iterable, Iterator, Sequence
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
from emberwatch.rules.chance.dice import KeyedRoller
from emberwatch.rules.outcomes.outcome import Outcome

# Past either of these, a stretch of time logs a recurring event once, with a count.
MOST_LOGGED_OF_ONE, MOST_LOGGED = 12, 100


class Coming(NamedTuple):
    at: int
    name: str
    event: Appointment | None = None  # or else it is a timer


def coming(campaign: Campaign) -> list[Coming]:
    """Returns the next time of each event and timer, soonest first."""
    return _ahead(campaign, next_time)


def certain(campaign: Campaign) -> list[Coming]:
    """Returns the next time of each event that is sure to come due."""
    return [it for it in coming(campaign) if it.event and not (it.event.chance or it.event.stays_in_sight)]


def stops(campaign: Campaign) -> list[Coming]:
    """Returns the next time that each would stop the clock. A miss does not, and nor does the weather."""
    return _ahead(campaign, _next_stop)


def _ahead(campaign: Campaign, when: Callable[[Appointment, Calendar, int], int | None]) -> list[Coming]:
    now = campaign.clock
    times = ((when(it, campaign.calendar, now), it) for it in campaign.agenda)
    events = [Coming(at, it.name, it) for at, it in times if at is not None]
    timers = [Coming(now + it.minutes, it.name) for it in campaign.timers if it.minutes]
    return sorted([*events, *timers], key=lambda it: it.at)


def _next_stop(event: Appointment, calendar: Calendar, after: int) -> int | None:
    at = None if event.stays_in_sight else next_time(event, calendar, after)
    while at is not None and not hits(event, at):
        at = next_time(event, calendar, at)
    return at


def hits(event: Appointment, at: int) -> bool:
    """Returns whether it happens at this one of its times."""
    return not event.chance or roller(event, at, "chance").roll(event.chance.sides) <= event.chance.hits


def roller(event: Appointment, at: int, purpose: str) -> KeyedRoller:
    """Returns its dice for one of its times. One that was written by hand may have no seed."""
    return KeyedRoller(event.seed or event.name, at, purpose)


def first(campaign: Campaign) -> Coming:
    if not (ahead := stops(campaign)):
        raise Refusal("No event or timer lies ahead.")
    return ahead[0]


def passed_by(campaign: Campaign, end: int) -> list[Coming]:
    """Returns what the clock would leave behind on its way to this reading."""
    return [it for it in stops(campaign) if it.at < end]


def waiting(campaign: Campaign) -> list[Appointment]:
    """Returns those that have come, and are not yet settled."""
    return sorted((it for it in campaign.agenda if is_waiting(it, campaign.clock)), key=lambda it: it.at)


def is_waiting(event: Appointment, now: int) -> bool:
    return event.at <= now and not event.stays_in_sight and (bool(event.result) or hits(event, event.at))


def in_sight(campaign: Campaign) -> list[Appointment]:
    """Returns the weather and its like, once they have been drawn."""
    return [it for it in campaign.agenda if it.stays_in_sight and it.result]


def next_time(event: Appointment, calendar: Calendar, after: int) -> int | None:
    if event.at > after:
        return event.at
    if event.keeps_its_date:
        return next(_dated_times(event, calendar, after))
    return after + event.every - (after - event.at) % event.every if event.every else None


def times(event: Appointment, calendar: Calendar, after: int, end: int) -> Sequence[int]:
    """Returns when it comes, later than one reading of the clock and no later than another."""
    start = next_time(event, calendar, after)
    if start is None or start > end:
        return ()
    if event.keeps_its_date:
        return [start, *takewhile(lambda at: at <= end, _dated_times(event, calendar, start))]
    return range(start, end + 1, event.every) if event.every else (start,)


def brought_by(campaign: Campaign, minutes: int) -> Iterator[Event]:
    """Yields the log's events for all that comes in the minutes ahead. Those that roll are logged apart."""
    now = campaign.clock
    each = {
        it.name: times(it, campaign.calendar, now, now + minutes) for it in campaign.agenda if not it.rolls
    }
    most = most_logged(each.values())
    for name, its in each.items():
        yield from came(name, its, most)


def most_logged(each: Iterable[Sequence[int]]) -> int:
    """Returns how many times of one event are logged one by one, given the times of them all."""
    in_full = sum(len(its) for its in each if len(its) <= MOST_LOGGED_OF_ONE)
    return MOST_LOGGED_OF_ONE if in_full <= MOST_LOGGED else 1


def came(name: str, its: Sequence[int], most: int) -> list[Event]:
    if len(its) > most:
        return [Event((why.EventCame(name), why.Again(len(its) - 1, its[-1])), at=its[0])]
    return [Event((why.EventCame(name),), at=at) for at in its]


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
    yield from particulars(event, calendar)


def particulars(event: Appointment, calendar: Calendar) -> Iterator[Reason]:
    if event.recurs:
        yield why.Recurs(interval(event, calendar))
    if event.chance:
        yield why.HasChance(str(event.chance))
    if event.draw:
        yield why.DrawsFrom(event.draw)


def interval(event: Appointment, calendar: Calendar) -> str:
    """Returns how often it comes, as that is typed."""
    if not event.recurs:
        return ""
    words = {calendar.days_in_week * clock.DAY: "week", clock.DAY: "day", clock.HOUR: "hour"}
    return words.get(event.every) or ("year" if is_a_year(event.every, calendar) else str(event.interval))


def is_a_year(minutes: int, calendar: Calendar) -> bool:
    """Returns whether every year is just this long. Release 2 stored a yearly event as such a length."""
    return bool(calendar.months) and not calendar.leap and minutes == calendar.days_in_year * clock.DAY


def cancel(outcome: Outcome, event: Appointment) -> Outcome:
    return outcome.set(agenda=drop(outcome.campaign.agenda, event.name)).say(why.EventOff(event.name))


def settle(outcome: Outcome, event: Appointment) -> Outcome:
    campaign = outcome.campaign
    if event.at > campaign.clock:
        raise Refusal(f"{event.name} has not come yet. It can be changed, or dropped.")
    later = moved_on(event, campaign)
    if later is None:
        return cancel(outcome, event)
    told = [why.Scheduled(later.name, later.at)] if later.rolls else announced(later, campaign.calendar)
    return outcome.set(agenda=put(campaign.agenda, later)).say(*told)


def all_settled(campaign: Campaign) -> tuple[Appointment, ...]:
    return tuple(filter(None, (moved_on(it, campaign) for it in campaign.agenda)))


def differences(before: Campaign, after: Campaign) -> Iterator[Event]:
    yield from (Event((why.EventOff(it.name),)) for it in before.agenda if not find(after.agenda, it.name))
    for it in after.agenda:
        old = find(before.agenda, it.name)
        if old and old.rolls and before.clock != after.clock:  # it moves with the clock, which is no news
            old = old.but(at=it.at, on=it.on, result=it.result)
        if old != it:
            yield Event(tuple(announced(it, after.calendar)))


def moved_on(event: Appointment, campaign: Campaign) -> Appointment | None:
    """Returns the event at its next time, or None if it has no other."""
    at = next_time(event, campaign.calendar, campaign.clock)
    if at is None or at >= clock.END:
        return None
    return moved_to(event, at, campaign.calendar).but(result=event.result if event.stays_in_sight else "")


def moved_to(event: Appointment, at: int, calendar: Calendar) -> Appointment:
    if not event.keeps_its_date:
        return event.but(at=at)
    day = _day_of_month(event, calendar)
    return event.but(at=at, on=0 if max(1, calendar.date(clock.day(at)).day) == day else day)


def _day_of_month(event: Appointment, calendar: Calendar) -> int:
    """Returns the day that it keeps to. If monthly from a festival, that is the day which ended the month."""
    day = clock.day(event.at)
    return event.on or calendar.date(day).day or (len(calendar.month_of(day)) if event.monthly else 1)


def _dated_times(event: Appointment, calendar: Calendar, after: int) -> Iterator[int]:
    """Yields each time of a monthly or yearly event. A month that is too short has it on its last day."""
    day, following = (
        _day_of_month(event, calendar),
        calendar.months_from if event.monthly else calendar.years_from,
    )
    for days in following(clock.day(event.at), event.period, clock.day(after)):
        if days and (at := clock.at(days[min(day, len(days)) - 1], event.at % clock.DAY)) > after:
            yield at
