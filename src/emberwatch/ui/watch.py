"""The players' screen. It draws only from the players' view, and writes nothing."""

from contextlib import suppress
from pathlib import Path

from textual import events

from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.vitality_sheet import MOST_DICE
from emberwatch.reports import sheets
from emberwatch.reports.players import players_view
from emberwatch.reports.players.players_view import PlayerView
from emberwatch.storage import save_files, settings
from emberwatch.storage.document import Document
from emberwatch.ui import paint, terminal
from emberwatch.ui.frame import Frame
from emberwatch.ui.lines import Line, column, inked, joined, rule, spread, wrap
from emberwatch.ui.look import Look
from emberwatch.ui.widgets.canvas import Canvas

LOOKS = {"unhurt": "", "hurt": "accent", "badly hurt": "danger"}


class WatchApp(Frame):
    def __init__(self, path: Path, document: Document) -> None:
        super().__init__()
        chosen = settings.load()
        self._path, self._document = path, document
        self._look = Look(chosen.theme, chosen.ascii, not self.no_color)
        self._board = Board(self._look)

    def take(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and terminal.key_of(event) in ("q", "ctrl+c", "ctrl+q"):
            self.exit()

    def show(self) -> None:
        self._board.slice = players_view.view(self._document.campaign)
        self.place({self._board: self.room.region}, self._look)

    def poll(self) -> None:
        # The last good view stays up while the save is being edited: the message could give a secret away.
        with suppress(Refusal):
            if (document := save_files.load(self._path, unless=self._document)) is not self._document:
                self._document = document
                self.show()


class Board(Canvas[PlayerView]):
    def draw(self, value: PlayerView, width: int, height: int) -> list[Line]:
        turn = [(f"Round {value.round} ", ""), (f"► {value.turn}", "key")] if value.turn else []
        now = [*joined([turn, [(sheets.now(value.clock), "")]], ("   ", "")), (" ", "")]
        top = inked(spread([(f" {value.name}", "key")], now, width), "raised")
        foes = _foes(value, width)
        name_width = paint.name_width(value.party, width)
        members = [_member(each, each.name == value.turn, name_width, width) for each in value.party]
        # Spaced out if there is room; otherwise packed, and then one line each.
        for lines_each, gap in (3, 1), (3, 0), (1, 0):
            party = [line for member in members for line in [*[[]] * gap, *member[:lines_each]]]
            if 1 + len(party) + len(foes) <= height:
                break
        if 1 + len(party) + len(foes) < height:
            party.append([])
        lines = [top, *party, *foes]
        return lines if len(lines) <= height else [*lines[: height - 1], [("   and more…", "dim")]]


def _member(character: Character, has_turn: bool, name_width: int, width: int) -> list[Line]:
    name = paint.name(character)
    lead = [
        (" ► " if has_turn else "   ", "key"),
        *column(inked(name, "key") if has_turn else name, name_width),
    ]
    room = width - name_width - 4
    tray = paint.tray_width(MOST_DICE, spaced=room >= 64 or not character.health)
    bars = min(80, room - (tray + 2) * bool(character.vitality))
    gauges, below = [], [paint.alarms(character), paint.extras(character)]
    if sheet := character.health:
        gauges.append(paint.bar("HP", sheet.hp, sheet.max_hp, bars * 11 // 20 - 2, "hp"))
        gauges.append(paint.bar("STA", sheet.stamina, sheet.max_stamina, bars * 9 // 20, "stamina"))
        below.insert(0, paint.abilities(sheet))
    if character.vitality:
        gauges.append(paint.tray(character.vitality, tray))
    second = [(" " * (name_width + 3), ""), *joined(below, ("  ", ""))]
    return [
        lead + joined(gauges, ("  ", "")),
        *(wrap(second, width, name_width + 3, most=2) if any(below) else []),
    ]


def _foes(view: PlayerView, width: int) -> list[Line]:
    if not view.foes:
        return []
    each = (
        [
            ("► " * (foe.name == view.turn), "key"),
            (foe.name, "foe bold"),
            (f" {foe.looks}", LOOKS.get(foe.looks, "dim")),
        ]
        for foe in view.foes
    )
    return [
        rule([("Foes", "bold")], width),
        *wrap([("   ", ""), *joined(each, ("  ·  ", "faint"))], width, 3),
    ]
