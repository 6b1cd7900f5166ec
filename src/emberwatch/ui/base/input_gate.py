"""Keeps keys and clicks in order.

Textual opens screens and moves focus asynchronously, so the later keys of a burst would reach the wrong
widget. The gate admits one event, and the next only when all the first one's messages are handled.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from itertools import islice

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.timer import Timer
from textual.widgets import Input, TextArea

from emberwatch.model.text import printable
from emberwatch.ui.base import key_names

GATED = events.Key | events.Paste | events.MouseEvent
TAKES_TABS = "takes-tabs"  # the class of a widget into which a spreadsheet's cells are pasted
PAUSE = 0.4  # seconds with no input
RIGHT_BUTTON = 3
LOOKAHEAD = 200  # keys
CLOSING_CHECK = 0.005  # seconds between looks at a widget that may have closed instead of answering


class GatedApp(App[None]):
    _admitted: events.Event | None = None
    _pressed: events.Key | None = None  # by the program, and not typed
    _pause_timer: Timer | None = None
    click: events.MouseDown | None = None  # the latest input, unless that was a typed key
    follows_a_click = False  # with no key between

    def __init__(self, ansi_color: bool = False) -> None:
        super().__init__(ansi_color=ansi_color)
        self._waiting: deque[events.Event] = deque()
        self._arrived = asyncio.Event()
        self._idle = asyncio.Event()

    @property
    def is_typing(self) -> bool:
        return isinstance(self.focused, Input | TextArea) or self.screen.has_class("form")

    @property
    def is_right_click(self) -> bool:
        """Whether the latest input was one. A link's action runs for any button, and is not told which."""
        return self.click is not None and self.click.button == RIGHT_BUTTON

    def before_input(self, event: events.Key | events.MouseDown) -> None:
        """Runs just before each key or click takes effect, for a subclass to override."""

    def takes_typed_key(self, event: events.Key) -> bool:
        """Returns whether a key goes no further, for a subclass to override."""
        return False

    def line_typed_ahead(self) -> str | None:
        """Returns the text that is waiting, if Enter is waiting after it."""
        letters = ""
        for event in islice(self._waiting, LOOKAHEAD):
            if not isinstance(event, events.Key):
                break
            if not (event.is_printable and event.character):
                return letters if key_names.ALIASES.get(event.key, event.key) == "enter" else None
            letters += event.character
        return None

    def drop_line_typed_ahead(self) -> None:
        """Drops that text, and its Enter."""
        for _ in f"{self.line_typed_ahead()}\n":
            self._waiting.popleft()

    def action_press(self, key: str) -> None:
        """Presses a key now, ahead of any that are waiting: a click on a hint does this."""
        self._pressed = key_names.named(key)
        self._waiting.appendleft(self._pressed)
        self._wake()

    def after_a_pause(self, work: Callable[[], None]) -> None:
        """Does slow work once input has paused. It replaces any that is still waiting."""
        if self._pause_timer:
            self._pause_timer.stop()
        self._pause_timer = self.set_timer(PAUSE, work)

    async def caught_up(self) -> None:
        """Waits until all input so far has taken effect."""
        await _drained(self)
        await self._idle.wait()

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, GATED) or event.is_forwarded or event is self._admitted:
            await super().on_event(event)
        elif isinstance(event, events.MouseMove) and self._waiting and type(self._waiting[-1]) is type(event):
            self._waiting[-1] = event  # only the latest position matters
        else:
            self._waiting.append(event)
            self._wake()

    def on_ready(self) -> None:
        self.run_worker(self._admit_in_order(), name="input gate")

    def _wake(self) -> None:
        if self._pause_timer:
            self._pause_timer.reset()
        self._idle.clear()
        self._arrived.set()

    async def _admit_in_order(self) -> None:
        await self._wait_until_handled()
        while self.return_code is None:  # keys that follow a quit in the same burst do nothing
            if self._waiting:
                for event in self._normalised(self._waiting.popleft()):
                    await self._admit(event)
            else:
                self._arrived.clear()
                self._idle.set()
                await self._arrived.wait()
        self._idle.set()

    def _normalised(self, event: events.Event) -> list[events.Event]:
        if isinstance(event, events.Paste):
            if self.focused and self.focused.has_class(TAKES_TABS):
                rows = ("\t".join(map(printable, it.split("\t"))) for it in event.text.splitlines())
                return [events.Paste("".join(f"{row}\n" for row in rows))]
            lines = [printable(line) for line in event.text.strip().splitlines()]
            return [events.Paste(("\n" if isinstance(self.focused, TextArea) else " ").join(lines))]
        if not isinstance(event, events.Key):
            return [event]
        keys = key_names.meant(event, self.is_typing)
        for key in keys:
            key.time = event.time
        return list(keys)

    async def _admit(self, event: events.Event) -> None:
        if isinstance(event, events.MouseDown):  # it must land on what the earlier input has drawn
            await self._wait_until_handled(everywhere=True)
            await self.screen.wait_for_refresh()
            self.click, self.follows_a_click = event, self.click is not None
        typed = event if isinstance(event, events.Key) and event is not self._pressed else None
        if typed:
            self.click = None
            await _drained(self)  # so that the rest of a burst is waiting, to be looked at
        if isinstance(event, events.Key | events.MouseDown):
            self.before_input(event)
        if not (typed and self.takes_typed_key(typed)):
            self._admitted = event
            self.post_message(event)
        is_a_click_or_wheel = isinstance(event, events.MouseEvent) and not isinstance(event, events.MouseMove)
        await self._wait_until_handled(everywhere=is_a_click_or_wheel)

    async def _wait_until_handled(self, everywhere: bool = False) -> None:
        """Waits until no messages are left between the focused widget and the app, or anywhere on screen."""
        while True:
            route = self._route()
            for node in self, *route:
                await _drained(node)
            others = self.screen.walk_children() if everywhere or self.screen.is_modal else []
            busy = [node for node in (*route, *others) if node.message_queue_size]
            if not busy and route == self._route():
                return
            for node in busy:
                await _drained(node)

    def _route(self) -> list[DOMNode]:
        return (self.focused or self.screen).ancestors_with_self


async def _drained(node: DOMNode) -> None:
    """Waits until the node has handled every message that it has been sent so far."""
    done = asyncio.get_running_loop().create_future()
    if node.call_later(lambda: done.set_result(None)):
        await asyncio.wait([done], timeout=CLOSING_CHECK)
        while node.is_running and not done.done():
            await asyncio.wait([done], timeout=CLOSING_CHECK)
