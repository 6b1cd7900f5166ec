"""What every command owes to secrecy, so that no single rule has to think of it."""

from emberwatch.model.campaign import Campaign
from emberwatch.rules import places
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.secrets import labels, turn_marker


def keep_secrets(before: Campaign, outcome: Outcome) -> Outcome:
    outcome = outcome.but(campaign=places.tidied(outcome.campaign))  # the marker follows the turn
    return turn_marker.keep_still(before, labels.keep_marked(before, outcome))
