"""A form: labelled fields that become one command."""

from collections.abc import Sequence
from typing import ClassVar, Self

from textual.binding import BindingType
from textual.containers import ItemGrid, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Checkbox, Input, Tab, Tabs, TextArea

from emberwatch.commands import forms
from emberwatch.commands.language.call import Call
from emberwatch.model.refusal import Refusal
from emberwatch.ui.base.text import NOTHING, message
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Dialog, Parts
from emberwatch.ui.dialogs.base.shortcuts import CANCEL, Shortcut
from emberwatch.ui.dialogs.forms.fields import Dropdown, Field, FieldRow, as_text
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.text_view import TextView

NARROWEST_FIELD = 34
ROOMY_FROM = 36  # rows of the terminal, for a gap between fields


class Form(Dialog):
    """A form, which stays open when its command is refused, with the field at fault marked.

    A tab's widgets are made when it is first shown, so that more tabs make a form no slower to open.
    """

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
        Shortcut(
            "space", "leave_to_widget", "change", when=lambda it: isinstance(it.focused, Dropdown | Checkbox)
        ),
        Shortcut(
            "enter", "enter", describe=lambda it: "new line" if it._is_in_a_note else "save", priority=True
        ),
        Shortcut("ctrl+s", "accept", "save", when=lambda it: it._is_in_a_note),
        CANCEL,
    ]

    def __init__(self, session: Session, title: str, fields: Sequence[Field], first: str = "") -> None:
        super().__init__(session, title)
        self._declared = {field.word: field for field in fields}
        self._first = self._declared.get(first, fields[0])
        self._tab = self._first.tab
        self._titles = list(dict.fromkeys(field.tab for field in fields))
        self._pages: dict[str, list[Widget]] = {}
        self._tabs: Tabs | None = None
        self.fields: dict[str, FieldRow] = {}  # of the tabs that have been shown
        self.values_at_first = {field.word: as_text(field.value) for field in fields}
        self._error = TextView(classes="error")

    def opening_on(self, tab: str) -> Self:
        self._tab = tab
        return self

    @property
    def values(self) -> dict[str, str]:
        return self.values_at_first | {word: row.value for word, row in self.fields.items()}

    @property
    def _is_in_a_note(self) -> bool:
        return isinstance(self.focused, TextArea)

    def parts(self) -> Parts:
        self._body = VerticalScroll(*self._page(self._tab), can_focus=False)
        if len(self._titles) > 1:
            tabs = (Tab(Content(title), id=self._id_of(title)) for title in self._titles)
            self._tabs = Tabs(*tabs, active=self._id_of(self._tab))
            self._tabs.can_focus = False
        return Parts([self._tabs] if self._tabs else [], self._body, [self._error, self.buttons("Save")])

    def _id_of(self, tab: str) -> str:
        return f"tab-{self._titles.index(tab)}"

    def _page(self, tab: str) -> list[Widget]:
        rows = [FieldRow(field) for field in self._declared.values() if field.tab == tab]
        self.fields |= {row.field.word: row for row in rows}
        roomy = "-roomy" if self.app.size.height >= ROOMY_FROM else ""
        grid = ItemGrid(
            *(it for it in rows if not it.field.lines), min_column_width=NARROWEST_FIELD, classes=roomy
        )
        self._pages[tab] = [grid, *(it for it in rows if it.field.lines)]
        return self._pages[tab]

    def remark(self, width: int) -> Content:
        row = self._row_of(self.focused)
        return message(row.field.hint, Tone.DIM) if row else NOTHING

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Leaves Enter to a note, and to a list that has dropped down."""
        if action == "enter":
            return isinstance(self.focused, Input | Dropdown | Checkbox)
        return super().check_action(action, parameters)

    def on_mount(self) -> None:
        self.set_focus(self.fields[self._first_on(self._tab).word].control)

    def on_resize(self) -> None:
        self._body.styles.min_height = None

    async def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        title = next(it for it in self._titles if self._id_of(it) == event.tabs.active)
        if title != self._tab:
            await self._go_to(self._first_on(title))

    def on_descendant_focus(self) -> None:
        current = self._row_of(self.focused)
        for row in self.fields.values():
            row.label.set_class(row is current, "-current")
        self.show_bottom()

    async def action_step(self, by: int) -> None:
        """Moves to another field, going on from the end of one tab to the start of the next."""
        fields = [field for title in self._titles for field in self._in_order(title)]
        row = self._row_of(self.focused)
        await self._go_to(fields[(fields.index(row.field) + by) % len(fields)] if row else self._first)

    async def action_turn(self, by: int) -> None:
        if len(titles := self._titles) > 1:
            await self._go_to(self._first_on(titles[(titles.index(self._tab) + by) % len(titles)]))

    def action_enter(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        with self.session.guarded():
            try:
                self.accept()
            except Refusal as refusal:
                self._mark(refusal)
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

    def _in_order(self, tab: str) -> list[Field]:
        return sorted((it for it in self._declared.values() if it.tab == tab), key=lambda it: it.lines)

    def _first_on(self, tab: str) -> Field:
        return self._first if self._first.tab == tab else self._in_order(tab)[0]

    async def _go_to(self, field: Field) -> None:
        if field.tab not in self._pages:
            await self._body.mount(*self._page(field.tab))
        self._focus(self.fields[field.word])

    def _focus(self, row: FieldRow) -> None:
        if self._tabs and row.field.tab != self._tab:
            self._body.styles.min_height = self._body.size.height  # so that the tabs stay under the mouse
            self._tab = row.field.tab
            self._tabs.active = self._id_of(self._tab)
            for title, page in self._pages.items():
                for widget in page:
                    widget.display = title == self._tab
        self.set_focus(row.control)

    def _mark(self, refusal: Refusal) -> None:
        faulty = self.fields.get(self.field_at_fault(refusal) or "")
        for row in self.fields.values():
            row.set_class(row is faulty, "-faulty")
        self._error.show(message(refusal.cause))
        if faulty:
            self._focus(faulty)
            if isinstance(faulty.control, Input):
                faulty.control.select_all()

    def _row_of(self, widget: Widget | None) -> FieldRow | None:
        return next((it for it in widget.ancestors if isinstance(it, FieldRow)), None) if widget else None
