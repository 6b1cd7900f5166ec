"""Release 1 sets a later history aside and starts its own. This joins the two up again."""

import glob
from collections.abc import Iterator
from contextlib import closing, suppress

from emberwatch.model.entry import Entry
from emberwatch.model.events import Event
from emberwatch.model.reasons import Why, because
from emberwatch.storage.disk import files
from emberwatch.storage.disk.files import FileTrouble
from emberwatch.storage.history import journals, schema, snapshots
from emberwatch.storage.history.database import Addition, History


def rejoin(newer: History, save: bytes) -> bool:
    """Puts back any history that ends just where this one begins, with this one's entries added."""
    path = newer.file.path
    for kept in path.parent.glob(f"{glob.escape(path.stem)}.history*.damaged"):
        with suppress(FileTrouble, OSError), closing(History(newer.save, kept)) as older:
            if journals.Header(kept).version != schema.VERSION or not newer.state.cursor.last:
                continue
            if older.campaign(older.load(None).cursor.head) == newer.campaign(1):
                _append(newer, older, save)
                newer.close()
                files.put_in_place(kept, path)
                return True
    return False


def _append(newer: History, older: History, save: bytes) -> None:
    joint = older.state.cursor

    def moved(id_: int) -> int:
        return joint.head if id_ == 1 else joint.last + id_ - 1  # entry 1 only says "opened"

    def renumbered(event: Event) -> Event:
        if rewound := event.reason(Why.REWOUND):
            return event.but(reasons=(because(Why.REWOUND, moved(int(rewound.facts[0]))),))
        return event

    def entries() -> Iterator[tuple[Entry, snapshots.Snapshot]]:
        for entry in newer.entries(2, newer.state.cursor.last):
            events = tuple(map(renumbered, entry.events))
            snapshot = snapshots.pack(newer.campaign(entry.id))
            yield entry.but(id=moved(entry.id), parent=moved(entry.parent or 1), events=events), snapshot

    marks = {name: moved(id_) for name, id_ in newer.state.checkpoints.items()}
    with closing(older):
        older.file.open()
        older.record(Addition(entries(), moved(newer.state.cursor.head), save, marks))
