"""One character on their way through time. Every rest is taken by a `Sleeper`, present or away."""

from collections.abc import Sequence

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.clock import DAY, END
from emberwatch.model.reason import Reason
from emberwatch.model.rest_kinds import RESPITE, RestKind
from emberwatch.model.rest_rules import RestRules
from emberwatch.model.resting import Meal, Sleep, Terms
from emberwatch.model.value import Value
from emberwatch.rules.rests import benefit, choices, recovery, spacing, stretches
from emberwatch.rules.rests.benefit import Period, RestResult, RestSettings
from emberwatch.rules.sheets import fatigue
from emberwatch.rules.timekeeping import TimeSpent


def settings_of(campaign: Campaign) -> RestSettings:
    setup = campaign.setup
    return RestSettings(
        setup.advisory_limits, setup.rest_healing, choices.is_vitality_only(campaign), setup.rest_rules
    )


class Sleeper(Value, frozen=True):
    """The character as they stand at `clock`, and what has befallen them on the way."""

    character: Character
    clock: int
    terms: Terms
    settings: RestSettings
    last: RestResult | None = None  # their latest rest
    ended: tuple[tuple[str, int], ...] = ()  # each condition that a rest ended, and when
    fed: tuple[tuple[int, int], ...] = ()  # from and to when a Respite fed them
    given_back: tuple[Meal, ...] = ()  # what they ate in rest that has since become one
    unfed: int = 0  # the minutes of their latest rest, if that was safe but no Respite
    tiring: fatigue.Tiring | None = None
    owes_check: bool = False  # for fatigue on the way, which no later sleep takes back (F2)

    @classmethod
    def of(
        cls, character: Character, now: int, terms: Terms, settings: RestSettings, resuming: bool = False
    ) -> "Sleeper":
        stretch = stretches.unbroken(character, now)
        if stretch:
            stretch = stretch.but(until=0, checksum="", left=stretch.left if resuming else 0)
        sheet = character.health and spacing.undated(character.health, now)
        return cls(character.but(health=sheet, stretch=stretch), now, terms, settings)

    @property
    def left(self) -> int:
        """Returns the minutes still to come of a rest that is paused."""
        return self.character.stretch.left if self.character.stretch else 0

    @property
    def reasons(self) -> tuple[Reason, ...]:
        return self.last.reasons if self.last else ()

    @property
    def would_heal(self) -> bool:
        return recovery.can_heal(self.character) and self.terms.healing(self.settings.usual_healing) > 0

    def awake_until(self, moment: int) -> "Sleeper":
        if moment <= self.clock:
            return self
        later = fatigue.stay_awake(self.character, moment - self.clock).but(stretch=None)
        return self._moved_on(later, moment, is_awake=True)

    def rested(self, kind: RestKind, minutes: int, stop: int = END, daily: bool = False) -> "Sleeper":
        """Rests from now for this long, or pauses at `stop`."""
        end = min(self.clock + minutes, stop)
        period = Period(kind, self.clock, end - self.clock, self.clock + minutes - end, daily)
        last = benefit.take(self.character, period, self.terms, self.settings)
        ended = []
        for was, now in zip(self.character.conditions, last.character.conditions, strict=True):
            if now.ended and not was.ended:  # by the first Respite, if there were several
                ended.append((now.name, min(end, self.clock + RESPITE)))
        return self._moved_on(last.character, end, is_awake=kind is RestKind.SHORT).but(
            last=last,
            ended=(*self.ended, *ended),
            fed=(*self.fed, (self.clock, end)) if last.is_fed else self.fed,
            given_back=(*self.given_back, *last.given_back),
            unfed=period.minutes if last.is_safe and not last.is_fed else 0,
        )

    def through(self, sleep: Sleep, stop: int = END) -> "Sleeper":
        """Takes as much of a set rest as is theirs, and lies between now and `stop`."""
        end = sleep.start + (self.terms.broken or sleep.minutes)
        if sleep.start >= stop or end <= self.clock:
            return self
        if self.terms.denied or (sleep.start < self.clock and not self.left):
            reason = why.Denied() if self.terms.denied else why.Roused()
            return self.but(last=RestResult(self.character, None, (reason,)))
        abed = self.awake_until(sleep.start)
        return abed.rested(sleep.kind, end - abed.clock, stop)

    def eating_own(self) -> "Sleeper":
        """Returns them as if no safe place fed them, then or later."""
        return self.but(fed=(), given_back=(), unfed=0)

    def spent(self, reasons: tuple[Reason, ...]) -> TimeSpent:
        """Returns what the campaign is to hold of them, and to log."""
        character = self.character
        if sheet := character.health:
            sheet = spacing.dated(sheet, self.clock)
            character = character.but(health=sheet.but(check_due=sheet.check_due or self.owes_check))
        ate_in_safety = bool(character.stretch) and self.clock % DAY < self.unfed
        character = stretches.sealed(character, self.clock)
        return TimeSpent(
            character, reasons, self.ended, self.fed, self.tiring, self.given_back, ate_in_safety
        )

    def _moved_on(self, later: Character, moment: int, is_awake: bool) -> "Sleeper":
        if (tiring := fatigue.tiring(self.character, later, moment)) is None:
            return self.but(character=later, clock=moment)
        if self.tiring:
            tiring = self.tiring._replace(worst=max(self.tiring.worst, tiring.worst))
        return self.but(character=later, clock=moment, tiring=tiring, owes_check=self.owes_check or is_awake)


def usual_length(kind: RestKind, sleepers: Sequence[Sleeper], rules: RestRules) -> int:
    """Returns how long these rest. A Long Rest lasts enough to heal if the Vitality book has a say (V10)."""
    resting = [each for each in sleepers if not each.terms.denied]
    has_health = any(each.character.health for each in resting or sleepers)
    has_a_say = not has_health or any(each.would_heal for each in resting)
    return rules.healing_night if kind.is_long and has_a_say else rules.usual(kind)
