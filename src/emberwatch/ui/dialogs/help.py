"""Keys, commands and rules, searchable. The rules are the same page that the manual holds."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input, Markdown

from emberwatch.commands import registry
from emberwatch.commands.language.spec import Command
from emberwatch.ui.base.text import hanging, joined, lines, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Dialog, Parts
from emberwatch.ui.dialogs.base.shortcuts import Shortcut
from emberwatch.ui.drawing import paint
from emberwatch.ui.state import offered
from emberwatch.ui.state.key_advice import ADVICE
from emberwatch.ui.state.rule_pages import rules_by_heading
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.buttons import tabs
from emberwatch.ui.widgets.basic.text_view import TextView
from emberwatch.ui.widgets.prompt.question import Choice
from emberwatch.ui.widgets.prompt.search_list import matching

PAGES = KEYS, COMMANDS, RULES = "keys", "commands", "rules"
KEY_COLUMN = 10
PAGE_SHARE = 0.9


Item = Choice[Content | str]


def _item(heading: str, body: Content | str, also: str = "") -> Item:
    """Returns a passage, which is found by its own words and by `also`."""
    return Choice(body, "", also=f"{body} {also}", group=heading)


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

    def __init__(self, session: Session, page: str = KEYS, search: str = "") -> None:
        super().__init__(session, "Help")
        self._search = Input(search, placeholder="Type to search", compact=True, id="search")
        self._search.cursor_blink = False
        self._page = page
        self._tabs, self._text = TextView(classes="tabs"), TextView()
        self._markdown = Markdown(open_links=False)
        self._scroller = VerticalScroll(self._text, self._markdown, can_focus=False)

    @cached_property
    def _rules(self) -> list[Item]:
        campaign = self.session.campaign
        rules = rules_by_heading(campaign.sheets_in_play, campaign.setup.rest_rules)
        return [_item(heading, it) for heading, passages in rules.items() for it in passages]

    def parts(self) -> Parts:
        return Parts([self._search, self._tabs], self._scroller)

    def remark(self, width: int) -> Content:
        return paint.legend(self.session.campaign.sheets_in_play)

    def on_mount(self) -> None:
        self.call_next(self._fill)

    async def on_input_changed(self, event: Input.Changed) -> None:
        if event.value == "?":
            self.action_close()
            return
        if not self._found(self._page):
            self._page = next((page for page in PAGES if self._found(page)), self._page)
        await self._fill()

    async def action_turn(self, by: int) -> None:
        await self.action_show_tab((PAGES.index(self._page) + by) % len(PAGES))

    async def action_show_tab(self, index: int) -> None:
        self._page = PAGES[index]
        await self._fill()

    def action_scroll_lines(self, by: int) -> None:
        self._scroller.scroll_relative(y=by, animate=False)

    def action_scroll_pages(self, by: int) -> None:
        self.action_scroll_lines(by * int(self._scroller.size.height * PAGE_SHARE))

    async def _fill(self) -> None:
        titles = [
            f"{it.title()} {len(self._found(it))}" if self._search.value else it.title() for it in PAGES
        ]
        self._tabs.show(tabs(titles, PAGES.index(self._page)))
        groups = [
            (heading, [it.value for it in items])
            for heading, items in groupby(self._found(self._page), key=lambda it: it.group)
        ]
        is_markdown = self._page == RULES and bool(groups)
        self._markdown.display, self._text.display = is_markdown, not is_markdown
        if is_markdown:
            source = "\n\n".join(
                f"## {heading}\n\n" + "\n\n".join(map(str, bodies)) for heading, bodies in groups
            )
            if source != self._markdown.source:
                await self._markdown.update(source)
        else:
            parts = (
                lines([text((heading, Tone.KEY)), *(text(it) for it in bodies)]) for heading, bodies in groups
            )
            self._text.show(joined(parts, "\n\n") or text(("Nothing matches.", Tone.DIM)))
        self._scroller.scroll_home(animate=False)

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
                said = text(key.help, (f"  ({key.name})", Tone.FAINT))
                yield _item(heading, hanging(label, said, self.inner_width), key.also)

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
