"""Settling an event or a cue that has come, and deploying the creatures that it names."""

from emberwatch.commands.language.call import Call
from emberwatch.commands.live import call_for
from emberwatch.commands.topics.agenda import event
from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.text import capitalised, listed
from emberwatch.notation.notes import live, markdown
from emberwatch.notation.notes.live import Creatures, Meaning, Prepared
from emberwatch.reports import sheets
from emberwatch.rules.due import Due, Owed, due_list
from emberwatch.rules.time import agenda
from emberwatch.ui.prompts import cues
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.prompt.prompt_bar import PromptBar
from emberwatch.ui.widgets.prompt.question import Choice


def is_a_hit(item: Due, campaign: Campaign) -> bool:
    return item.owed is Owed.EVENT and agenda.named(campaign, item.name).rolls


def of(session: Session, item: Due) -> list[Creatures | Prepared]:
    """Returns those named by a cue, by the row that an event drew or, if it draws none, by its name."""
    if item.cue:
        prose = markdown.prose(item.cue.text)
    elif is_a_hit(item, session.campaign):
        hit = agenda.named(session.campaign, item.name)
        prose = markdown.prose(hit.result) if hit.draw else markdown.verbatim(hit.name)
    else:
        return []
    # In a cue, "the Ash King" is its bearer, and not one more.
    meanings = (it.meaning for it in live.spans(prose, session.reading.known(), definite=not item.cue))
    return [it for it in meanings if isinstance(it, Creatures | Prepared)]


def label(session: Session, item: Due) -> str:
    """Words what settling it does, as in `deploy Wolf ×2d4`."""
    each = [
        it.encounter if isinstance(it, Prepared) else f"{it.template} ×{it.how_many}"
        for it in of(session, item)
    ]
    return f"deploy {listed(each, 'and', most=2)}" if each else f"settle {item.name or 'the cue'}"


def settle(session: Session, item: Due, hidden: bool = False) -> None:
    """Strikes it off, and deploys whatever it names."""
    deploys = [call_for(it, session.store.context(), hidden) for it in of(session, item)]
    events = session.do(_done(session.campaign, item), *deploys)
    session.select(next((it.who for it in events if it.has(why.Added)), None))


async def offer(session: Session, ask: PromptBar, item: Due) -> None:
    """Settles it, but asks before deploying, as the party may have hidden or fled."""
    named, deploy = of(session, item), capitalised(label(session, item))
    ways = [Choice("seen", deploy), Choice("off", "Strike it off", "nobody comes")]
    if any(isinstance(it, Creatures) for it in named):
        ways.append(Choice("hidden", f"{deploy}, hidden"))
    way = await ask.pick(sheets.due(item, session.campaign), ways) if named else "off"
    if way == "off":
        session.do(_done(session.campaign, item))
    else:
        settle(session, item, hidden=way == "hidden")


def awaiting(session: Session, meaning: Meaning) -> Due | None:
    """Returns the Due item that would deploy just this."""
    return next((it for it in due_list(session.campaign) if of(session, it) == [meaning]), None)


def _done(campaign: Campaign, item: Due) -> Call:
    if item.cue:
        return cues.call_for(tuple(campaign.named[it] for it in item.who), item.cue).adding(done=True)
    return event(item.name, done=True)
