"""Reasons about fights, rolls and conditions."""

from emberwatch.model.reason import LabelName, Public, Reason


class FightBegan(Reason, frozen=True):
    words = "A fight begins"
    public = Public.WORLD


class Initiative(Reason, frozen=True):
    score: str
    working: str
    words = "initiative {score}{working}"
    verb = "has", "have", "initiative {score}{working}"
    is_detail = True


class RoundBegan(Reason, frozen=True):
    number: int
    words = "Round {number}"
    is_detail = True


class TurnBegan(Reason, frozen=True):
    words = "takes the turn"
    verb = "takes", "take", "the turn"
    is_detail = True


class TurnResumed(Reason, frozen=True):
    words = "takes the delayed turn"
    verb = "takes", "take", "the delayed turn"
    is_detail = True


class RollDue(Reason, frozen=True):
    roll: str
    words = "due now: {roll}"
    is_alarm = True
    is_detail = True


class Delayed(Reason, frozen=True):
    after: str
    words = "delays until after {after}"
    verb = "delays", "delay", "until after {after}"


class OrderSet(Reason, frozen=True):
    names: str
    words = "the order is {names}"
    is_detail = True


class Grouped(Reason, frozen=True):
    group: str
    words = "joins the group {group}"
    verb = "joins", "join", "the group {group}"


class Ungrouped(Reason, frozen=True):
    group: str
    words = "leaves the group {group}"
    verb = "leaves", "leave", "the group {group}"


class Joined(Reason, frozen=True):
    words = "joins the fight"
    verb = "joins", "join", "the fight"


class Left(Reason, frozen=True):
    words = "leaves the fight"
    verb = "leaves", "leave", "the fight"


class FightOver(Reason, frozen=True):
    rounds: int
    words = "The fight ends in round {rounds}"
    public = Public.WORLD


class Fought(Reason, frozen=True):
    words = "is in the fight"
    public = Public.FOES


class Struck(Reason, frozen=True):
    attack: str
    working: str
    words = "attacks with {attack}, {working}"
    verb = "attacks", "attack", "with {attack}, {working}"
    step_name = "attack with {attack}"


class Missed(Reason, frozen=True):
    targets: str
    words = "nothing to {targets}"


class Soaked(Reason, frozen=True):
    fact: str
    amount: int
    words = "after {fact} {amount}"


class NotSoaked(Reason, frozen=True):
    fact: str
    words = "nothing taken off, as their {fact} is no number"


class Rolled(Reason, frozen=True):
    dice: str
    working: str
    total: int
    words = "Rolled {dice}: {working} = {total}"


class WorkedOut(Reason, frozen=True):
    text: str
    total: int
    words = "{text} comes to {total}"
    is_detail = True


class PassedOver(Reason, frozen=True):
    lack: str
    words = "passed over, {lack}"


class Replaced(Reason, frozen=True):
    old: str
    words = "in place of {old}"


class Checked(Reason, frozen=True):
    working: str
    total: int
    words = "Check {working} = {total}"
    verb = "rolls", "roll", "a Check, {working} = {total}"
    public = Public.PARTY


class Reached(Reason, frozen=True):
    vs: int
    words = "reaching {vs}"


class FellShort(Reason, frozen=True):
    vs: int
    words = "short of {vs}"


class ReachedBy(Reason, frozen=True):
    vs: int
    who: str
    words = "{vs} is reached by {who}"


class ConditionGiven(Reason, frozen=True):
    name: LabelName
    lasting: str = ""
    value: int | None = None
    words = "{with_value} {lasting}"
    verb = "is", "are", "{with_value}"
    public = Public.PARTY

    @property
    def with_value(self) -> str:
        return self.name if self.value is None else f"{self.name} {self.value}"


class EachTurn(Reason, frozen=True):
    text: str
    words = "each turn: {text}"


class CameDue(Reason, frozen=True):
    name: LabelName
    text: str
    words = "{name} is due: {text}"
    is_detail = True


class Ticked(Reason, frozen=True):
    name: LabelName
    words = "{name} settled"


class Expired(Reason, frozen=True):
    name: LabelName
    words = "{name} has ended"
    verb = "is", "are", "no longer {name}"
    public = Public.PARTY


class Cleared(Reason, frozen=True):
    name: LabelName
    words = "{name} cleared"
    verb = "is", "are", "no longer {name}"
    public = Public.PARTY


class Secret(Reason, frozen=True):
    name: LabelName
    words = "{name} is kept from the players"


class NotSecret(Reason, frozen=True):
    name: LabelName
    words = "{name} is shown to the players"
