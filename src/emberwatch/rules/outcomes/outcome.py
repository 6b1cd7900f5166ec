"""A campaign together with the events that led to it."""

from collections.abc import Iterable
from typing import Protocol

from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.events import Event
from emberwatch.model.reason import Reason
from emberwatch.model.value import Fields, Replaceable, Value
from emberwatch.rules.outcomes.changes import about, measure
from emberwatch.rules.outcomes.result import Result


class _HasCampaign(Protocol[Fields]):
    """Lets mypy check the arguments of `Outcome.set` against the fields of Campaign."""

    @property
    def campaign(self) -> Replaceable[Fields, Campaign]: ...

    @property
    def events(self) -> tuple[Event, ...]: ...


class Outcome(Value, frozen=True):
    """A campaign and its events so far. Rules over the whole campaign take one and return the next."""

    campaign: Campaign
    events: tuple[Event, ...] = ()

    def set(self: _HasCampaign[Fields], /, *args: Fields.args, **changes: Fields.kwargs) -> "Outcome":
        """Changes fields of the campaign, and logs nothing."""
        return Outcome(self.campaign.__replace__(*args, **changes), self.events)

    def log(self, *events: Event) -> "Outcome":
        return self.but(events=self.events + events)

    def say(self, *reasons: Reason, of: Character | None = None, at: int | None = None) -> "Outcome":
        return self.log((about(of, *reasons) if of else Event(reasons)).but(at=at))

    def in_order(self) -> "Outcome":
        """Sorts the events that have a time of their own by that time, after the rest."""
        return self.but(events=tuple(sorted(self.events, key=lambda it: -1 if it.at is None else it.at)))

    def update(self, results: Iterable[Result]) -> "Outcome":
        """Puts each character's result in place, and logs what it changed."""
        changed, events = [], []
        for character, reasons in results:
            before = self.campaign.named[character.name]
            if reasons or before != character:
                changed.append(character)
                events.append(measure(before, character, *reasons))
        campaign = self.campaign.with_characters(changed) if changed else self.campaign
        return Outcome(campaign, (*self.events, *(each for each in events if each.reasons or each.changes)))
