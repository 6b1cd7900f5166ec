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
from textual import events

from emberwatch.reports import show
from emberwatch.storage import save_files
from tests.storage.helpers import PROGRAM, play

EXAMPLES = Path(__file__).parents[2] / "saves"
CODES = {"enter": "\r", "escape": "\x1b", "tab": "\t", "backspace": "\x7f", "up": "\x1b[A", "down": "\x1b[B"}


def keys(script):
    """`7d<enter>` is three keys."""
    return [name or letter for name, letter in re.findall(r"<([a-z0-9+]{2,})>|(.)", script)]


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
        app.post_message(events.Key(key, key if len(key) == 1 else None))


class Screen:
    """An app running headless."""

    def __init__(self, app, size):
        self.app = app
        self._runner = asyncio.Runner()
        self._running = app.run_test(size=size)
        self._pilot = self._runner.run(self._running.__aenter__())
        self.press("")

    def press(self, script):
        self.run(send, self.app, script)
        return self

    def run(self, function, *arguments):
        async def in_the_loop():
            function(*arguments)
            await self._pilot.pause(0)
            await self._pilot.pause(0)

        self._runner.run(in_the_loop())

    def poll(self):
        self.run(self.app.poll)
        return self

    def resize(self, width, height):
        self._runner.run(self._pilot.resize_terminal(width, height))
        return self.press("")

    @property
    def lines(self):
        strips = []
        self.run(lambda: strips.extend(self.app.screen._compositor.render_strips()))
        return [strip.text for strip in strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def status(self):
        """The bottom lines, as one."""
        return " ".join(" ".join(self.lines[-3:]).split())

    def close(self):
        self._runner.run(self._running.__aexit__(None, None, None))
        self._runner.close()
        if desk := getattr(self.app, "desk", None):
            desk.store.close()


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
        self.child.send("".join(CODES.get(key, key) for key in keys(script)).encode())
        return self

    def slowly(self, script):
        for key in keys(script):
            self.child.send(CODES.get(key, key).encode())
            self.read(0.15 if key == "escape" else 0.01, until_quiet=True)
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
