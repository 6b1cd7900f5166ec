"""The panes, beside the roster on a wide terminal and in the rows left under it on a narrow one."""

from textual.app import ComposeResult
from textual.geometry import Size
from textual.reactive import var
from textual.widget import Widget

from emberwatch.rules.due import Due
from emberwatch.rules.fights import fight
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.cached import Box
from emberwatch.ui.widgets.note_pane import NotePane
from emberwatch.ui.widgets.panes import CharacterPane, DuePane, LogPane, PartyPane
from emberwatch.ui.widgets.roster.arrangement import Room
from emberwatch.ui.widgets.roster.entries import TurnMark

BESIDE_FROM = 110  # columns of the terminal
SHARE, WIDEST = 0.33, 60  # of its width, and in columns
NOTE_SHARE, WIDEST_NOTE = 0.45, 90  # the same, while they show a note
TALL_FROM = 48  # rows of the terminal, for the log as well as a note
LEAST_ROWS, WANTED_ROWS = 2, 9  # under the roster: for what is due, and for every pane
NOTE_ROWS, PARTY_ROWS = 10, 12  # under the roster, a note takes what it can while the party keeps its own


class SidePanes(Box):
    terminal_width = var(0, init=False)
    has_note = var(False, init=False)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._width = 0  # beside the roster; none when it is underneath
        self._first_due: Due | None = None
        self._note = NotePane(session)
        self._due = DuePane(session, "due", "due", "settle")
        self._party = PartyPane(session, "party", "supplies", "supplies")
        self._up = CharacterPane(session, "up")
        self._selected = CharacterPane(session, "selected", "details", "in full")
        self._log = LogPane(session, "log", "log", "full log")
        self._panes = Box(self._due, self._up, self._selected, self._party, id="panes")

    def compose(self) -> ComposeResult:
        yield from (self._note, self._panes, self._log)

    @property
    def is_beside(self) -> bool:
        return bool(self._width)

    def on_mount(self) -> None:
        self.watch(self.screen, "revision", self._update)

    def watch_terminal_width(self, width: int) -> None:
        share, widest = (NOTE_SHARE, WIDEST_NOTE) if self.has_note else (SHARE, WIDEST)
        self._width = min(widest, int(width * share)) if width >= BESIDE_FROM else 0
        self.styles.width = self._width or "100%"
        self.set_class(self.has_note, "-with-a-note")
        # Under the roster or a note, the first rows may be all there are, so what is due comes first.
        sheets, lists = [self._up, self._selected], [self._due, self._party]
        order: list[Widget] = [*sheets, *lists] if self._width and not self.has_note else [*lists, *sheets]
        self._panes.sort_children(key=order.index)

    def watch_has_note(self) -> None:
        self.watch_terminal_width(self.terminal_width)

    def show_due(self, first: Due | None, covered: int) -> None:
        """Shows what is due, clear of the rows at the bottom that a long status covers."""
        self._due.show_due(first, compact=self.has_note or not self._width)
        self.styles.padding = 0, 0, covered, 0
        if first and self._width:  # where tall sheets may have pushed it out of sight
            self.call_after_refresh(self._due.scroll_visible, animate=False, immediate=True)
        elif self._first_due:
            self._panes.scroll_home(animate=False, immediate=True)
        self._first_due = first

    def room_beside(self, body: Size) -> Room:
        """Returns the room that is left for the roster."""
        if self._width:
            return Room(body.width - self._width, body.height, is_squeezed=self.has_note)
        if self.has_note:
            rows = max(body.height - NOTE_ROWS - LEAST_ROWS, min(PARTY_ROWS, body.height * 2 // 3))
            return Room(body.width, max(1, rows), shared=rows, is_squeezed=True, rows_only=True)
        return Room(body.width, max(1, body.height - LEAST_ROWS), shared=WANTED_ROWS - LEAST_ROWS)

    def _update(self) -> None:
        self.terminal_width, self.has_note = self.app.size.width, self._session.reading.shown is not None
        self.set_class(self.app.size.height >= TALL_FROM, "-tall")
        campaign, selected = self._session.campaign, self._session.selected
        up = campaign.named[campaign.fight.turn] if campaign.fight else None
        self._party.show_party(compact=self.has_note or not self._width)
        if not self._width:
            self._up.show_character(None)
            self._selected.show_character(None if self.has_note else selected, compact=True)
            return
        self._up.show_character(up, TurnMark.UP.value)
        self._up.set_key("strike" if up and up.attacks else "", "attack")
        if up and selected is up:  # the pane would only repeat the one above
            self._selected.show_character(
                campaign.named.get(fight.up_next(campaign) or ""), TurnMark.NEXT.value
            )
        else:
            self._selected.show_character(selected)
