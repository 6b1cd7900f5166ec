"""Reasons about what players send from their phones, and the referee's answers."""

from emberwatch.model.reason import Reason


class Asked(Reason, frozen=True):
    action: str
    words = "asks to {action}"
    is_detail = True


class ByPlayer(Reason, frozen=True):
    words = "from their phone"


class Answer(Reason, frozen=True):
    """The referee's answer to a request."""


class Granted(Answer, frozen=True):
    words = "as they asked"
    is_detail = True


class GrantedOtherwise(Answer, frozen=True):
    asked: int
    words = "in place of the {asked} that they asked for"


class Halved(Answer, frozen=True):
    asked: int
    words = "half of the {asked} that they asked for"


class NothingTaken(Answer, frozen=True):
    action: str
    words = "nothing was taken, though they asked to {action}"


class Refused(Answer, frozen=True):
    action: str
    words = "may not {action}"
    verb = "may not", "may not", "{action}"


class RollAccepted(Answer, frozen=True):
    words = "from their phone"
    is_detail = True


class RollRefused(Answer, frozen=True):
    score: str
    roll: str
    words = "roll of {score} for {roll} refused"


class Called(Reason, frozen=True):
    roll: str
    words = "called on to roll {roll}"
    verb = "is", "are", "called on to roll {roll}"


class CalledOff(Reason, frozen=True):
    words = "no longer called on to roll"


class Lapsed(Reason, frozen=True):
    what: str
    cause: str
    words = "the {what} lapsed, as {cause}"


class Answered(Reason, frozen=True):
    roll: str
    score: str
    words = "rolled {score} for {roll}"


class StepKept(Reason, frozen=True):
    line: str
    words = "Kept: {line}"


class RequestDropped(Reason, frozen=True):
    line: str
    words = "Dropped with it: {line}"
