"""Acting on live text, by a click or from a list of all that is in sight."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from emberwatch.commands.live import call_for
from emberwatch.model import why
from emberwatch.model.events import Event
from emberwatch.model.refusal import Refusal
from emberwatch.notation.notes import live, markdown
from emberwatch.notation.notes.live import Creatures, Dice, Link, Meaning, Prepared
from emberwatch.notation.notes.markdown import Prose
from emberwatch.notation.notes.random_tables import is_table
from emberwatch.reports import sheets
from emberwatch.rules.due import due_list
from emberwatch.rules.time import agenda
from emberwatch.ui.drawing import live_text
from emberwatch.ui.prompts import arrivals
from emberwatch.ui.prompts.asking import Asking
from emberwatch.ui.state.key import Key
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.prompt.question import Choice
from emberwatch.ui.widgets.session_screen import SessionScreen

LATELY = 10  # steps, for which a drawn row can still be used


@Key("ctrl+f", "follow", "Use the dice, links and creatures in your text", also="follow a link, live text")
async def follow(asking: Asking) -> None:
    session = asking.session
    session.reading.loaded()
    choices = {}
    for source, meaning in _in_sight(session):
        label = _label(meaning)
        choices[label] = Choice((meaning, False), label, source)
        if isinstance(meaning, Creatures):
            choices[f"{label}, hidden"] = Choice((meaning, True), f"{label}, hidden", source)
    if not choices:
        raise Refusal("No text in sight has dice, a link, so many of a creature, or an encounter's name.")
    use(session, *await asking.ask.pick("Use", choices.values()))


def use_clicked(screen: SessionScreen, kind: str, fields: Sequence[str]) -> None:
    use(screen.session, live_text.meaning_of(kind, fields, screen.session.reading))


def use(session: Session, meaning: Meaning, hidden: bool = False) -> None:
    if isinstance(meaning, Link) and not is_table(meaning.note):
        session.reading.open(meaning.note)
        session.notify()
        return
    if item := arrivals.awaiting(session, meaning):  # or Enter would deploy them a second time
        arrivals.settle(session, item, hidden)
        return
    events = session.do(call_for(meaning, session.store.context(), hidden))
    session.select(next((event.who for event in events if event.has(why.Added)), None))


def _in_sight(session: Session) -> Iterator[tuple[str, Meaning]]:
    """Yields each live thing with where it stands: the newest first, and the marked paragraph's next."""
    reading, campaign = session.reading, session.campaign
    waiting = {(it.name, it.result) for it in agenda.waiting(campaign)}

    def within(source: str, prose: Prose) -> Iterator[tuple[str, Meaning]]:
        return ((source, it.meaning) for it in live.spans(prose, reading.known()))

    def drawn(events: Iterable[Event]) -> Iterator[tuple[str, Meaning]]:
        for drew in filter(None, (it.reason(why.Drew) for it in events)):
            is_settled = isinstance(drew, why.EventDrew) and (drew.name, drew.markdown) not in waiting
            for source, meaning in within(drew.name, markdown.prose(drew.markdown)):
                if not (is_settled and isinstance(meaning, Creatures | Prepared)):
                    yield source, meaning

    yield from drawn(session.news.events)
    first = reading.marked or 0
    for block in reading.blocks[first:] + reading.blocks[:first]:
        yield from (
            (block.note.heading, it.meaning) for it in live.in_block(block, reading.known(block.note))
        )
    for item in due_list(campaign):
        if item.owed in live_text.OWN_WORDS:
            yield from within("Due", markdown.verbatim(sheets.due(item, campaign)))
    yield from drawn(it for entry in islice(session.recent.story(), LATELY) for it in entry.events)
    up = campaign.named[campaign.fight.turn] if campaign.fight else None
    for character in filter(None, (session.selected, up)):
        yield from within(character.name, markdown.verbatim(character.note))


def _label(meaning: Meaning) -> str:
    match meaning:
        case Dice():
            return f"Roll {meaning.dice}"
        case Link():
            return f"{'Draw from' if is_table(meaning.note) else 'Open'} {meaning.note.heading}"
        case Creatures():
            return f"Deploy {meaning.template} ×{meaning.how_many}"
        case Prepared():
            return f"Deploy {meaning.encounter}"
