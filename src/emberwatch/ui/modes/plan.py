"""How long until we are fit?"""

from emberwatch.commands.language.context import Answer
from emberwatch.commands.language.syntax import quote
from emberwatch.commands.topics.rests import WOUNDS
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.value import names
from emberwatch.ui import paint
from emberwatch.ui.desk import Desk, spoken
from emberwatch.ui.lines import Line, inked, joined, wrap
from emberwatch.ui.modes.mode import Flow, Mode, Page
from emberwatch.ui.modes.questions import Prompt


class Planner(Mode):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._chosen = desk.targets
        self._whole_party = not desk.marks
        self._safe, self._aid = True, False
        self._healing = str(desk.campaign.setup.rest_healing)
        self._answer: tuple[object, list[Line]] = (None, [])

    def press(self, key: str) -> None:
        if key == "enter":
            self._desk.do(f"{self._line()} go")
            self._desk.marks = set()
            self.close()
        elif key == "w":
            self.stage.run(self._ask_healing)
        self._safe ^= key == "s"
        self._aid ^= key == "a"
        self._whole_party ^= key == "p"

    def page(self, width: int, height: int) -> Page:
        settings = [
            "the party" if self._whole_party else spoken(self._chosen),
            "in a safe place" if self._safe else "in an unsafe place",
            *["with aid" if self._aid else "without aid"] * any(each.health for each in self._who),
            *[f"healing {self._healing} VIT a rest"] * any(each.vitality for each in self._who),
        ]
        first, *steps = self._steps()
        lines = [[("  ", ""), *joined([(it, "accent")] for it in settings)], []]
        lines += wrap([("  ", ""), *inked(first, "bold")], width - 1, indent=2) + [
            [("    ", ""), *it] for it in steps
        ]
        if len(lines) > height:
            lines[height - 1 :] = [[(f"    and {len(lines) - height + 1} more", "dim")]]
        return Page("How long until we are fit?", lines)

    def keys(self) -> list[tuple[str, str]]:
        place, who = "unsafe" if self._safe else "safe", "one" if self._whole_party else "party"
        healing = [("w", "VIT a rest")] * any(each.vitality for each in self._who)
        aid = [("a", "aid")] * any(each.health for each in self._who)
        return [("enter", "carry it out"), ("s", place), *aid, ("p", who), *healing, ("esc", "close")]

    @property
    def _who(self) -> list[Character]:
        return self._desk.campaign.party if self._whole_party else self._chosen

    def _line(self) -> str:
        chosen = ",".join(names(self._chosen))  # always quoted, in case someone is called Go
        parts = [
            "plan",
            "safe" if self._safe else "unsafe",
            "party" if self._whole_party else f'"{chosen}"',
        ]
        if self._aid and any(each.health for each in self._who):
            parts.append("aid=all")
        return " ".join([*parts, f"restore={quote(self._healing)}"])

    def _steps(self) -> list[Line]:
        """The search takes a moment, so it is run again only when its question changes."""
        question = self._line(), self._desk.campaign
        if question != self._answer[0]:
            try:
                answer = self._desk.preview(question[0])
                assert isinstance(answer, Answer)
                self._answer = question, [paint.event(event) for event in answer.events]
            except Refusal as refusal:
                self._answer = question, [[(str(refusal).replace("restore=N", "w"), "danger")]]
        return self._answer[1]

    def _ask_healing(self) -> Flow[None]:
        typed = yield Prompt(
            "Wounds healed by each rest of 8h", "1" if self._healing == "0" else self._healing
        )
        self._healing = self._desk.checked(WOUNDS, typed)
