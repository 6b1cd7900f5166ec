"""The list of prepared encounters, from which they are built and deployed."""

from collections.abc import Awaitable
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from emberwatch.commands.topics import encounters
from emberwatch.model.encounter import Encounter
from emberwatch.rules.creatures.encounters import size
from emberwatch.ui.base.text import joined, lines, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base import reading
from emberwatch.ui.dialogs.base.shortcuts import HintAt, Shortcut
from emberwatch.ui.dialogs.fight.lineup import Lineup
from emberwatch.ui.dialogs.prepare.browser import Browser
from emberwatch.ui.dialogs.prepare.encounter_editor import (
    EncounterEditor,
    EncounterForm,
    ask_new_name,
    troop_name,
)
from emberwatch.ui.state.session import Session

NUMBERED = range(1, 10)  # the rows that a digit goes to


class Encounters(Browser[Encounter]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut("+", "new", "new", place=HintAt.BOX),
        Shortcut("e", "edit", "edit", place=HintAt.BOX),
        Shortcut("n", "describe", "name and note", place=HintAt.BOX),
        Shortcut("d", "deploy", "deploy only", place=HintAt.BOX),
        Shortcut("X,delete", "discard", "discard", place=HintAt.BOX),
        *(Shortcut(str(row), f"go_to({row})", "go to that row", show=False) for row in NUMBERED),
    ]
    EMPTY = "Nothing is prepared yet. + starts an encounter, which stays off the roster until you deploy it."

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Encounters")

    def items(self) -> list[Encounter]:
        return list(self.session.campaign.encounters)

    def row(self, item: Encounter, place: int) -> Content:
        return text((f"{place} " if place in NUMBERED else "  ", Tone.KEY), message(item.name, Tone.STRONG))

    def details(self, item: Encounter, width: int) -> Content:
        heading = joined([message(item.name, Tone.STRONG), text((size(item), Tone.DIM))])
        troops = (
            reading.whole(it.creature, troop_name(it), self.session.campaign, width) for it in item.troops
        )
        return joined([lines([heading, *map(message, item.note.splitlines())]), *troops], "\n\n")

    @property
    def enter_does(self) -> str:
        return "deploy as reinforcements" if self.session.campaign.fight else "deploy and fight"

    def enter(self) -> Awaitable[None] | None:
        if self.session.campaign.fight:
            return self._reinforce()
        lineup = Lineup(self.session, self.chosen.name)
        self.action_close()
        self.app.push_screen(lineup)
        return None

    def action_go_to(self, place: int) -> None:
        self.rows.action_move(place - 1 - self.rows.cursor)

    def action_deploy(self) -> None:
        self.run(self._deploy)

    def action_new(self) -> None:
        self.run(self._start)

    def action_edit(self) -> None:
        self.open(lambda: EncounterEditor(self.session, self.chosen.name))

    def action_describe(self) -> None:
        self.open(lambda: EncounterForm(self.session, self.chosen))

    def action_discard(self) -> None:
        self.do(lambda: encounters.discard(self.chosen.name))

    def _deploy(self, initiative: str = "") -> None:
        self.session.do(encounters.deploy(self.chosen.name, init=initiative or None))
        self.action_close()

    async def _reinforce(self) -> None:
        battle, call = self.session.campaign.fight, self.session.tried(encounters.deploy(self.chosen.name))
        if not (battle and battle.initiative):
            self._deploy()
            return

        def read(typed: str) -> str:
            self.session.tried(call.adding(init=typed or None))
            return typed

        remark = "A number, or dice to roll for each group. With nothing, they go last."
        self._deploy(
            await self.ask.text(
                "Initiative", read, self.session.recent.initiative_dice(), remark, optional=True
            )
        )

    async def _start(self) -> None:
        name = await ask_new_name(self)
        self.session.do(encounters.encounter_(name))
        self.open(lambda: EncounterEditor(self.session, name))
