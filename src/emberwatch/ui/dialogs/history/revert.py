"""What reverting or correcting an entry of the log would change, before it is done."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content

from emberwatch.commands.language.call import Call
from emberwatch.model.entry import Entry, RevertStep
from emberwatch.model.events import Event
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed, quoted
from emberwatch.storage.history.played import Played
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
    """The preview of a `revert` or a `correct`. Making one raises the refusal, if there would be one."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [Shortcut("enter", "accept", "do it"), CANCEL]

    def __init__(self, session: Session, call: Call) -> None:
        result = session.preview(call)
        assert isinstance(result, Played) and isinstance(result.step, RevertStep)
        self._call, self._step, self._differences = call, result.step, result.events[1:]
        self._verb, id_ = "Correct" if result.step.instead else "Revert", result.step.entry
        super().__init__(session, f"{self._verb} entry {id_}")
        later = takewhile(lambda entry: entry.id >= id_, session.recent.story())
        self._told = {entry.id: entry for entry in later}
        self._position = session.store.position

    def parts(self) -> Parts:
        body = VerticalScroll(TextView(lambda width: lines(self._lines(width))))
        return Parts([], body, [self.buttons(self._verb)])

    def remark(self, width: int) -> Content:
        return text(("All that followed stays, with the same rolls. Undo takes this back.", Tone.DIM))

    def accept(self) -> None:
        self.session.poll()
        if self.session.store.has_moved_on_from(self._position):
            raise Refusal("The campaign has been changed from elsewhere. Close this, and look again.")
        self.session.do(self._call)

    def _lines(self, width: int) -> Iterator[Content]:
        mistake, instead = self._told[self._step.entry], self._step.instead
        parts: dict[str, Sequence[tuple[int | None, Event]]] = {
            "Taken back": _numbered([mistake]),
            "In its place": _numbered([instead] if instead else []),
            "What will differ": [(None, event) for event in self._differences],
            "Later lines, as they will read": _numbered(map(self._what_is_new, self._step.retold)),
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
