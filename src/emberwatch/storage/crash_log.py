"""A record of bugs, for whoever mends them."""

import time
import traceback
from contextlib import suppress

from emberwatch import __version__
from emberwatch.storage.disk import paths


def report(error: BaseException) -> str:
    """Logs the traceback, and returns the sentence to show in its place."""
    path = paths.data() / "crash.log"
    sentence = f"That hit a bug in Emberwatch ({type(error).__name__}). The campaign is unharmed."
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"--- {time.strftime('%Y-%m-%d %H:%M:%S')}, version {__version__}\n")
            traceback.print_exception(error, file=log)
        return f"{sentence} Details are in {path}."
    return sentence
