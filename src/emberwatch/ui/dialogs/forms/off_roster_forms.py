"""The character form, for a template or for a creature of an encounter."""

from emberwatch.commands.topics import bestiary, encounters, roster
from emberwatch.model.character import Character, Side
from emberwatch.model.encounter import Troop
from emberwatch.ui.dialogs.forms.character_form import CharacterForm
from emberwatch.ui.dialogs.forms.fields import Field
from emberwatch.ui.state.session import Session

BLANK = Character("", Side.FOE)


class OffRosterForm(CharacterForm):
    LEADING = "name", "max_hp", "count"  # all that many creatures need


class TemplateForm(OffRosterForm):
    def __init__(self, session: Session, template: Character = BLANK) -> None:
        title = f"Edit the template {template.name}" if template.name else "A new template"
        first = "max_hp" if template.health else "max_vit" if template.vitality else "name"
        count = Field(
            "count", "How many", str(template.count or 1), "That usually appear: 1, or dice such as 2d4."
        )
        super().__init__(session, title, template, count, first)

    def accept(self) -> None:
        if not self._character.name:
            self.session.do(bestiary.template_(self.addition("creature")))
        elif (edit := self.with_changes(roster.set_(self._character.name))).options:
            self.session.do(bestiary.template_(edit))


class TroopForm(OffRosterForm):
    def __init__(self, session: Session, encounter: str, troop: Troop | None = None) -> None:
        title = f"Edit {troop.name} in {encounter}" if troop else f"A new creature for {encounter}"
        count = Field(
            "count",
            "How many",
            str(troop.count) if troop else "",
            "Such as 4, or 1d4+2. Several share a turn.",
        )
        super().__init__(session, title, troop.creature if troop else BLANK, count, "count" if troop else "")
        self._encounter = encounter

    def accept(self) -> None:
        if not (name := self._character.name):
            self.session.do(self.addition("creature").adding(to=self._encounter))
            return
        calls = []
        if (count := self.values["count"].strip()) not in ("", self.values_at_first["count"]):
            calls.append(encounters.muster(self._encounter, name, count))
        if (edit := self.with_changes(roster.set_(name), but_for="count")).options:
            calls.append(encounters.revise(self._encounter, edit))
        if calls:
            self.session.do(*calls)
