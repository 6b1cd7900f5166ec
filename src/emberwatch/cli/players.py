"""Standard error, for the calls that players may be looking at."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from emberwatch.cli import streams
from emberwatch.model.refusal import Refusal
from emberwatch.reports.players import faults
from emberwatch.storage.save_files import Unusable


@contextmanager
def redact_load_errors(save: Path) -> Iterator[None]:
    try:
        yield
    except Unusable:
        if os.path.isfile(save):  # noqa: PTH113 (Path.is_file can raise)
            raise Refusal(faults.UNUSABLE) from None
        raise


def warn_of(notices: Iterable[str]) -> None:
    if any(notices):
        streams.warn([faults.PUT_RIGHT])
