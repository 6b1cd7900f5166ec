"""The whole party's fatigue Checks, with each consequence a key away."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from emberwatch.commands.language.call import AnyCaller, Call
from emberwatch.commands.topics import dice, players, rests, tracking
from emberwatch.commands.topics.dice import CHECKS
from emberwatch.model import why
from emberwatch.model.character import Character
from emberwatch.model.requests import ActionKind, PlayerRequest
from emberwatch.model.value import find
from emberwatch.rules.players import answering, calls
from emberwatch.ui.base.text import flowed, hint, lines, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Dialog, Parts
from emberwatch.ui.dialogs.base.shortcuts import ROW, HintAt, Shortcut, hints_of
from emberwatch.ui.drawing import paint
from emberwatch.ui.prompts import health
from emberwatch.ui.prompts.asking import Asking
from emberwatch.ui.prompts.perform import perform
from emberwatch.ui.state.key import Key
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.row_table import RowTable
from emberwatch.ui.widgets.basic.text_view import TextView


class FatigueChecks(Dialog):
    AUTO_FOCUS = "RowTable"
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut("r", "roll", "roll all"),
        Shortcut("{", "call", "ask phones", when=lambda it: it._has_phones),
        Shortcut("c", "other_check", describe=lambda it: it._other_check),
        ROW,
        Shortcut("u", "undo", "undo"),
        Shortcut("s", "lose_stamina", "Stamina", place=HintAt.BOX),
        Shortcut("d", "lose_hp", "HP", place=HintAt.BOX),
        Shortcut("x", "reduce", "reduced recovery", place=HintAt.BOX),
        Shortcut("i", "injure", "Injury", place=HintAt.BOX),
        Shortcut("enter", "accept", "done", place=HintAt.CORNER),
        Shortcut("escape", "close", "later", place=HintAt.CORNER),
        *(Shortcut(digit, f"digit({digit!r})", "amount", show=False) for digit in "0123456789.+-*/"),
    ]

    def __init__(self, session: Session, tired: Sequence[str]) -> None:
        super().__init__(session, "Fatigue Check")
        self._names = tired
        self.rows = RowTable("", "Fatigue", "HP", "Stamina", "Check")
        self._check, self._other_check = CHECKS
        self._rolled: dict[str, why.Checked] = {}
        self._has_phones = session.can_call
        self._lead = TextView(classes="lead")
        self._start: int | None = next((at for at, it in enumerate(self._tired) if it is session.selected), 0)

    @property
    def _tired(self) -> list[Character]:
        return [each for each in self.session.campaign.party if each.name in self._names and each.health]

    def parts(self) -> Parts:
        consequences = TextView(self._consequences, classes="consequences")
        return Parts([self._lead], self.rows, [consequences, self.buttons("Done", "Later")])

    def update(self) -> None:
        tired = self._tired
        self._lead.show(text((self._check, Tone.ACCENT), (" · you judge each roll", Tone.DIM)))
        self.rows.show([self._row(each) for each in tired], self._start)
        self._start = None

    def status(self, width: int) -> Content:
        number = self.session.number
        return text((f"{number} →", Tone.KEY)) if number else super().status(width)

    def accept(self) -> None:
        answers = [players.grant(request=it.number) for it in map(self._answer_of, self._tired) if it]
        if any(each.health_sheet().check_due for each in self._tired):
            self.session.do(*answers, tracking.settle(fatigue=True))

    def on_data_table_row_highlighted(self) -> None:
        self.session.take_number()

    def action_close(self) -> None:
        self.session.take_number()
        super().action_close()

    def action_digit(self, digit: str) -> None:
        self.session.number += digit
        self.show_bottom()

    def action_other_check(self) -> None:
        self._check, self._other_check = self._other_check, self._check
        self.session.notify()

    def action_call(self) -> None:
        if self._has_phones:
            with self.session.guarded():
                self.session.do(*self._calls(players.call, list(filter(calls.has_a_player, self._tired))))

    def action_roll(self) -> None:
        with self.session.guarded():
            for event in self.session.do(*self._calls(dice.check, self._tired)):
                if event.who and (roll := event.reason(why.Checked)):
                    self._rolled[event.who] = roll
            self.session.say("Rolled.")

    def action_lose_stamina(self) -> None:
        self._press(health.spend_stamina)

    def action_lose_hp(self) -> None:
        self._press(health.damage)

    def _press(self, key: Key) -> None:
        if who := self._under_cursor():
            self.run(partial(perform, self, key, who, self.session.take_number()))

    def action_reduce(self) -> None:
        for each in self._under_cursor():
            self.run(partial(self._reduce, each))

    def action_injure(self) -> None:
        for each in self._under_cursor():
            self.run(partial(self._injure, each))

    async def _reduce(self, character: Character) -> None:
        self.session.do(rests.reduce(character.name, str(await health.ask_cap(self.ask, character))))

    async def _injure(self, character: Character) -> None:
        asking = Asking(self, health.injure, (character,))
        self.session.do(await health.ask_injury(asking, among=("CON", "PRE")))

    def _calls(self, command: AnyCaller, tired: list[Character]) -> list[Call]:
        groups = {check: [each for each in tired if self._check_for(each) == check] for check in CHECKS}
        return [command(who, check) for check, who in groups.items() if who]

    def _answer_of(self, character: Character) -> PlayerRequest | None:
        theirs = (it for it in answering.waiting(self.session.campaign) if it.who == character.name)
        return next(
            (it for it in theirs if it.action.kind is ActionKind.CHECK and it.action.name in CHECKS), None
        )

    def _under_cursor(self) -> list[Character]:
        return self._tired[self.rows.cursor_row : self.rows.cursor_row + 1]

    def _check_for(self, character: Character) -> str:
        return self._check if find(character.abilities, "PRE") else CHECKS[1]

    def _row(self, character: Character) -> list[Content]:
        sheet = character.health_sheet()
        if rolled := self._rolled.get(character.name):
            result = text((f"{rolled.total:>2}", Tone.KEY), f" = {rolled.working}")
        elif answer := self._answer_of(character):
            result = text(
                (f"{answer.action.score:>2}", Tone.KEY), f" = {answer.action.name}, from their phone"
            )
        else:
            abilities = map(sheet.ability, self._check_for(character).split("+"))
            result = message(" + ".join(f"{it.name} d{it.die}" for it in abilities))
        numbers = (text(str(it)) for it in (sheet.fatigue, sheet.hp, sheet.stamina))
        return [paint.name(character).truncate(self.inner_width // 4, ellipsis=True), *numbers, result]

    def _consequences(self, width: int) -> Content:
        *on_failure, on_fumble = map(hint, hints_of(self, HintAt.BOX))
        failure, fumble = text(("Failure:", Tone.STRONG)), text((" Fumble:", Tone.STRONG))
        return lines(flowed([failure, *on_failure, fumble, on_fumble], width))
