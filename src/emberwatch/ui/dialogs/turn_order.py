"""Setting the turn order, before a fight and during one."""

from collections.abc import Sequence
from itertools import chain
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content

from emberwatch.commands.language.syntax import quote, quote_names
from emberwatch.model.campaign import Campaign
from emberwatch.model.refusal import Refusal
from emberwatch.model.value import names
from emberwatch.notation import numbers
from emberwatch.rules import fight, grouping, places
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.players import calls
from emberwatch.ui.base.text import NOTHING, Hint, joined, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.dialog import CANCEL, Dialog, Parts
from emberwatch.ui.dialogs.rows import ROW, RowTable
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets import paint

MOVING = Hint("K", "up"), Hint("J", "down")
COMMAND_KEYS = "jkJKrdg} "
LONGEST_INITIATIVE = 12


class TurnOrder(Dialog):
    """Places that can be moved up and down. A group is one row, kept under its first member's name."""

    AUTO_FOCUS = "RowTable"
    WIDEST = 72
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("J,shift+down", "shift(1)"),
        Binding("K,shift+up", "shift(-1)"),
        Binding("tab", "step(1)"),
        Binding("shift+tab", "step(-1)"),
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


class Lineup(TurnOrder):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter", priority=True),
        Binding("backspace", "erase"),
        Binding("space", "leave_out"),
        Binding("r", "roll"),
        Binding("d", "dice"),
        Binding("g", "group"),
        Binding("right_curly_bracket", "call"),
    ]

    def __init__(self, session: Session, encounter: str = "") -> None:
        """An encounter is only previewed here, and is deployed as the fight starts."""
        self._deploy = encounter and f"deploy {quote(encounter)}"
        campaign = session.campaign
        if encounter and isinstance(deployed := session.preview(self._deploy), Outcome):
            campaign = deployed.campaign
        self._ungrouped = campaign
        living = [each.name for each in campaign.characters if not (each.dead or each.away)]
        if not living:
            raise Refusal("There is nobody to fight. Add a character first.")
        super().__init__(session, "Turn order", "Initiative", campaign, living)
        self._numbers: dict[str, str] = {}
        self._just_typed: str | None = None  # on this row
        named = campaign.named
        self._out = {name for name, place in self.places.items() if not any(named[it].fights for it in place)}
        self._dice = session.recent.initiative_dice() if encounter else ""
        self._alike = grouping.alike(named[name] for name in living if name in session.campaign.named)
        self._has_phones = session.can_call
        self._grouping = False  # like foes, once the fight starts

    @property
    def _name_at_cursor(self) -> str:
        return self.order[self.rows.cursor_row]

    @property
    def _next_to_type(self) -> int | None:
        """Just after a number is typed, the next party row that has none."""
        at = self.rows.cursor_row
        if self._just_typed != self._name_at_cursor or not self._numbers.get(self._name_at_cursor):
            return None
        for row in chain(range(at + 1, len(self.order)), range(at)):
            name = self.order[row]
            if not (self.campaign.named[name].is_foe or name in self._out or self._number(name)):
                return row
        return None

    def parts(self) -> Parts:
        return Parts([], self.rows, [self.buttons("Start the fight")])

    def about(self, name: str) -> Content:
        if name in self._out:
            return text(("left out", Tone.DIM))
        if number := self._numbers.get(name):
            return message(number, Tone.KEY)
        if number := self._number(name):
            return text((number, Tone.KEY), (" from their phone", Tone.DIM))
        if not self._dice and calls.on(self.session.campaign, name).wants_initiative:
            return text(("waiting for their phone", Tone.DIM))
        return message(f"rolls {self._dice}", Tone.DIM) if self._dice else NOTHING

    def remark(self, width: int) -> Content:
        if self._alike and not self._grouping:
            return text(
                ("Move rows, or type each initiative and Enter. g gives like foes one turn.", Tone.DIM)
            )
        return text(("Move rows, or type each initiative and Enter: the highest goes first.", Tone.DIM))

    def hints(self) -> tuple[Sequence[Hint], Sequence[Hint]]:
        rolling = Hint("r", "roll the rest"), Hint("space", "leave out"), Hint("d", "other dice")
        group = [Hint("g", "ungroup" if self._grouping else "group")] if self._alike else []
        phones = [Hint("}", "ask phones")] if self._has_phones else []
        enter = Hint("enter", "start" if self._next_to_type is None else "next player")
        return [enter, *phones, *group, *MOVING, *rolling], [CANCEL]

    def accept(self) -> None:
        groups = (f"group {quote_names(names(kind))}" for kind in self._alike if self._grouping)
        self.session.do(*groups, self._line(self._dice))

    def on_key(self, event: events.Key) -> None:
        """Whatever is typed on a row is its initiative, for the command to read or refuse."""
        if (
            self.asking is None
            and event.is_printable
            and event.character
            and event.character not in COMMAND_KEYS
        ):
            self._type(self._numbers.get(self._name_at_cursor, "") + event.character)

    def on_data_table_row_highlighted(self) -> None:
        self.show_bottom()

    def action_enter(self) -> None:
        if (row := self._next_to_type) is None:
            self.action_accept()
            return
        with self.session.guarded():
            self.session.preview(self._line(self._dice))  # a slip is refused on its own row
            self._just_typed = None
            self.update(row)

    def on_paste(self, event: events.Paste) -> None:
        self._type(event.text)

    def action_erase(self) -> None:
        self._type(self._numbers.get(self._name_at_cursor, "")[:-1])

    def action_leave_out(self) -> None:
        self._out ^= {self._name_at_cursor}
        self.update()

    def action_group(self) -> None:
        if not self._alike:
            self.session.complain("There are no like foes to group.")
            return
        self._grouping = not self._grouping
        campaign, cursor = self._ungrouped, self._name_at_cursor
        if self._grouping:
            foes = [each for kind in self._alike for each in kind]
            campaign = campaign.with_characters(grouping.with_like_foes_grouped(campaign, foes))
        out = {member for name in self._out for member in self.places[name]}
        self.take_order(campaign, places.flat(self.places[name] for name in self.order))
        self._out = {name for name, place in self.places.items() if out.issuperset(place)}
        self.update(next(at for at, name in enumerate(self.order) if cursor in self.places[name]))
        self.session.notify()

    def action_call(self) -> None:
        if not self._has_phones:
            self.session.complain("No phone can answer: the game is not shared, or the players only watch.")
            return
        lacking = (self.places[it] for it in self.order if it not in self._out and not self._number(it))
        who = [it for it in places.flat(lacking) if calls.has_a_player(self.campaign.named[it])]
        with self.session.guarded():
            if not who:
                raise Refusal("Every player has a number already.")
            self.session.do(f"call {quote_names(who)} initiative")

    def action_roll(self) -> None:
        self._dice = "" if self._dice else self.session.recent.initiative_dice()
        self.update()

    def action_dice(self) -> None:
        typed = self._numbers.get(self._name_at_cursor, "")
        if typed:  # the d of 1d20
            self._type(f"{typed}d")
        else:
            self.run(self._ask_dice)

    async def _ask_dice(self) -> None:
        def read(typed: str) -> str:
            self.session.preview(self._line(typed))
            return typed

        remark = "Rolled for each row with no number."
        self._dice = await self.ask.text(
            "Initiative dice", read, self._dice or self.session.recent.initiative_dice(), remark
        )

    def _number(self, name: str) -> str:
        """What the referee has typed on a row, or else what a phone has sent for it."""
        sent = calls.sent_initiative(self.session.campaign)
        return self._numbers.get(name) or next((str(sent[it]) for it in self.places[name] if it in sent), "")

    def _type(self, initiative: str) -> None:
        if len(initiative) > LONGEST_INITIATIVE:
            self.session.complain(f"An initiative has at most {LONGEST_INITIATIVE} characters.")
        else:
            self._numbers[self._name_at_cursor] = initiative
            self._just_typed = self._name_at_cursor
            self.update()
            self.show_bottom()

    def _line(self, dice: str) -> str:
        if not (order := [name for name in self.order if name not in self._out]):
            raise Refusal("Everyone is left out. Space brings a row back.")
        words = [quote_names(places.flat(self.places[name] for name in order))]
        words += (f"init={quote(f'{name}:{number}')}" for name in order if (number := self._number(name)))
        words = [self._deploy, f"fight={quote(' '.join(words))}"] if self._deploy else ["fight", *words]
        if dice:
            words.append(f"roll={quote(dice)}")
        return " ".join(words)


class Reorder(TurnOrder):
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

    def hints(self) -> tuple[Sequence[Hint], Sequence[Hint]]:
        return [Hint("enter", "apply"), ROW, *MOVING], [CANCEL]

    def accept(self) -> None:
        self.session.do(f"order {quote_names(self.order)}")
