"""What happened, to whom, and what it changed."""

from collections.abc import Iterable

from emberwatch.model.reasons import Reason, Why
from emberwatch.model.value import Value


class Change(Value, frozen=True):
    what: str
    before: str
    after: str


class Event(Value, frozen=True):
    reasons: tuple[Reason, ...] = ()
    who: str | None = None
    changes: tuple[Change, ...] = ()
    # As things stood then.
    foe: bool = False
    hidden: bool = False
    at: int | None = None  # the clock, for what fell inside a longer stretch of time

    def reason(self, why: Why) -> Reason | None:
        return next((reason for reason in self.reasons if reason.why is why), None)


class Seen(Value, frozen=True):
    """What the players could see of one step, as it happened."""

    events: tuple[Event, ...] = ()
    withdrawn: tuple[tuple[str, str], ...] = ()  # each bearer and label that the step made secret
    aliases: tuple[tuple[str, str], ...] = ()  # each name in the step that had an alias, and that alias


def former_names(events: Iterable[Event]) -> dict[str, str]:
    """New name to old, for those whom these events rename."""
    return {it.who: str(renamed.facts[0]) for it in events if it.who and (renamed := it.reason(Why.RENAMED))}
