"""The outcome of a step, and how an entry records it."""

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry, RevertStep, Step
from emberwatch.model.events import Event, Seen
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.secrets.witness import witness


class Played(Outcome, frozen=True):
    """An outcome, with the step that led to it."""

    step: Step | None = None

    @classmethod
    def of(cls, outcome: Outcome, step: Step | None) -> "Played":
        return cls(outcome.campaign, outcome.events, step)


def recorded(entry: Entry, before: Campaign, played: Played) -> Entry:
    """Returns the entry filled in. Players see nothing of a revert: their story just loses the mistake."""
    return entry.but(
        events=played.events or (Event((why.Nothing(),)),),
        clock=before.clock,
        step=played.step,
        seen=Seen() if isinstance(played.step, RevertStep) else witness(before, played),
    )
