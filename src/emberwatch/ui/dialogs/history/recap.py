"""The recap of each evening, to read and to copy."""

from itertools import islice
from typing import ClassVar

from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content

from emberwatch.model.refusal import Refusal
from emberwatch.model.text import counted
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
        Shortcut("left", "earlier", "earlier evening", key_display="←"),
        Shortcut("right", "later", "later evening", key_display="→", when=lambda it: it._evenings_ago),
        Shortcut("q", "close", "close", show=False),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Recap")
        self._unread = drafts.each_evening(session.campaign, session.store.timeline.story_backwards())
        self._evenings = [next(self._unread)]  # the lines of each, newest first
        self._evenings_ago = 0
        self._text = TextView(self._drawn)
        self._scroller = VerticalScroll(self._text)

    @property
    def _lines(self) -> list[str]:
        return self._evenings[self._evenings_ago]

    @property
    def _message(self) -> str:
        return "\n".join(self._lines)

    def parts(self) -> Parts:
        return Parts([], self._scroller, [self.buttons("Copy", "Close")])

    def remark(self, width: int) -> Content:
        return text((f"For the players' chat: {len(self._message):,} characters.", Tone.DIM))

    def accept(self) -> None:
        self.session.say(clipboard.copy(self.app, self._message, "run: emberwatch recap --output recap.md"))

    def action_earlier(self) -> None:
        with self.session.guarded():
            if self._evenings_ago == len(self._evenings) - 1:
                self._evenings += islice(self._unread, 1)
            if self._evenings_ago == len(self._evenings) - 1:
                raise Refusal("This is the first evening.")
            self._turn_to(self._evenings_ago + 1)

    def action_later(self) -> None:
        self._turn_to(max(0, self._evenings_ago - 1))

    def _turn_to(self, evenings_ago: int) -> None:
        self._evenings_ago = evenings_ago
        ago = f"{counted(evenings_ago, 'evening')} ago" if evenings_ago else ""
        self.box.border_subtitle = message(ago, Tone.ACCENT)
        self._text.show(self._drawn)
        self._scroller.scroll_home(animate=False)
        self.show_bottom()

    def _drawn(self, width: int) -> Content:
        return lines(_line(chat.as_shown(line), width) for line in self._lines)


def _line(line: str, width: int) -> Content:
    if line.startswith(chat.BULLET):
        return hanging(text((chat.BULLET, Tone.DIM)), message(line.removeprefix(chat.BULLET)), width)
    return message(line, Tone.STRONG)
