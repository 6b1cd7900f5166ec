"""A form: labelled fields that become one command."""

from collections.abc import Sequence
from typing import ClassVar, Self

from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Input

from emberwatch.commands import forms
from emberwatch.commands.language.call import Call
from emberwatch.model.refusal import Refusal
from emberwatch.ui.base.text import message
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Dialog, Parts
from emberwatch.ui.dialogs.base.shortcuts import CANCEL, Shortcut
from emberwatch.ui.dialogs.forms.field_grid import FieldGrid
from emberwatch.ui.dialogs.forms.fields import YES, Chooser, Field, as_text
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.buttons import tabs
from emberwatch.ui.widgets.basic.text_view import TextView
from emberwatch.ui.widgets.prompt.question import Choice

ROOMY_FROM = 36  # rows of the terminal, for a gap between fields


class Form(Dialog):
    """A form, which stays open when its command is refused, with the field at fault marked."""

    DEFAULT_CLASSES = "form"
    WIDEST = 84
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut("tab,down", "step(1)", "next field"),
        Shortcut("shift+tab,up", "step(-1)", "previous field", show=False),
        Shortcut(
            "pagedown",
            "turn(1)",
            "next tab",
            key_display="pgdn",
            priority=True,
            when=lambda it: len(it._titles) > 1,
        ),
        Shortcut("pageup", "turn(-1)", "previous tab", show=False, priority=True),
        Shortcut("space", "change", "change", when=lambda it: isinstance(it.focused, Chooser)),
        Shortcut(
            "enter", "enter", describe=lambda it: "new line" if it.field.lines else "save", priority=True
        ),
        Shortcut("ctrl+s", "accept", "save", when=lambda it: it.field.lines),
        CANCEL,
    ]

    def __init__(self, session: Session, title: str, fields: Sequence[Field], first: str = "") -> None:
        super().__init__(session, title)
        self._declared = {field.word: field for field in fields}
        self._titles = list(dict.fromkeys(field.tab for field in fields))
        self._in_order = sorted(fields, key=lambda it: (self._titles.index(it.tab), it.lines))
        self._first = self._declared.get(first, fields[0])
        self.values_at_first = {field.word: as_text(field.value) for field in fields}
        self._grid = FieldGrid(fields, self._first)
        self._tabs, self._error = TextView(classes="tabs"), TextView(classes="error")

    def opening_on(self, tab: str) -> Self:
        self._grid = FieldGrid(list(self._declared.values()), self._first_on(tab))
        return self

    @property
    def values(self) -> dict[str, str]:
        return self._grid.values

    @property
    def field(self) -> Field:
        """Returns the field that is being edited."""
        return self._grid.current

    def parts(self) -> Parts:
        head = [self._tabs] if len(self._titles) > 1 else []
        return Parts(head, self._grid, [self._error, self.buttons("Save")])

    def remark(self, width: int) -> Content:
        return message(self.field.hint, Tone.DIM)

    def update(self) -> None:
        self._grid.fit(self.inner_width, self.app.size.height >= ROOMY_FROM)
        self._show_tabs()

    def on_mount(self) -> None:
        self.set_focus(self._grid.editor, scroll_visible=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Leaves Enter to a note."""
        return not (action == "enter" and self.field.lines) and super().check_action(action, parameters)

    async def action_step(self, by: int) -> None:
        """Moves to another field, going on from the end of one tab to the start of the next."""
        await self._go_to(self._in_order[(self._in_order.index(self.field) + by) % len(self._in_order)])

    async def action_turn(self, by: int) -> None:
        await self.action_show_tab((self._titles.index(self.field.tab) + by) % len(self._titles))

    async def action_show_tab(self, index: int) -> None:
        if self._titles[index] != self.field.tab:
            await self._go_to(self._first_on(self._titles[index]))

    async def action_go_to(self, word: str) -> None:
        await self._go_to(self._declared[word])

    async def action_click_value(self, word: str) -> None:
        await self._go_to(self._declared[word], was_clicked=True)
        self.action_change()

    def action_change(self) -> None:
        """Turns a yes into a no or back, or lists a field's choices."""
        if isinstance(editor := self._grid.editor, Chooser):
            if self.field.is_yes_or_no:
                editor.value = as_text(editor.value != YES)
            else:
                self.run(lambda: self._ask_choice(editor))

    def action_enter(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        with self.session.guarded():
            try:
                self.accept()
            except Refusal as refusal:
                self.call_next(self._mark, refusal)
            else:
                self.action_close()

    def with_changes(self, call: Call) -> Call:
        """Returns the call, with an option for each field that was changed."""
        return forms.with_changes(call, self.values_at_first, self.values)

    def do_if_changed(self, call: Call) -> None:
        if (changed := self.with_changes(call)).options:
            self.session.do(changed)

    def field_at_fault(self, refusal: Refusal) -> str | None:
        return refusal.field

    def _first_on(self, tab: str) -> Field:
        return next(it for it in (self._first, *self._in_order) if it.tab == tab)

    async def _go_to(self, field: Field, was_clicked: bool = False) -> None:
        if field is not self.field:
            await self._grid.go_to(field, was_clicked)
            self._show_tabs()
            self.show_bottom()

    def _show_tabs(self) -> None:
        self._tabs.show(tabs(self._titles, self._titles.index(self.field.tab)))

    async def _ask_choice(self, chooser: Chooser) -> None:
        choices = sorted(self.field.choices, key=lambda it: it != chooser.value)
        chooser.value = await self.ask.pick(self.field.label, Choice.plain(choices))

    async def _mark(self, refusal: Refusal) -> None:
        faulty = self._declared.get(self.field_at_fault(refusal) or "")
        self._grid.mark(faulty)
        self._error.show(message(refusal.cause))
        if faulty:
            await self._go_to(faulty)
            if isinstance(editor := self._grid.editor, Input):
                editor.select_all()
