"""A character's Ability dice, HP, Stamina and dice tray, as reactive widgets."""

import asyncio
from typing import Generic, TypeVar

from textual.content import Content
from textual.reactive import Reactive, reactive, var

from emberwatch.model.character import Character
from emberwatch.model.health_sheet import Health
from emberwatch.model.vitality_sheet import Vitality
from emberwatch.ui.base.text import NOTHING, fitted, flowed, lines
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.drawing import paint
from emberwatch.ui.widgets.basic.cached import CachedWidget

FLASH = 0.9  # seconds for which a change stands out
Reading = TypeVar("Reading")


class Gauge(CachedWidget, Generic[Reading]):
    """Keeps its slice of one character in a reactive, and so repaints only when that slice changes."""

    character: var[Character | None] = var(None, init=False)
    reading: Reactive[Reading | None] = reactive(None)
    before: Reactive[Reading | None] = reactive(None)  # while a change stands out

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._fade: asyncio.TimerHandle | None = None

    def read(self, character: Character) -> Reading | None:
        raise NotImplementedError

    def draw(self, reading: Reading, width: int) -> Content:
        raise NotImplementedError

    def render(self) -> Content:
        return NOTHING if self.reading is None else self.draw(self.reading, self.size.width)

    def watch_character(self, old: Character | None, new: Character) -> None:
        """Highlights a change, unless the gauge has been given to someone else."""
        reading = self.read(new)
        if old is None or old.id != new.id:
            self.reading, self.before = reading, None
        elif reading != self.reading:
            self.reading, self.before = reading, self.reading
            if self._fade:
                self._fade.cancel()
            self._fade = asyncio.get_running_loop().call_later(FLASH, self._end_highlight)

    def _end_highlight(self) -> None:
        self.before = None


class HpBar(Gauge[tuple[int, int]]):
    label = "HP"

    def read(self, character: Character) -> tuple[int, int] | None:
        return (sheet.hp, sheet.max_hp) if (sheet := character.health) else None

    def draw(self, reading: tuple[int, int], width: int) -> Content:
        return paint.bar(self.label, *reading, width, Tone.HP, self.before is not None)


class StaminaBar(Gauge[tuple[int, int]]):
    def read(self, character: Character) -> tuple[int, int] | None:
        sheet = character.health
        return (sheet.stamina, sheet.max_stamina) if sheet and not sheet.is_hp_alone else None

    def draw(self, reading: tuple[int, int], width: int) -> Content:
        return paint.bar("STA", *reading, width, Tone.STAMINA, self.before is not None)


class AbilityDice(Gauge[Character]):
    def read(self, character: Character) -> Character | None:
        """Returns only their dice and their side, which decides what kills."""
        dice = Health(character.abilities, hp=0, stamina=0)
        return Character("", character.side, health=dice) if character.abilities else None

    def draw(self, reading: Character, width: int) -> Content:
        """Draws them in steady columns, or closer together if that saves a line."""
        unchanged = (self.before or reading).abilities
        drawn = [paint.ability(reading, it, it not in unchanged) for it in reading.abilities]
        cell = max(map(paint.ability_width, reading.abilities)) - 1
        ways = [fitted(it, cell) for it in drawn], [it + " " for it in drawn], drawn
        rows = min((flowed(way, width, " ") for way in ways), key=len)
        return lines(rows)


class DiceTray(Gauge[Vitality]):
    spaced = reactive(True)

    def read(self, character: Character) -> Vitality | None:
        return character.vitality

    def draw(self, reading: Vitality, width: int) -> Content:
        fits = width >= paint.tray_width(max(reading.vit, reading.max_vit))
        return paint.tray(reading, self.spaced and fits, self.before is not None)
