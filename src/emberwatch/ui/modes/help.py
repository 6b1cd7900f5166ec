"""Keys, commands and rules, searchable. The rules are the same page that the docs hold."""

import re
from collections.abc import Iterator

from emberwatch.commands.registry import KEY_GROUPS, TOPICS, USING_KEYS
from emberwatch.model.character import Sheet
from emberwatch.model.text import fold
from emberwatch.storage.disk import paths
from emberwatch.ui import paint
from emberwatch.ui.desk import Desk
from emberwatch.ui.lines import Line, fit, wrap
from emberwatch.ui.modes.mode import ARROWS, Page, moved
from emberwatch.ui.modes.questions import Typing

TABS = ("Keys", "Commands", "Rules")
TURNS = {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}
Passage = tuple[str, list[Line]]  # under which heading, and its lines


class Help(Typing):
    def __init__(self, desk: Desk) -> None:
        super().__init__("Search:")
        self._keymap, self._sheets = desk.stage.keymap, desk.campaign.sheets_in_play
        self._unplayed = [sheet.title() for sheet in Sheet if sheet not in self._sheets]  # topics left out
        self._rules = paths.shipped("docs/rules.md").read_text(encoding="utf-8")
        self._tab = self._top = self._last_top = 0
        self._passages: dict[tuple[int, int], list[Passage]] = {}

    def press(self, key: str) -> None:
        if key in ARROWS:
            self._top = moved(self._top, ARROWS[key], self._last_top + 1)
            return
        self._top = 0
        if key in TURNS:
            self._tab = (self._tab + TURNS[key]) % len(TABS)
            self.editor.set("")
        elif key == "?" and not self.editor.text:
            self.close()
        else:
            self.editor.press(key)

    def page(self, width: int, height: int) -> Page:
        wanted = fold(self.editor.text).split()
        lines: list[Line] = []
        last = None
        for tab in range(len(TABS)) if wanted else [self._tab]:
            for heading, passage in self._tab_passages(tab, width):
                said = fold(" ".join([heading, *(text for line in passage for text, _ in line)]))
                if all(word in said for word in wanted):
                    title = f" {TABS[tab]}: {heading}" if wanted else f" {heading}"
                    lines += [*[[]] * bool(lines), [(title, "key")]] * (title != last) + passage
                    last = title
        self._last_top = max(0, len(lines) - height)
        shown = lines[self._top :][:height] or [[("  Nothing matches.", "dim")]]
        tabs = paint.tabs(TABS, None if wanted else TABS[self._tab])
        return Page("Help", shown + [[] for _ in range(height - len(shown))], tabs)

    def detail(self) -> Line:
        return paint.legend(Sheet.HEALTH in self._sheets, Sheet.VITALITY in self._sheets)

    def keys(self) -> list[tuple[str, str]]:
        return [("type", "to search"), ("tab", "next page"), ("↑↓", "scroll"), ("esc", "close")]

    def _tab_passages(self, tab: int, width: int) -> list[Passage]:
        if (tab, width) not in self._passages:
            passages = (self._keys, _commands, self._rulebook)[tab](width)
            self._passages[tab, width] = [each for each in passages if each[0] not in self._unplayed]
        return self._passages[tab, width]

    def _keys(self, width: int) -> Iterator[Passage]:
        yield "Using keys", wrap([("  ", ""), *_prose(USING_KEYS)], width - 1, indent=2)
        for heading, keys in KEY_GROUPS.items():
            for key in keys:
                label = fit([(f"  {self._keymap.label(key.name)}", "key")], 11)
                yield (
                    heading,
                    wrap([*label, (key.help, ""), (f"  ({key.name})", "faint")], width - 1, indent=11),
                )

    def _rulebook(self, width: int) -> Iterator[Passage]:
        heading = ""
        for block in re.split(r"\n\n+|\n(?=- )", self._rules.strip()):
            if block.startswith("#"):
                heading = block.lstrip("# ")
            elif block.startswith("|"):
                yield heading, _table(block, width)
            else:
                text = " ".join(block.split()).removeprefix("- ")
                yield (
                    heading,
                    wrap([("  ", ""), *_prose(text)], width - 1, indent=4 if block[0] == "-" else 2),
                )


def _commands(width: int) -> Iterator[Passage]:
    return ((topic.title, paint.manual(command, width)) for topic in TOPICS for command in topic.commands)


def _prose(markdown: str) -> Line:
    pieces = re.split(r"(\*\*.+?\*\*|`.+?`)", re.sub(r"\[(.+?)\]\(.+?\)", r"\1", markdown))
    return [(piece.strip("*`"), {"*": "bold", "`": "accent"}.get(piece[:1], "")) for piece in pieces]


def _table(markdown: str, width: int) -> list[Line]:
    header, _, *body = ([cell.strip() for cell in row.strip("|").split("|")] for row in markdown.splitlines())
    columns = [max(map(len, column)) + 2 for column in zip(header, *body, strict=True)]
    lines = []
    for row in header, *body:
        text = "".join(cell.ljust(column) for cell, column in zip(row, columns, strict=True)).rstrip()
        indent = min(width // 2, 4 + sum(columns[:-1]))
        lines += wrap([(f"    {text}", "dim" if row is header else "")], width - 1, indent)
    return lines
