"""Dialogs that only show something. They never block play: a game key closes one, and then acts."""

from textual import events
from textual.containers import VerticalScroll
from textual.content import Content

from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.ui.base.text import GAP, NOTHING, flowed, joined, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.dialog import Dialog, Parts
from emberwatch.ui.drawing import paint
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.text_view import Draw, TextView
from emberwatch.ui.widgets.panes import in_full

BAR = 24


class TextDialog(Dialog):
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, session: Session, title: str, content: Content | Draw, opened_by: str = "") -> None:
        super().__init__(session, title)
        self._content, self._opened_by = content, opened_by

    def parts(self) -> Parts:
        return Parts([], VerticalScroll(TextView(self._content)))

    async def on_key(self, event: events.Key) -> None:
        if event.is_printable:
            event.stop()
            self.action_close()
            if event.character != self._opened_by:
                await self.run_action(f"app.press({event.character!r})")


def details(session: Session) -> TextDialog:
    """Returns a dialog with the whole sheets of whoever is selected and whoever is up."""
    campaign = session.campaign
    up = campaign.named[campaign.fight.turn] if campaign.fight else None
    shown = list(dict.fromkeys(filter(None, [session.selected, up])))

    def draw(width: int) -> Content:
        return joined((whole(each, _heading(each, each is up), campaign, width) for each in shown), "\n\n")

    return TextDialog(session, "In full", draw, session.keymap.key("details"))


def _heading(character: Character, is_up: bool) -> Content:
    return joined([paint.name(character), text(("► up", Tone.KEY)) if is_up else NOTHING], GAP)


def whole(character: Character, heading: Content, campaign: Campaign, width: int) -> Content:
    gauges = paint.gauges(character, BAR, BAR)
    abilities = [] if character.is_foe else paint.abilities(character)  # a foe's are among the rest
    details = in_full(character, campaign, width)
    return joined([heading, *flowed(gauges, width), *flowed(abilities, width), details], "\n")
