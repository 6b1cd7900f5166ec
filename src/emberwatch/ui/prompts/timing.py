"""The keys for the clock, downtime and timers."""

from functools import partial

from emberwatch import notation
from emberwatch.commands.language.call import Call
from emberwatch.commands.topics import rests, tracking
from emberwatch.model import clock, used
from emberwatch.notation import moments
from emberwatch.reports import supplies
from emberwatch.reports.words import duration
from emberwatch.rules.inventory.supplies import are_used_daily
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.rests import choices
from emberwatch.rules.time import agenda
from emberwatch.ui.drawing.lack import lack_in
from emberwatch.ui.prompts.asking import ANOTHER, Asking, latest
from emberwatch.ui.state.key import Key
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.prompt.prompt_bar import PromptBar
from emberwatch.ui.widgets.prompt.question import Choice


@Key("T", "time", "Pass time", rests.time, footer="time", also="clock, wait, travel, journey, hours")
async def time(asking: Asking) -> Call:
    given = (it.length for it in asking.session.recent.used(used.Time))
    calendar = asking.campaign.calendar
    # A day that has been reached, or a jump to an event, is no use as the next answer.
    before = latest([*(it for it in given if it != "next" and not moments.is_moment(it, calendar)), "phase"])
    default = f"{asking.amount}m" if asking.amount else before[0]
    remark = "10m, 3h, 2d, 18:00, tomorrow noon, or phase for the start of the next one."
    call = await asking.call("Pass time", rests.time, default, remark, (it for it in before if it != default))
    return await with_nights(asking.session, asking.ask, call)


@Key(">", "next_event", "On to the next event or timer", rests.time, when=agenda.first)
async def next_event(asking: Asking) -> Call:
    return await with_nights(asking.session, asking.ask, rests.time("next"))


async def with_nights(session: Session, ask: PromptBar, call: Call) -> Call:
    """Asks how the party sleeps, if this call to `time` passes a day or more."""
    campaign, later = session.campaign, session.preview(call)
    if not (isinstance(later, Outcome) and campaign.party):
        return call
    if (passing := later.campaign.clock - campaign.clock) < clock.DAY:
        return call
    offered = [Choice(call.adding(nightly=it.kind), it.label, it.detail) for it in choices.nights(campaign)]
    offered.append(Choice(call, "No sleep", "nobody rests"))
    span = f"{duration(passing)}, until {campaign.calendar.moment(campaign.clock + passing)}"
    title = f"{span}. How does the party spend its nights?"
    return await ask.pick(title, offered, warning=lack_in(later.events, campaign))


@Key(
    "Z",
    "downtime",
    "Days of downtime for the party or those marked",
    rests.downtime_,
    when=rests.require_a_party,
    also="days off, weeks",
)
async def downtime(asking: Asking) -> Call:
    campaign, marks = asking.campaign, asking.session.marks
    resters = tuple(choices.resting(campaign, marks))

    def make(days: str) -> Call:
        return rests.downtime_(days, resters if marks else "party")

    if asking.amount:
        call = make(asking.amount)
    else:
        call = await asking.call("Days of downtime", make, "7", choices.downtime_hint(campaign))
    is_hurt = any(it.vitality and it.vitality.wounds > 0 for it in resters)
    if is_hurt and choices.is_vitality_only(campaign) and not campaign.setup.rest_healing:
        call = await _with_healing(asking, call)  # or the days would do nothing at all
    return await _with_meals(asking, call) if are_used_daily(campaign) else call


async def _with_healing(asking: Asking, call: Call) -> Call:
    remark = f"To be asked no more, set Rest healing in the setup: {asking.session.keymap.key('setup')}"
    return await asking.call("Wounds healed each day", lambda it: call.adding(restore=it), "1", remark)


async def _with_meals(asking: Asking, call: Call) -> Call:
    campaign, eating = asking.campaign, call.adding(eat=True)
    outcome = asking.session.preview(eating)
    offered = [
        Choice(call, "The place feeds them", "no daily supplies are used"),
        Choice(eating, "They eat their own", supplies.lasting(campaign)),
    ]
    warning = lack_in(outcome.events, campaign) if isinstance(outcome, Outcome) else ""
    return await asking.ask.pick("Who feeds them?", offered, warning=warning and f"On their own: {warning}")


@Key("z", "timer", "Start or stop a timer", tracking.timer, also="countdown, alarm")
async def timer(asking: Asking) -> Call:
    before = asking.session.recent.used(used.Timer)
    running = [Choice(it.name, it.name, clock.span(it.minutes)) for it in asking.campaign.timers]
    if not (name := await asking.pick("Timers", [*running, Choice("", ANOTHER)])):
        usual, *others = latest([*(it.name for it in before), "torch"])
        name = await asking.ask.text("New timer", notation.label, usual, suggestions=Choice.plain(others))
    usual, *others = latest([*(it.length for it in before if it.name == name), "1h"])
    remark = "A length of time, +10m or -10m to change what is left, or off to stop it."
    return await asking.call("Runs for", partial(tracking.timer, name), usual, remark, others)
