"""The words that stand for several characters in a command, and so cannot be anyone's name."""

from collections.abc import Callable

from emberwatch.model.character import Character

GROUPS: dict[str, Callable[[Character], bool]] = {
    "party": lambda character: not character.is_foe,
    "foes": lambda character: character.is_foe,
    "all": lambda character: True,
}
