"""The party's supplies in a few words, the same on every screen and in `show`."""

from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Counter
from emberwatch.model.text import counted
from emberwatch.reports import sheets
from emberwatch.rules import supplies


def in_store(campaign: Campaign) -> list[str]:
    members = len(campaign.party) if campaign.supplies else 0
    return [f"{sheets.label(it)} {sheets.stock(it, members)}" for it in campaign.supplies]


def in_full(counter: Counter, members: int = 1) -> str:
    """`20, 4 a day: 5 days`."""
    days = supplies.days_left(counter, members)
    if days is None:
        return str(counter)
    return f"{counter}, {supplies.daily_use(counter, members)} a day: {counted(days, 'day')}"
