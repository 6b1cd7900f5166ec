"""The error that refuses bad input, and helpers that word it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from emberwatch.model.text import fold, listed, quoted

COMPARED = 30  # letters of a near miss: the work grows faster than the square of this


class Refusal(Exception):
    """An error that changed nothing, with a message for the referee."""

    def __init__(self, message: str, field: str | None = None, cause: str | None = None) -> None:
        super().__init__(message)
        self.field = field  # the option, Ability or parameter at fault, for a form to mark
        self.cause = cause or message  # without the subjects that `concerning` puts in front


def nearest(word: str, known: Iterable[str]) -> str | None:
    by_fold = {fold(choice)[:COMPARED]: choice for choice in known}
    matches = get_close_matches(fold(word[:COMPARED]), by_fold, n=1)
    return by_fold[matches[0]] if matches else None


def unknown(word: str, what: str, known: Iterable[str], otherwise: str = "") -> Refusal:
    """Refuses a word that is not one of those known, and suggests the likely one."""
    choices = list(known)
    if guess := nearest(word, choices):
        advice = f"Did you mean {guess}?"
    else:
        advice = otherwise or (f"Choose {listed(choices)}." if choices else "There are none.")
    return Refusal(f"{quoted(word)} is not {what}. {advice}")


@contextmanager
def concerning(subject: object) -> Iterator[None]:
    """Prefixes any refusal with where it arose: the file, character or key."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"{subject}: {refusal}", refusal.field, refusal.cause) from None


@contextmanager
def error_field(field: str) -> Iterator[None]:
    """Gives a refusal its field, unless it has a more exact one."""
    try:
        yield
    except Refusal as refusal:
        refusal.field = refusal.field or field
        raise
