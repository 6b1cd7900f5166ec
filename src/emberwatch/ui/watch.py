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
from emberwatch.ui.lines import Line, column, inked, joined, rule, spread, width_of, wrap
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
        # Spaced out if there is room; otherwise packed, and then one line each.
        for draw, gap in (_in_full, 1), (_in_full, 0), (_in_brief, 0):
            party: list[Line] = []
            for each in value.party:
                party += [[]] * gap + draw(each, _lead(each, value.turn, name_width), name_width, width)
            if 1 + len(party) + len(foes) <= height:
                break
        if 1 + len(party) + len(foes) < height:
            party.append([])
        lines = [top, *party, *foes]
        if len(lines) <= height:
            return lines
        left_out = [
            joined([paint.name(each), alarms], (" ", ""))
            for each in value.party[height - 2 :]
            if (alarms := paint.alarms(each))
        ]
        return [*lines[: height - 1], joined([[("   and more…", "dim")], *left_out], ("  ", ""))]


def _lead(character: Character, turn: str | None, name_width: int) -> Line:
    name = paint.name(character)
    if character.name == turn:
        return [(" ► ", "key"), *column(inked(name, "key"), name_width)]
    return [("   ", ""), *column(name, name_width)]


def _in_full(character: Character, lead: Line, name_width: int, width: int) -> list[Line]:
    abilities = paint.abilities(character.health) if character.health else []
    below = joined([paint.alarms(character), abilities, paint.extras(character)], ("  ", ""))
    second = wrap([(" " * (name_width + 3), ""), *below], width, name_width + 3, most=2) if below else []
    return [lead + _gauges(character, width - name_width - 4), *second]


def _in_brief(character: Character, lead: Line, name_width: int, width: int) -> list[Line]:
    """States go first, and the gauges get the room that they leave."""
    states = joined([paint.alarms(character), paint.extras(character.but(counters=()))], ("  ", ""))
    room = width - name_width - 4 - (width_of(states) + 2 if states else 0)
    return [lead + joined([states, _gauges(character, room)], ("  ", ""))]


def _gauges(character: Character, room: int) -> Line:
    tray = paint.tray_width(MOST_DICE, spaced=room >= 64 or not character.health)
    bars = min(80, room - tray - 2 if character.vitality else room)
    gauges = []
    if sheet := character.health:
        gauges.append(paint.bar("HP", sheet.hp, sheet.max_hp, bars * 11 // 20 - 2, "hp"))
        gauges.append(paint.bar("STA", sheet.stamina, sheet.max_stamina, bars * 9 // 20, "stamina"))
    if character.vitality:
        gauges.append(paint.tray(character.vitality, tray))
    return joined(gauges, ("  ", ""))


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
