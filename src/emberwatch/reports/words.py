"""Turning events into sentences, from the wording that each reason declares."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from string import Formatter
from typing import Any

from emberwatch.model import clock, why
from emberwatch.model.calendar import NUMBERED, Calendar
from emberwatch.model.campaign import Campaign
from emberwatch.model.events import Change, Event, Measure
from emberwatch.model.reason import Reason
from emberwatch.model.text import counted, printable


@dataclass
class _Filler(Formatter):
    """Fills the braces in a reason's wording from its fields."""

    reason: Reason
    calendar: Calendar
    shorten: Callable[[str], str]

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        return getattr(self.reason, str(key))

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "clock":
                return self.calendar.moment(value)
            case "time":
                return duration(value)
            case "name":
                return self.shorten(value)
            case "":
                return ", ".join(value) if isinstance(value, tuple) else str(value)
        return counted(value, format_spec.removeprefix("#"))


def duration(minutes: int) -> str:
    """Words a length of time, as in `7 h 30 min`."""
    return clock.span(minutes).replace("m", " min").replace("h", " h ").replace("d", " d ").strip()


def sentence(event: Event, calendar: Calendar = NUMBERED) -> str:
    """Words an event, as in `Mara HP 4 → 16: Short Rest, the Long Rest was broken after 3 h`."""
    who = event.who or ("The party" if event.has(why.Provisions) else "")
    subject = " ".join(filter(None, [who, changes(event)]))
    return printable(": ".join(filter(None, [subject, reasons(event.reasons, calendar)])))


def report(event: Event, campaign: Campaign) -> str:
    """Returns a sentence about a step that has just been taken."""
    return f"{sentence(event, campaign.calendar)}{when(event, campaign)}"


def when(event: Event, campaign: Campaign) -> str:
    """Returns the time of an event that did not happen just now, for a line outside the log."""
    if event.at is None or event.at == campaign.clock:
        return ""
    return f" ({campaign.calendar.moment(event.at)})"


def changes(event: Event) -> str:
    return ", ".join(map(change, event.changes))


def change(it: Change) -> str:
    return f"{it.title} {reading(it, it.before)} → {reading(it, it.after)}"


def reading(it: Change, value: int | None) -> str:
    """Words one end of a change: `12`, `d8` or `none`."""
    if value is None:
        return "none"
    return f"d{value}" if it.measure is Measure.ABILITY else str(value)


def reasons(given: tuple[Reason, ...], calendar: Calendar = NUMBERED) -> str:
    return ", ".join(filled(reason.words, reason, calendar) for reason in given)


def filled(
    wording: str, reason: Reason, calendar: Calendar = NUMBERED, shorten: Callable[[str], str] = str
) -> str:
    return _Filler(reason, calendar, shorten).format(wording).strip()
