"""The status lines: whom the next key acts on, what the last one did, and a line of advice."""

import os
import re
from collections.abc import Sequence
from functools import lru_cache

from textual.content import Content

from emberwatch.model import why
from emberwatch.model.character import Character, Sheet
from emberwatch.notation.notes import live, markdown
from emberwatch.reports import narration, words
from emberwatch.reports.narration import Sentence
from emberwatch.rules.players import answering
from emberwatch.ui.base.text import GAP, NOTHING, Hint, clickable, hint, joined, lines, message, spread, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.drawing import live_text, paint
from emberwatch.ui.drawing.request_line import request_line
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets import bars

REST_OF_DICE = re.compile(r"(4|6|8|10|12|20|100)[+-].*")
DIVIDER = text((" │ ", Tone.FAINT))
MOST_ROWS = 4  # of news, so that a request or a failed save still shows under it
LEAST_TOLD, MOST_TOLD = 2, 12  # clauses. Two may wrap, since an attack or a roll needs its result.


def of_main_screen(session: Session, width: int, passing: Sequence[Hint] = ()) -> Content:
    """Draws the targets and the news, and under them any trouble with the save, a request, or advice.

    `passing` hints end the first line. They come and go, so in the footer they would move the rest.
    """
    pending, aside = bars.pending(session), text(*(text(GAP, hint(it)) for it in passing))
    room = width - aside.cell_length
    latest = _drawn_row(session) or news(session, room - pending.cell_length - DIVIDER.cell_length)
    first = joined([pending, latest], DIVIDER)
    if first.cell_length > width * MOST_ROWS and not session.news.is_trouble:
        first = first.truncate(width * MOST_ROWS, ellipsis=True)  # only a long note or journal line
    if aside:
        first = spread(first, aside, width) if first.cell_length <= room else first + aside
    if session.store.trouble:
        return lines([first, _trouble(session)])
    if session.runs.looks_like_a_slip(session.store.position) and (key := session.keymap.key("take_back")):
        slip = ", and one undid earlier play" if session.has_run_undone_play else " here"
        warning = f"Some of those keys meant nothing{slip}. {key} takes them all back."
        return lines([first, message(warning, Tone.ALARM)])
    if first.cell_length > width and not (session.mouse.is_used or answering.waiting(session.campaign)):
        return first  # it wraps over the legend
    return lines([first, _advice(session, width)])


def news(session: Session, width: int) -> Content:
    """Draws the latest news as one sentence of whole clauses. Those that do not fit are counted."""
    it = session.news
    told = narration.of_step(it.events, session.campaign.calendar)
    lead = message(it.words, Tone.DANGER if it.is_trouble else Tone.ACCENT if told else Tone.PLAIN)
    # An opening such as "3 h later" is the last to go, and before it the alarms.
    ranked = sorted(range(len(told)), key=lambda at: (bool(at or told[0].subject), not told[at].alarm))
    for count in range(min(len(told), MOST_TOLD), 0, -1):
        sentence = lead + _clauses([told[at] for at in sorted(ranked[:count])], len(told) - count)
        if sentence.cell_length <= width or count <= LEAST_TOLD:
            return sentence
    return lead


def _drawn_row(session: Session) -> Content:
    """Draws the row that has just been drawn from a table, as live text."""
    events, reading = session.news.events, session.reading
    if session.news.words or len(events) != 1 or not (drew := events[0].reason(why.Drew)):
        return NOTHING
    prose, lead = markdown.prose(drew.markdown), words.filled(drew.words, drew.but(text=""))
    return text(message(lead), " ", live_text.paragraph(prose, live.spans(prose, reading.known()), reading))


def _clauses(told: list[Sentence], left_out: int) -> Content:
    more = text((f" (+{left_out} in the log)", Tone.DIM)) if left_out else NOTHING
    return joined(map(paint.sentence, told), "; ") + clickable(more, "screen.key('log')")


def _advice(session: Session, width: int) -> Content:
    """Draws a warning of half-typed dice, or else the legend or a request, with digits for the mouse."""
    last = session.repeatable
    if last and session.keymap.key(last.key.name) == "d" and REST_OF_DICE.fullmatch(session.number):
        dice = f"{last.amount}d{session.number}"
        return message(
            f"{last.amount}d has already acted. For {dice}: esc, undo, then d and the dice.", Tone.DANGER
        )
    played = session.campaign.sheets_in_play
    digits = _digits(played, width) if session.mouse.is_used else NOTHING
    if answering.waiting(session.campaign):
        return spread(request_line(session, width - digits.cell_length), digits, width)
    legend = _legend(played, any(map(_shows_a_deadly_injury, session.campaign.characters)))
    return spread(legend, digits, width) if digits else legend.truncate(width)


def _shows_a_deadly_injury(character: Character) -> bool:
    sheet = None if character.dead else character.health
    return sheet is not None and any(map(sheet.would_kill, sheet.abilities))


_legend = lru_cache(maxsize=2)(paint.legend)


@lru_cache(maxsize=1)
def _digits(played: tuple[Sheet, ...], width: int) -> Content:
    digits = joined((clickable(text((it, Tone.KEY)), f"app.press({it!r})") for it in "1234567890"), " ")
    amount = text(("amount ", Tone.DIM), digits)
    fits = paint.legend(played).cell_length + len(GAP) + amount.cell_length <= width
    return amount if fits else NOTHING


def _trouble(session: Session) -> Content:
    """Says why the save cannot be written. The folder is left out, so that the cause comes early."""
    store = session.store
    cause = str(store.trouble or "").replace(f"{store.path.parent}{os.sep}", "", 1)
    return message(cause, Tone.DANGER)
