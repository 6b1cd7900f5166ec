"""The warning of supplies running short, for whoever is about to rest (S1)."""

from collections.abc import Sequence

from textual.content import Content

from emberwatch.model.campaign import Campaign
from emberwatch.model.events import Event
from emberwatch.reports import words
from emberwatch.rules.inventory import supplies
from emberwatch.rules.rests import choices
from emberwatch.ui.base.text import message
from emberwatch.ui.base.theme import Tone

MOST_TOLD = 3


def lack_in(preview: Sequence[Event], campaign: Campaign) -> str:
    """Returns the warning for a question about the previewed step."""
    return _told(supplies.warnings(campaign, preview), campaign)


def lack(warnings: Sequence[Event], campaign: Campaign) -> list[Content]:
    """Returns the warning as one line, or as none if nothing is lacking."""
    return [message(_told(warnings, campaign), Tone.DANGER)] if warnings else []


def _told(warnings: Sequence[Event], campaign: Campaign) -> str:
    told = [words.sentence(it, campaign.calendar) for it in warnings[:MOST_TOLD]]
    if not told:
        return ""
    if len(warnings) > MOST_TOLD:
        told.append(f"So with {len(warnings) - MOST_TOLD} more")
    if not choices.is_vitality_only(campaign):
        told.append("Safety needs food and water")
    return f"{'. '.join(told)}."
