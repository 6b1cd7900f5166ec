"""What the referee's app and the players' have in common: canvases, ordered input and a clean exit."""

import gc
from typing import Any

from textual import events
from textual.app import App
from textual.geometry import Region, Size
from textual.screen import Screen

from emberwatch.ui import terminal
from emberwatch.ui.look import Look
from emberwatch.ui.widgets.canvas import Canvas
from emberwatch.ui.widgets.easel import Easel

POLL = 0.4  # seconds between looks for outside changes
Places = dict[Canvas[Any], Region]


class Frame(App[None]):
    TITLE = "Emberwatch"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self) -> None:
        terminal.keep_escapes()
        super().__init__(ansi_color=True)  # every colour is our own, so Textual has none to convert
        self.room = Size(0, 0)
        self._easel = Easel()

    def take(self, event: events.Event) -> None:
        raise NotImplementedError

    def show(self) -> None:
        raise NotImplementedError

    def poll(self) -> None:
        raise NotImplementedError

    def get_default_screen(self) -> Screen[None]:
        return self._easel

    def on_mount(self) -> None:
        if not self.is_headless:
            terminal.on_hangup(self.exit)
        self.room = self.size
        self.show()
        self.set_interval(POLL, self.poll)

    def on_ready(self) -> None:
        if not gc.isenabled():
            gc.freeze()  # so that no collection pauses a key to look through all that start-up made
            gc.enable()

    def on_unmount(self) -> None:
        if not self.is_headless:
            terminal.ignore_signals()

    def on_resize(self, event: events.Resize) -> None:
        if self.room and event.size != self.room:
            self.room = event.size
            self.show()

    async def on_event(self, event: events.Event) -> None:
        """Input is handled here, in the order it came, and never passed to a widget."""
        if isinstance(event, events.InputEvent | events.Paste):
            if self.return_code is None:  # keys that follow a quit in the same burst do nothing
                self.take(event)
        else:
            await super().on_event(event)

    def place(self, places: Places, look: Look) -> None:
        for canvas, region in places.items():
            canvas.put(region, look)
        if new := [canvas for canvas in places if canvas.parent is None]:
            self._easel.mount_all(new)
