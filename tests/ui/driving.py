"""Playing on the real app, in this process or in a pseudo-terminal, and reading its screen."""

import asyncio
import json
import os
import re
import shutil
import time
from pathlib import Path

import pexpect
import pyte
from rich.cells import cell_len
from textual import events
from textual._context import visible_screen_stack

from emberwatch.reports import show
from emberwatch.storage import save_files
from emberwatch.ui.base import key_names
from emberwatch.ui.screens import note_watcher
from tests.storage.helpers import PROGRAM, play

EXAMPLES = Path(__file__).parents[2] / "saves"
CODES = {
    "enter": "\r",
    "escape": "\x1b",
    "tab": "\t",
    "shift+tab": "\x1b[Z",
    "backspace": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "ctrl+z": "\x1a",
    "ctrl+s": "\x13",
    "ctrl+p": "\x10",
}

HANG = 30  # seconds. It only ends a hang: nothing here measures speed.


def keys(script):
    """`7d<enter>` is three keys. In a terminal, `<3,5>` is a click at that column and row."""
    return [name or letter for name, letter in re.findall(r"<([a-z0-9+,]{2,})>|(.)", script)]


def code(key):
    if at := re.fullmatch(r"(\d+),(\d+)", key):
        return "".join(f"\x1b[<0;{int(at[1]) + 1};{int(at[2]) + 1}{end}" for end in "Mm")
    return CODES.get(key, key)


def example(folder, name="ridge-road", *commands):
    save = Path(shutil.copy(EXAMPLES / f"{name}.toml", folder))
    play(save, *commands)
    return save


def on_disk(save):
    """The save as `show --json` gives it, with each character also under their name."""
    data = json.loads(json.dumps(show.as_data(save_files.load(save).campaign)))
    return data | {
        each["name"]: each | (each["health"] or {}) | (each["vitality"] or {}) for each in data["characters"]
    }


def send(app, script):
    for key in keys(script):
        app.post_message(key_names.named("space" if key == " " else key))


def post(app, *messages):
    for message in messages:
        app.post_message(message)


def mouse(kind, x, y, button=1, ctrl=False):
    return kind(None, x, y, 0, 0, button, False, False, ctrl, screen_x=x, screen_y=y)


def clicked(x, y, button=1, **modifiers):
    return [mouse(kind, x, y, button, **modifiers) for kind in (events.MouseDown, events.MouseUp)]


async def finished(app, is_wanted):
    """Until these workers have ended, and what they did has been handled."""
    if running := [it for it in app.workers if is_wanted(it) and not it.is_finished]:
        await app.workers.wait_for_complete(running)
        await app.caught_up()


async def settled(pilot):
    """Until all input has taken effect and is drawn."""
    if pilot.app.return_code is None:
        await pilot.app.caught_up()
    if pilot.app.return_code is None:
        await finished(pilot.app, lambda it: it.group == note_watcher.GROUP)
        await pilot.pause(0)
        await pilot.app.screen.wait_for_refresh()


class Screen:
    """An app running headless."""

    def __init__(self, app, size):
        self.app = app
        self.pressed = ""  # every key and click so far, as a script that a Terminal can play
        self._runner = asyncio.Runner()
        self._running = app.run_test(size=size)
        self._pilot = self._runner.run(self._running.__aenter__())
        self.press("")

    def press(self, script):
        """Presses the keys. In a form, `<@hp>` goes to the field of that name."""
        for at, piece in enumerate(re.split(r"<@(\w+)>", script)):
            if at % 2:
                self._tab_to(piece)
            else:
                self.pressed += piece
                self.run(send, self.app, piece)
        return self

    def _tab_to(self, name):
        form = self.app.screen
        names = list(form.values)
        assert name in names, f"{name!r} is not among {names}"
        key = "<tab>" if names.index(name) > names.index(form.field.word) else "<shift+tab>"
        for _ in names:
            if form.field.word == name:
                return
            self.press(key)
        raise AssertionError(f"Tab never reaches {name!r}")

    def run(self, function, *arguments):
        async def in_the_loop():
            function(*arguments)
            await asyncio.wait_for(settled(self._pilot), HANG)

        self._runner.run(in_the_loop())

    def click(self, wanted, button=1, **modifiers):
        """On the first letter of this text, where it first shows."""
        x, y = self.find(wanted)
        self.pressed += f"<{x},{y}>"
        self.run(post, self.app, *clicked(x, y, button, **modifiers))
        return self

    def find(self, wanted):
        for y, line in enumerate(self.lines):
            if wanted in line:
                return cell_len(line[: line.index(wanted)]), y
        raise AssertionError(f"{wanted!r} is not on:\n{self.text}")

    def poll(self):
        self.run(getattr(self.app, "poll", None) or self.app.screen_stack[1].poll)
        return self

    def finish_flow(self):
        """Waits for a key's flow that has no questions to ask."""
        self._runner.run(asyncio.wait_for(finished(self.app, lambda it: it.node is self.app.screen), HANG))
        return self.press("")

    def resize(self, width, height):
        self._runner.run(self._pilot.resize_terminal(width, height))
        return self.press("")

    @property
    def strips(self):
        strips = []

        def render():
            with self.app._context():
                visible_screen_stack.set(self.app._background_screens)
                strips.extend(self.app.screen._compositor.render_strips())

        self.run(render)
        return strips

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def status(self):
        """The bottom lines, as one."""
        bottom = self.lines[-self.app.screen.query_one("#bottom").size.height :]
        return " ".join(" ".join(bottom).split())

    def close(self):
        self._runner.run(self._running.__aexit__(None, None, None))
        self._runner.close()
        if session := getattr(self.app, "session", None):
            session.store.close()


class Terminal:
    """The installed program in a pseudo-terminal, with an emulator reading what it draws."""

    def __init__(self, *arguments, size=(80, 24), program=PROGRAM, **environment):
        self.screen = pyte.Screen(*size)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        # Empty, so that the size comes from the terminal even if the test run has these set.
        environment = {"TERM": "xterm-256color", "PYTHONUTF8": "1", "COLUMNS": "", "LINES": ""} | environment
        call = [*program, *map(str, arguments)]
        self.child = pexpect.spawn(call[0], call[1:], dimensions=size[::-1], env=os.environ | environment)
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def burst(self, script):
        return self.send("".join(map(code, keys(script))))

    def send(self, codes):
        self.child.send(codes.encode())
        return self

    def slowly(self, script):
        for key in keys(script):
            self.send(code(key))
            self.read(0.25 if key == "escape" else 0.03, until_quiet=True)
        return self

    def wait_for(self, wanted):
        """The deadline only ends a hang: nothing here measures speed."""
        deadline = time.monotonic() + 30
        while wanted not in self.text:
            assert time.monotonic() < deadline, f"never saw {wanted!r} on:\n{self.text}"
            assert self.read(0.05) or wanted in self.text, f"it ended before {wanted!r}:\n{self.text}"
        return self

    def wait_for_exit(self):
        deadline = time.monotonic() + 30
        while self.read(0.05):
            assert time.monotonic() < deadline, f"it never ended:\n{self.text}"
        return self.child.wait()

    def read(self, seconds, until_quiet=False):
        """False once the program has gone."""
        try:
            while True:
                data = self.child.read_nonblocking(1 << 16, seconds)
                self.raw += data
                # The emulator does not know the kitty keyboard codes, and would print them.
                self._stream.feed(re.sub(rb"\x1b\[[<>]\d*u", b"", data))
                if not until_quiet:
                    return True
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
