"""A month to look at. Its marks are signs as well as colours."""

from math import ceil

from textual.content import Content

from emberwatch.model import clock
from emberwatch.model.campaign import Campaign
from emberwatch.reports import agenda
from emberwatch.ui.base.text import clickable, fitted, joined, lines, message, spread, text
from emberwatch.ui.base.theme import Tone

MARKS = 2  # columns: one before a day's number, and one after
TODAY, EVENT = "►", "*"
LEGEND = text((f"{TODAY} today   {EVENT} event", Tone.DIM))


def month(campaign: Campaign, cursor: int, room: int) -> Content:
    """Draws the month that holds the cursor's day. A week wider than the room takes several lines."""
    calendar, today = campaign.calendar, clock.day(campaign.clock)
    page = agenda.page(calendar, cursor)
    numbers = {day: calendar.date(day).day or day for day in page.days if day not in page.festivals}
    digits = max(2, len(str(max(numbers.values()))))

    def cell(day: int | None) -> Content:
        if day is None:
            return text(" " * (digits + MARKS))
        busy = day >= 1 and agenda.on_day(campaign, day)
        tone = Tone.KEY if day == today else Tone.ACCENT if busy else Tone.DIM if day < today else Tone.PLAIN
        mark = TODAY if day == today else " "
        if day in page.festivals:
            number = mark + calendar.date(day).month
        else:
            number = f"{mark}{numbers[day]}".rjust(digits + 1)
        shown = text((f"{number}{EVENT if busy else ' '}", tone))
        return clickable(shown.stylize("reverse") if day == cursor else shown, f"screen.day({day})")

    heads = [" " + fitted(message(it[: digits + 1], Tone.DIM), digits + 1) for it in page.weekdays]
    weeks = [heads, *(list(map(cell, row)) for row in page.rows)]
    across = _days_across(max(map(len, weeks)), max(1, room // (digits + MARKS)))
    rows = [joined(week[at : at + across], "") for week in weeks for at in range(0, len(week), across)]
    rows += map(cell, page.festivals)
    width = max(LEGEND.cell_length, *(row.cell_length for row in rows))
    back, on = (
        clickable(text((f" {it} ", Tone.KEY)), f"screen.month({by})") for it, by in (("←", -1), ("→", 1))
    )
    title = spread(message(page.title, Tone.STRONG), back + on, min(room, max(width, len(page.title) + 7)))
    return lines([title, *rows, LEGEND])


def _days_across(days_in_week: int, most: int) -> int:
    """Returns how many days to put on a line, so that a week is cut into the fewest and most even parts."""
    return ceil(days_in_week / ceil(days_in_week / most))
