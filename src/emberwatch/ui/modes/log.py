"""The full log: scroll, search, filter by character, and rewind."""

from collections.abc import Iterator

from emberwatch.model import clock
from emberwatch.model.entry import Entry
from emberwatch.model.events import Event
from emberwatch.model.reasons import Why
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold, quoted
from emberwatch.reports import words
from emberwatch.ui import paint
from emberwatch.ui.desk import Desk
from emberwatch.ui.lines import Line, inked, joined, window, wrap
from emberwatch.ui.modes.mode import ARROWS, MOVES, Flow, Mode, Page, moved
from emberwatch.ui.modes.questions import Choice, Picker, Prompt

JUMPS = MOVES | {"g": ARROWS["home"], "G": ARROWS["end"]}


class Log(Mode):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        log = list(desk.store.timeline.log_forwards())
        self._entries = [entry for entry, _ in log]
        self._standing = {entry.id for entry, stands in log if stands}
        self._marks = {entry: name for name, entry in desk.store.checkpoints().items()}
        self._search = self._who = ""
        self._rows: list[tuple[Entry, Event]] = []
        self._place = 0
        self._filter()

    def press(self, key: str) -> None:
        asks = {"/": self._ask_search, "c": self._ask_who, "b": self._ask_checkpoint}
        if key in JUMPS:
            self._place = moved(self._place, JUMPS[key], len(self._rows))
        elif key in asks:
            self.stage.run(asks[key])
        elif key == "enter" and self._rows:
            self._rewind(self._rows[self._place][0].id)
        elif key in ("q", "L"):
            self.close()

    def cancel(self) -> None:
        if self._search or self._who:
            self._search = self._who = ""
            self._filter()
        else:
            self.close()

    def page(self, width: int, height: int) -> Page:
        """Only the rows in view are put into words, so years of play scroll as fast as one evening."""
        lines, cursor = [], 0
        for place in window(len(self._rows), self._place, height):
            wrapped = wrap(self._row(place), width - 1, indent=21, most=3)
            lines += [paint.row(line, place == self._place, width) for line in wrapped]
            cursor = len(lines) - 1 if place == self._place else cursor
        shown = [lines[place] for place in window(len(lines), cursor, height)] or [
            [("  Nothing matches.", "dim")]
        ]
        filters = joined(
            [(text, "accent")] for text in (self._who, self._search and quoted(self._search)) if text
        )
        return Page("Log", shown + [[] for _ in range(height - len(shown))], filters)

    def pending(self) -> Line:
        if not self._rows or self.stage.message_is_trouble:
            return []
        entry = self._rows[self._place][0]
        return [(f"Entry {entry.id}", "bold"), (f": {entry.line}" * bool(entry.line), "")]

    def keys(self) -> list[tuple[str, str]]:
        return [
            ("enter", "rewind to here"),
            ("/", "search"),
            ("c", "character"),
            ("b", "checkpoints"),
            ("esc", "show all" if self._search or self._who else "close"),
        ]

    def _row(self, place: int) -> Line:
        entry, event = self._rows[place]
        first = place == 0 or self._rows[place - 1][0] is not entry
        heading = f"{entry.id:>5} {clock.moment(entry.clock):>13}  " if first else " " * 21
        line = paint.event(event)
        if entry.id not in self._standing:
            line = [*inked(line, "dim"), (" (undone)", "dim")]
        mark = [(f"  ◆ {self._marks[entry.id]}", "key")] if first and entry.id in self._marks else []
        return [(heading, "dim"), *line, *mark]

    def _filter(self) -> None:
        self._rows = list(self._matching())[::-1]
        self._place = max(0, len(self._rows) - 1)

    def _matching(self) -> Iterator[tuple[Entry, Event]]:
        """Newest first, so that a character is followed back through their old names."""
        wanted, called = fold(self._search), {self._who}
        for entry in reversed(self._entries):
            for event in reversed(entry.events):
                if self._who and event.who not in called:
                    continue
                if self._who and (renamed := event.reason(Why.RENAMED)):
                    called.add(str(renamed.facts[0]))
                if not wanted or wanted in fold(
                    f"{entry.line} {words.sentence(event)} {self._marks.get(entry.id, '')}"
                ):
                    yield entry, event

    def _ask_search(self) -> Flow[None]:
        self._search = yield Prompt(
            "Search the log", self._search, "Nothing shows it all again.", optional=True
        )
        self._filter()

    def _ask_who(self) -> Flow[None]:
        logged = (event.who for entry in self._entries for event in entry.events if event.who)
        everyone = dict.fromkeys([*self._desk.campaign.named, *logged])
        self._who = yield Picker("Show only", [Choice("", "Everyone"), *map(Choice, everyone)])
        self._filter()

    def _ask_checkpoint(self) -> Flow[None]:
        if not (marks := self._desk.store.checkpoints()):
            key = self.stage.keymap.label("checkpoint")
            raise Refusal(f"There are no checkpoints. On the main screen, {key} makes one.")
        choices = [Choice(str(entry), name, f"entry {entry}") for name, entry in marks.items()]
        self._rewind(int((yield Picker("Return to a checkpoint", choices[::-1], "Undo takes it back."))))

    def _rewind(self, entry: int) -> None:
        self._desk.do(f"rewind {entry}")
        self.close()
