"""The lines above and below every screen."""

import os
from collections.abc import Sequence
from functools import partial

from textual.content import Content

from emberwatch.model import clock
from emberwatch.model.reasons import Why
from emberwatch.model.value import names
from emberwatch.reports import sheets
from emberwatch.rules import fight
from emberwatch.storage.save_files import Unusable
from emberwatch.ui.base.text import GAP, NOTHING, Hint, clickable, hint, joined, message, spread, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.state.session import News, Session
from emberwatch.ui.widgets import events
from emberwatch.ui.widgets.passage import Passage

MOST_NEWS = 12  # events of one command
LONGEST_TARGETS = 32
FULL_DATE_FROM = 100  # columns


class TopBar(Passage):
    """The campaign, the clock, the turn, and whether all is saved."""

    def follow(self, session: Session) -> None:
        self.set_class(session.store.trouble is not None, "-trouble")
        self.show(partial(_banner if session.store.trouble else _heading, session))


def _heading(session: Session, width: int) -> Content:
    campaign = session.campaign
    now = sheets.now(campaign.clock)
    if campaign.fight and width < FULL_DATE_FROM:
        now = f"Day {clock.day(campaign.clock)} {clock.time(campaign.clock)}"
    right = joined([_turn(session, width), text(("saved", Tone.DIM))], GAP)
    room = width - right.cell_length - len(GAP)
    name = text((campaign.name, Tone.KEY)).truncate(max(1, room - len(now) - len(GAP)), ellipsis=True)
    gap = max(len(GAP), min((width - len(now)) // 2, room - len(now)) - name.cell_length)
    return spread(text(name, " " * gap, clickable(text(now), "screen.key('time')")), right, width)


def _banner(session: Session, width: int) -> Content:
    store = session.store
    state = "NOT SAVED" if store.has_unsaved_play else "CANNOT SAVE"
    remedy = "mend the file, or" if isinstance(store.trouble, Unusable) else "retrying, and"
    banner = text(f"{state}: {remedy} {session.keymap.key('save_as')} saves elsewhere")
    return spread(clickable(banner, "screen.key('save_as')"), _turn(session, width).without_spans, width)


def _turn(session: Session, width: int) -> Content:
    if (battle := session.campaign.fight) is None:
        return NOTHING
    most = max(6, width // 8)
    up = text((f"► {battle.turn}", Tone.KEY)).truncate(most + len("► "), ellipsis=True)
    turn = text(f"Round {battle.round} ", clickable(up, "screen.key('current')"))
    if then := fight.up_next(session.campaign):
        return text(turn, (" then ", Tone.DIM), text(then).truncate(most, ellipsis=True))
    return turn


def news(it: News) -> Content:
    """Initiative numbers are left to the log: the order that they make is the news."""
    told = [each for each in it.events if not each.reason(Why.INITIATIVE)][:MOST_NEWS]
    lead = message(it.words, Tone.DANGER if it.is_trouble else Tone.ACCENT if told else Tone.PLAIN)
    return lead + joined(map(events.event, told))


def pending(session: Session) -> Content:
    """The number typed so far, and whom the next key will act on."""
    if not (targets := session.targets):
        return NOTHING
    whom = text((", ".join(names(targets[:LONGEST_TARGETS])), Tone.KEY if session.marks else Tone.STRONG))
    number = text((f"{session.number} ", Tone.KEY)) if session.number else NOTHING
    return text(number, ("→ ", Tone.ACCENT), whom.truncate(LONGEST_TARGETS, ellipsis=True))


def trouble(session: Session) -> Content:
    """Why the save cannot be written, without the folder, so that the cause comes early."""
    store = session.store
    cause = str(store.trouble or "").replace(f"{store.path.parent}{os.sep}", "", 1)
    return message(cause, Tone.DANGER)


class Footer(Passage):
    """The keys that apply just now, each of which can be clicked. Textual's own doubles a key's cost."""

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
