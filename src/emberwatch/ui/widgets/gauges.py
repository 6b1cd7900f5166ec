"""A character's Ability dice, HP, Stamina and dice tray: widgets bound to the store."""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple

from textual.geometry import NULL_REGION

from emberwatch.model.character import Character
from emberwatch.model.health_sheet import Health
from emberwatch.model.vitality_sheet import Vitality
from emberwatch.store import Store
from emberwatch.ui import paint
from emberwatch.ui.layout import Seat
from emberwatch.ui.lines import Line, fit, inked, width_of
from emberwatch.ui.widgets.canvas import Canvas

FLASH = 0.9  # seconds for which a change stands out


class Reading(NamedTuple):
    dead: bool
    value: object


class Gauge(Canvas[Reading]):
    DEPTH = 2

    seat = Seat(NULL_REGION, framed=False)
    _store: Store | None = None
    _unsubscribe: Callable[[], None] | None = None
    _who = ""
    _character: Character | None = None  # as last read
    _was: object = None  # while a change is highlighted, the value before it
    _fade: asyncio.TimerHandle | None = None

    def read(self, character: Character) -> object:
        raise NotImplementedError

    def paint(self, value: Any, was: Any, width: int) -> list[Line]:
        raise NotImplementedError

    def bind(self, store: Store, who: str) -> None:
        if store is not self._store:
            self.on_unmount()
            self._unsubscribe = store.subscribe(self._follow)
        if (store, who) != (self._store, self._who):
            self._store, self._who, self.slice = store, who, None
            self._follow()

    def on_unmount(self) -> None:
        if self._unsubscribe:
            self._unsubscribe()
        self._unsubscribe = None

    def draw(self, value: Reading, width: int, height: int) -> list[Line]:
        lines = self.paint(value.value, self._was, width)
        return [inked(line, "faint") for line in lines] if value.dead else lines

    def _follow(self) -> None:
        character = self._store.campaign.named.get(self._who) if self._store else None
        if character is self._character and self.slice:
            return
        self._character = character
        value = character and self.read(character)
        reading = Reading(character.dead, value) if character and value else None
        if reading == (before := self.slice):
            return
        self._was = before.value if before and reading and before.value != value else None
        if self._fade:
            self._fade.cancel()
        if self._was:
            self._fade = asyncio.get_running_loop().call_later(FLASH, self._settle)
        self.slice = reading

    def _settle(self) -> None:
        self._was = None
        self.redraw()


class HpBar(Gauge):
    def read(self, character: Character) -> object:
        return character.health and (character.health.hp, character.health.max_hp)

    def paint(self, value: tuple[int, int], was: object, width: int) -> list[Line]:
        return [paint.bar("HP " if self.seat.framed else "HP", *value, width, "hp", bool(was))]


class StaminaBar(Gauge):
    def read(self, character: Character) -> object:
        return character.health and (character.health.stamina, character.health.max_stamina)

    def paint(self, value: tuple[int, int], was: object, width: int) -> list[Line]:
        return [paint.bar("STA", *value, width, "stamina", bool(was))]


class AbilityDice(Gauge):
    def read(self, character: Character) -> object:
        return character.health and Health(character.health.abilities, 0, 0)

    def paint(self, value: Health, was: Health | None, width: int) -> list[Line]:
        cells = [
            paint.ability(value, it, was is not None and it not in was.abilities) for it in value.abilities
        ]
        cell = max(map(paint.ability_width, value.abilities))
        across = max(1, (width + 1) // cell) if self.seat.framed else len(cells)
        cell = min(cell, (width + 1) // across)  # a row packs many Abilities tight, rather than cut them off
        rows = (cells[start : start + across] for start in range(0, len(cells), across))
        return [
            [*(span for it in row[:-1] for span in fit(it, max(cell, width_of(it) + 1))), *row[-1]]
            for row in rows
        ]


class DiceTray(Gauge):
    def read(self, character: Character) -> object:
        return character.vitality

    def paint(self, value: Vitality, was: object, width: int) -> list[Line]:
        return [paint.tray(value, 0 if self.seat.packed else width, bool(was))]
