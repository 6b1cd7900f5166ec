"""The players' recap, in Markdown."""

import re
from collections.abc import Iterator, Sequence

from emberwatch.model import clock
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry
from emberwatch.reports.log import evening_start
from emberwatch.reports.players import players_view
from emberwatch.reports.words import sentence


def markdown(campaign: Campaign, story: Sequence[Entry], last_evening: bool = False) -> Iterator[str]:
    yield f"# {as_text(campaign.name)}"
    heard = list(zip(story, players_view.story(campaign, (entry.events for entry in story)), strict=True))
    day = None
    for entry, events in heard[evening_start(story) if last_evening else 0 :]:
        if events and day != (day := clock.day(entry.clock)):
            yield from ("", f"## Day {day}", "")
        for event in events:
            yield f"- {clock.time(entry.clock)} {as_text(sentence(event))}"
    if day is None:
        yield from ("", "Nothing has happened yet.")


def as_text(text: str) -> str:
    """Escapes whatever Markdown could read as formatting, a link, HTML or an entity."""
    return re.sub(r"[\\`*_\[\]<>&#|~$@]|:(?=\S)(?!\d\d\b)|\.(?=\w)|(?<=/)/", r"\\\g<0>", text)
