"""The players' recap, in Markdown."""

import re
from collections.abc import Iterable, Iterator

from emberwatch.model import clock
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry
from emberwatch.reports.players import story
from emberwatch.reports.words import sentence


def markdown(campaign: Campaign, newest_first: Iterable[Entry], last_evening: bool = False) -> Iterator[str]:
    moments = list(story.backwards(campaign, newest_first, last_evening))
    yield f"# {as_text(campaign.name)}"
    day = None
    for moment in reversed(moments):
        if day != (day := clock.day(moment.clock)):
            yield from ("", f"## Day {day}", "")
        for event in moment.events:
            yield f"- {clock.time(moment.clock)} {as_text(sentence(event))}"
    if day is None:
        yield from ("", "Nothing has happened yet.")


def as_text(text: str) -> str:
    """Escapes whatever Markdown could read as formatting, a link, HTML or an entity."""
    return re.sub(r"[\\`*_\[\]<>&#|~$@]|:(?=\S)(?!\d\d\b)|\.(?=\w)|(?<=/)/", r"\\\g<0>", text)
