"""Running a key's command."""

import re
from inspect import isawaitable

from emberwatch.commands.language.spec import Key
from emberwatch.commands.language.syntax import unquote
from emberwatch.model import why
from emberwatch.model.character import Character
from emberwatch.ui.prompts import (
    attacks,
    conditions,
    counters,
    health,
    journal,
    players,
    roster,
    supplies,
    timing,
    turns,
    vitality,
)
from emberwatch.ui.prompts.asking import Asking
from emberwatch.ui.prompts.stopping import with_stop
from emberwatch.ui.state.session import Repeatable
from emberwatch.ui.widgets.session_screen import SessionScreen

BLANKS = {
    name: blank
    for topic in (
        attacks,
        conditions,
        counters,
        health,
        journal,
        players,
        roster,
        supplies,
        timing,
        turns,
        vitality,
    )
    for name, blank in topic.blanks.items()
}


async def perform(screen: SessionScreen, key: Key, who: list[Character], amount: str | None = None) -> None:
    """Asks what the key's command needs to know, and runs it."""
    session = screen.session
    asking = Asking(session, screen.ask, key, who, amount)
    for asking.blank in re.findall(r"{(\w+)}", key.line):
        words = BLANKS[asking.blank](asking)
        asking.filled[asking.blank] = await words if isawaitable(words) else words
    with players.add_key_hints(session):
        events = session.do(await with_stop(session, screen.ask, key.line.format_map(asking.filled).strip()))
    if asking.filled.keys() & {"who", "callees", "resters", "blow"}:
        session.marks = set()
    if used := asking.filled.get("n") or asking.filled.get("amount"):
        session.repeatable = Repeatable(key, unquote(used))
    if asking.filled:  # brought in by this key, not by an undo
        session.select(next((event.who for event in events if event.has(why.Added)), None))
