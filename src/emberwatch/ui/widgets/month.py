"""A month to look at. Its marks are signs as well as colours."""

from textual.content import Content

from emberwatch.model import clock
from emberwatch.model.campaign import Campaign
from emberwatch.reports import agenda
from emberwatch.ui.base.text import clickable, fitted, joined, lines, message, spread, text
from emberwatch.ui.base.theme import Tone

MARKS = 2  # columns: one before a day's number, and one after
TODAY, EVENT = "►", "*"
LEGEND = text((f"{TODAY} today   {EVENT} event", Tone.DIM))


def month(campaign: Campaign, cursor: int) -> Content:
    calendar, today = campaign.calendar, clock.day(campaign.clock)
    page = agenda.page(calendar, cursor)
    numbers = {day: calendar.date(day).day or day for day in page.days}
    digits = max(2, len(str(numbers[page.days[-1]])))

    def cell(day: int | None) -> Content:
        if day is None:
            return text(" " * (digits + MARKS))
        busy = day >= 1 and agenda.on_day(campaign, day)
        tone = Tone.KEY if day == today else Tone.ACCENT if busy else Tone.DIM if day < today else Tone.PLAIN
        number = f"{TODAY if day == today else ''}{numbers[day]}".rjust(digits + 1)
        shown = text((f"{number}{EVENT if busy else ' '}", tone))
        return clickable(shown.stylize("reverse") if day == cursor else shown, f"screen.day({day})")

    rows = [joined(map(cell, row), "") for row in page.rows]
    width = max(LEGEND.cell_length, *(row.cell_length for row in rows))
    if page.weekdays:
        heads = (" " + fitted(message(it[: digits + 1], Tone.DIM), digits + 1) for it in page.weekdays)
        rows.insert(0, joined(heads, ""))
    back, on = (
        clickable(text((f" {it} ", Tone.KEY)), f"screen.month({by})") for it, by in (("←", -1), ("→", 1))
    )
    title = spread(message(page.title, Tone.STRONG), back + on, max(width, len(page.title) + 7))
    return lines([title, *rows, LEGEND])
