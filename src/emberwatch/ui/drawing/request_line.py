"""The oldest request from a player, with the keys that answer it."""

from textual.content import Content

from emberwatch.rules.players import answering
from emberwatch.ui.base.text import GAP, NOTHING, Hint, hint, joined, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.state.session import Session

ANSWERS = {"grant": "grant", "halve": "half", "refuse": "refuse"}
ROOM_FOR_MORE = len(f"{GAP}+99")  # kept free, so that a later request moves nothing


def request_line(session: Session, width: int) -> Content:
    if not (waiting := answering.waiting(session.campaign)):
        return NOTHING
    oldest, *more = waiting
    keys = {name: session.keymap.key(name) for name in ANSWERS if name != "halve" or oldest.action.has_a_half}
    hints = joined((hint(Hint(key, ANSWERS[name])) for name, key in keys.items() if key), GAP)
    room = max(1, width - hints.cell_length - len(GAP) - ROOM_FOR_MORE)
    asked = message(str(oldest), Tone.ACCENT).truncate(room, ellipsis=True)
    return joined([asked, hints, text((f"+{len(more)}", Tone.DIM)) if more else NOTHING], GAP)
