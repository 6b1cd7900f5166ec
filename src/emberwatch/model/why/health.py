"""Reasons about the Health sheet."""

from emberwatch.model.reason import Public, Reason


class Damage(Reason, frozen=True):
    amount: int
    words = "{amount} damage"
    verb = "takes", "take", "{amount} damage"
    public = Public.PARTY


class Healing(Reason, frozen=True):
    amount: int
    words = "healed {amount}"
    verb = "heals", "heal", "{amount}"
    public = Public.PARTY


class StaminaSpent(Reason, frozen=True):
    amount: int
    words = "spent {amount} Stamina"
    verb = "spends", "spend", "{amount} Stamina"
    public = Public.PARTY


class Bought(Reason, frozen=True):
    text: str
    words = "on {text}"


class StaminaRegained(Reason, frozen=True):
    amount: int
    words = "regained {amount} Stamina"
    verb = "regains", "regain", "{amount} Stamina"
    public = Public.PARTY


class Shortfall(Reason, frozen=True):
    amount: int
    words = "{amount} more than there was"
    is_detail = True


class Excess(Reason, frozen=True):
    amount: int
    words = "{amount} past the maximum lost"
    is_detail = True


class ZeroHp(Reason, frozen=True):
    words = "AT 0 HP"
    brief = "down to 0 HP"
    recap = "dropped", "to 0 HP"
    headline = "falls to 0 HP"
    is_alarm = True
    public = Public.PARTY


class Injury(Reason, frozen=True):
    ability: str
    words = "Injury to {ability}"
    verb = "takes", "take", "an Injury to {ability}"
    recap = "took", "an Injury to {ability}"
    public = Public.PARTY


class Wounded(Reason, frozen=True):
    ability: str = ""
    words = "now WOUNDED"
    recap = "was", "Wounded{where}"
    is_alarm = True
    public = Public.PARTY

    @property
    def where(self) -> str:
        return self.ability and f" in {self.ability}"


class BelowD6(Reason, frozen=True):
    die: int = 6
    words = "already at d{die}"
    public = Public.PARTY


class SecondD6(Reason, frozen=True):
    words = "a second d6"
    public = Public.PARTY


class Mended(Reason, frozen=True):
    ability: str
    words = "recovered an Injury to {ability}"
    verb = "recovers", "recover", "an Injury to {ability}"
    public = Public.PARTY


class Rank(Reason, frozen=True):
    rank: int
    words = "gained a Rank after a Respite"
    recap = "reached", "Rank {rank}"
    public = Public.PARTY


class RankApproved(Rank, frozen=True):
    words = "gained a Rank, approved by the referee"


class Fatigue(Reason, frozen=True):
    words = "too long awake, a Check may be called"
    is_alarm = True


class ToBeReduced(Reason, frozen=True):
    hp: int
    stamina: int
    words = "the next rest gives at most {hp} HP and {stamina} Stamina"


class NotToBeReduced(Reason, frozen=True):
    words = "the next rest is not reduced"
