"""Filling the {blanks} of a key's command, asking only where the answer matters."""

import re
from collections.abc import Generator

from emberwatch.commands.language.spec import Key
from emberwatch.model.character import Character
from emberwatch.model.reasons import Why
from emberwatch.ui.blanks import sheet, table, tracking
from emberwatch.ui.blanks.asking import Asking
from emberwatch.ui.desk import Desk
from emberwatch.ui.modes.mode import Flow

BLANKS = sheet.blanks | tracking.blanks | table.blanks


def perform(desk: Desk, key: Key, who: list[Character], amount: str | None = None) -> Flow[None]:
    """Asks what the key's command needs to know, and runs it."""
    asking = Asking(desk, key, who, amount)
    for name in re.findall(r"{(\w+)}", key.line):
        answer = BLANKS[name](asking)
        asking.filled[name] = (yield from answer) if isinstance(answer, Generator) else answer
    arrivals = [event.who for event in desk.do(key.line.format_map(asking.filled)) if event.reason(Why.ADDED)]
    if arrivals and arrivals[0] and asking.filled:  # brought in by this key, not by an undo
        desk.select(arrivals[0])
    if "who" in asking.filled or "resters" in asking.filled:
        desk.marks = set()
    if used := asking.filled.get("n") or asking.filled.get("amount"):
        desk.last_amount = key, used
