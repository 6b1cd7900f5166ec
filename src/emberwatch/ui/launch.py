"""Starting the two screens."""

import gc
import os
from pathlib import Path

from emberwatch.storage.document import Document

# Textual reads this as it is imported. At its usual 60, a key's second frame waits up to 17 ms.
os.environ.setdefault("TEXTUAL_FPS", "500")


def play(save: str | None) -> list[str]:
    """Runs the referee's screen, and gives whatever should be said once it has closed."""
    gc.disable()  # nothing made while starting is garbage; the app turns collection back on
    from emberwatch.ui.app import RefereeApp
    from emberwatch.ui.prompts import campaigns

    app = RefereeApp(save)
    app.run()
    if app.session is None:
        return []
    parting = campaigns.last_resort(app.session)
    app.session.store.close()
    return parting


def watch(path: Path, document: Document) -> None:
    from emberwatch.ui.watch import WatchApp

    WatchApp(path, document).run()
