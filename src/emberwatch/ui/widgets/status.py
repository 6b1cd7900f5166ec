"""The bottom lines: what is pending, what was last done, and the keys that apply."""

from functools import lru_cache
from typing import NamedTuple

from emberwatch.ui.lines import Line, hints, on, spread, width_of, wrap
from emberwatch.ui.modes.mode import Mode
from emberwatch.ui.stage import Stage
from emberwatch.ui.widgets.canvas import Canvas


class Status(NamedTuple):
    typing: Line  # a prompt, which takes the first line
    pending: Line
    message: Line
    detail: Line
    keys: list[tuple[str, str]]  # the last is always shown

    @classmethod
    def of(cls, stage: Stage, width: int) -> "Status":
        mode: Mode = stage.mode
        message = stage.message if mode.shows_news or stage.message_is_trouble else []
        return cls(mode.typing(width - 2), mode.pending(), message, mode.detail(), mode.keys())


class StatusBar(Canvas[Status]):
    def draw(self, value: Status, width: int, height: int) -> list[Line]:
        if value.typing:
            lines = [value.typing, *wrap(value.message or value.detail, width - 2, most=height - 1)]
        else:
            lead = [*value.pending, (" │ ", "faint")] if value.pending and value.message else value.pending
            # Trouble may take the footer's line too, since it says what to do.
            lines = wrap([*lead, *value.message], width - 2, most=height - 1 + _is_grave(value.message))
            if _is_grave(value.detail) and not _is_grave(value.message):
                lines = [lines[0], *wrap(value.detail, width - 2, most=height - 1)]
            lines += [value.detail] * (len(lines) == 1)
        rows = [[(" ", ""), *line] for line in lines]
        return [*rows, _footer(tuple(value.keys), width)][:height]


def _is_grave(line: Line) -> bool:
    return bool(line) and line[0][1] == "danger"


@lru_cache(maxsize=32)
def _footer(keys: tuple[tuple[str, str], ...], width: int) -> Line:
    *others, last = keys
    right = [*hints([last]), (" ", "")]
    room = width - width_of(right) - 3
    shown: list[tuple[str, str]] = []
    for key, label in others:
        if (room := room - len(key) - len(label) - 1 - 2 * bool(shown)) >= 0:
            shown.append((key, label))
    return on(spread([(" ", ""), *hints(shown)], right, width), "raised")
