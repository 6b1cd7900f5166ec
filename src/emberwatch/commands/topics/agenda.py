"""Commands for the referee's agenda."""

from dataclasses import replace
from functools import partial

from emberwatch import notation
from emberwatch.commands.language import quantities
from emberwatch.commands.language.context import Context, Listing
from emberwatch.commands.language.fields import NONE
from emberwatch.commands.language.moments import moment
from emberwatch.commands.language.params import PHRASE, label, plain
from emberwatch.commands.language.spec import Option, Param
from emberwatch.commands.language.topic import Topic
from emberwatch.commands.topics.random_tables import TABLE, draw_now
from emberwatch.model import why
from emberwatch.model.appointment import Appointment
from emberwatch.model.refusal import Refusal, error_field
from emberwatch.model.text import fold
from emberwatch.model.value import find, names
from emberwatch.notation import chances, durations, moments
from emberwatch.rules.chance.dice import new_seed
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.time import agenda, rolling_events

topic = Topic("The agenda")

EVENT = replace(
    label("NAME", lambda context, who: names(context.campaign.agenda)),
    fits=lambda context, text: True,
    spaced=True,
)


def _words(shown: str, *suggestions: str) -> Param[str]:
    """Returns a parameter that the command reads for itself, as its options bear on each other."""
    return replace(PHRASE, shown=shown, suggest=lambda context, who: suggestions, spaced=True)


@topic.command(
    "event Ransom in=5d at=dusk",
    EVENT,
    options=[
        Option(
            "at",
            _words("WHEN", "dawn", "noon", "dusk", "midnight", "tomorrow"),
            'Such as `18:00`, `"day 6 dusk"`, a weekday or a date.',
        ),
        Option("in", _words("TIME", "1h", "1d"), "So long from now. With `at`, on that day at that time."),
        Option(
            "every",
            _words("TIME", "day", "week", "month", "year", "never"),
            'It recurs: `28d`, `day`, `week`, `month`, `"3 months"`, `year`, or `never`.',
        ),
        Option(
            "chance",
            _words("CHANCE", "1in6", "2in6", NONE),
            "Rolled each time it comes, as in `1in6` or `15%`. A miss is silent, and stops nothing.",
        ),
        Option(
            "draw",
            replace(_words("TABLE"), suggest=TABLE.suggest),
            "It draws from this random table, or `none`. If it recurs and has no `chance`, it is like "
            "the weather: the result stays in sight, and is never due.",
        ),
        Option("name", plain("NAME", notation.label), "A new name."),
        Option("done", None, "Strikes it off the Due list. One that recurs waits for its next time."),
        Option("off", None, "Drops it."),
    ],
)
def event(context: Context, title: str, done: bool = False, off: bool = False, **given: str) -> Outcome:
    """Puts an event on the agenda, or changes one. Players see none of it. When it comes it goes to the Due
    list."""
    if done or off:
        if given or (done and off):
            raise Refusal(f"{'off' if off else 'done'} stands alone, as in: event Ransom off")
        return (agenda.cancel if off else agenda.settle)(
            context.outcome, agenda.named(context.campaign, title)
        )
    if not given:
        raise Refusal("Say when, as in: event Ransom in=5d at=dusk", "at")
    old = agenda.named(context.campaign, title) if "name" in given else find(context.campaign.agenda, title)
    new = old or Appointment(title, context.campaign.clock)
    if "every" in given:
        with error_field("every"):
            new = _recurring(context, new, given["every"])
    with error_field("at"):
        if "at" in given or "in_" in given:
            new = new.but(at=moment(context, _when(given.get("in_"), given.get("at"))), on=0)
        elif not old:
            new = new.but(at=_one_interval_on(context, new))
    new = _with_chance(context, new.but(name=given.get("name", new.name)), given.get("chance"))
    if (table := given.get("draw")) is None:
        return agenda.schedule(context.outcome, _without_stale_result(context, new), old)
    if fold(table) in ("", NONE):
        return agenda.schedule(context.outcome, new.but(draw="", result=""), old)
    return _schedule_draw(context, new, old, table)


def _with_chance(context: Context, event: Appointment, text: str | None) -> Appointment:
    if text is None:
        return event
    with error_field("chance"):
        chance = None if fold(text) in ("", NONE) else chances.chance(text)
    return event.but(chance=chance, seed=event.seed or (new_seed(context.roller) if chance else 0))


def _without_stale_result(context: Context, event: Appointment) -> Appointment:
    return event if event.stays_in_sight or event.at <= context.campaign.clock else event.but(result="")


def _schedule_draw(context: Context, event: Appointment, old: Appointment | None, table: str) -> Outcome:
    """Schedules an event that draws. One draw tries the table, and gives weather its result for today."""
    with error_field("draw"):
        drawn = draw_now(context, table).under(event.name)
    event = event.but(draw=drawn.table, seed=event.seed or new_seed(context.roller))
    if not (event.stays_in_sight and event.at - event.every <= context.campaign.clock):
        return agenda.schedule(context.outcome, event.but(result=""), old)
    outcome = agenda.schedule(context.outcome, event.but(result=drawn.markdown), old)
    return outcome.say(rolling_events.drew(event.name, drawn))


def _when(ahead: str | None, at: str | None) -> str:
    if ahead is None:
        return at or ""
    if at is None:
        return f"in {ahead}"
    if not durations.is_time_of_day(at):
        raise Refusal("Together with in, at takes only a time of day, as in: in=5d at=dusk")
    return f"in {ahead} at {at}"


def _recurring(context: Context, event: Appointment, text: str) -> Appointment:
    length = partial(quantities.duration, context)
    return event.recurring(moments.interval(text, context.campaign.calendar, length))


def _one_interval_on(context: Context, event: Appointment) -> int:
    if (at := agenda.next_time(event, context.campaign.calendar, context.campaign.clock)) is None:
        raise Refusal("Say when, as in: event Ransom in=5d at=dusk")
    return at


@topic.command("agenda")
def agenda_(context: Context) -> Listing:
    """Lists the events and timers, by date."""
    campaign, outcome = context.campaign, context.outcome
    for due in agenda.waiting(campaign):
        outcome = outcome.say(why.AgendaDue(due.at, due.name))
    for at, name, it in agenda.coming(campaign):
        listed = (why.AgendaListed if it else why.AgendaTimer)(at, name, at - campaign.clock)
        outcome = outcome.say(listed, *(agenda.particulars(it, campaign.calendar) if it else ()))
    return Listing(outcome.events or outcome.say(why.NoAgenda()).events)
