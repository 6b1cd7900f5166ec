"""Who fights, and on what initiative, as a fight starts."""

from itertools import chain
from typing import ClassVar

from textual import events
from textual.binding import BindingType
from textual.content import Content

from emberwatch.commands.language.call import Call
from emberwatch.commands.language.params import for_one
from emberwatch.commands.topics import encounters, fights, players
from emberwatch.model.refusal import Refusal
from emberwatch.rules.fights import grouping, places
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.players import calls
from emberwatch.ui.base.text import NOTHING, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Parts
from emberwatch.ui.dialogs.base.shortcuts import Shortcut
from emberwatch.ui.dialogs.fight.turn_order import MOVING, TurnOrder
from emberwatch.ui.state.session import Session

COMMAND_KEYS = "jkJKrdg} "
LONGEST_INITIATIVE = 12


class Lineup(TurnOrder):
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut(
            "enter",
            "enter",
            describe=lambda it: "start" if it._next_to_type is None else "next player",
            priority=True,
        ),
        Shortcut("}", "call", "ask phones", when=lambda it: it._has_phones),
        Shortcut(
            "g",
            "group",
            describe=lambda it: "ungroup" if it._grouping else "group",
            when=lambda it: it._alike,
        ),
        *MOVING,
        Shortcut("r", "roll", "roll the rest"),
        Shortcut("space", "leave_out", "leave out"),
        Shortcut("d", "dice", "other dice"),
        Shortcut("backspace", "erase", "erase", show=False),
    ]

    def __init__(self, session: Session, encounter: str = "") -> None:
        """Lists who could fight. An encounter is only previewed here, and is deployed as the fight starts."""
        self._deploy = encounters.deploy(encounter) if encounter else None
        campaign = session.campaign
        if self._deploy and isinstance(deployed := session.preview(self._deploy), Outcome):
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
        self._alike = grouping.alike(
            named[name] for name in living if named[name].id in session.campaign.by_id
        )
        self._has_phones = session.can_call
        self._grouping = False  # like foes, once the fight starts

    @property
    def _name_at_cursor(self) -> str:
        return self.order[self.rows.cursor_row]

    @property
    def _next_to_type(self) -> int | None:
        """Returns the next party row that has no number, just after one is typed."""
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

    def accept(self) -> None:
        now = self.session.campaign.by_id  # deploying may renumber those who are hidden
        kinds = ([now.get(each.id, each).name for each in kind] for kind in self._alike if self._grouping)
        groups = (fights.group(kind) for kind in kinds)
        self.session.do(*groups, self._fight_call(self._dice))

    def on_key(self, event: events.Key) -> None:
        """Adds whatever is typed to the row's initiative, for the command to read or refuse."""
        if (
            self.asking is None
            and event.is_printable
            and event.character
            and event.character not in COMMAND_KEYS
        ):
            self._type(self._numbers.get(self._name_at_cursor, "") + event.character)

    def action_enter(self) -> None:
        if (row := self._next_to_type) is None:
            self.action_accept()
            return
        with self.session.guarded():
            self.session.preview(self._fight_call(self._dice))  # a slip is refused on its own row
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
            self.session.do(players.call(who, players.INITIATIVE))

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
            self.session.preview(self._fight_call(typed))
            return typed

        remark = "Rolled for each row with no number."
        self._dice = await self.ask.text(
            "Initiative dice", read, self._dice or self.session.recent.initiative_dice(), remark
        )

    def _number(self, name: str) -> str:
        """Returns what the referee has typed on a row, or else what a phone has sent for it."""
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

    def _fight_call(self, dice: str) -> Call:
        if not (order := [name for name in self.order if name not in self._out]):
            raise Refusal("Everyone is left out. Space brings a row back.")
        call = fights.fight_(places.flat(self.places[name] for name in order))
        for name in filter(self._number, order):
            call = call.adding(init=for_one(name, self._number(name)))
        if self._deploy:
            call = self._deploy.adding(fight=call.words)
        return call.adding(roll=dice or None)
