"""The Due list and the latest of the log: a sidebar, or a strip under the roster."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from emberwatch.model import clock
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry
from emberwatch.model.refusal import Refusal
from emberwatch.reports import sheets
from emberwatch.rules.due import due_list
from emberwatch.ui import paint
from emberwatch.ui.desk import Desk
from emberwatch.ui.lines import Line, joined, rule, wrap
from emberwatch.ui.widgets.canvas import Canvas

DUE_ROWS = 5  # kept for it in the sidebar, so that the log below stays put


class Agenda(NamedTuple):
    sidebar: bool
    due: list[Line]
    order: list[Line]
    log: list[Entry]
    keys: tuple[str, str]


class Notes(Canvas[Agenda]):
    def follow(self, desk: Desk, sidebar: bool) -> None:
        campaign, label = desk.campaign, desk.stage.keymap.label
        items = [
            [(sheets.due(it, campaign), "alarm" if it.now else "accent")] for it in due_list(campaign)[:40]
        ]
        items += [
            [(f"{it.name} {clock.span(it.minutes)} left", "dim")] for it in campaign.timers if it.minutes
        ]
        log: list[Entry] = []
        with suppress(Refusal):  # the store sets a damaged history aside, and says so
            log = desk.store.timeline.recent(self.place.height, self.slice.log if self.slice else ())
        self.slice = Agenda(sidebar, items, _order(campaign), log, (label("due"), label("log")))

    def draw(self, value: Agenda, width: int, height: int) -> list[Line]:
        width -= 2
        lines = _sidebar(value, width) if value.sidebar else _strip(value, width, height)
        if len(lines) < height - 1:
            lines.append(rule([("Log", "bold")], width, [(value.keys[1], "key")]))
            for entry in value.log:
                if len(lines) < height:
                    lines += _logged(entry, width)
        return [[(" ", ""), *line] for line in lines[:height]]


def _sidebar(value: Agenda, width: int) -> list[Line]:
    items = [line for item in value.due for line in wrap(item, width, indent=2)] or [
        [("Nothing is due.", "dim")]
    ]
    if len(items) > 2 * DUE_ROWS:
        items[2 * DUE_ROWS - 1 :] = [[("and more…", "dim")]]
    lines = [rule([("Due", "bold")], width, [(value.keys[0], "key")]), *items]
    lines += [[] for _ in range(DUE_ROWS - len(items))]
    if value.order:
        lines += [
            rule([("Order", "bold")], width),
            *wrap(joined(value.order, (", ", "dim")), width, most=4),
            [],
        ]
    return lines


def _strip(value: Agenda, width: int, height: int) -> list[Line]:
    lines = []
    if value.due:
        lines = [rule([("Due", "bold")], width, [(value.keys[0], "key")])]
        lines += wrap(joined(value.due), width, most=max(1, height - 1))
    if value.order and len(lines) + 2 <= height:
        lines += [rule([("Order", "bold")], width), joined(value.order, (", ", "dim"))]
    return lines


def _order(campaign: Campaign) -> list[Line]:
    """From whoever is up, round to the start."""
    if (fight := campaign.fight) is None:
        return []
    later = [*fight.waiting, *(name for name in fight.order if name in fight.done)][:30]
    able = (name for name in later if not campaign.named[name].is_out)
    return [[(fight.turn, "key")], *([(name, "dim" if name in fight.done else "")] for name in able)]


@lru_cache(maxsize=128)
def _logged(entry: Entry, width: int) -> list[Line]:
    stamp, lines = clock.time(entry.clock), []
    for event in paint.newsworthy(entry.events)[:40]:
        lines += wrap([(f"{stamp} ", "dim"), *paint.event(event)], width, indent=6, most=4)
        stamp = " " * len(stamp)
    return lines
