"""Right-to-left names in the pages' English lines."""

import re

from markupsafe import Markup

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_WORD = rf"[{_LETTERS}][{_LETTERS}\u0300-\u036f\u200c\u200d\d]*"
_PHRASE = re.compile(rf"({_WORD}(?:[ '\"’-]{_WORD})*)")


def isolated(text: str) -> Markup:
    """Returns the text as HTML, with each right-to-left phrase in a `bdi`.

    A browser would otherwise reverse the phrase together with the numbers and punctuation that follow it.
    """
    parts = enumerate(_PHRASE.split(text))
    return Markup().join(Markup("<bdi>{}</bdi>").format(part) if n % 2 else part for n, part in parts)
