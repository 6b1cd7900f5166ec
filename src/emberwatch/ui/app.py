"""The referee's Textual app. It hands input to the stage, and keeps the widgets in step with it."""

from textual import events
from textual.geometry import NULL_REGION, Region

from emberwatch.model.refusal import Refusal
from emberwatch.storage import campaign_list
from emberwatch.ui import campaigns, keys, terminal
from emberwatch.ui.desk import Desk
from emberwatch.ui.frame import Frame, Places
from emberwatch.ui.layout import Plan
from emberwatch.ui.stage import Stage
from emberwatch.ui.viewport import Viewport
from emberwatch.ui.widgets.notes import Notes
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
        self._viewport = Viewport()
        self._arranged: object = None
        self._shown: object = None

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
        characters = desk.campaign.characters if desk else ()
        plan = self._viewport.fit(characters, self.room, desk.place if desk and follow else None)
        if self._arranged != (arranged := (plan, stage.look, desk)):
            self._arrange(plan, playing=desk is not None)
            self._arranged = arranged
        self._panel.slice = stage.page(width, max(1, self._panel.place.height - 1))
        self._status.slice = Status.of(stage, width)
        if desk and self._shown != (shown := (arranged, desk.changes, desk.place, set(desk.marks))):
            self._top_bar.slice = Heading.of(desk)
            self._roster.show(desk, plan)
            self._notes.follow(desk, plan.has_sidebar)
            self._shown = shown

    def _arrange(self, plan: Plan, playing: bool) -> None:
        body = Region(0, 1, plan.status.width, plan.status.y - 1)
        places: Places = {self._status: plan.status, self._panel: body}
        if playing:
            places[self._top_bar], places[self._notes] = plan.top_bar, plan.notes
            places |= self._roster.places(plan)
        else:
            self._splash.slice = True
        if not playing or self._splash.place:
            places[self._splash] = NULL_REGION if playing else Region(0, 0, plan.status.width, plan.status.y)
        self.place(places, self.stage.look)

    def _reopen(self) -> None:
        trouble = self.stage.problems
        for last in campaign_list.recent()[:1]:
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
        desk, place = self.desk, self._viewport.place_at(x, y)
        if desk and self.stage.mode is desk and place is not None:
            desk.place = place

    def _scroll(self, by: int) -> None:
        if self.stage.mode is self.desk:
            self._viewport.scroll(by)
        elif self._panel.slice:
            self.stage.press("down" if by > 0 else "up")
