"""Bringing in a spreadsheet's rows, from a file or pasted, after a look at whom they would add."""

from typing import ClassVar

from textual import on
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import TextArea

from emberwatch.commands.language.call import Call
from emberwatch.commands.language.context import BestiaryEdit
from emberwatch.commands.topics import bestiary
from emberwatch.model.character import Character, Side
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import counted
from emberwatch.reports import stat_block
from emberwatch.rules.creatures import encounters, roster
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.ui.base.input_gate import TAKES_TABS
from emberwatch.ui.base.text import GAP, clickable, hanging, joined, lines, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Dialog, Parts
from emberwatch.ui.dialogs.base.shortcuts import CANCEL, Shortcut
from emberwatch.ui.dialogs.prepare.encounter_editor import ask_new_name
from emberwatch.ui.drawing import paint
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.text_view import TextView
from emberwatch.ui.widgets.prompt.question import Choice

Destination = dict[str, str | bool]  # options of `import`
ADVICE = "Copy the cells in your spreadsheet, with their headings, and paste them here. Head one column Name."
PASTED_ROWS_SHOWN = 5


class ImportRows(Dialog):
    AUTO_FOCUS = "TextArea, VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut("enter", "accept", "import", priority=True),
        Shortcut("tab", "choose", "where to"),
        CANCEL,
    ]

    def __init__(self, session: Session, path: str | None = None) -> None:
        """Reads the file at this path or, with none, takes pasted rows."""
        super().__init__(session, f"Import {path}" if path else "Import pasted rows")
        self._path = path
        self._pasted = TextArea(compact=True, soft_wrap=False, classes=TAKES_TABS, placeholder="Name  HP  …")
        self._pasted.cursor_blink, self._pasted.styles.height = False, PASTED_ROWS_SHOWN
        self._into = Choice[Destination]({}, "")  # until one is chosen, the rows say
        self._heading, self._preview = TextView(), TextView()

    def parts(self) -> Parts:
        head = [self._heading] if self._path else [self._pasted, self._heading]
        return Parts(head, VerticalScroll(self._preview), [self.buttons("Import")])

    def remark(self, width: int) -> Content:
        return message("Nobody is added until you import, and then it is all or none.", Tone.DIM)

    @on(TextArea.Changed)
    def update(self) -> None:
        try:
            newcomers = self._newcomers()
        except Refusal as refusal:
            self._heading.show(self._destination([]))
            tone = Tone.DANGER if self._has_rows else Tone.DIM
            self._preview.show(lines(message(it, tone) for it in str(refusal).splitlines()))
        else:
            count = text((counted(len(newcomers), "newcomer"), Tone.DIM))
            self._heading.show(joined([self._destination(newcomers), count], GAP))
            self._preview.show(lambda width: lines(_row(it, width) for it in newcomers))

    def accept(self) -> None:
        self.session.do(self._call())

    def action_choose(self) -> None:
        self.run(self._choose)

    @property
    def _has_rows(self) -> bool:
        return bool(self._path or self._pasted.text.strip())

    def _destination(self, newcomers: list[Character]) -> Content:
        are_foes = newcomers and all(it.is_foe for it in newcomers)
        label = self._into.label or ("The foes" if are_foes else "The party")
        return text(("Into  ", Tone.DIM), clickable(message(f"{label} ▼"), "screen.choose"))

    def _call(self) -> Call:
        if not self._has_rows:
            raise Refusal(ADVICE)
        return bestiary.import_(self._path, rows=self._pasted.text or None, **self._into.value)

    def _newcomers(self) -> list[Character]:
        before, result = self.session.campaign, self.session.preview(self._call())
        if isinstance(result, BestiaryEdit):
            return [it for it in result.templates.values() if it]
        assert isinstance(result, Outcome)
        after = result.campaign
        held = {(it.name, each) for it in before.encounters for each in encounters.as_templates(it)}
        holds = ((it.name, each) for it in after.encounters for each in encounters.as_templates(it))
        prepared = [creature for name, creature in holds if (name, creature) not in held]
        return [*(it for it in after.characters if it.id not in before.by_id), *prepared]

    async def _choose(self) -> None:
        choices: list[Choice[Destination]] = [
            Choice({"side": Side.PARTY}, "The party", "unless a row gives its side"),
            Choice({"side": Side.FOE}, "The foes", "unless a row gives its side"),
            Choice({"bestiary": True}, "The bestiary"),
            *(Choice[Destination]({"to": it.name}, it.name) for it in self.session.campaign.encounters),
        ]
        offered = [Choice[Choice[Destination] | None](it, it.label, it.detail) for it in choices]
        chosen = await self.ask.pick("Import into", [*offered, Choice(None, "A new encounter")])
        if chosen is None:
            name = await ask_new_name(self)
            chosen = Choice({"to": name}, name)
        self._into = chosen
        self.update()


def _row(character: Character, width: int) -> Content:
    details = [
        *(["foe"] if character.is_foe else []),
        roster.outline(character.but(note="")),
        *map(stat_block.fact, character.stats),
        *(f"{it.name} {it.dice}" for it in character.attacks),
        *map(str, character.cues),
        *character.note.splitlines(),
    ]
    return hanging(text(paint.name(character), GAP), joined(map(message, details)), width)
