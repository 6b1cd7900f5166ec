"""Reasons about the referee's notes. The players hear none of them."""

from emberwatch.model.reason import Reason


class WentTo(Reason, frozen=True):
    place: str
    words = "The party is at {place}"
    step_name = "going to {place}"


class LeftPlace(Reason, frozen=True):
    place: str
    words = "The party has left {place}"
    step_name = "leaving {place}"


class FromNotes(Reason, frozen=True):
    """A line of a listing: of a note's text, of the notes' names, or of what could not be read."""

    text: str
    words = "{text}"
