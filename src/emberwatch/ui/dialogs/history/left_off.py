"""What a referee needs on coming back: the place, the journal, what is coming and the last evening."""

from textual.content import Content

from emberwatch.reports import agenda
from emberwatch.reports.players.recap import chat, drafts
from emberwatch.ui.base.text import hanging, joined, lines, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.base.reading import TextDialog
from emberwatch.ui.state.session import Session

MOST = 3  # lines of the journal, and things to come
INDENT = "  "


def left_off(session: Session) -> TextDialog:
    campaign = session.campaign
    private = [it for it in campaign.journal if not it.told][-MOST:]
    recap = next(drafts.each_evening(campaign, session.store.timeline.story_backwards()))
    sections = {
        "The party is at": [campaign.place.heading] if campaign.place else [],
        "Your journal": [f"{campaign.calendar.moment(it.clock)}: {it.text}" for it in private],
        "Coming": [f"{it.name}, {agenda.standing(it, campaign)}" for it in agenda.listed(campaign)[:MOST]],
        "Last evening": [chat.as_shown(line) for line in recap if line],
    }

    def draw(width: int) -> Content:
        drawn = (
            lines([text((title, Tone.KEY)), *(hanging(INDENT, message(it), width) for it in told)])
            for title, told in sections.items()
            if told
        )
        return joined(drawn, "\n")

    return TextDialog(session, "Where we left off", draw)
