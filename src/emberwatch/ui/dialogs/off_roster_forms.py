"""The character form, for a template or for a creature of an encounter."""

from emberwatch.commands import forms
from emberwatch.commands.language.syntax import quote
from emberwatch.model.character import Character, Side
from emberwatch.model.encounter import Troop
from emberwatch.model.refusal import Refusal
from emberwatch.ui.dialogs.character_form import CharacterForm
from emberwatch.ui.dialogs.fields import Field
from emberwatch.ui.state.session import Session

BLANK = Character("", Side.FOE)


class OffRosterForm(CharacterForm):
    LEADING = "name", "max_hp", "count"  # all that many creatures need

    def addition(self) -> str:
        values = self.values
        if not (name := values.pop("name").strip()):
            raise Refusal("Give the creature a name.", "name")
        return f"add {quote(name)} {forms.character_options(self.values_at_first, values)}".strip()

    def changes(self, but_for: str = "") -> str:
        """The command for them, or nothing if there are none."""
        values = {word: text for word, text in self.values.items() if word != but_for}
        options = forms.character_options(self.values_at_first, values)
        return options and f"set {quote(self._character.name)} {options}"


class TemplateForm(OffRosterForm):
    def __init__(self, session: Session, template: Character = BLANK) -> None:
        title = f"Edit the template {template.name}" if template.name else "A new template"
        first = "max_hp" if template.health else "max_vit" if template.vitality else "name"
        super().__init__(session, title, template, None, first)

    def accept(self) -> None:
        if command := self.changes() if self._character.name else self.addition():
            self.session.do(f"template {command}")


class TroopForm(OffRosterForm):
    def __init__(self, session: Session, encounter: str, troop: Troop | None = None) -> None:
        title = f"Edit {troop.name} in {encounter}" if troop else f"A new creature for {encounter}"
        count = Field("count", "How many", str(troop.count) if troop else "", "Several share a turn.")
        super().__init__(session, title, troop.creature if troop else BLANK, count, "count" if troop else "")
        self._encounter = quote(encounter)

    def accept(self) -> None:
        if not self._character.name:
            self.session.do(f"{self.addition()} to={self._encounter}")
            return
        lines = []
        if (count := self.values["count"].strip()) not in ("", self.values_at_first["count"]):
            lines.append(f"muster {self._encounter} {quote(self._character.name)} {quote(count)}")
        if command := self.changes(but_for="count"):
            lines.append(f"revise {self._encounter} {command}")
        if lines:
            self.session.do(*lines)
