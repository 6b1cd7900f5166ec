"""Reasons about rests, plans and absences."""

from emberwatch.model.reason import Public, Reason
from emberwatch.model.rest_kinds import HEALING_SPAN, RestKind


class OfOneRest(Reason, frozen=True):
    """A reason that names a kind of rest, by the book that the table plays."""

    kind: RestKind
    vitality_only: bool

    @property
    def title(self) -> str:
        return self.kind.named(self.vitality_only)


class RestTaken(OfOneRest, frozen=True):
    minutes: int
    until: int
    words = "{title} of {minutes:time}, until {until:clock}"


class RanOn(Reason, frozen=True):
    minutes: int
    words = "running {minutes:time} over so that an early bedtime still counts"


class Waited(Reason, frozen=True):
    minutes: int
    words = "after waiting {minutes:time}"


class CouldWait(Reason, frozen=True):
    minutes: int
    words = "too soon unless they wait {minutes:time}"


class CouldSleepOn(Reason, frozen=True):
    minutes: int  # of the whole rest
    until: int
    words = "or sleep on until {until:clock}"


class Paused(Reason, frozen=True):
    until: int
    words = "Paused: resume goes on until {until:clock}"


class PauseEnded(Reason, frozen=True):
    words = "resumed"


class GotUp(Reason, frozen=True):
    words = "The paused rest is over"


class CouldBe(Reason, frozen=True):
    better: str
    words = "long enough for {better}"
    is_detail = True


class Rested(OfOneRest, frozen=True):
    words = "{title}"
    public = Public.PARTY


class RestedOn(Reason, frozen=True):
    words = "resting on"
    public = Public.PARTY


class CarriedOn(Reason, frozen=True):
    words = "one stretch with the rest before, so no hour counts twice"
    is_detail = True


class KeptApart(Reason, frozen=True):
    words = "counted apart from the rest before"
    is_detail = True


class SoFar(Reason, frozen=True):
    words = "so far"
    public = Public.PARTY


class Asleep(Reason, frozen=True):
    words = "now asleep"


class Roused(Reason, frozen=True):
    words = "already up"


class Fed(Reason, frozen=True):
    words = "The safe place feeds those resting"
    is_detail = True


class FedAfterAll(Reason, frozen=True):
    words = "given back"


class Tired(Reason, frozen=True):
    level: int
    words = "reaches Fatigue {level}"
    verb = "reaches", "reach", "Fatigue {level}"


class MoreTired(Reason, frozen=True):
    level: int
    words = "later {level}"


class NoRest(Reason, frozen=True):
    words = "no benefit"
    is_alarm = True
    public = Public.PARTY


class Broken(Reason, frozen=True):
    title: str
    minutes: int
    words = "the {title} was broken after {minutes:time}"
    public = Public.PARTY


class Unsafe(Reason, frozen=True):
    words = "not safe for them"


class TooEarly(Reason, frozen=True):
    minutes: int
    words = "{minutes:time} too early for another Long Rest"


class SamePhase(Reason, frozen=True):
    words = "already had a Short Rest this phase"


class NoShortRestLeft(Reason, frozen=True, tag="three_short"):
    allowed: int = 3  # which is what entries that hold no number were told
    words = "already had {allowed:#Short Rest} since a Long Rest"


class NoShortRests(Reason, frozen=True):
    words = "this table allows no Short Rests"


class HouseRules(Reason, frozen=True):
    differences: str
    words = "house rules: {differences}"
    is_detail = True


class ForceIt(Reason, frozen=True):
    words = "force overrules"
    is_detail = True


class Idle(Reason, frozen=True):
    words = "nothing gained, so it counts against no limit"
    is_detail = True


class Denied(Reason, frozen=True):
    words = "rest denied"


class Forced(Reason, frozen=True):
    words = "but forced"


class Advisory(Reason, frozen=True):
    words = "but the limits are advisory"


class Reduced(Reason, frozen=True):
    hp: int
    stamina: int
    words = "reduced to at most {hp} HP and {stamina} Stamina"


class Aided(Reason, frozen=True):
    words = "with aid"
    public = Public.PARTY


class NoAid(Reason, frozen=True):
    words = "the Wound stays without aid, and so does every other Injury"
    is_alarm = True
    public = Public.PARTY


class UnsafeForInjuries(Reason, frozen=True):
    words = "Injuries need safety"
    is_detail = True


class HealedByRest(Reason, frozen=True):
    count: int
    words = "{count:#Wound} healed"
    public = Public.PARTY


class TooShortToHeal(Reason, frozen=True):
    words = f"under {HEALING_SPAN}, so no Wounds heal"
    is_detail = True


class NoHealingSet(Reason, frozen=True):
    words = "no Wounds heal, as the setup has no rest healing"
    is_detail = True


class StillDown(Reason, frozen=True):
    state: str
    words = "still {state}: a rest does not settle the roll"
    is_alarm = True


class Sleepless(Reason, frozen=True):
    words = "Nobody slept. To sleep on the way, undo and add nightly=unsafe or nightly=safe"


class Nights(Reason, frozen=True):
    count: int
    title: str
    in_camp: bool = False
    words = "{count:#night} of {title}"
    public = Public.PARTY


class SomeNights(Nights, frozen=True):
    """Nights of which only `count` gave their benefit."""

    slept: int = 0
    words = "{slept:#night} slept, {count} counting as {title}"


class NoNight(Reason, frozen=True):
    words = "Nobody slept: no whole night's rest fits in that time"


class Downtime(Reason, frozen=True):
    days: int
    words = "{days:#Respite}"
    recap = "spent", "{days:#day} in Respite"
    adds_up = "days"
    public = Public.PARTY


class PlanFound(Reason, frozen=True):
    minutes: int
    until: int
    words = "Fit in {minutes:time}, at {until:clock}"
    is_detail = True


class PlanStep(Reason, frozen=True):
    start: int
    title: str
    minutes: int
    words = "{start:clock}  {title}, {minutes:time}"
    is_detail = True


class PlanEarly(Reason, frozen=True):
    names: str
    words = "too early to give {names} more than a Short Rest does"
    is_detail = True


class PlanUncompared(Reason, frozen=True):
    words = "perhaps not the quickest way: there are too many to compare"


class Fit(Reason, frozen=True):
    words = "Already fit"


class ButForVit(Reason, frozen=True):
    words = "but for lost VIT"


class Recovered(Reason, frozen=True):
    minutes: int
    words = "rested for {minutes:time}"
    recap = "rested", "for {minutes:time}"
    adds_up = "minutes"
    public = Public.PARTY


class Away(Reason, frozen=True):
    words = "away"
    verb = "is", "are", "away"
    recap = "went", "away"
    public = Public.PARTY


class AwayResting(Reason, frozen=True):
    rest: str
    words = "away, with {rest}"
    verb = "is", "are", "away, with {rest}"
    public = Public.PARTY


class Back(Reason, frozen=True):
    words = "back"
    verb = "is", "are", "back"
    recap = "came", "back"
    public = Public.PARTY


class NotInOrder(Reason, frozen=True):
    words = "not in the order until they join the fight"


class WhileAway(Reason, frozen=True):
    words = "while away"
    public = Public.PARTY
