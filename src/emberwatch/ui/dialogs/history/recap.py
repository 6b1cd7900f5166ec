"""The evening's recap, to read and to copy."""

from typing import ClassVar

from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content

from emberwatch.reports.players.recap import chat, drafts
from emberwatch.ui.base import clipboard
from emberwatch.ui.base.text import hanging, lines, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Dialog, Parts
from emberwatch.ui.dialogs.base.shortcuts import Shortcut
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.text_view import TextView


class Recap(Dialog):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Shortcut("enter,c,ctrl+r", "accept", "copy"),
        Shortcut("q", "close", "close", show=False),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Recap")
        self._lines = drafts.tell(session.campaign, session.store.timeline.story_backwards())
        self._message = "\n".join(self._lines)

    def parts(self) -> Parts:
        return Parts([], VerticalScroll(TextView(self._drawn)), [self.buttons("Copy", "Close")])

    def remark(self, width: int) -> Content:
        return text((f"For the players' chat: {len(self._message):,} characters.", Tone.DIM))

    def accept(self) -> None:
        self.session.say(clipboard.copy(self.app, self._message, "run: emberwatch recap --output recap.md"))

    def _drawn(self, width: int) -> Content:
        return lines(_line(chat.as_shown(line), width) for line in self._lines)


def _line(line: str, width: int) -> Content:
    if line.startswith(chat.BULLET):
        return hanging(text((chat.BULLET, Tone.DIM)), message(line.removeprefix(chat.BULLET)), width)
    return message(line, Tone.STRONG)
