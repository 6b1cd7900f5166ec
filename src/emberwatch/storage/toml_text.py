"""Reading TOML within limits, with errors that name the line."""

import re
import unicodedata
from typing import Any

import tomli

from emberwatch.model import limits
from emberwatch.model.refusal import Refusal

BOM = "\ufeff"
# A string may run to the end unclosed, which keeps the scan linear on broken text.
STRING = (
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
STRING_OR_COMMENT = re.compile(rf"{STRING}|(?P<comment>#[^\r\n]*+)")


def decode(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {line} is not UTF-8 text. Save the file as UTF-8.") from None


def parse(text: str) -> dict[str, Any]:
    _check_nesting(STRING_OR_COMMENT.sub("", text))
    try:
        return tomli.loads(text.lstrip(BOM).replace("\r\r\n", "\n"))  # a line ending converted twice
    except tomli.TOMLDecodeError as error:
        where = str(error).replace("end of document", f"the end, line {len(text.splitlines())}")
        raise Refusal(f"This is not valid TOML: {where[-300:]}.{_culprit(text, where)}") from None
    except ValueError:
        raise Refusal("A number in it is far too long.") from None


def comments(text: str) -> list[str]:
    return list(filter(None, STRING_OR_COMMENT.findall(text))) if "#" in text else []


def _culprit(text: str, where: str) -> str:
    """Names the letter that the parser stopped at, if it is a look-alike from a word processor."""
    if text.removeprefix(BOM).lstrip().startswith("```"):
        return " Take out the lines of backticks, which only mark code in a chat or a manual."
    if found := re.search(r"line (\d+), column (\d+)\)$", where):
        letter = text.removeprefix(BOM).split("\n")[int(found[1]) - 1][int(found[2]) - 1 :][:1]
        if not letter.isascii() and (name := unicodedata.name(letter, "").lower()):
            return f" A {name} (U+{ord(letter):04X}) can only stand inside plain double quotes."
    return ""


def _check_nesting(bare: str) -> None:
    """Refuses deep keys and values, on which the parser takes far too long or runs out of stack."""
    too_deep = Refusal(f"It nests more than {limits.NESTING} levels deep, which is the limit.")
    if re.search(rf"(?:\.[^.,=\n]*+){{{limits.NESTING}}}", bare):
        raise too_deep
    depth = 0
    for bracket in re.sub(r"[^][{}]++", "", bare):
        depth = depth + 1 if bracket in "[{" else max(0, depth - 1)
        if depth > limits.NESTING:
            raise too_deep
