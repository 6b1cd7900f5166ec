"""Timing a program in a real pseudo-terminal. Linux only: memory and CPU come from /proc."""

import os
import re
import select
import time
from pathlib import Path
from random import Random

import pexpect

QUIET = 0.025  # seconds of silence that end a repaint: more than a frame
PAUSES = Random(0)


class Stopwatch:
    def __init__(self, command, ready, size=(40, 120)):
        """Starts the program, and times it up to the last byte of the paint that shows `ready`."""
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.painted = b""  # since the last key
        start = time.perf_counter()
        self._child = pexpect.spawn(command[0], command[1:], dimensions=size, env=environment)
        seen = b""
        while ready.encode() not in seen:
            assert select.select([self._child.fileno()], [], [], 60)[0], "it never painted"
            seen += os.read(self._child.fileno(), 1 << 20)
        self.launch = self._last_byte(quiet=0.005) - start
        self._last_byte(quiet=0.3)

    def press(self, keys, quiet=QUIET, wait=5.0, showing=b""):
        """Seconds from the key to the last byte that it causes. No silence ends it before `showing`."""
        # Uneven, or a highlight fading from an earlier key would always land in the same key's time.
        self._last_byte(quiet=PAUSES.uniform(0.01, 0.06))
        self.painted = b""
        self.pressed_at = time.perf_counter()
        os.write(self._child.fileno(), keys.encode())
        while True:
            assert select.select([self._child.fileno()], [], [], wait)[0], f"{keys!r} painted too little"
            last = self._last_byte(quiet)
            if showing in self.painted:
                return last - self.pressed_at

    def rest(self, seconds):
        self._last_byte(quiet=seconds)

    def peak_memory(self):
        return int(re.search(r"VmHWM:\s*(\d+)", self._proc("status"))[1]) / 1024

    def cpu_time(self):
        threads = Path(f"/proc/{self._child.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def idle_share(self, seconds):
        """The share of one core that it uses while nothing happens."""
        self._last_byte(quiet=1.5)
        before = self.cpu_time()
        time.sleep(seconds)
        return (self.cpu_time() - before) / seconds

    def close(self):
        self._child.terminate(force=True)

    def _proc(self, name):
        return Path(f"/proc/{self._child.pid}/{name}").read_text()

    def _last_byte(self, quiet):
        last = time.perf_counter()
        while select.select([self._child.fileno()], [], [], quiet)[0]:
            self.painted += os.read(self._child.fileno(), 1 << 20)
            last = time.perf_counter()
        return last
