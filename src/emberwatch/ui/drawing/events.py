"""Events as styled text, in the same words as `reports.words`."""

from collections.abc import Iterable

from textual.content import Content

from emberwatch.model.calendar import NUMBERED, Calendar
from emberwatch.model.campaign import Campaign
from emberwatch.model.events import Event
from emberwatch.model.reason import Reason
from emberwatch.reports import words
from emberwatch.ui.base.text import joined, message, text
from emberwatch.ui.base.theme import Tone


def news(it: Event, campaign: Campaign) -> Content:
    """Draws an event with its time, for use outside the log."""
    return event(it, campaign.calendar) + message(words.when(it, campaign), Tone.DIM)


def event(it: Event, calendar: Calendar) -> Content:
    subject = joined([message(it.who or "", Tone.STRONG), message(words.changes(it))], " ")
    why = reasons(it.reasons, Tone.DIM if it.changes else Tone.PLAIN, calendar)
    return joined([subject, why], text((": ", Tone.DIM)))


def reasons(given: Iterable[Reason], tone: Tone, calendar: Calendar = NUMBERED) -> Content:
    each = (message(words.reasons((it,), calendar), Tone.DANGER if it.is_alarm else tone) for it in given)
    return joined(each, text((", ", tone)))
