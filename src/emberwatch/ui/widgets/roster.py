"""The roster. Only the characters on screen have widgets, so a long list costs no more than a short one."""

from typing import NamedTuple

from textual.geometry import NULL_REGION

from emberwatch.rules import fight
from emberwatch.ui.desk import Desk
from emberwatch.ui.frame import Places
from emberwatch.ui.layout import Plan, Seat
from emberwatch.ui.lines import Line, joined, wrap
from emberwatch.ui.look import Look
from emberwatch.ui.widgets.canvas import Canvas
from emberwatch.ui.widgets.card import Card, Sitter
from emberwatch.ui.widgets.gauges import AbilityDice, DiceTray, Gauge, HpBar, StaminaBar

GAUGES = {"hp": HpBar, "stamina": StaminaBar, "abilities": AbilityDice, "tray": DiceTray}


class Overflow(NamedTuple):
    above: int
    below: int
    advice: Line


class Backdrop(Canvas[Overflow]):
    """Behind the cards: what has scrolled out of sight, or how to begin."""

    def draw(self, value: Overflow, width: int, height: int) -> list[Line]:
        if value.advice:
            return [[], *([("  ", ""), *line] for line in wrap(value.advice, width - 4))]
        more = (
            [(f"{arrow} {count} more", "dim")] * bool(count)
            for arrow, count in zip("↑↓", value[:2], strict=True)
        )
        return [*([] for _ in range(height - 1)), [("    ", ""), *joined(more)]]


class Roster:
    def __init__(self, look: Look) -> None:
        self.backdrop = Backdrop(look)
        self._look = look
        self._desk: Desk | None = None
        self._slots: list[tuple[Card, dict[str, Gauge]]] = []

    def places(self, plan: Plan) -> Places:
        """Where each widget goes, with any new ones that this plan needs."""
        while len(self._slots) < len(plan.seats):
            self._slots.append((Card(self._look), {}))
        places: Places = {self.backdrop: plan.roster}
        seats = iter(plan.seats.values())
        for card, gauges in self._slots:
            seat = next(seats, Seat(NULL_REGION, False))
            places[card] = seat.region
            for part, kind in GAUGES.items():
                if part in seat.parts and part not in gauges:
                    gauges[part] = kind(self._look)
                if part in gauges:
                    gauges[part].seat = seat
                    places[gauges[part]] = seat.parts.get(part, NULL_REGION)
        return places

    def show(self, desk: Desk, plan: Plan) -> None:
        campaign = desk.store.campaign
        turns = {fight.up_next(campaign): "next", campaign.fight.turn: "turn"} if campaign.fight else {}
        for (card, gauges), (place, seat) in zip(self._slots, plan.seats.items(), strict=False):
            character = campaign.characters[place]
            name = character.name
            sitter = Sitter(
                character, seat, campaign.clock, place == desk.place, name in desk.marks, turns.get(name, "")
            )
            if sitter != card.slice or desk is not self._desk:
                card.slice = sitter
                card.ground = "raised" if sitter.selected and not seat.framed else ""
                for gauge in gauges.values():
                    gauge.ground = card.ground
                    gauge.bind(desk.store, name)
        self._desk = desk
        above = min(plan.seats, default=0)
        advice = [] if campaign.characters else _advice(desk)
        self.backdrop.slice = Overflow(above, len(campaign.characters) - above - len(plan.seats), advice)


def _advice(desk: Desk) -> Line:
    key = desk.stage.keymap.label
    return [
        ("Nobody is here yet. Press ", ""),
        (key("add"), "key"),
        (" to add the first character, or ", ""),
        (key("help"), "key"),
        (" for the keys and rules.", ""),
    ]
