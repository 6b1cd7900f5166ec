"""The referee's Textual app. It hands input to the stage, and keeps the widgets in step with it."""

from textual import events
from textual.geometry import NULL_REGION, Region

from emberwatch.rules.refusal import Refusal
from emberwatch.storage import shelf
from emberwatch.ui import campaigns, keys, layout, terminal
from emberwatch.ui.desk import Desk
from emberwatch.ui.frame import Frame, Places
from emberwatch.ui.layout import Plan, Shape
from emberwatch.ui.stage import Stage
from emberwatch.ui.widgets.notes import Agenda, Notes
from emberwatch.ui.widgets.panel import Panel
from emberwatch.ui.widgets.roster import Roster
from emberwatch.ui.widgets.splash import Splash
from emberwatch.ui.widgets.status import Status, StatusBar
from emberwatch.ui.widgets.top_bar import Heading, TopBar


class RefereeApp(Frame):
    def __init__(self, save: str | None) -> None:
        super().__init__()
        self.stage = Stage(self.exit, colour=not self.no_color)
        if save:
            keys.sit_down(self.stage, save)
        else:
            self._reopen()
        look = self.stage.look
        self._top_bar, self._roster, self._notes = TopBar(look), Roster(look), Notes(look)
        self._status, self._panel, self._splash = StatusBar(look), Panel(look), Splash(look)
        self._planned: tuple[object, Plan] | None = None
        self._first = 0  # the place in the roster at the top of the screen
        self._arranged: object = None

    @property
    def desk(self) -> Desk | None:
        base = self.stage.modes[0]
        return base if isinstance(base, Desk) else None

    def take(self, event: events.Event) -> None:
        follow = True
        if isinstance(event, events.Key):
            if key := terminal.key_of(event):
                self.stage.press(key)
        elif isinstance(event, events.Paste):
            self.stage.paste(event.text)
        elif isinstance(event, events.MouseDown):
            self._click(event.screen_x, event.screen_y)
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            self._scroll(1 if isinstance(event, events.MouseScrollDown) else -1)
            follow = False
        else:
            return
        self.show(follow)

    def show(self, follow: bool = True) -> None:
        """Brings the widgets up to date. If drawing a mode fails, the main screen says so."""
        for _ in range(2):
            with self.stage.guarded():
                self._show(follow)
                return

    def _show(self, follow: bool) -> None:
        stage, desk, width = self.stage, self.desk, self.room.width
        plan = self._plan(desk, follow)
        page = next(
            filter(None, (mode.page(width, max(1, plan.status.y - 2)) for mode in stage.modes[::-1])), None
        )
        rows = min(len(page.lines) + 1, plan.status.y) if page else 0
        panel = Region(0, plan.status.y - rows, width, rows) if page else NULL_REGION
        self._panel.slice = page
        if self._arranged != (arranged := (plan, panel, stage.look, desk)):
            self._arrange(plan, panel, desk is not None)
            self._arranged = arranged
        self._status.slice = Status.of(stage, width)
        if desk:
            self._top_bar.slice = Heading.of(desk)
            self._roster.show(desk, plan)
            self._notes.slice = Agenda.of(desk, plan.has_sidebar, plan.notes.height)

    def _plan(self, desk: Desk | None, follow: bool) -> Plan:
        """Lays the roster out, scrolled if need be to keep the selection in view."""
        shapes = [Shape.of(each) for each in desk.campaign.characters] if desk else []
        place = desk.place if desk and follow and shapes else None
        if place is not None:
            self._first = max(min(self._first, place), place - self.room.height)
        while True:
            if not self._planned or self._planned[0] != (shapes, self.room, self._first):
                self._planned = (shapes, self.room, self._first), layout.plan(shapes, *self.room, self._first)
            plan = self._planned[1]
            if place is None or place in plan.seats:
                self._first = min(plan.seats, default=0)
                return plan
            self._first += 1

    def _arrange(self, plan: Plan, panel: Region, playing: bool) -> None:
        places: Places = {self._status: plan.status, self._panel: panel}
        if playing:
            places |= {self._top_bar: plan.top_bar, self._notes: plan.notes, **self._roster.places(plan)}
        else:
            self._splash.slice = True
        if not playing or self._splash.place:
            places[self._splash] = NULL_REGION if playing else Region(0, 0, plan.status.width, plan.status.y)
        self.place(places, self.stage.look)

    def _reopen(self) -> None:
        trouble = self.stage.problems
        for last in shelf.recent()[:1]:
            try:
                keys.sit_down(self.stage, last)
            except Refusal as refusal:
                trouble = [str(refusal)]
            else:
                return
        self.stage.begin(campaigns.Welcome(keys.sit_down))
        if trouble:
            self.stage.complain(" ".join(trouble))

    def poll(self) -> None:
        changed = True  # unless the look is made and finds nothing
        with self.stage.guarded():
            changed = self.desk is not None and self.desk.poll()
        if changed:
            self.show(follow=False)

    def _click(self, x: int, y: int) -> None:
        if self._planned and (desk := self.desk) and self.stage.mode is desk:
            seats = self._planned[1].seats
            desk.place = next(
                (place for place, seat in seats.items() if seat.region.contains(x, y)), desk.place
            )

    def _scroll(self, by: int) -> None:
        if self.stage.mode is self.desk:
            self._first = max(0, self._first + by)
        elif self._panel.place:
            self.stage.press("down" if by > 0 else "up")
