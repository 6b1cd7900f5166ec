"""What a click on a character does: it selects or marks them, or uses the part of their sheet that it hit."""

from functools import partial

from emberwatch.commands.language.call import Call
from emberwatch.commands.topics import conditions, tracking, vitality
from emberwatch.model.character import Character
from emberwatch.model.value import find
from emberwatch.rules.inventory import using
from emberwatch.ui.drawing.parts import Part, Use
from emberwatch.ui.prompts import items
from emberwatch.ui.screens.actions import act
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.session_screen import SessionScreen


def select(session: Session, name: str) -> None:
    session.mouse.selected = name
    session.select(name)


def mark(session: Session, name: str) -> None:
    """Marks or unmarks them. Whoever was selected by the click before is marked too, as in any list."""
    first, session.mouse.selected = session.mouse.selected, None
    if first and first == session.selected_name != name:
        session.marks.add(first)
    session.select(name)
    session.toggle_mark()


def use(screen: SessionScreen, name: str, part: Part) -> None:
    """Spends, releases, clears or uses the part. The selection stays, so that the panes do."""
    session = screen.session
    if (character := session.campaign.named.get(name)) is None:
        return
    session.mouse.before.setdefault(character.id, character)
    item = find(using.usable(character.counters), part.name)
    if item and part.use is Use.COUNT_DOWN and not character.dead:
        screen.call_later(screen.run, partial(act, screen, items.key_for(character, item)))
    else:
        with session.guarded():
            session.do(_call(character, part, session.take_number() or "1"))


def _call(character: Character, part: Part, amount: str) -> Call:
    who = (character,)
    match part.use:
        case Use.SPEND | Use.SPEND_MAGIC:
            return vitality.spend(who, amount, md=part.use is Use.SPEND_MAGIC)
        case Use.RELEASE:
            return vitality.release(who, part.name)
        case Use.CLEAR:
            return conditions.clear(who, part.name)
        case Use.COUNT_DOWN:
            return tracking.counter(who, part.name, f"-{amount}")
