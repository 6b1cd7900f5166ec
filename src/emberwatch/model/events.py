"""What happened, to whom, and what it changed."""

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
    # As things stood then, which the players' recap needs long afterwards.
    foe: bool = False
    hidden: bool = False

    def reason(self, why: Why) -> Reason | None:
        return next((reason for reason in self.reasons if reason.why is why), None)
