"""A group who rest together, for trying out a rest or a plan before it is scheduled."""

from collections.abc import Mapping

from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.rest_kinds import RestKind
from emberwatch.model.resting import Sleep, Terms
from emberwatch.model.value import Value
from emberwatch.rules.rests.benefit import RestResult, RestSettings
from emberwatch.rules.rests.sleeper import Sleeper, settings_of, usual_length


class Camp(Value, frozen=True):
    clock: int
    sleepers: tuple[Sleeper, ...]
    settings: RestSettings

    @classmethod
    def of(cls, campaign: Campaign, resters: Mapping[str, Terms]) -> "Camp":
        now, settings = campaign.clock, settings_of(campaign)
        sleepers = (Sleeper.of(campaign.named[name], now, terms, settings) for name, terms in resters.items())
        return cls(now, tuple(sleepers), settings)

    @property
    def characters(self) -> list[Character]:
        return [each.character for each in self.sleepers]

    @property
    def last(self) -> list[RestResult]:
        """Returns what the latest rest was for each."""
        return [each.last for each in self.sleepers if each.last]

    @property
    def limited(self) -> list[Sleeper]:
        """Returns those whom the limits on resting bind."""
        bound = () if self.settings.advisory_limits else self.sleepers
        return [it for it in bound if it.character.health and not (it.terms.denied or it.terms.forced)]

    def usual_length(self, kind: RestKind) -> int:
        return usual_length(kind, self.sleepers, self.settings.rules)

    def waited(self, minutes: int) -> "Camp":
        end = self.clock + minutes
        return self.but(clock=end, sleepers=tuple(each.awake_until(end) for each in self.sleepers))

    def rested(self, kind: RestKind, minutes: int) -> "Camp":
        sleep = Sleep(self.clock, kind, minutes)
        return self.but(sleepers=tuple(each.through(sleep) for each in self.sleepers)).waited(minutes)
