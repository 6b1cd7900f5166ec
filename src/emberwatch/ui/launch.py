"""Starting the two screens."""

import gc
import os
from pathlib import Path
from typing import TYPE_CHECKING

from emberwatch.model.refusal import Refusal
from emberwatch.storage import crash_log
from emberwatch.storage.save.document import Document

if TYPE_CHECKING:
    from emberwatch.dispatch import Store
    from emberwatch.ui.base.terminal_app import TerminalApp

# Textual reads this as it is imported. At its usual 60, a key's second frame waits up to 17 ms.
os.environ.setdefault("TEXTUAL_FPS", "500")


def play(save: str | None) -> list[str]:
    """Runs the referee's screen, and returns whatever should be said once it has closed.

    After a crash it raises all that as a refusal, once any unsaved play has been kept.
    """
    gc.disable()  # nothing made while starting is garbage; the app turns collection back on
    from emberwatch.dispatch.last_resort import keep_unsaved_play
    from emberwatch.ui.app import RefereeApp

    app = RefereeApp(save)
    crash, parting = _run(app), []
    if app.session:
        app.session.detach()  # what crashed must not run again, and stop the last save
        parting = [] if app.session.quit_confirmed else keep_unsaved_play(app.session.store)
        if not (crash or parting):
            parting = [parting_line(app.session.store)]
        app.session.store.close()
    if crash:
        raise Refusal(" ".join([crash, *parting]))
    return parting


def parting_line(store: "Store") -> str:
    """Says whether the campaign is saved, and how to come back to it."""
    if store.has_unsaved_play:
        saved = f"The latest play was not saved to {store.path}."
    elif store.trouble:
        saved = str(store.trouble)
    else:
        saved = f"Everything is saved in {store.path}."
    return f"{saved} To come back, run: emberwatch"


def watch(path: Path, document: Document) -> None:
    from emberwatch.ui.watch import WatchApp

    if crash := _run(WatchApp(path, document)):
        raise Refusal(crash)


def _run(app: "TerminalApp") -> str | None:
    """Runs the app until it closes. If it crashed, logs that and returns the sentence to show."""
    try:
        app.run()
    except Exception as error:  # Textual catches none while it shuts down
        return crash_log.report(app.crash or error)
    return crash_log.report(app.crash) if app.crash else None
