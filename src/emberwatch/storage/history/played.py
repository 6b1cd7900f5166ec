"""What an entry records of a step's outcome."""

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry, Inputs, Reversion
from emberwatch.model.events import Event, Seen
from emberwatch.model.requests import PlayerRequest
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.secrets.witness import witness


class Played(Outcome, frozen=True):
    """An outcome, with what else its entry records."""

    inputs: Inputs | None = None
    reversion: Reversion | None = None
    request: PlayerRequest | None = None


def as_played(entry: Entry, before: Campaign, outcome: Outcome) -> Entry:
    """The players see nothing of a revert: their story is just told without the mistake."""
    if isinstance(outcome, Played):
        entry = entry.but(inputs=outcome.inputs, reversion=outcome.reversion, request=outcome.request)
    return entry.but(
        events=outcome.events or (Event((why.Nothing(),)),),
        clock=before.clock,
        seen=Seen() if entry.reversion else witness(before, outcome),
    )
