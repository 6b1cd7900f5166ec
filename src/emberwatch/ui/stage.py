"""The one ordered path that every key takes.

Keys go to the mode on top of a stack, and a mode opens or closes at once. Nothing waits for a widget
or for focus, so keys sent in a burst act just as if typed slowly.
"""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from emberwatch.model.refusal import Refusal
from emberwatch.storage import crash_log, settings
from emberwatch.storage.disk import paths
from emberwatch.ui.keymap import Keymap
from emberwatch.ui.lines import Line
from emberwatch.ui.look import Look
from emberwatch.ui.modes.mode import Flow, Mode, Page


class Stage:
    def __init__(self, leave: Callable[[], None], colour: bool = True) -> None:
        chosen = settings.load()
        self.leave = leave
        self.look = Look(chosen.theme, chosen.ascii, colour)
        self.keymap = Keymap(chosen.keys)
        self.problems = chosen.problems + [f"{paths.settings()}: {it}" for it in self.keymap.problems]
        self.modes: list[Mode] = [Mode()]
        self.message: Line = []
        self.message_is_trouble = False
        self.typed: list[str] = []  # the command line's history

    @property
    def mode(self) -> Mode:
        return self.modes[-1]

    def page(self, width: int, height: int) -> Page | None:
        """The panel of the topmost mode that has one, so that a prompt leaves what it is about in view."""
        return next(filter(None, (mode.page(width, height) for mode in reversed(self.modes))), None)

    def press(self, key: str) -> None:
        if self.message_is_trouble:
            self.say([])
        with self.guarded():
            if key in ("escape", "ctrl+c") and len(self.modes) > 1:
                self.mode.cancel()
            else:
                self.mode.press(key)

    def paste(self, text: str) -> None:
        with self.guarded():
            self.mode.paste(text)

    def open(self, mode: Mode) -> None:
        mode.stage = self
        self.modes.append(mode)

    def close(self, mode: Mode) -> None:
        if mode in self.modes[1:]:
            self.modes.remove(mode)

    def begin(self, mode: Mode) -> None:
        """Starts afresh, with this mode at the bottom."""
        mode.stage = self
        self.modes = [mode]

    def run(self, action: Callable[..., object], *args: object) -> None:
        """Calls an action. It may give a mode to open, or a flow of questions to ask."""
        started = action(*args)
        if isinstance(started, Mode):
            self.open(started)
        elif isinstance(started, Generator):
            self._ask(partial(action, *args), started, ())

    def _ask(self, restart: Callable[[], Any], flow: Flow[object], answers: tuple[str, ...]) -> None:
        """Carries a flow on to its next question. One that is cancelled is simply never resumed."""
        try:
            question = flow.send(answers[-1]) if answers else next(flow)
        except StopIteration:
            return

        def then(answer: str) -> None:
            nonlocal flow
            try:
                self._ask(restart, flow, (*answers, answer))
            except Refusal:
                # A mistyped prompt stays open, or the second try would be taken for keys.
                if question.ask_again():
                    next(flow := restart())
                    for earlier in answers:
                        flow.send(earlier)
                    self.open(question)
                raise

        question.then = then
        self.open(question)

    def say(self, message: Line) -> None:
        self.message, self.message_is_trouble = message, False

    def complain(self, text: str) -> None:
        self.message, self.message_is_trouble = [(text, "danger")], True

    def next_theme(self) -> None:
        themes = settings.THEMES
        self.look = self.look._replace(theme=themes[(themes.index(self.look.theme) + 1) % len(themes)])
        settings.remember_theme(self.look.theme)
        self.say([(f"The theme is {self.look.theme}.", "")])

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """A refusal or a bug is shown, and the game goes on."""
        try:
            yield
        except Refusal as refusal:
            self.complain(str(refusal))
        except Exception as bug:
            del self.modes[1:]
            self.complain(crash_log.report(bug))
