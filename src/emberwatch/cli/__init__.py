"""The program's entry. Only the screens import Textual, and only when they are asked for."""

import gc
from collections.abc import Sequence

from emberwatch.cli import parser, streams
from emberwatch.model.refusal import Refusal
from emberwatch.storage import crash_log
from emberwatch.storage.migrations import relocation


def main(argv: Sequence[str] | None = None) -> int:
    # At the usual 700, a large save spends much of its time being searched for cycles.
    gc.set_threshold(50_000)
    streams.prepare()
    try:
        call = parser.parse(argv)
        streams.warn(relocation.move_old_files())
        call.run(call)
    except Refusal as refusal:
        streams.warn([str(refusal)])
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception as bug:
        streams.warn([crash_log.report(bug)])
        return 1
    return 0
