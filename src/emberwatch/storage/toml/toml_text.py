"""TOML as text: parsing it within limits, and finding its tables and comments."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from typing import Any

import rtoml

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
OPAQUE = rf"{STRING}|(?P<comment>#[^\r\n]*+)"
KEY = r"""[\w-]+|"[^"\n]*"|'[^'\n]*'"""
HEADERS = re.compile(
    rf"{OPAQUE}|^[ \t]*+(?P<open>\[\[?)[ \t]*+(?P<key>{KEY})[ \t]*+(?:\.[ \t]*+(?P<subkey>{KEY}))?", re.M
)
SUBTABLE = re.compile(rf"[ \t]*+\[\[[ \t]*+(?:{KEY})[ \t]*+\.[ \t]*+(?:{KEY})[ \t]*+]]")
SCAN = re.compile(OPAQUE)


def decode(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {line} is not UTF-8 text. Save the file as UTF-8.") from None


def loads(text: str) -> dict[str, Any]:
    """rtoml is six times quicker. Where it says no, tomllib has the last word, and names the index."""
    try:
        return rtoml.loads(text.replace("\r\n", "\n"))  # or it keeps them inside a note
    except rtoml.TomlParsingError:
        return tomllib.loads(text)


def parse(text: str) -> dict[str, Any]:
    _check_nesting(SCAN.sub("", text))
    try:
        return loads(text.removeprefix(BOM))
    except tomllib.TOMLDecodeError as error:
        where = str(error).replace("end of document", f"the end, line {len(text.splitlines())}")
        raise Refusal(f"This is not valid TOML: {where[-300:]}.{_culprit(text, where)}") from None
    except ValueError:
        raise Refusal("A number in it is far too long.") from None


def comments(text: str) -> list[str]:
    return list(filter(None, SCAN.findall(text)))


def sections(text: str) -> Iterator[tuple[str | None, bool, str]]:
    """Cuts a valid save before each table header and the comments that lead up to it.

    Gives each piece's top-level key ("" for the first piece, None for closing comments),
    whether it starts another `[[table]]`, and its text.
    """
    key, starts, cut, content = "", False, 0, 0
    for found in HEADERS.finditer(text):
        if not found["open"]:
            content = content if found["comment"] else found.end()
            continue
        end = _end_of_section(text, max(cut, content), found.start())
        yield key, starts, text[cut:end]
        key, starts, cut = _unquoted(found["key"]).lower(), found["open"] == "[[" and not found["subkey"], end
    end = _end_of_section(text + "\n\n", max(cut, content), len(text) + 2) if key else len(text)
    yield key, starts, text[cut:end]
    if text[end:]:
        yield None, False, text[end:]


def subtables(text: str) -> list[str]:
    """Cuts one `[[table]]` before each `[[table.key]]` in it, and the comments that lead up to that."""
    pieces: list[str] = []
    for _, _, section in sections(text):
        header = next((found for found in HEADERS.finditer(section) if found["open"]), None)
        if not pieces or (header and SUBTABLE.match(section, header.start())):
            pieces.append("")
        pieces[-1] += section
    return pieces


def respelled(table: str, like: str) -> str:
    """Gives a table's headers the keys of another's, since to TOML `Character` is not `character`."""
    wanted = _header_keys(like)

    def respell(found: re.Match[str]) -> str:
        if not found["open"]:
            return found[0]
        written = [key for key in found.group("key", "subkey") if key]
        shared = zip(written, wanted, strict=False)
        keys = [new if _unquoted(old).lower() == _unquoted(new).lower() else old for old, new in shared]
        keys += written[len(keys) :]
        return found[0] if keys == written else found["open"] + ".".join(keys)

    return HEADERS.sub(respell, table)


def _header_keys(table: str) -> list[str]:
    first = next(found for found in HEADERS.finditer(table) if found["open"])
    return [key for key in first.group("key", "subkey") if key]


def _unquoted(key: str) -> str:
    return next(iter(tomllib.loads(f"{key} = 0"))) if key[0] in "\"'" else key


def _culprit(text: str, where: str) -> str:
    """Names the letter that the parser stopped at, if it is a look-alike from a word processor."""
    if text.removeprefix(BOM).lstrip().startswith("```"):
        return " Take out the lines of backticks, which only mark code in a chat or a manual."
    if found := re.search(r"line (\d+), column (\d+)\)$", where):
        letter = text.removeprefix(BOM).split("\n")[int(found[1]) - 1][int(found[2]) - 1 :][:1]
        if not letter.isascii() and (name := unicodedata.name(letter, "").lower()):
            return f" A {name} (U+{ord(letter):04X}) can only stand inside plain double quotes."
    return ""


def _end_of_section(text: str, start: int, stop: int) -> int:
    """Comments stay with the table above only if they touch it and a blank line follows them."""
    lines = re.findall(r"[^\n]*\n", text[start:stop])
    gap = len(lines)
    while gap > bool(start and text[start - 1] != "\n") and lines[gap - 1].lstrip()[:1] in ("", "#"):
        gap -= 1
    blank = next((index for index in range(gap, len(lines)) if not lines[index].strip()), gap)
    return start + sum(map(len, lines[:blank]))


def _check_nesting(bare: str) -> None:
    """The parser takes far too long, or runs out of stack, on deep keys and values."""
    too_deep = Refusal(f"It nests more than {limits.NESTING} levels deep, which is the limit.")
    if re.search(rf"(?:\.[^.,=\n]*+){{{limits.NESTING}}}", bare):
        raise too_deep
    depth = 0
    for bracket in re.sub(r"[^][{}]++", "", bare):
        depth = depth + 1 if bracket in "[{" else max(0, depth - 1)
        if depth > limits.NESTING:
            raise too_deep
