"""One word out of a few."""

from collections.abc import Iterable
from typing import TypeVar

from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import fold, quoted

Word = TypeVar("Word", bound=str)


def one_of(text: str, what: str, choices: Iterable[Word]) -> Word:
    known = {fold(choice): choice for choice in choices}
    if (choice := known.get(fold(text.strip()))) is None:
        raise unknown(text, what, known)
    return choice


def yes_or_no(text: str) -> bool:
    answer = {"yes": True, "true": True, "no": False, "false": False}.get(text.strip().lower())
    if answer is None:
        raise Refusal(f"{quoted(text)} is not yes or no.")
    return answer
