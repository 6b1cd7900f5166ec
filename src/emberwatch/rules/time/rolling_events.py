"""Rolling the agenda's chances and draws, for the time that a command has passed."""

from collections.abc import Callable, Sequence

from emberwatch.model import limits, why
from emberwatch.model.appointment import Appointment
from emberwatch.model.campaign import Campaign
from emberwatch.model.dice import Roller
from emberwatch.model.events import Event
from emberwatch.model.random_table import Drawn
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold
from emberwatch.model.value import drop, put
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.time import agenda

Draw = Callable[[str, Roller], Drawn]


def roll(before: Campaign, outcome: Outcome, draw: Draw) -> Outcome:
    """Logs each hit, and leaves the last of each event waiting. A miss only moves its event on."""
    now = outcome.campaign.clock
    rolling = (it for it in outcome.campaign.agenda if it.rolls)
    checks = {it: agenda.times(it, before.calendar, before.clock, now) for it in rolling}
    if (count := sum(len(its) for it, its in checks.items() if it.chance)) > limits.CHANCES:
        raise Refusal(
            f"That would roll the agenda's chances {count:,} times, and the limit in one step is "
            f"{limits.CHANCES:,}. Pass less time, or drop an event first."
        )
    hits = {it: [at for at in its if agenda.hits(it, at)] if it.chance else its for it, its in checks.items()}
    most = agenda.most_logged(hits.values())
    for event, its in hits.items():
        if its:
            outcome = _hit(outcome, event, its, most, draw)
        elif not agenda.is_waiting(event, before.clock):
            outcome = _in_place_of(outcome, event, agenda.moved_on(event, outcome.campaign))
    return outcome


def put_in_sight(outcome: Outcome, drawn: Drawn) -> Outcome:
    """Shows a row that was drawn by hand, in place of what any event keeps in sight from that table."""
    for event in outcome.campaign.agenda:
        if event.stays_in_sight and fold(event.draw) == fold(drawn.table):
            outcome = _in_place_of(outcome, event, event.but(result=drawn.under(event.name).markdown))
    return outcome


def drew(name: str, drawn: Drawn, is_due: bool = False) -> why.Drew:
    return (why.EventDrew if is_due else why.Drew)(
        name, tuple(map(str, drawn.rolls)), drawn.text, drawn.markdown
    )


def _hit(outcome: Outcome, event: Appointment, times: Sequence[int], most: int, draw: Draw) -> Outcome:
    """Logs these times of an event. If they are many, only the last is drawn for."""
    campaign, is_due = outcome.campaign, not event.stays_in_sight
    in_full = times if len(times) <= most else times[-1:]
    if is_due:
        outcome = outcome.log(*agenda.came(event.name, times[: -len(in_full)] if event.draw else times, most))
    result = ""
    for at in in_full if event.draw else ():
        drawn = draw(event.draw, agenda.roller(event, at, "draw")).under(event.name)
        outcome, result = outcome.log(_told(event, drawn).but(at=at)), drawn.markdown
    later = agenda.moved_to(event, times[-1], campaign.calendar).but(result=result)
    return _in_place_of(outcome, event, later if is_due else agenda.moved_on(later, campaign))


def _told(event: Appointment, drawn: Drawn) -> Event:
    if not drawn.fault:
        return Event((drew(event.name, drawn, is_due=not event.stays_in_sight),))
    came = () if event.stays_in_sight else (why.EventCame(event.name),)
    return Event((*came, why.NotDrawn(event.draw, drawn.fault.removesuffix("."))))


def _in_place_of(outcome: Outcome, old: Appointment, new: Appointment | None) -> Outcome:
    events = outcome.campaign.agenda
    return outcome.set(agenda=put(events, new) if new else drop(events, old.name))
