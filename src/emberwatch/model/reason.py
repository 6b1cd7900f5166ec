"""The base of every reason that an event can give. The reasons themselves are in `why/`."""

import re
from enum import Flag, auto
from functools import cache
from typing import Annotated, ClassVar, get_type_hints

from emberwatch.model.value import Value

# The name of a condition, counter or effect. A reason with such a field is withheld while that is secret.
LabelName = Annotated[str, "label"]


class Public(Flag):
    """Of whom the players hear a reason."""

    NEVER = 0
    WORLD = auto()  # in an event about no character
    PARTY = auto()
    FOES = auto()


def stored_name(class_name: str) -> str:
    """Returns `fight_over` for `FightOver`."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", class_name).lower()


class Reason(Value, frozen=True, tag_field="why", tag=stored_name):
    """Why something happened: its facts as fields, and all its wording as class attributes.

    Wording names fields in braces. `{minutes:time}` is a length, `{at:clock}` a moment, `{count:#Wound}` so
    many of that noun, and `{alias:name}` a name that a recap may shorten. History stores the names of
    classes and fields, so renaming either needs a migration.
    """

    words: ClassVar[str]  # in the full log
    verb: ClassVar[tuple[str, str, str] | None] = None  # on the screen: for one, for several, and the rest
    brief: ClassVar[str] = ""  # on the screen, in place of `words`, where there is no verb to use
    recap: ClassVar[tuple[str, str] | None] = None  # a past verb, and the rest
    adds_up: ClassVar[str] = ""  # the field that a recap totals over an evening
    headline: ClassVar[str] = ""  # follows a party member's name in a notice on the TV
    step_name: ClassVar[str] = ""  # what undo calls the step, in place of its command
    is_alarm: ClassVar[bool] = False
    is_detail: ClassVar[bool] = False  # left out of the log pane, since the screen already shows it
    is_preparation: ClassVar[bool] = False  # its whole event is left out of the log pane, as it is not play
    public: ClassVar[Public] = Public.NEVER

    @property
    def label(self) -> str | None:
        """Returns the condition, counter or effect that it names, if it names one."""
        field = _label_field(type(self))
        return getattr(self, field) if field else None


@cache
def _label_field(kind: type[Reason]) -> str | None:
    hints = get_type_hints(kind, include_extras=True)
    return next((field for field, hint in hints.items() if hint == LabelName), None)
