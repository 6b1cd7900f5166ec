"""A group taking one rest or many. `rest`, `nightly`, `downtime` and `plan` all go through here."""

from collections.abc import Iterable, Iterator, Mapping

from emberwatch.model import clock, why
from emberwatch.model.campaign import Campaign, Setup
from emberwatch.model.character import Character
from emberwatch.model.health_sheet import Health
from emberwatch.model.reason import Reason
from emberwatch.model.rest_kinds import HEALING_REST, RestKind
from emberwatch.model.value import Value
from emberwatch.model.vitality_sheet import State
from emberwatch.rules import fatigue, timekeeping
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.rests import benefit, choices, spacing
from emberwatch.rules.rests.benefit import Rested, Stretch, Terms
from emberwatch.rules.result import Result

LATEST_LIE_IN = 6 * clock.HOUR


class Camp(Value, frozen=True):
    """Those resting, as they stand so far. The rest of the campaign catches up in `wake`."""

    clock: int
    characters: tuple[Character, ...]
    terms: Mapping[str, Terms]
    setup: Setup
    vitality_only: bool
    last: tuple[Rested, ...] = ()  # what the latest rest was for each
    ended: timekeeping.Endings = ()  # the conditions that its rests have ended

    @classmethod
    def of(cls, campaign: Campaign, resters: Mapping[str, Terms]) -> "Camp":
        characters = tuple(campaign.named[name] for name in resters)
        return cls(campaign.clock, characters, resters, campaign.setup, choices.is_vitality_only(campaign))

    def waited(self, minutes: int) -> "Camp":
        characters = tuple(fatigue.stay_awake(each, minutes) for each in self.characters)
        return self.but(clock=self.clock + minutes, characters=characters)

    def rested(self, kind: RestKind, minutes: int) -> "Camp":
        setup = self.setup
        stretch = Stretch(
            kind, self.clock, minutes, setup.advisory_limits, setup.rest_healing, self.vitality_only
        )
        last = tuple(benefit.take(each, stretch, self.terms[each.name]) for each in self.characters)
        end, characters = self.clock + minutes, tuple(it.character for it in last)
        ended = tuple(timekeeping.endings(self.characters, characters, end))
        return self.but(clock=end, characters=characters, last=last, ended=self.ended + ended)

    def rested_until(self, kind: RestKind, minutes: int, stop: int) -> "Camp":
        """A rest that would run past `stop` is broken there for everyone."""
        minutes = min(minutes, stop - self.clock)
        terms = {
            name: it.but(broken=minutes) if (it.broken or 0) > minutes else it
            for name, it in self.terms.items()
        }
        return self.but(terms=terms).rested(kind, minutes)

    def usual_length(self, kind: RestKind) -> int:
        """A Long Rest is the Vitality book's eight hours wherever that book has a say (V10)."""
        if not kind.is_long:
            return kind.recovery.usual
        resting = [each for each in self.characters if not self.terms[each.name].denied]
        if not any(each.health for each in resting or self.characters) or any(map(self._would_heal, resting)):
            return HEALING_REST
        return kind.recovery.usual

    def lie_ins(self, kind: RestKind, minutes: int) -> set[int]:
        """The ways in which this rest could run on so that it counts for an early sleeper (R6)."""
        if not kind.is_long:
            return set()
        early = (
            spacing.too_early_by(sheet, self.clock, minutes)
            for sheet, terms in self.limited()
            if not terms.broken
        )
        return {by for by in early if 0 < by <= LATEST_LIE_IN}

    def limited(self) -> Iterator[tuple[Health, Terms]]:
        """The sheets of those whom the limits on resting bind."""
        for each in () if self.setup.advisory_limits else self.characters:
            terms = self.terms[each.name]
            if each.health and not (terms.denied or terms.forced):
                yield each.health, terms

    def _would_heal(self, character: Character) -> bool:
        return benefit.can_heal(character) and self.terms[character.name].healing(self.setup.rest_healing) > 0


def wake(
    outcome: Outcome,
    camp: Camp,
    kind: RestKind,
    told: Iterable[tuple[Reason, ...]],
    others: Iterable[Character] = (),
) -> Outcome:
    """Moves the campaign on to the end of the camp, with a warning of anyone who still owes a roll (V9).

    `told` is what to log of each in the camp. `others` slept elsewhere; anyone else stayed awake.
    """
    before, minutes = outcome.campaign, camp.clock - outcome.campaign.clock
    spent = {each.name: Result(each) for each in others}
    spent |= {each.name: Result(each, reasons) for each, reasons in zip(camp.characters, told, strict=True)}
    for each in before.party:
        if each.state in (State.CRITICAL, State.DYING):
            later, reasons = spent.get(each.name) or Result(fatigue.stay_awake(each, minutes))
            spent[each.name] = Result(later, (*reasons, why.StillDown(each.state.title())))
    return timekeeping.advance(outcome.set(last_rest=kind), minutes, spent.values(), camp.ended)
