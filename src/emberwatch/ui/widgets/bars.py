"""The lines above and below every screen."""

import os
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial

from rich.cells import cell_len
from textual.content import Content

from emberwatch.model import why
from emberwatch.model.character import Character, Sheet
from emberwatch.model.events import Event
from emberwatch.model.text import capitalised
from emberwatch.model.value import names
from emberwatch.reports import alike, sheets
from emberwatch.rules.fights import fight, places
from emberwatch.rules.players import answering
from emberwatch.storage.save_files import Unusable
from emberwatch.ui.base.text import GAP, NOTHING, Hint, clickable, hint, joined, message, spread, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.drawing import events, paint
from emberwatch.ui.drawing.request_line import request_line
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.text_view import TextView

OF_A_GROUP = why.TurnBegan, why.TurnResumed, why.Delayed, why.Grouped, why.Ungrouped
FALLS = why.Defeated, why.Died, why.ZeroHp, why.Collapsed
MOST_NEWS = 12  # events of one command
LONGEST_TARGETS = 32
REST_OF_DICE = re.compile(r"(4|6|8|10|12|20|100)[+-].*")
FULL_DATE_FROM = 100  # columns
LONGEST_DATE = 0.7  # of the width


class TopBar(TextView):
    """Shows the campaign, the clock, the turn, and whether all is saved."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def on_mount(self) -> None:
        self.watch(self.screen, "revision", self._update)

    def _update(self) -> None:
        session = self._session
        self.set_class(session.store.trouble is not None, "-trouble")
        self.show(partial(_banner if session.store.trouble else _heading, session))


def _heading(session: Session, width: int) -> Content:
    campaign = session.campaign
    now = sheets.now(campaign.clock, campaign.calendar)
    if (campaign.fight and width < FULL_DATE_FROM) or len(now) > width * LONGEST_DATE:
        now = capitalised(campaign.calendar.moment(campaign.clock))
    state = joined([_sharing(session), text(("saved", Tone.DIM))], GAP)
    spare = width - min(cell_len(campaign.name), width // 5) - len(now) - state.cell_length - 3 * len(GAP)
    right = joined([_turn(session, spare), state], GAP)
    room = width - right.cell_length - len(GAP)
    name = text((campaign.name, Tone.KEY)).truncate(max(1, room - len(now) - len(GAP)), ellipsis=True)
    gap = max(len(GAP), min((width - len(now)) // 2, room - len(now)) - name.cell_length)
    return spread(text(name, " " * gap, clickable(text(now), "screen.key('time')")), right, width)


def _banner(session: Session, width: int) -> Content:
    store = session.store
    state = "NOT SAVED" if store.has_unsaved_play else "CANNOT SAVE"
    remedy = "mend the file, or" if isinstance(store.trouble, Unusable) else "retrying, and"
    banner = text(f"{state}: {remedy} {session.keymap.key('save_as')} saves elsewhere")
    banner = joined([_sharing(session).without_spans, clickable(banner, "screen.key('save_as')")], GAP)
    return spread(
        banner,
        _turn(session, width - banner.cell_length - len(GAP)).without_spans,
        width,
    )


def _sharing(session: Session) -> Content:
    return clickable(text(("sharing", Tone.ACCENT)), "screen.key('share')") if session.sharing else NOTHING


def _turn(session: Session, room: int) -> Content:
    if (battle := session.campaign.fight) is None:
        return NOTHING
    campaign = session.campaign
    up = text((f"► {places.title_of(campaign, battle, battle.turn)}", Tone.KEY))
    turn = text(f"Round {battle.round} ", clickable(up, "screen.key('current')"))
    if then := fight.up_next(campaign):
        turn += text((" then ", Tone.DIM), places.title_of(campaign, battle, then))
    return turn.truncate(max(1, room), ellipsis=True)


def news(session: Session) -> Content:
    """Draws the latest news. Initiative numbers are left to the log."""
    it = session.news
    told = _together(each for each in _results_first(it.events) if not each.has(why.Initiative))[:MOST_NEWS]
    lead = message(it.words, Tone.DANGER if it.is_trouble else Tone.ACCENT if told else Tone.PLAIN)
    return lead + joined(events.news(each, session.campaign) for each in told)


def _results_first(told: Sequence[Event]) -> Sequence[Event]:
    """Puts falls first and rolls last, when several rolls would fill the line."""
    if len([each for each in told if each.has(why.Rolled)]) < 2:
        return told
    return sorted(told, key=lambda it: (bool(it.reason(why.Rolled)), not it.has(*FALLS)))


def _together(told: Iterable[Event]) -> list[Event]:
    """Tells once what a group does."""
    return [
        Event(first.reasons, f"{first.who} and {len(others)} more") if others else first
        for first, *others in alike.gathered(told, lambda it: it.has(*OF_A_GROUP))
    ]


def pending(session: Session) -> Content:
    """Draws the number typed so far, and whom the next key will act on."""
    if not (targets := session.targets):
        return NOTHING
    whom = text((", ".join(names(targets[:LONGEST_TARGETS])), Tone.KEY if session.marks else Tone.STRONG))
    number = text((f"{session.number} ", Tone.KEY)) if session.number else NOTHING
    return text(number, ("→ ", Tone.ACCENT), whom.truncate(LONGEST_TARGETS, ellipsis=True))


def advice(session: Session, width: int) -> Content:
    """Draws a warning of half-typed dice, or else the legend or a request, with digits for the mouse."""
    last = session.repeatable
    if last and session.keymap.key(last.key.name) == "d" and REST_OF_DICE.fullmatch(session.number):
        dice = f"{last.amount}d{session.number}"
        return message(
            f"{last.amount}d has already acted. For {dice}: esc, undo, then d and the dice.", Tone.DANGER
        )
    played = session.campaign.sheets_in_play
    if not answering.waiting(session.campaign):
        return _legend(played, any(map(_shows_a_deadly_injury, session.campaign.characters)), width)
    digits = _digits(played, width)  # they stay where the mouse may be about to click
    return spread(request_line(session, width - digits.cell_length), digits, width)


def _shows_a_deadly_injury(character: Character) -> bool:
    sheet = None if character.dead else character.health
    return sheet is not None and any(map(sheet.would_kill, sheet.abilities))


@lru_cache(maxsize=1)
def _legend(played: tuple[Sheet, ...], deadly: bool, width: int) -> Content:
    legend, digits = paint.legend(played, deadly), _digits(played, width)
    return spread(legend, digits, width) if digits else legend.truncate(width)


@lru_cache(maxsize=1)
def _digits(played: tuple[Sheet, ...], width: int) -> Content:
    digits = joined((clickable(text((it, Tone.KEY)), f"app.press({it!r})") for it in "1234567890"), " ")
    amount = text(("amount ", Tone.DIM), digits)
    fits = paint.legend(played).cell_length + len(GAP) + amount.cell_length <= width
    return amount if fits else NOTHING


def trouble(session: Session) -> Content:
    """Says why the save cannot be written. The folder is left out, so that the cause comes early."""
    store = session.store
    cause = str(store.trouble or "").replace(f"{store.path.parent}{os.sep}", "", 1)
    return message(cause, Tone.DANGER)


class Footer(TextView):
    """Shows the keys that apply just now, for clicking too. Textual's own footer doubles a key's cost."""

    _offered: object = None

    def offer(self, hints: Sequence[Hint], always: Sequence[Hint] = ()) -> None:
        """Shows as many of the hints as fit, from the first."""
        if self._offered != (hints, always):
            self._offered = hints, always
            self.show(partial(_footer, hints, always))


def _footer(hints: Sequence[Hint], always: Sequence[Hint], width: int) -> Content:
    right = joined(map(hint, always), GAP)
    room, shown = width - right.cell_length, []
    for each in map(hint, hints):
        if each.cell_length + len(GAP) <= room:
            shown.append(each)
            room -= each.cell_length + len(GAP)
    return spread(joined(shown, GAP), right, width)
