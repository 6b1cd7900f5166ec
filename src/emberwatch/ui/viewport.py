"""Which part of the roster is on screen."""

from textual.geometry import Size

from emberwatch.model.character import Character
from emberwatch.ui import layout
from emberwatch.ui.layout import Plan, Shape


class Viewport:
    """Lays out again only when the terminal, the scrolling or the roster's shape has changed."""

    def __init__(self) -> None:
        self._first = 0
        self._characters: tuple[Character, ...] = ()
        self._shapes: list[Shape] = []
        self._planned: object = None
        self.plan = layout.plan([], 0, 0)

    def scroll(self, by: int) -> None:
        self._first = max(0, self._first + by)

    def fit(self, characters: tuple[Character, ...], room: Size, showing: int | None) -> Plan:
        """Turns a whole page to show a place, so that rows stay put for as many turns as they can."""
        if characters is not self._characters:
            self._shapes = self._reshaped(characters)
            self._characters = characters
        self._lay_out(room)
        if showing is not None and showing < len(characters) and showing not in self.plan.seats:
            going_up = showing < self._first
            self._first = max(0, showing - len(self.plan.seats) + 1) if going_up else showing
            self._lay_out(room)
            while showing not in self.plan.seats:
                self._first += 1
                self._lay_out(room)
        return self.plan

    def place_at(self, x: int, y: int) -> int | None:
        return next((place for place, seat in self.plan.seats.items() if seat.region.contains(x, y)), None)

    def _reshaped(self, characters: tuple[Character, ...]) -> list[Shape]:
        if len(characters) != len(self._characters):
            return list(map(Shape.of, characters))
        known = zip(characters, self._characters, self._shapes, strict=True)
        return [shape if new == old else Shape.of(new) for new, old, shape in known]

    def _lay_out(self, room: Size) -> None:
        if self._planned != (self._shapes, room, self._first):
            self.plan = layout.plan(self._shapes, room.width, room.height, self._first)
            self._first = min(self.plan.seats, default=0)
            self._planned = self._shapes, room, self._first
