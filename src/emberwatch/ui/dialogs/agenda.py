"""The agenda: events and timers by date, beside a month."""

from dataclasses import replace
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content

from emberwatch.commands.language.call import Call
from emberwatch.commands.topics.agenda import event
from emberwatch.commands.topics.rests import time
from emberwatch.commands.topics.tracking import timer
from emberwatch.model import clock, limits
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import capitalised
from emberwatch.reports import agenda
from emberwatch.rules.time.agenda import Coming
from emberwatch.ui.base.text import hanging, lines, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Dialog, Parts
from emberwatch.ui.dialogs.base.shortcuts import ROW, HintAt, Shortcut
from emberwatch.ui.dialogs.forms.event_form import EventForm
from emberwatch.ui.dialogs.forms.setup_form import CalendarForm
from emberwatch.ui.drawing.month import month
from emberwatch.ui.prompts.stopping import with_stop
from emberwatch.ui.prompts.timing import with_nights
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.row_list import RowList
from emberwatch.ui.widgets.basic.text_view import TextView

NARROWEST_MONTH, NARROWEST_LIST = 30, 20  # columns
MONTH_FRAME = 3  # columns: a border, the padding and a scrollbar
EMPTY = (
    "Nothing is on the agenda. Press a to add an event, such as a ransom that is due in five days at dusk."
)


class Agenda(Dialog):
    """The agenda's list, beside a month.

    The month's cursor follows the list's, and can also be moved alone, to add an event on that day.
    """

    AUTO_FOCUS = "RowList"
    DEFAULT_CLASSES = "tall"
    WIDEST = 110
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut("enter", "accept", describe=lambda it: "change" if it._listed else "add"),
        replace(ROW, description="event", when=lambda it: it._listed),
        Shortcut("right,l", "step(1)", "day", key_display="←→", priority=True),
        Shortcut("left,h", "step(-1)", "day before", show=False, priority=True),
        Shortcut("pagedown", "month(1)", "month", key_display="pgup pgdn", priority=True),
        Shortcut("pageup", "month(-1)", "month before", show=False, priority=True),
        Shortcut("a,plus", "add", "add", place=HintAt.BOX),
        Shortcut("x,delete", "strike(False)", "drop", place=HintAt.BOX),
        Shortcut("d", "strike(True)", "done", place=HintAt.BOX),
        Shortcut("g,>", "go", "go to it", place=HintAt.BOX),
        Shortcut("c", "calendar", "name the months", place=HintAt.BOX),
        Shortcut("u", "undo", "undo", place=HintAt.BOX),
        Shortcut("U", "redo", "redo", show=False),
        Shortcut("*", "close", "close", show=False),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Agenda")
        self.rows = RowList()
        self._month, self._empty = TextView(), TextView(message(EMPTY, Tone.DIM), id="empty")
        self._side = VerticalScroll(self._month, id="month", can_focus=False)
        self._listed = agenda.listed(session.campaign)
        self._day, self._is_picked = clock.day(session.campaign.clock), False
        self._followed = next(iter(self._listed), None)  # so that the month opens on today

    @property
    def _chosen(self) -> Coming:
        if not self._listed:
            raise Refusal("Nothing is on the agenda. Press a to add an event.")
        return self._listed[self.rows.cursor]

    def parts(self) -> Parts:
        body = Horizontal(self._empty, self.rows, self._side)
        return Parts([], body, [self.box_hints()])

    def update(self) -> None:
        """Lists the agenda again, with the cursor on whatever is new or changed."""
        known, self._listed = self._listed, agenda.listed(self.session.campaign)
        new = next((at for at, it in enumerate(self._listed) if it not in known), None)
        self.rows.show(list(map(self._row, self._listed)), new)
        self._empty.display = not self._listed
        self.rows.set_class(not self._listed, "-empty")
        self._show_month()

    def on_option_list_option_highlighted(self) -> None:
        if self._listed and self._chosen != self._followed:
            self._followed = self._chosen
            self._day, self._is_picked = clock.day(self._chosen.at), False
            self._show_month()

    def action_day(self, day: int) -> None:
        self._day, self._is_picked = max(1, min(day, limits.TALLY)), True
        on_it = (at for at, it in enumerate(self._listed) if clock.day(it.at) == self._day)
        if (row := next(on_it, None)) is not None:
            self._followed, self.rows.highlighted = self._listed[row], row
        self._show_month()

    def action_step(self, by: int) -> None:
        self.action_day(self._day + by)

    def action_month(self, by: int) -> None:
        calendar = self.session.campaign.calendar
        here = agenda.page(calendar, self._day).days
        there = agenda.page(calendar, here.stop if by > 0 else here.start - 1).days
        self.action_day(there[min(here.index(self._day), len(there) - 1)])

    def action_add(self) -> None:
        campaign = self.session.campaign
        is_ahead = self._is_picked and self._day > clock.day(campaign.clock)
        when = campaign.calendar.moment(clock.at(self._day, clock.START)) if is_ahead else ""
        self.app.push_screen(EventForm(self.session, when=when))

    def action_accept(self) -> None:
        if not self._listed:
            self.action_add()
        elif self._chosen.event:
            self.app.push_screen(EventForm(self.session, self._chosen.event))
        else:
            self.run(self._change_timer)

    def action_strike(self, done: bool) -> None:
        def strike() -> Call:
            name = self._chosen.name
            return event(name, done=done, off=not done) if self._chosen.event else timer(name, "off")

        self.do(strike)

    def action_go(self) -> None:
        self.run(self._go)

    def action_calendar(self) -> None:
        self.app.push_screen(CalendarForm(self.session))

    async def _change_timer(self) -> None:
        name, left = self._chosen.name, clock.span(self._chosen.at - self.session.campaign.clock)
        await self.ask.text(f"{name} runs for", lambda typed: self.session.do(timer(name, typed)), left)

    async def _go(self) -> None:
        if self._chosen.at <= self.session.campaign.clock:
            raise Refusal(f"{self._chosen.name} has already come.")
        call = await with_nights(self.session, self.ask, time(clock.moment(self._chosen.at)))
        self.session.do(await with_stop(self.session, self.ask, call))
        self.action_close()

    def _row(self, it: Coming) -> Content:
        campaign = self.session.campaign
        name = message(it.name, Tone.ALARM if it.at <= campaign.clock else Tone.STRONG)
        when = message(f"  {campaign.calendar.moment(it.at)}")
        return lines([name + when, message(f"  {agenda.standing(it, campaign)}", Tone.DIM)])

    def _show_month(self) -> None:
        campaign = self.session.campaign
        room = max(1, self.inner_width - NARROWEST_LIST - MONTH_FRAME)
        grid = month(campaign, self._day, room)
        width = min(room, max(NARROWEST_MONTH, *(line.cell_length for line in grid.split("\n"))))
        day = message(capitalised(campaign.calendar.day(clock.at(self._day, 0))), Tone.STRONG)
        on_it = (
            hanging(text((f"{clock.time(it.at)} ", Tone.DIM)), message(it.name), width)
            for it in agenda.on_day(campaign, self._day)
        )
        self._side.styles.width = width + MONTH_FRAME
        self._month.show(lines([grid, text(), day, *on_it]))
