"""`emberwatch log --markdown`: the log as the players may know it."""

import re
from collections.abc import Iterable, Iterator

from emberwatch.model import clock
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry
from emberwatch.model.text import capitalised
from emberwatch.reports.players import story
from emberwatch.reports.words import sentence


def markdown(campaign: Campaign, newest_first: Iterable[Entry], last_evening: bool = False) -> Iterator[str]:
    moments = list(story.backwards(campaign, newest_first, last_evening))
    yield f"# {as_text(campaign.name)}"
    calendar, day = campaign.calendar, None
    for moment in reversed(moments):
        for event in moment.events:
            at = moment.clock if event.at is None else event.at
            if day != (day := calendar.day(at)):
                yield from ("", f"## {as_text(capitalised(day))}", "")
            yield f"- {clock.time(at)} {as_text(sentence(event, calendar))}"
    if day is None:
        yield from ("", "Nothing has happened yet.")


def as_text(text: str) -> str:
    """Escapes whatever Markdown could read as formatting, a link, HTML or an entity."""
    return re.sub(r"[\\`*_\[\]<>&#|~$@]|:(?=\S)(?!\d\d\b)|\.(?=\w)|(?<=/)/", r"\\\g<0>", text)
