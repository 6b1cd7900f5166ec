"""Reasons about who is on the roster, their facts and attacks, and the table's setup."""

from emberwatch.model.reason import Public, Reason


class Added(Reason, frozen=True):
    words = "arrives"
    verb = "arrives", "arrive", ""
    recap = "joined", "the party"
    public = Public.PARTY | Public.FOES


class HealthyD6(Reason, frozen=True):
    ability: str
    words = "beware: a healthy d6 in {ability} is no Wound, but an Injury there, or a second d6, kills"
    is_alarm = True


class Removed(Reason, frozen=True):
    words = "removed"
    verb = "is", "are", "removed"
    recap = "left", "the party"
    public = Public.PARTY


class Renamed(Reason, frozen=True):
    old_name: str
    words = "was called {old_name}"


class Noted(Reason, frozen=True):
    text: str
    words = 'note "{text}"'


class Overruled(Reason, frozen=True):
    fields: tuple[str, ...]
    words = "the referee set {fields}"
    verb = "is", "are", "edited ({fields})"


class Hidden(Reason, frozen=True):
    words = "hidden from the players"
    verb = "is", "are", "hidden"


class Revealed(Reason, frozen=True):
    words = "revealed"
    verb = "is", "are", "revealed"


class Aliased(Reason, frozen=True):
    alias: str
    words = "known to the players as {alias}"


class Unmasked(Reason, frozen=True):
    alias: str
    words = "unmasked, no longer known as {alias}"
    verb = "is", "are", "unmasked, no longer known as {alias}"
    recap = "had", "been known as {alias:name}"
    public = Public.PARTY | Public.FOES


class Died(Reason, frozen=True):
    words = "DEAD"
    recap = "died", ""
    headline = "is dead"
    is_alarm = True
    public = Public.PARTY | Public.FOES


class Revived(Reason, frozen=True):
    words = "alive again"
    recap = "came", "back to life"
    public = Public.PARTY | Public.FOES


class Defeated(Reason, frozen=True):
    words = "down"
    recap = "was", "brought down"
    public = Public.FOES


class BackUp(Reason, frozen=True):
    words = "back on their feet"
    public = Public.PARTY | Public.FOES


class SetUp(Reason, frozen=True):
    fields: str
    words = "The table's setup changed: {fields}"
    is_preparation = True


class StatNoted(Reason, frozen=True):
    name: str
    text: str
    words = "noted {name} {text}"
    verb = "has", "have", "{name} {text}"
    is_preparation = True


class ClearedStat(Reason, frozen=True):
    name: str
    words = "{name} is no longer noted"
    is_preparation = True


class AttackNoted(Reason, frozen=True):
    name: str
    dice: str
    words = "has the attack {name}, {dice}"
    verb = "has", "have", "the attack {name}, {dice}"
    is_preparation = True


class ClearedAttack(Reason, frozen=True):
    name: str
    words = "no longer has the attack {name}"
    verb = "loses", "lose", "the attack {name}"
    is_preparation = True
