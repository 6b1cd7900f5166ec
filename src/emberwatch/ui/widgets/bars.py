"""The lines above and below every screen."""

from collections.abc import Sequence
from functools import partial

from rich.cells import cell_len
from textual import events, getters
from textual.content import Content

from emberwatch.model.text import capitalised
from emberwatch.model.value import names
from emberwatch.reports import sheets
from emberwatch.rules.fights import fight, places
from emberwatch.storage.save_files import Unusable
from emberwatch.ui.base.input_gate import GatedApp
from emberwatch.ui.base.text import GAP, NOTHING, Hint, clickable, hint, joined, spread, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.text_view import TextView

LONGEST_TARGETS = 32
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


def pending(session: Session) -> Content:
    """Draws the number typed so far, and whom the next key will act on."""
    if not (targets := session.targets):
        return NOTHING
    whom = text((", ".join(names(targets[:LONGEST_TARGETS])), Tone.KEY if session.marks else Tone.STRONG))
    number = text((f"{session.number} ", Tone.KEY)) if session.number else NOTHING
    return text(number, ("→ ", Tone.ACCENT), whom.truncate(LONGEST_TARGETS, ellipsis=True))


class Footer(TextView):
    """Shows the keys that apply just now, for clicking too. Textual's own footer doubles a key's cost."""

    app = getters.app(GatedApp)
    _offered: tuple[Sequence[Hint], Sequence[Hint]] = (), ()
    _keys_when_clicked: Sequence[str] = ()

    def offer(self, hints: Sequence[Hint], always: Sequence[Hint] = ()) -> None:
        """Shows as many of the hints as fit, from the first."""
        if self._offered != (hints, always):
            self._offered = hints, always
            self.show(partial(_footer, hints, always))

    def on_click(self, event: events.Click) -> None:
        """Ignores the rest of a double click whose first click brought up other hints, as a prompt's."""
        keys = [it.key for it in self._offered[0]]
        if event.chain == 1 or not self.app.follows_a_click:
            self._keys_when_clicked = keys
        elif keys != self._keys_when_clicked:
            event.prevent_default()


def _footer(hints: Sequence[Hint], always: Sequence[Hint], width: int) -> Content:
    right = joined(map(hint, always), GAP)
    room, shown = width - right.cell_length, []
    for each in map(hint, hints):
        if each.cell_length + len(GAP) <= room:
            shown.append(each)
            room -= each.cell_length + len(GAP)
    return spread(joined(shown, GAP), right, width)
