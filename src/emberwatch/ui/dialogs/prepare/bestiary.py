"""The bestiary's own screen, on which nobody reaches the roster unless asked."""

from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from emberwatch.commands import answers
from emberwatch.commands.topics import bestiary
from emberwatch.commands.topics.roster import add
from emberwatch.model.character import Character
from emberwatch.model.value import find, names
from emberwatch.rules.creatures import roster
from emberwatch.storage.bestiary import is_a_sample
from emberwatch.ui.base.text import text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base import reading
from emberwatch.ui.dialogs.base.shortcuts import HintAt, Shortcut
from emberwatch.ui.dialogs.forms.character_form import ATTACKS
from emberwatch.ui.dialogs.forms.off_roster_forms import TemplateForm
from emberwatch.ui.dialogs.prepare.browser import Browser
from emberwatch.ui.dialogs.prepare.encounter_editor import ask_new_name
from emberwatch.ui.drawing import paint
from emberwatch.ui.prompts.roster import HOW_MANY, as_reinforcements, usual_count
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.prompt.question import Choice


class BestiaryBrowser(Browser[Character]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut("+", "new", "new", place=HintAt.BOX),
        Shortcut("e", "edit", "edit", place=HintAt.BOX),
        Shortcut("=", "attacks", "attacks", place=HintAt.BOX),
        Shortcut("c", "copy", "copy", place=HintAt.BOX),
        Shortcut("X,delete", "delete", "delete", place=HintAt.BOX),
        Shortcut("B", "add", "add to the roster or an encounter", place=HintAt.BOX),
    ]
    EMPTY = "The bestiary is empty. + makes a template."

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Bestiary")

    def items(self) -> list[Character]:
        return roster.offered(self.session.store.templates(), self.session.campaign)

    def row(self, item: Character, place: int) -> Content:
        return text(paint.name(item), ("  sample", Tone.DIM) if is_a_sample(item) else "")

    def details(self, item: Character, width: int) -> Content:
        return reading.whole(item, paint.name(item), self.session.campaign, width)

    def enter(self) -> None:
        self.action_edit()

    def action_new(self) -> None:
        self.open(lambda: TemplateForm(self.session))

    def action_edit(self) -> None:
        self.open(self._form)

    def action_attacks(self) -> None:
        self.open(lambda: self._form().opening_on(ATTACKS))

    def action_delete(self) -> None:
        self.do(lambda: bestiary.forget(self.chosen.name))

    def action_copy(self) -> None:
        self.run(self._copy)

    def action_add(self) -> None:
        self.run(self._add)

    def _form(self) -> TemplateForm:
        """Returns a form for the whole template, since saving less would drop what other tables use."""
        return TemplateForm(
            self.session, find(self.session.store.templates(), self.chosen.name) or self.chosen
        )

    async def _copy(self) -> None:
        original = self.chosen.name

        def copy(name: str) -> None:
            self.session.do(bestiary.template_(add(name, from_=original)))

        await self.ask.text(f"A copy of {original}, called", copy)

    async def _add(self) -> None:
        name, prepared = self.chosen.name, names(self.session.campaign.encounters)
        choices = [Choice[str | None](it, it or "The roster") for it in ("", *prepared)]
        picked = await self.ask.pick(f"Add {name} to", [*choices, Choice(None, "A new encounter")])
        where = await ask_new_name(self) if picked is None else picked
        usual = usual_count(self.session, name)

        def bring_in(count: str) -> None:
            call = answers.add_creatures(name, count, usual)
            self.session.do(call.adding(to=where) if where else as_reinforcements(self.session, call, name))

        await self.ask.text("How many", bring_in, usual, HOW_MANY)
