"""The signs and spaces that come with text pasted from a book, or typed on another keyboard."""

import re

PLAIN = str.maketrans(
    dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{HYPHEN}\N{NON-BREAKING HYPHEN}－", "-")
    | dict.fromkeys("\N{FIGURE DASH}\N{HORIZONTAL BAR}\N{SMALL HYPHEN-MINUS}\N{SMALL EM DASH}", "-")
    | dict.fromkeys("\N{MULTIPLICATION SIGN}\N{MULTIPLICATION X}＊", "*")
    | dict.fromkeys("\N{DIVISION SIGN}\N{FRACTION SLASH}\N{DIVISION SLASH}／", "/")
    | dict.fromkeys("\N{ZERO WIDTH SPACE}\N{SOFT HYPHEN}\N{WORD JOINER}\N{BYTE ORDER MARK}", "")
    | dict(zip("＋（）．：，", "+().:,", strict=True))
)


def tidy(text: str) -> str:
    """Returns the text with ordinary signs, and single ordinary spaces."""
    return " ".join(text.translate(PLAIN).split())


def split_sign(text: str) -> tuple[str, str]:
    """Returns the leading `+` or `-`, if there is one, and the rest."""
    text = tidy(text)
    return (text[0], text[1:].lstrip()) if text.startswith(("+", "-")) else ("", text)


def one_to_a_line(text: str, start: str) -> str:
    """Breaks the line at each `;` or `·` that is followed by the pattern with which an item starts."""
    return re.sub(rf"[;·](?={start})", "\n", text, flags=re.IGNORECASE)


def items(text: str) -> list[str]:
    """Splits a list of single words at commas or spaces."""
    return re.findall(r"[^\s,]+", tidy(text))
