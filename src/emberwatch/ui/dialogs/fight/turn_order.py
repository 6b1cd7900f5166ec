"""The turn order as rows that can be moved, and changing it during a fight."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from emberwatch.commands.topics import fights
from emberwatch.model.campaign import Campaign
from emberwatch.notation import numbers
from emberwatch.rules.fights import fight, places
from emberwatch.ui.base.text import NOTHING, joined, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Dialog, Parts
from emberwatch.ui.dialogs.base.shortcuts import CANCEL, ROW, Shortcut
from emberwatch.ui.drawing import paint
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.row_table import RowTable

MOVING = Shortcut("K,shift+up", "shift(-1)", "up"), Shortcut("J,shift+down", "shift(1)", "down")


class TurnOrder(Dialog):
    """Places that can be moved up and down. A group is one row, kept under its first member's name."""

    AUTO_FOCUS = "RowTable"
    WIDEST = 72
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut("tab", "step(1)", "next row", show=False),
        Shortcut("shift+tab", "step(-1)", "previous row", show=False),
        CANCEL,
    ]

    def __init__(
        self, session: Session, title: str, heading: str, campaign: Campaign, order: list[str]
    ) -> None:
        super().__init__(session, title)
        self.take_order(campaign, order)
        self.rows = RowTable("", "Name", heading)

    def take_order(self, campaign: Campaign, order: Sequence[str]) -> None:
        self.campaign = campaign
        self.places = {place[0]: place for place in places.of(campaign, order)}
        self.order = list(self.places)

    def about(self, name: str) -> Content:
        raise NotImplementedError

    def update(self, cursor: int | None = None) -> None:
        rows = []
        for position, name in enumerate(self.order, start=1):
            place = self.places[name]
            label = paint.name(self.campaign.named[name], places.title(self.campaign, place))
            if len(place) > 1:
                label = text(label, (f" ×{len(place)}", Tone.DIM))
            rows.append(
                [
                    text((str(position), Tone.DIM)),
                    label.truncate(self.inner_width // 2, ellipsis=True),
                    self.about(name),
                ]
            )
        self.rows.show(rows, cursor)

    def action_step(self, by: int) -> None:
        self.rows.action_move(by)

    def action_shift(self, by: int) -> None:
        to = max(0, min(len(self.order) - 1, self.rows.cursor_row + by))
        self.order.insert(to, self.order.pop(self.rows.cursor_row))
        self.update(to)


class Reorder(TurnOrder):
    BINDINGS: ClassVar[list[BindingType]] = [Shortcut("enter", "accept", "apply"), ROW, *MOVING]

    def __init__(self, session: Session) -> None:
        self._fight = fight.current(session.campaign)
        self._scores = self._fight.scores
        super().__init__(session, "Change the order", "This round", session.campaign, list(self._fight.order))

    def parts(self) -> Parts:
        return Parts([], self.rows, [self.buttons("Apply")])

    def about(self, name: str) -> Content:
        place, score = self.places[name], self._scores.get(name)
        initiative = NOTHING if score is None else text((f"initiative {numbers.plain(score)}", Tone.DIM))
        if self._fight.turn in place or not self._fight.sharing.isdisjoint(place):
            return joined([text(("► turn", Tone.KEY)), initiative])
        return joined(
            [text(("has gone", Tone.DIM)) if self._fight.done.issuperset(place) else NOTHING, initiative]
        )

    def remark(self, width: int) -> Content:
        return text(("Nobody gains or loses a turn this round.", Tone.DIM))

    def accept(self) -> None:
        self.session.do(fights.order(self.order))
