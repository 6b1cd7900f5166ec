"""Cues, singly or one to a line: `at half: morale`, `round 3: the cultists arrive`."""

import re

from emberwatch.model import limits
from emberwatch.model.cue import DOWN, HALF, Cue
from emberwatch.model.refusal import Refusal, concerning
from emberwatch.model.text import quoted
from emberwatch.notation import names, numbers, symbols

WHEN = re.compile(r"(?:at[ =]*)?(?:round[ =]*(?P<round>.+)|(?P<at>.+))", re.IGNORECASE)
UNIT = re.compile(r"^(?:hp|vit) ?| ?(?:hp|vit)$")
STARTS_WITH_WHEN = r" *(?:at[ =]*)?(?:round[ =]*|hp ?|vit ?)?(?:half|down|[-−]?\d+)(?: ?hp| ?vit)? *:"


def text(typed: str) -> str:
    if not (phrase := names.phrase(typed)):
        raise Refusal("A cue needs some text, such as morale.")
    return phrase


def level(typed: str) -> int | str:
    """Reads `half`, `down`, or a number with or without its HP or VIT."""
    word = UNIT.sub("", typed.strip().lower())
    if word in (HALF, DOWN):
        return word
    if not re.search(r"\d", word):
        raise Refusal(f"{quoted(typed)} is not half, down or a number.")
    return numbers.number(word, -limits.AMOUNT)


def round_(typed: str) -> int:
    return numbers.number(typed, 1, limits.TALLY)


def cue(line: str) -> Cue:
    when, colon, rest = line.partition(":")
    if not (colon and (found := WHEN.fullmatch(when.strip()))):
        raise Refusal(f"{quoted(line)} should say when, and then a colon, as in at half: morale.")
    with concerning(quoted(line)):
        if found["round"]:
            return Cue(text(rest), round=round_(found["round"]))
        return Cue(text(rest), at=level(found["at"]))


def cues(lines: str) -> tuple[Cue, ...]:
    return tuple(dict.fromkeys(cue(line) for line in lines.split("\n") if line.strip()))


def typed(text: str) -> tuple[Cue, ...]:
    """Reads cues as people write them, with perhaps several on a line: `half: flees; down: bursts`."""
    return cues(symbols.one_to_a_line(text, STARTS_WITH_WHEN))
