"""The party's supplies in a few words, the same on every screen and in `show`."""

from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Counter
from emberwatch.model.text import counted
from emberwatch.reports import sheets
from emberwatch.rules.inventory import supplies

MOST_LASTING = 2


def in_store(campaign: Campaign) -> list[str]:
    members = len(supplies.eaters(campaign)) if campaign.supplies else 0
    return [f"{sheets.label(it)} {sheets.stock(it, members)}" for it in campaign.supplies]


def lasting(campaign: Campaign) -> str:
    """Words how long the scarcest daily supplies will last: `Enough rations for 5 days.`"""
    held = [(it, len(supplies.eaters(campaign)), "") for it in campaign.supplies]
    held += [(it, 1, f" with {each.name}") for each in campaign.party for it in each.counters]
    told = []
    for counter, users, whose in held:
        if days := supplies.days_left(counter, users):
            told.append((days, f"Enough {counter.name}{whose} for {counted(days, 'day')}."))
        elif days == 0:
            told.append((0, f"Not enough {counter.name}{whose} for one day."))
    return " ".join(sentence for _, sentence in sorted(told)[:MOST_LASTING])


def in_full(counter: Counter, members: int = 1) -> str:
    """Words a counter with its daily use, as in `20, 4 a day: 5 days`."""
    days = supplies.days_left(counter, members)
    if days is None:
        return str(counter)
    return f"{counter}, {supplies.daily_use(counter, members)} a day: {counted(days, 'day')}"
