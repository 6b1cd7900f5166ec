"""Reasons about the clock, timers, the agenda and the journal."""

from emberwatch.model import clock
from emberwatch.model.reason import Public, Reason


class TimePassed(Reason, frozen=True):
    minutes: int
    until: int
    words = "{minutes:time} later: {until:clock}"
    recap = "", "{days:#day} passed"
    adds_up = "minutes"
    public = Public.WORLD

    @property
    def days(self) -> int:
        return self.minutes // clock.DAY


class Travelled(TimePassed, frozen=True):
    """Time that passed with nights in camp. Only a recap tells it apart."""

    recap = "spent", "{days:#day} on the road"


class TimerSet(Reason, frozen=True):
    name: str
    minutes: int
    words = "Timer {name} runs for {minutes:time}"


class TimerOut(Reason, frozen=True):
    name: str
    words = "Timer {name} has run out"
    is_alarm = True


class TimerOff(Reason, frozen=True):
    name: str
    words = "Timer {name} stopped"


class Scheduled(Reason, frozen=True):
    name: str
    at: int
    words = "{name} is set for {at:clock}"


class Recurs(Reason, frozen=True):
    interval: str
    words = "then every {interval}"


class HasChance(Reason, frozen=True):
    chance: str
    words = "with a chance of {chance}"


class DrawsFrom(Reason, frozen=True):
    table: str
    words = "drawing from {table}"


class Drew(Reason, frozen=True):
    name: str  # of the table, or of the event that drew from it
    rolls: tuple[str, ...]
    text: str
    markdown: str  # the text with its links
    words = "{name} ({rolls}): {text}"


class EventDrew(Drew, frozen=True):
    words = "Event: {name} ({rolls}): {text}"
    is_alarm = True


class NotDrawn(Reason, frozen=True):
    table: str
    fault: str
    words = "Nothing could be drawn from {table}: {fault}"
    is_alarm = True


class EventOff(Reason, frozen=True):
    name: str
    words = "{name} is off the agenda"


class EventCame(Reason, frozen=True):
    name: str
    words = "Event: {name}"
    is_alarm = True


class Again(Reason, frozen=True):
    times: int
    until: int
    words = "and {times:#time} more up to {until:clock}"
    is_alarm = True


class Rescheduled(Reason, frozen=True):
    old_name: str
    old_at: int
    words = "in place of {old_name} on {old_at:clock}"


class TodayIs(Reason, frozen=True):
    date: str
    words = "Today is {date}"


class Redated(Reason, frozen=True):
    name: str
    date: str
    old_date: str
    words = "{name} is now {date}, and was {old_date}"


class KeptItsDate(Reason, frozen=True):
    name: str
    date: str
    days: int
    direction: str
    words = "{name} stays on {date}, which is now {days:#day} {direction}"


class AgendaListed(Reason, frozen=True):
    at: int
    name: str
    minutes: int
    words = "{at:clock}  {name}, in {minutes:time}"


class AgendaDue(Reason, frozen=True):
    at: int
    name: str
    words = "{at:clock}  {name}, due now"


class AgendaTimer(Reason, frozen=True):
    at: int
    name: str
    minutes: int
    words = "{at:clock}  Timer {name} runs out, in {minutes:time}"


class NoAgenda(Reason, frozen=True):
    words = "No event is set, and no timer is running"


class Settled(Reason, frozen=True):
    words = "Reminders settled"
    is_detail = True


class JournalWritten(Reason, frozen=True):
    text: str
    words = "Journal: {text}"


class Told(Reason, frozen=True):
    text: str
    words = "Told: {text}"
    public = Public.WORLD


class ToldOfHidden(Reason, frozen=True):
    words = "Beware: that names someone who is kept from the players. Undo takes it back"
    is_alarm = True


class JournalCut(Reason, frozen=True):
    lines: int
    words = "{lines:#line} taken out of the journal"
