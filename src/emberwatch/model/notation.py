"""Reading what people type, the same way in a command and in a save."""

import re
import unicodedata
from collections.abc import Iterable
from typing import TypeVar

from emberwatch.model import clock, limits
from emberwatch.model.health_sheet import DICE, Cap
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import CONTROL, fold, listed, quoted
from emberwatch.model.vitality_sheet import MOST_VITAL, VITALS

GROUPS = ("party", "foes", "all")
DURATION = re.compile(
    r"(?:(\d{1,12})d(?:ays?)?)?(?:(\d{1,12})h(?:ours?|rs?)?)?(?:(\d{1,12})m(?:inutes?|ins?)?)?"
)
TIME = re.compile(r"(\d{1,2}):(\d\d)(?::\d\d(?:\.\d+)?)? ?([ap]m)?")

Word = TypeVar("Word", bound=str)


def number(text: str, least: int = 0, most: int = limits.AMOUNT) -> int:
    if re.fullmatch(r"[+-]?\d{1,12}", text.strip()) and least <= int(text) <= most:
        return int(text)
    raise Refusal(f"{quoted(text)} is not a whole number from {least} to {most}.")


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


def die(text: str) -> int:
    found = re.fullmatch(r"(?:1?d)?(\d{1,2})", text.strip().lower())
    if not found or int(found[1]) not in DICE:
        raise Refusal(f"{quoted(text)} is not an Ability die. Choose {listed(f'd{d}' for d in DICE)}.")
    return int(found[1])


def duration(text: str, least: int = 1, most: int = limits.DURATION) -> int:
    packed = text.lower().replace(" ", "")
    found = DURATION.fullmatch("0m" if packed == "0" else packed)
    if not found or not any(found.groups()):
        raise Refusal(f"{quoted(text)} is not a duration. Give units, as in 20m, 3h, 7h30m or 2d.")
    days, hours, minutes = (int(part or 0) for part in found.groups())
    total = days * clock.DAY + hours * clock.HOUR + minutes
    if not least <= total <= most:
        raise Refusal(f"{quoted(text)} is not a duration from {clock.span(least)} to {clock.span(most)}.")
    return total


def time_of_day(text: str) -> int:
    if found := TIME.fullmatch(text.strip().lower()):
        hour, minute, half = int(found[1]), int(found[2]), found[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return (hour % 12 + 12 * (half == "pm") if half else hour) * clock.HOUR + minute
    raise Refusal(f'{quoted(text)} is not a time of day from "00:00" to "23:59".')


def cap(text: str) -> Cap:
    hp, slash, stamina = text.partition("/")
    if not slash:
        raise Refusal(f"{quoted(text)} is not HP/Stamina, as in 4/1.")
    return Cap(number(hp), number(stamina))


def vitals(scores: list[str]) -> tuple[int, ...]:
    if len(scores) != VITALS:
        raise Refusal(f"There are five Core Vitals, as in 3,2,4,1,2; this has {len(scores)}.")
    return tuple(number(score, 1, MOST_VITAL) for score in scores)


def note(text: str) -> str:
    _plain(re.sub("[\t\n]", " ", text), limits.NOTE)
    return text


def label(text: str, most: int = limits.LABEL) -> str:
    tidy = _plain(unicodedata.normalize("NFC", text).strip(), most)
    if all(unicodedata.category(letter)[0] in "CMZ" for letter in tidy):
        raise Refusal("A name cannot be blank.")
    return tidy


def name(text: str) -> str:
    """A character's name, which commands must be able to address."""
    tidy = label(text, limits.NAME)
    if fold(tidy) in GROUPS:
        raise Refusal(f"{quoted(tidy)} means a group in commands, so it cannot be a name.")
    if re.search('[,"=]', tidy):
        raise Refusal(f"{quoted(tidy)} cannot be a name: commands use commas, double quotes and =.")
    return tidy


def ability_name(text: str) -> str:
    tidy = label(text.upper(), limits.ABILITY_NAME)
    if not re.fullmatch(r"[^\W\d][^\s,\"=+:/]*", tidy):
        raise Refusal(f"{quoted(text)} cannot name an Ability. Use one word, such as STR.")
    return tidy


def title(text: str) -> str:
    return label(text, limits.NAME)


def ability_names(words: list[str]) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(map(ability_name, words)))
    if len({"CON", *names}) > limits.ABILITIES:
        raise Refusal(f"The limit is {limits.ABILITIES} Abilities, with CON.")
    return names


def vital_names(words: list[str]) -> tuple[str, ...]:
    if len(words) not in (0, VITALS):
        raise Refusal(f"There are five Core Vitals; this names {len(words)}.")
    return tuple(map(label, words))


def _plain(text: str, most: int) -> str:
    if len(text) > most:
        raise Refusal(f"{quoted(text)} is too long: the limit is {most} letters.")
    return without_control_codes(text)


def without_control_codes(text: str) -> str:
    if found := CONTROL.search(text):
        raise Refusal(f"{quoted(text)} holds a control code (U+{ord(found[0]):04X}). Take it out.")
    return text
