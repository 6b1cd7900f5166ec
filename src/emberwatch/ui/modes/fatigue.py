"""The whole party's fatigue Checks, with each consequence a key away."""

from emberwatch.commands.language.syntax import quote
from emberwatch.commands.registry import KEYS
from emberwatch.commands.topics.dice import CHECKS
from emberwatch.model.character import Character
from emberwatch.model.reasons import Why
from emberwatch.model.value import find
from emberwatch.ui import blanks, paint
from emberwatch.ui.blanks.asking import Asking
from emberwatch.ui.blanks.sheet import choose_ability
from emberwatch.ui.desk import Desk, whom
from emberwatch.ui.lines import Line, column, hints, window
from emberwatch.ui.modes.mode import MOVES, Flow, Mode, Page, moved
from emberwatch.ui.modes.rest import ask_cap

LOSSES = {"s": "spend_stamina", "d": "damage"}


class FatigueChecks(Mode):
    shows_news = True

    def __init__(self, desk: Desk, tired: tuple[str, ...]) -> None:
        self._desk, self._names = desk, tired
        self._check = CHECKS[0]
        self._rolled: dict[str, tuple[int | str, ...]] = {}
        self._number = ""
        self._place = next((place for place, each in enumerate(self._tired) if each == desk.selected), 0)

    @property
    def _tired(self) -> list[Character]:
        return [each for each in self._desk.campaign.party if each.name in self._names and each.health]

    def press(self, key: str) -> None:
        number, self._number, tired = self._number, "", self._tired
        if key == "enter" or not tired:
            self.close()
            if any(each.health_sheet().check_due for each in tired):
                self._desk.do("settle fatigue")
        elif key in "0123456789":
            self._number = (number + key)[:4]
        elif key in MOVES:
            self._place = moved(self._place, MOVES[key], len(tired))
        elif key == "c":
            self._check = CHECKS[1 - CHECKS.index(self._check)]
        elif key == "r":
            self._roll(tired)
        elif key == "u":
            self._desk.do("undo")
        else:
            self.stage.run(self._consequence, key, tired[moved(self._place, 0, len(tired))], number or None)

    def page(self, width: int, height: int) -> Page:
        tired = self._tired
        name_width = paint.name_width(tired, width)
        lines = []
        for place in window(len(tired), self._place, height):
            character, sheet = tired[place], tired[place].health_sheet()
            state = f"Fatigue {sheet.fatigue}  HP {sheet.hp:<2}  STA {sheet.stamina:<2}  "
            line = [
                (" ", ""),
                *column(paint.name(character), name_width),
                (state, "dim"),
                *self._result(character),
            ]
            lines.append(paint.row(line, place == self._place, width))
        return Page(f"Fatigue Check: {self._check}", lines, [("you judge each roll", "dim")])

    def pending(self) -> Line:
        return [(f"{self._number} →", "key")] * bool(self._number)

    def detail(self) -> Line:
        failed = hints([("s", "Stamina"), ("d", "HP"), ("x", "reduced recovery")])
        return [("Failure: ", "dim"), *failed, ("   Fumble: ", "dim"), *hints([("i", "Injury")])]

    def keys(self) -> list[tuple[str, str]]:
        other = CHECKS[1 - CHECKS.index(self._check)]
        return [
            ("r", "roll all"),
            ("c", other),
            ("↑↓", "row"),
            ("u", "undo"),
            ("enter", "done"),
            ("esc", "later"),
        ]

    def _check_for(self, character: Character) -> str:
        return self._check if find(character.health_sheet().abilities, "PRE") else CHECKS[1]

    def _result(self, character: Character) -> Line:
        if rolled := self._rolled.get(character.name):
            return [(f"{rolled[1]:>2}", "key"), (f" = {rolled[0]}", "")]
        dice = map(character.health_sheet().ability, self._check_for(character).split("+"))
        return [(" + ".join(f"{it.name} d{it.die}" for it in dice), "")]

    def _roll(self, tired: list[Character]) -> None:
        groups = {check: [each for each in tired if self._check_for(each) == check] for check in CHECKS}
        for event in self._desk.do(*(f"check {whom(who)} {check}" for check, who in groups.items() if who)):
            if event.who and (roll := event.reason(Why.CHECK)):
                self._rolled[event.who] = roll.facts
        self.stage.say([("Rolled.", "")])

    def _consequence(self, key: str, character: Character, amount: str | None) -> Flow[None]:
        name = quote(character.name)
        if key in LOSSES:
            yield from blanks.perform(self._desk, KEYS[LOSSES[key]], [character], amount)
        elif key == "x":
            self._desk.do(f"reduce {name} {(yield from ask_cap(character))}")
        elif key == "i":
            asking = Asking(self._desk, KEYS["injure"], [character])
            self._desk.do(f"injure {name} {(yield from choose_ability(asking, ('CON', 'PRE')))}")
