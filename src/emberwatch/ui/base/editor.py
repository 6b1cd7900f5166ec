"""Opening a file in the referee's own editor."""

import asyncio
import os
import shlex
import subprocess
import sys
from pathlib import Path

from textual.app import App

from emberwatch.model.refusal import Refusal

TAKE_A_LINE = {"emacs", "emacsclient", "gedit", "joe", "kak", "micro", "nano", "nvim", "pico", "vi", "vim"}
DESKTOPS = {"win32": "explorer", "darwin": "open"}  # each opens a file as a double click would
GRACE = 0.5  # seconds in which a desktop may still refuse


async def edit(app: App[None], path: Path, line: int) -> None:
    """Runs $VISUAL or $EDITOR in this terminal or, with neither, has the desktop open the file."""
    chosen = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    try:
        if chosen:
            await _in_the_terminal(app, [it.strip('"') for it in _words(chosen)], path, line)
        else:
            await _on_the_desktop(path)
    except (OSError, ValueError, subprocess.CalledProcessError):
        fault = f"Your editor, {chosen}, failed." if chosen else "No editor is set."
        raise Refusal(f"{fault} Name one in EDITOR, or open {path} yourself.") from None


def _words(command: str) -> list[str]:
    return shlex.split(command, posix=os.name == "posix")


async def _in_the_terminal(app: App[None], command: list[str], path: Path, line: int) -> None:
    at_line = [f"+{line}"] if Path(command[0]).stem in TAKE_A_LINE else []
    # In a thread, so that the players' pages are still served. Nothing is painted meanwhile.
    with app.batch_update(), app.suspend():
        running = asyncio.create_task(asyncio.to_thread(subprocess.run, [*command, *at_line, str(path)]))
        await asyncio.wait([running])  # an error raised in here would leave the app suspended
    app.refresh()
    running.result().check_returncode()


async def _on_the_desktop(path: Path) -> None:
    command, quiet = [DESKTOPS.get(sys.platform, "xdg-open"), str(path)], subprocess.DEVNULL
    opener = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
    await asyncio.sleep(GRACE)
    if opener.poll() and sys.platform != "win32":  # where it always reports a failure
        raise subprocess.CalledProcessError(opener.returncode, command)
