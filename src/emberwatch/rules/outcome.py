"""A campaign together with the events that led to it."""

from collections.abc import Iterable

from emberwatch.rules.campaign import Campaign
from emberwatch.rules.changes import about, measure
from emberwatch.rules.character import Character
from emberwatch.rules.events import Event, Reason, Result
from emberwatch.rules.value import Value


class Outcome(Value, frozen=True):
    """Rules over the whole campaign take one of these and return the next."""

    campaign: Campaign
    events: tuple[Event, ...] = ()

    def set(self, **changes: object) -> "Outcome":
        return self.but(campaign=self.campaign.but(**changes))

    def log(self, *events: Event) -> "Outcome":
        return self.but(events=self.events + events)

    def say(self, *reasons: Reason, of: Character | None = None) -> "Outcome":
        return self.log(about(of, *reasons) if of else Event(reasons))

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
