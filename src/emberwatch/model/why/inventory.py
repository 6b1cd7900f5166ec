"""Reasons about counters and the party's supplies."""

from emberwatch.model.reason import LabelName, Public, Reason


class Counted(Reason, frozen=True):
    words = "counted"
    is_detail = True


class InStore(Reason, frozen=True):
    words = "the party's store"
    is_detail = True


class Stock(Reason, frozen=True):
    name: LabelName
    left: int
    words = "{left} {name} in the party's store"


class OutOfStore(Reason, frozen=True):
    name: LabelName
    left: int
    words = "The party no longer keeps {name}, of which it had {left}"


class Daily(Reason, frozen=True):
    amount: int
    words = "{amount} a day"


class DailyEach(Reason, frozen=True):
    words = "one a day each"


class DailyUse(Reason, frozen=True):
    words = "daily use"


class RanShort(Reason, frozen=True):
    name: LabelName
    amount: int
    days: int = 1  # that it was short in this step
    words = "{name} ran short by {amount}"
    is_alarm = True


class StayedShort(Reason, frozen=True):
    amount: int
    until: int
    words = "and by {amount} more up to {until:clock}"
    is_alarm = True


class WillRunShort(Reason, frozen=True):
    owners: str
    name: LabelName
    at: int
    words = "{owners} will run short of {name} at {at:clock}"


class NoneLeft(Reason, frozen=True):
    owners: str
    name: LabelName
    words = "{owners}: no {name} left"


class Gave(Reason, frozen=True):
    amount: int
    name: LabelName
    receiver: str
    words = "gave {amount} {name} to {receiver}"
    verb = "gives", "give", "{amount} {name} to {receiver}"


class Given(Reason, frozen=True):
    givers: str
    words = "from {givers}"


class Shared(Reason, frozen=True):
    name: LabelName
    each: int
    receivers: str
    words = "{each} {name} each for {receivers}"


class LeftOver(Reason, frozen=True):
    amount: int
    words = "{amount} left over"


class Described(Reason, frozen=True):
    name: LabelName
    description: str
    words = '{name} is "{description}"'


class Undescribed(Reason, frozen=True):
    name: LabelName
    words = "{name} has no description"


class Used(Reason, frozen=True):
    name: LabelName
    words = "used {name}"
    verb = "uses", "use", "{name}"


class UsedOn(Reason, frozen=True):
    name: LabelName
    targets: str
    words = "used {name} on {targets}"
    verb = "uses", "use", "{name} on {targets}"


class Does(Reason, frozen=True):
    """What an item does, where that is no amount to deal."""

    name: LabelName
    text: str
    words = "{name}: {text}"


class Provisions(Reason, frozen=True):
    """A gain or a lack that the players hear of. In an event about nobody, it is the whole party's."""

    name: LabelName
    public = Public.WORLD | Public.PARTY


class Took(Provisions, frozen=True):
    amount: int
    words = "took {amount} {name}"
    recap = "took", "{amount} {name:name}"
    adds_up = "amount"


class Gained(Provisions, frozen=True):
    amount: int
    words = "gained {amount} {name}"
    recap = "gained", "{amount} {name:name}"
    adds_up = "amount"


class RanOut(Provisions, frozen=True):
    words = "ran out of {name}"
    recap = "ran out of", "{name:name}"


class WentShort(Provisions, frozen=True):
    days: int
    words = "went short of {name} for {days:#day}"
    recap = "went short of", "{name:name} for {days:#day}"
    adds_up = "days"
