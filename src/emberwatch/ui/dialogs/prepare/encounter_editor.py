"""Building one encounter: its creatures, how many of each, its name and its note."""

from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from emberwatch import notation
from emberwatch.commands import answers
from emberwatch.commands.language.call import AnyCaller, Call
from emberwatch.commands.topics import encounters
from emberwatch.commands.topics.roster import hide, remove, reveal
from emberwatch.model.encounter import Encounter, Troop
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed
from emberwatch.model.value import find, names
from emberwatch.rules.creatures import roster
from emberwatch.ui.base.text import text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base import reading
from emberwatch.ui.dialogs.base.dialog import Dialog
from emberwatch.ui.dialogs.base.shortcuts import HintAt, Shortcut
from emberwatch.ui.dialogs.forms.character_form import ATTACKS
from emberwatch.ui.dialogs.forms.fields import Field
from emberwatch.ui.dialogs.forms.form import Form
from emberwatch.ui.dialogs.forms.off_roster_forms import TroopForm
from emberwatch.ui.dialogs.prepare.browser import Browser
from emberwatch.ui.drawing import paint
from emberwatch.ui.prompts.roster import HOW_MANY, template_choices, usual_count
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.prompt.question import Choice


def troop_name(troop: Troop) -> Content:
    count = (f" ×{troop.count}", Tone.STRONG) if troop.count != 1 else ""
    return text(paint.name(troop.creature), count)


class EncounterEditor(Browser[Troop]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut("B", "from_bestiary", "from the bestiary", place=HintAt.BOX),
        Shortcut("+", "new", "new creature", place=HintAt.BOX),
        Shortcut("P", "from_roster", "from the roster", place=HintAt.BOX),
        Shortcut("e", "edit", "edit", place=HintAt.BOX),
        Shortcut("=", "attacks", "attacks", place=HintAt.BOX),
        Shortcut("left", "muster('-1')", "fewer", key_display="←", priority=True, place=HintAt.BOX),
        Shortcut("right", "muster('+1')", "more", key_display="→", priority=True, place=HintAt.BOX),
        Shortcut("H", "hide", "hide", place=HintAt.BOX),
        Shortcut("X,delete", "remove", "remove", place=HintAt.BOX),
    ]
    EMPTY = "Nobody is in it yet. B takes a creature from the bestiary, and + makes a new one."

    def __init__(self, session: Session, name: str) -> None:
        self._encounter = name
        super().__init__(session, f"Prepare {name}")

    def items(self) -> list[Troop]:
        """Returns the encounter's creatures, or none if an undo has taken it away."""
        encounter = find(self.session.campaign.encounters, self._encounter)
        return list(encounter.troops) if encounter else []

    def row(self, item: Troop, place: int) -> Content:
        return troop_name(item)

    def details(self, item: Troop, width: int) -> Content:
        return reading.whole(item.creature, troop_name(item), self.session.campaign, width)

    def enter(self) -> None:
        self.action_edit()

    def action_new(self) -> None:
        self.open(lambda: TroopForm(self.session, self._encounter))

    def action_edit(self) -> None:
        self.open(lambda: TroopForm(self.session, self._encounter, self.chosen))

    def action_attacks(self) -> None:
        self.open(lambda: TroopForm(self.session, self._encounter, self.chosen).opening_on(ATTACKS))

    def action_muster(self, change: str) -> None:
        def muster() -> Call:
            if change == "-1" and self.chosen.count == 1:
                raise Refusal(f"That is the last {self.chosen.name}. X removes it.")
            return encounters.muster(self._encounter, self.chosen.name, change)

        self.do(muster)

    def action_hide(self) -> None:
        self.do(lambda: self._revision(reveal if self.chosen.creature.hidden else hide))

    def action_remove(self) -> None:
        self.do(lambda: self._revision(remove))

    def action_from_bestiary(self) -> None:
        self.run(self._add_template)

    def action_from_roster(self) -> None:
        self.run(self._move_in)

    def _revision(self, command: AnyCaller) -> Call:
        return encounters.revise(self._encounter, command(self.chosen.name))

    async def _add_template(self) -> None:
        name = await self.ask.pick("Bestiary", template_choices(self.session))
        usual = usual_count(self.session, name)

        def add(count: str) -> None:
            self.session.do(answers.add_creatures(name, count, usual).adding(to=self._encounter))

        await self.ask.text("How many", add, usual, HOW_MANY)

    async def _move_in(self) -> None:
        living = [each for each in self.session.campaign.characters if not each.dead]
        if not living:
            raise Refusal("There is nobody on the roster.")
        groups = {
            "Those marked": [each.name for each in living if each.name in self.session.marks],
            "All the foes": [each.name for each in living if each.is_foe],
        }
        choices = [Choice(who, label, listed(who, "and")) for label, who in groups.items() if who]
        foes_first = sorted(living, key=lambda each: not each.is_foe)
        choices += (Choice(names([each]), each.name, roster.outline(each)) for each in foes_first)
        who = await self.ask.pick("Move off the roster", choices, "They are kept as they stand.")
        self.session.do(encounters.prepare(self._encounter, who))


async def ask_new_name(dialog: Dialog) -> str:
    """Asks what to call a new encounter."""

    def read(typed: str) -> str:
        name = notation.label(typed)
        if there := find(dialog.session.campaign.encounters, name):
            raise Refusal(f"There is already an encounter called {there.name}. Choose another name.")
        dialog.session.tried(encounters.encounter_(name))
        return name

    return await dialog.ask.text("A new encounter, called", read)


class EncounterForm(Form):
    def __init__(self, session: Session, encounter: Encounter) -> None:
        note = Field("note", "Note", encounter.note, "Players never see it.", lines=True)
        super().__init__(session, "Name and note", [Field("name", "Name", encounter.name), note], "note")
        self._encounter = encounter.name

    def accept(self) -> None:
        self.do_if_changed(encounters.encounter_(self._encounter))
