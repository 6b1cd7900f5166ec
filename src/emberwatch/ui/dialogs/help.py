"""Keys, commands and rules, searchable. The rules are the same page that the manual holds."""

from collections.abc import Iterator
from itertools import groupby
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input, Markdown, TabbedContent, TabPane

from emberwatch.commands import registry
from emberwatch.commands.language.spec import Command
from emberwatch.reports import rulebook
from emberwatch.storage.disk import paths
from emberwatch.ui.base.text import hanging, joined, lines, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Dialog, Parts
from emberwatch.ui.dialogs.base.shortcuts import Shortcut
from emberwatch.ui.drawing import paint
from emberwatch.ui.state import offered
from emberwatch.ui.state.key_advice import ADVICE
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.text_view import TextView
from emberwatch.ui.widgets.prompt.question import Choice
from emberwatch.ui.widgets.prompt.search_list import matching

PAGES = KEYS, COMMANDS, RULES = "keys", "commands", "rules"
KEY_COLUMN = 10
PAGE_SHARE = 0.9


Item = Choice[Content | str]


def _item(heading: str, body: Content | str) -> Item:
    return Choice(body, "", also=str(body), group=heading)


class Help(Dialog):
    DEFAULT_CLASSES = "tall"
    WIDEST = 110
    AUTO_FOCUS = "#search"
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut("tab", "turn(1)", "next page"),
        Shortcut("shift+tab", "turn(-1)", "previous page", show=False),
        Shortcut("pagedown", "scroll_pages(1)", "scroll", key_display="↑↓"),
        Shortcut("pageup", "scroll_pages(-1)", "scroll back", show=False),
        Shortcut("down", "scroll_lines(1)", "down a line", show=False),
        Shortcut("up", "scroll_lines(-1)", "up a line", show=False),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Help")
        page = paths.shipped("docs/rules.md").read_text(encoding="utf-8")
        self._rules = [_item(*it) for it in rulebook.passages(page, session.campaign.sheets_in_play)]
        self._search = Input(placeholder="Type to search", compact=True, id="search")
        self._search.cursor_blink = False
        self._tabs, self._markdown = TabbedContent(), Markdown(open_links=False)
        self._views = {KEYS: TextView(), COMMANDS: TextView()}

    def parts(self) -> Parts:
        for page in PAGES:
            body = self._views.get(page, self._markdown)
            self._tabs.compose_add_child(
                TabPane(page.title(), VerticalScroll(body, can_focus=False), id=page)
            )
        return Parts([self._search], self._tabs)

    def remark(self, width: int) -> Content:
        return paint.legend(self.session.campaign.sheets_in_play)

    def on_mount(self) -> None:
        self._tabs.query_one("Tabs").can_focus = False

    async def on_input_changed(self, event: Input.Changed) -> None:
        if event.value == "?":
            self.action_close()
            return
        found = {page: len(self._found(page)) for page in PAGES}
        for page, count in found.items():
            self._tabs.get_tab(page).label = f"{page.title()} {count}" if event.value else page.title()
        if event.value and not found.get(self._tabs.active):
            self._tabs.active = next((page for page in PAGES if found[page]), self._tabs.active)
        await self._fill()

    async def on_tabbed_content_tab_activated(self) -> None:
        await self._fill()

    def action_turn(self, by: int) -> None:
        self._tabs.active = PAGES[(PAGES.index(self._tabs.active or KEYS) + by) % len(PAGES)]

    def action_scroll_lines(self, by: int) -> None:
        self._scroller().scroll_relative(y=by, animate=False)

    def action_scroll_pages(self, by: int) -> None:
        self.action_scroll_lines(by * int(self._scroller().size.height * PAGE_SHARE))

    def _scroller(self) -> VerticalScroll:
        return self._tabs.get_pane(self._tabs.active or KEYS).query_one(VerticalScroll)

    async def _fill(self) -> None:
        page = self._tabs.active or KEYS
        groups = [
            (heading, [it.value for it in items])
            for heading, items in groupby(self._found(page), key=lambda it: it.group)
        ]
        if page == RULES:
            source = "\n\n".join(
                f"## {heading}\n\n" + "\n\n".join(map(str, bodies)) for heading, bodies in groups
            )
            if source != self._markdown.source:
                await self._markdown.update(source)
        else:
            parts = (
                lines([text((heading, Tone.KEY)), *(text(it) for it in bodies)]) for heading, bodies in groups
            )
            self._views[page].show(joined(parts, "\n\n") or text(("Nothing matches.", Tone.DIM)))
        self._scroller().scroll_home(animate=False)

    def _found(self, page: str) -> list[Item]:
        items = self._rules if page == RULES else self._keys() if page == KEYS else self._commands()
        return matching(list(items), self._search.value)

    def _keys(self) -> Iterator[Item]:
        for heading, advice in ADVICE.items():
            yield _item(heading, hanging("  ", _prose(advice), self.inner_width))
        for heading, keys in offered.by_topic(
            offered.played(self.session.keymap, self.session.campaign)
        ).items():
            for key in self.session.in_sight(keys):
                label = text((f"  {self.session.keymap.key(key.name)}".ljust(KEY_COLUMN), Tone.KEY))
                said = joined(
                    [text(key.help), text((key.also, Tone.DIM)), text((f"({key.name})", Tone.FAINT))], "  "
                )
                yield _item(heading, hanging(label, said, self.inner_width))

    def _commands(self) -> Iterator[Item]:
        for heading, commands in registry.topics_for(self.session.campaign).items():
            yield from (_item(heading, _manual(command, self.inner_width)) for command in commands)


def _manual(command: Command, width: int) -> Content:
    options = (
        text((str(it), Tone.ACCENT), "  ", _prose(it.help).stylize(Tone.DIM)) for it in command.options
    )
    about = [_prose(command.help), *options, text(("Example: ", Tone.DIM), command.example)]
    usage = hanging("  ", text((command.usage, Tone.STRONG)), width)
    return lines([usage, *(hanging("    ", each, width) for each in about)])


def _prose(words: str) -> Content:
    """Highlights whatever is in backticks."""
    return text(
        *((piece, Tone.ACCENT if at % 2 else Tone.PLAIN) for at, piece in enumerate(words.split("`")))
    )
