"""The base of the dialogs whose rows are searched with `/`."""

from typing import ClassVar, NamedTuple

from textual.binding import BindingType
from textual.reactive import var

from emberwatch.model.text import quoted
from emberwatch.ui.base.text import joined, message
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Dialog
from emberwatch.ui.dialogs.base.shortcuts import HintAt, Shortcut

SEARCH = Shortcut("/", "search", "search")


class Filters(NamedTuple):
    search: str = ""
    only: str = ""  # a further filter of the dialog's own, as its border names it


class SearchDialog(Dialog):
    """A dialog with filters, which its border shows. Esc drops them before it closes the dialog."""

    AUTO_FOCUS = "RowList"
    DEFAULT_CLASSES = "tall"
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut(
            "escape",
            "show_all_or_close",
            describe=lambda it: "show all" if any(it.filters) else it.CLOSE_LABEL,
            place=HintAt.CORNER,
        )
    ]
    CLOSE_LABEL = "close"
    SEARCH_LABEL, SEARCH_REMARK = "Search", "Nothing shows it all again."
    filters = var(Filters(), init=False, always_update=True)

    def show_matches(self) -> None:
        """Fills the list with whatever passes the filters."""
        raise NotImplementedError

    def watch_filters(self, filters: Filters) -> None:
        shown = filters.only, filters.search and quoted(filters.search)
        self.box.border_subtitle = joined(message(it, Tone.ACCENT) for it in shown)
        self.show_matches()
        self.show_bottom()

    def action_search(self) -> None:
        self.run(self._ask_search)

    def action_show_all_or_close(self) -> None:
        if any(self.filters):
            self.filters = Filters()
        else:
            self.action_close()

    async def _ask_search(self) -> None:
        typed = await self.ask.text(
            self.SEARCH_LABEL, str, self.filters.search, self.SEARCH_REMARK, optional=True
        )
        self.filters = self.filters._replace(search=typed)
