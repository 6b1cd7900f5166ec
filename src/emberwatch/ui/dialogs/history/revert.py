"""What reverting an entry of the log would change, before it is done."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content

from emberwatch.commands.topics import history
from emberwatch.model.entry import Entry, RevertStep
from emberwatch.model.events import Event
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed, quoted
from emberwatch.ui.base.text import NOTHING, hanging, lines, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Dialog, Parts
from emberwatch.ui.dialogs.base.shortcuts import CANCEL, Shortcut
from emberwatch.ui.drawing import events
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.text_view import TextView

MOST_SHOWN = 60  # lines in each part
MARGIN = " " * 7  # as wide as an entry's number, and the gap after it


class RevertPreview(Dialog):
    """The preview of a revert. Making one raises the refusal, if the entry cannot be reverted."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [Shortcut("enter", "accept", "revert"), CANCEL]

    def __init__(self, session: Session, id_: int) -> None:
        super().__init__(session, f"Revert entry {id_}")
        self._mistake = id_
        self._result = session.store.preview_revert(id_)
        later = takewhile(lambda entry: entry.id >= id_, session.recent.story())
        self._told = {entry.id: entry for entry in later}
        self._position = session.store.position

    def parts(self) -> Parts:
        body = VerticalScroll(TextView(lambda width: lines(self._lines(width))))
        return Parts([], body, [self.buttons("Revert")])

    def remark(self, width: int) -> Content:
        return text(("All that followed stays, with the same rolls. Undo takes the revert back.", Tone.DIM))

    def accept(self) -> None:
        self.session.poll()
        if self.session.store.has_moved_on_from(self._position):
            raise Refusal("The campaign has been changed from elsewhere. Close this, and look again.")
        self.session.do(history.revert(str(self._mistake)))

    def _lines(self, width: int) -> Iterator[Content]:
        mistake, step = self._told[self._mistake], self._result.step
        retold = step.retold if isinstance(step, RevertStep) else ()
        parts: dict[str, Sequence[tuple[int | None, Event]]] = {
            "Taken back": _numbered([mistake]),
            "What will differ": [(None, event) for event in self._result.events[1:]],
            "Later lines, as they will read": _numbered(map(self._what_is_new, retold)),
        }
        for at, (heading, rows) in enumerate(part for part in parts.items() if part[1]):
            if at:
                yield NOTHING
            yield text((heading, Tone.ACCENT))
            for number, event in rows[:MOST_SHOWN]:
                lead = text((f"{number:>5}  ", Tone.DIM)) if number else MARGIN
                yield hanging(lead, events.event(event, self.session.campaign.calendar), width)
            if len(rows) > MOST_SHOWN:
                yield text((f"{MARGIN}and {len(rows) - MOST_SHOWN} more", Tone.DIM))
        if later := [quoted(it) for it, id_ in self.session.store.checkpoints().items() if id_ >= mistake.id]:
            yield NOTHING
            yield message(f"A rewind to {listed(later, most=3)} would bring the entry back.", Tone.DIM)

    def _what_is_new(self, retold: Entry) -> Entry:
        old = set(self._told.get(retold.id, retold).events)
        return retold.but(events=tuple(event for event in retold.events if event not in old))


def _numbered(entries: Iterable[Entry]) -> list[tuple[int | None, Event]]:
    return [(None if at else entry.id, event) for entry in entries for at, event in enumerate(entry.events)]
