"""Updates the secret flags after each command, so that no single rule has to."""

from emberwatch.model.campaign import Campaign
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.secrets import labels, turn_marker


def update_secrets(before: Campaign, outcome: Outcome) -> Outcome:
    return turn_marker.freeze_public_turn(before, labels.update_marks(before, outcome))
