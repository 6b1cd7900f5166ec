"""The dialog that plans the quickest recovery."""

from typing import ClassVar

from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content

from emberwatch import notation
from emberwatch.commands.language.call import Call
from emberwatch.commands.language.context import Listing
from emberwatch.commands.topics import rests
from emberwatch.model import why
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import HEALING_SPAN
from emberwatch.model.value import names
from emberwatch.rules.inventory import supplies
from emberwatch.ui.base.text import clickable, joined, lines, message
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Parts
from emberwatch.ui.dialogs.base.shortcuts import Shortcut
from emberwatch.ui.dialogs.rests.passing_time import PassingTime
from emberwatch.ui.drawing import events
from emberwatch.ui.drawing.lack import lack
from emberwatch.ui.prompts.asking import spoken
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.text_view import TextView


class Planner(PassingTime):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut("enter", "accept", "carry it out"),
        Shortcut("p", "who", describe=lambda it: "one" if it._whole_party else "party"),
        Shortcut(
            "s", "place", describe=lambda it: "unsafe" if it._safe else "safe", when=lambda it: it._has_health
        ),
        Shortcut("a", "aid", "aid", when=lambda it: it._has_health),
        Shortcut("w", "healing", "VIT a rest", when=lambda it: it._has_vitality),
        Shortcut(
            "e",
            "eat",
            describe=lambda it: "be fed" if it._eat else "eat supplies",
            when=lambda it: it._could_be_fed,
        ),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session, "How long until we are fit?")
        self._chosen = session.targets
        self._whole_party, self._safe, self._aid = not session.marks, True, False
        self._eat = False
        self._healing = session.campaign.setup.rest_healing
        self._settings, self._steps = TextView(classes="lead"), TextView()
        self._asked: object = None

    @property
    def _who(self) -> list[Character]:
        return self.session.campaign.party if self._whole_party else self._chosen

    @property
    def _has_health(self) -> bool:
        return any(each.health for each in self._who)

    @property
    def _has_vitality(self) -> bool:
        return any(each.vitality for each in self._who)

    @property
    def _could_be_fed(self) -> bool:
        return self._safe and supplies.are_used_daily(self.session.campaign)

    def parts(self) -> Parts:
        return Parts([self._settings], VerticalScroll(self._steps), [self.buttons("Carry it out", "Close")])

    def update(self) -> None:
        settings = {"who": "the party" if self._whole_party else spoken(self._chosen)}
        if self._has_health:
            settings["place"] = "in a safe place" if self._safe else "in an unsafe place"
            settings["aid"] = "with aid" if self._aid else "without aid"
        if self._has_vitality:
            settings["healing"] = f"healing {self._healing} VIT a rest"
        if self._could_be_fed:
            settings["eat"] = "eating their supplies" if self._eat else "fed on whole days of rest"
        self._settings.show(
            joined(clickable(message(said, Tone.ACCENT), f"screen.{it}") for it, said in settings.items())
        )
        # The search takes a moment, so it is run again only when its question changes.
        if self._asked != (question := (self._plan(), self.session.campaign)):
            self._asked = question
            self._steps.show(self._answer())

    def call(self) -> Call:
        return self._plan().adding(go=True)

    def action_place(self) -> None:
        self._safe = not self._safe
        self.session.notify()

    def action_aid(self) -> None:
        self._aid = not self._aid
        self.session.notify()

    def action_eat(self) -> None:
        self._eat = not self._eat
        self.session.notify()

    def action_who(self) -> None:
        self._whole_party = not self._whole_party
        self.session.notify()

    def action_healing(self) -> None:
        self.run(self._ask_healing)

    async def _ask_healing(self) -> None:
        label = f"Wounds healed by each rest of {HEALING_SPAN}"
        self._healing = await self.ask.text(label, notation.number, str(self._healing or 1))

    def _plan(self) -> Call:
        place, who = "safe" if self._safe else "unsafe", "party" if self._whole_party else names(self._chosen)
        call = rests.plan(place, who, aid="all" if self._aid and self._has_health else None)
        if self._has_vitality:
            call = call.adding(restore=self._healing, unhealed=True)
        return call.adding(eat=self._eat)

    def _answer(self) -> Content:
        try:
            answer = self.session.preview(self._plan())
        except Refusal as refusal:
            return message(str(refusal), Tone.DANGER)
        assert isinstance(answer, Listing)
        lacking = [it for it in answer.events if it.has(why.WillRunShort, why.NoneLeft)]
        first, *steps = (events.news(it, self.session.campaign) for it in answer.events if it not in lacking)
        notes = []
        if answer.events[0].has(why.ButForVit):
            notes.append(
                message("VIT comes back only if each rest heals some. Press w to say how much.", Tone.ACCENT)
            )
        return lines(
            [
                first.stylize(Tone.STRONG),
                *notes,
                *lack(lacking, self.session.campaign),
                *("  " + step for step in steps),
            ]
        )
