"""The signs and spaces that come with text pasted from a book, or typed on another keyboard."""

import re

PLAIN = str.maketrans(
    dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{HYPHEN}\N{NON-BREAKING HYPHEN}－", "-")
    | dict.fromkeys("\N{MULTIPLICATION SIGN}\N{MULTIPLICATION X}＊", "*")
    | dict.fromkeys("\N{DIVISION SIGN}\N{FRACTION SLASH}\N{DIVISION SLASH}／", "/")
    | dict.fromkeys("\N{ZERO WIDTH SPACE}\N{SOFT HYPHEN}\N{WORD JOINER}\N{BYTE ORDER MARK}", "")
    | dict(zip("＋（）．：，", "+().:,", strict=True))
)


def tidy(text: str) -> str:
    """The text with ordinary signs, and single ordinary spaces."""
    return " ".join(text.translate(PLAIN).split())


def split_sign(text: str) -> tuple[str, str]:
    """`+`, `-` or nothing, and the rest."""
    text = tidy(text)
    return (text[0], text[1:].lstrip()) if text.startswith(("+", "-")) else ("", text)


def items(text: str) -> list[str]:
    """A list of single words, with commas or spaces between."""
    return re.findall(r"[^\s,]+", tidy(text))
