"""Reasons about cues. The players hear none of them."""

from emberwatch.model.reason import Reason


class CueNoted(Reason, frozen=True):
    cue: str
    words = "has a cue, {cue}"
    verb = "has", "have", "a cue, {cue}"
    is_preparation = True


class CueDropped(Reason, frozen=True):
    text: str
    words = 'no longer has the cue "{text}"'
    verb = "loses", "lose", 'the cue "{text}"'
    is_preparation = True


class CueCame(Reason, frozen=True):
    cue: str
    words = "cue {cue}"
    is_alarm = True


class CueSettled(Reason, frozen=True):
    text: str
    words = 'is done with the cue "{text}"'
    verb = "is", "are", 'done with the cue "{text}"'
