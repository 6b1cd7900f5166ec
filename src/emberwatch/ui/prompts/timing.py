"""Blanks for the clock, downtime and checkpoints."""

from emberwatch.commands.language.syntax import quote, quote_names
from emberwatch.model import clock
from emberwatch.model.value import names
from emberwatch.notation import moments
from emberwatch.reports import supplies
from emberwatch.reports.words import duration
from emberwatch.rules.inventory.supplies import are_used_daily
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.rests import choices
from emberwatch.ui.prompts.asking import Asking, Blanks, latest
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.lack import lack_in
from emberwatch.ui.widgets.prompt_bar import PromptBar
from emberwatch.ui.widgets.question import Choice

blanks = Blanks()


@blanks.fills
async def time(asking: Asking) -> str:
    given = (it.given[0] or "" for it in asking.session.recent.used("time"))
    calendar = asking.campaign.calendar
    # A day that has been reached, or a jump to an event, is no use as the next answer.
    used = latest([*(it for it in given if it != "next" and not moments.is_moment(it, calendar)), "phase"])
    default = f"{asking.amount}m" if asking.amount else used[0]
    remark = "10m, 3h, 2d, 18:00, tomorrow noon, or phase for the start of the next one."
    return await asking.words("Pass time", default, remark, (it for it in used if it != default))


@blanks.fills
async def nights(asking: Asking) -> str:
    return await ask_nights(asking.session, asking.ask, asking.line(""))


async def ask_nights(session: Session, ask: PromptBar, line: str) -> str:
    """The words to add to a `time` command, if it passes a day or more."""
    campaign, later = session.campaign, session.preview(line)
    if not (isinstance(later, Outcome) and campaign.party):
        return ""
    if (passing := later.campaign.clock - campaign.clock) < clock.DAY:
        return ""
    offered = [Choice(f"nightly={it.kind}", it.label, it.detail) for it in choices.nights(campaign)]
    offered.append(Choice("", "No sleep", "nobody rests"))
    span = f"{duration(passing)}, until {campaign.calendar.moment(campaign.clock + passing)}"
    title = f"{span}. How does the party spend its nights?"
    return await ask.pick(title, offered, warning=lack_in(later.events, campaign))


@blanks.fills
async def days(asking: Asking) -> str:
    if asking.amount:
        return asking.amount
    return await asking.words("Days of downtime", "7", choices.downtime_hint(asking.campaign))


@blanks.fills
def resters(asking: Asking) -> str:
    marks = asking.session.marks
    return quote_names(names(choices.resting(asking.campaign, marks))) if marks else "party"


@blanks.fills
async def downtime_healing(asking: Asking) -> str:
    """Asked only where the days would otherwise do nothing at all."""
    campaign = asking.campaign
    hurt = any(
        it.vitality and it.vitality.wounds > 0 for it in choices.resting(campaign, asking.session.marks)
    )
    if campaign.setup.rest_healing or not (hurt and choices.is_vitality_only(campaign)):
        return ""
    remark = f"To be asked no more, set Rest healing in the setup: {asking.session.keymap.key('setup')}"
    return await asking.words(
        "Wounds healed each day", "1", remark, to_words=lambda it: f"restore={quote(it)}"
    )


@blanks.fills
async def meals(asking: Asking) -> str:
    """Asks only at a table that uses daily supplies."""
    campaign = asking.campaign
    if not are_used_daily(campaign):
        return ""
    eating = asking.session.preview(asking.line("eat"))
    offered = [
        Choice("", "The place feeds them", "no daily supplies are used"),
        Choice("eat", "They eat their own", supplies.lasting(campaign)),
    ]
    warning = lack_in(eating.events, campaign) if isinstance(eating, Outcome) else ""
    return await asking.ask.pick("Who feeds them?", offered, warning=warning and f"On their own: {warning}")


@blanks.fills
async def checkpoint(asking: Asking) -> str:
    now = asking.campaign.calendar.moment(asking.campaign.clock)
    return await asking.words("Checkpoint", now, "Such as: before the ambush")
