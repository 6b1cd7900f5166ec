"""What a rule over one character gives back."""

from typing import NamedTuple

from emberwatch.model.character import Character
from emberwatch.model.reason import Reason


class Result(NamedTuple):
    """What a rule made of one character, and why. What changed is measured later, never claimed."""

    character: Character
    reasons: tuple[Reason, ...] = ()


def result(character: Character, *reasons: Reason | None) -> Result:
    return Result(character, tuple(reason for reason in reasons if reason))
