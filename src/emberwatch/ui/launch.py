"""Starting the two screens."""

import gc
from pathlib import Path

from emberwatch.storage.document import Document


def play(save: str | None) -> list[str]:
    """Runs the referee's screen, and gives whatever should be said once it has closed."""
    gc.disable()  # nothing made while starting is garbage; the app turns collection back on
    from emberwatch.ui import campaigns
    from emberwatch.ui.app import RefereeApp

    app = RefereeApp(save)
    app.run()
    if (desk := app.desk) is None:
        return []
    parting = campaigns.last_resort(desk)
    desk.store.close()
    return parting


def watch(path: Path, document: Document) -> None:
    from emberwatch.ui.watch import WatchApp

    WatchApp(path, document).run()
