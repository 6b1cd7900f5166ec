"""Setting the turn order, before a fight and during one."""

from functools import partial

from rich.cells import cell_len

from emberwatch.commands.language.syntax import quote, quote_names
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import counted
from emberwatch.rules import fight
from emberwatch.ui import paint
from emberwatch.ui.desk import Desk, whom
from emberwatch.ui.lines import Line, column, window
from emberwatch.ui.modes.mode import MOVES, Flow, Mode, Page, moved
from emberwatch.ui.modes.questions import Offer, Prompt

SHIFTS = {"J": 1, "shift+down": 1, "K": -1, "shift+up": -1}


def start_or_end(desk: Desk) -> Mode | None:
    if desk.campaign.fight is None:
        return Lineup(desk)
    desk.do("end")
    return Ended(desk)


class Ended(Offer):
    """Esc takes the end back."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._ending = desk, desk.store.timeline.head
        # Someone still hidden has not been met, and is wanted for later.
        foes = [each for each in desk.campaign.characters if each.is_foe and not each.hidden]
        clear = partial(desk.do, f"remove {whom(foes)}") if foes else None
        super().__init__(f"clear {counted(len(foes), 'foe')}", clear)

    def cancel(self) -> None:
        self.close()
        if self._desk.store.timeline.head == self._ending:  # unless something came from elsewhere since
            self._desk.do("undo")

    def keys(self) -> list[tuple[str, str]]:
        return [("esc", "resume the fight"), *super().keys()]


class Order(Mode):
    """A list of names that can be moved up and down."""

    title: str

    def __init__(self, desk: Desk, order: list[str]) -> None:
        self._desk, self._order, self._place = desk, order, 0

    def line(self) -> str:
        raise NotImplementedError

    def remark(self, name: str) -> Line:
        raise NotImplementedError

    def press(self, key: str) -> None:
        if key == "enter":
            self._desk.do(self.line())
            self.close()
        elif by := (MOVES | SHIFTS | {"tab": 1, "shift+tab": -1}).get(key):
            was, self._place = self._place, moved(self._place, by, len(self._order))
            if key in SHIFTS:
                self._order.insert(self._place, self._order.pop(was))

    def page(self, width: int, height: int) -> Page:
        name_width = min(width // 2, max(map(cell_len, self._order))) + 2
        lines = []
        for place in window(len(self._order), self._place, height):
            name = self._order[place]
            character = self._desk.campaign.named.get(name)
            label = column(paint.name(character) if character else [(name, "dim")], name_width)
            lines.append(
                paint.row(
                    [(f"{place + 1:>3}  ", "dim"), *label, *self.remark(name)], place == self._place, width
                )
            )
        return Page(self.title, lines)


class Lineup(Order):
    title = "Turn order"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, [each.name for each in desk.campaign.characters if not each.dead])
        if not self._order:
            raise Refusal("There is nobody to fight. Add a character first.")
        self._numbers: dict[str, str] = {}
        self._out: set[str] = set()
        self._dice = ""

    def press(self, key: str) -> None:
        name = self._order[self._place]
        typed = self._numbers.get(name, "")
        if len(key) == 1 and key != " " and not key.isalpha():
            self._numbers[name] = typed + key
        elif key == "backspace":
            self._numbers[name] = typed[:-1]
        elif key == " ":
            self._out ^= {name}
        elif key == "r":
            self._dice = "" if self._dice else "d20"
        elif key == "d":
            self.stage.run(self._ask_dice)
        else:
            super().press(key)

    def line(self) -> str:
        if not (order := [name for name in self._order if name not in self._out]):
            raise Refusal("Everyone is left out. Space brings a row back.")
        numbers = (f"init={quote(f'{name}:{n}')}" for name in order if (n := self._numbers.get(name)))
        return " ".join(
            ["fight", quote_names(order), *numbers, *[f"roll={quote(self._dice)}"] * bool(self._dice)]
        )

    def remark(self, name: str) -> Line:
        if name in self._out:
            return [("left out", "dim")]
        if number := self._numbers.get(name):
            return [("initiative ", "dim"), (number, "key")]
        return [(f"rolls {self._dice}", "dim")] * bool(self._dice)

    def pending(self) -> Line:
        return [("Move rows, or type each row's initiative: the highest then goes first.", "dim")]

    def keys(self) -> list[tuple[str, str]]:
        rolling = [("r", "roll the rest"), ("space", "leave out"), ("d", "other dice")]
        return [("enter", "start"), ("J K", "move row"), *rolling, ("esc", "cancel")]

    def _ask_dice(self) -> Flow[None]:
        self._dice = yield Prompt(
            "Initiative dice", self._dice or "d20", "Rolled for each row with no number."
        )


class Reorder(Order):
    title = "Change the order"

    def __init__(self, desk: Desk) -> None:
        self._fight = fight.current(desk.campaign)
        super().__init__(desk, list(self._fight.order))

    def line(self) -> str:
        return f"order {quote_names(self._order)}"

    def remark(self, name: str) -> Line:
        return (
            [("► turn", "key")]
            if name == self._fight.turn
            else [("has gone", "dim")] * (name in self._fight.done)
        )

    def pending(self) -> Line:
        return [("Nobody gains or loses a turn this round.", "dim")]

    def keys(self) -> list[tuple[str, str]]:
        return [("enter", "apply"), ("↑↓", "row"), ("J K", "move row"), ("esc", "cancel")]
