"""Before the clock passes an event or a timer, whichever command moves it: an offer to stop there."""

from emberwatch.commands.action import Action, can_stop, stopping_at
from emberwatch.commands.language.call import Call
from emberwatch.model.campaign import Campaign
from emberwatch.model.text import listed
from emberwatch.model.value import names
from emberwatch.reports.agenda import standing
from emberwatch.reports.words import duration
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.time import agenda
from emberwatch.rules.time.agenda import Coming
from emberwatch.ui.drawing.lack import lack_in
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.prompt.prompt_bar import PromptBar
from emberwatch.ui.widgets.prompt.question import Choice

MOST_NAMED = 3


async def with_stop(session: Session, ask: PromptBar, call: Call | Action) -> Action:
    """Returns the action to run. Enter stops at the first event, but goes past mere timers."""
    campaign, whole = session.campaign, session.action_of(call)
    if not (agenda.coming(campaign) and can_stop(whole)):
        return whole
    outcome = session.preview(whole)
    if not (
        isinstance(outcome, Outcome) and (passed := agenda.passed_by(campaign, end := outcome.campaign.clock))
    ):
        return whole
    through = Choice(whole, "Go on", f"{campaign.calendar.moment(end)}, all {duration(end - campaign.clock)}")
    first = next((it for it in passed if it.event), None)
    usual = [_stop_at(first, whole, campaign)] if first else []
    others = (_stop_at(it, whole, campaign) for it in passed if it is not first)
    events_first = sorted(passed, key=lambda it: it.event is None)
    title = f"That would pass {listed(names(events_first), 'and', MOST_NAMED)}"
    remark = "A rest or a journey is paused where you stop, and Enter then resumes it."
    return await ask.pick(title, [*usual, through, *others], remark, lack_in(outcome.events, campaign))


def _stop_at(it: Coming, whole: Action, campaign: Campaign) -> Choice[Action]:
    detail = f"{campaign.calendar.moment(it.at)}, {standing(it, campaign)}"
    return Choice(stopping_at(whole, it.at), f"Stop at {it.name}", detail)
