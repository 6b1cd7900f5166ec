"""One word out of a few."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import fold, quoted

Text = TypeVar("Text", bound=str)


def one_of(text: str, what: str, choices: Iterable[Text], offered: Sequence[str] = ()) -> Text:
    """Returns the choice that the text names. A refusal suggests those `offered`, or else any."""
    known = {fold(choice): choice for choice in choices}
    if (choice := known.get(fold(text.strip()))) is None:
        raise unknown(text, what, offered or known)
    return choice


def yes_or_no(text: str) -> bool:
    answer = {"yes": True, "true": True, "no": False, "false": False}.get(text.strip().lower())
    if answer is None:
        raise Refusal(f"{quoted(text)} is not yes or no.")
    return answer
