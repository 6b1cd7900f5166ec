"""Names, labels and notes."""

import re
import unicodedata

from emberwatch.model import limits
from emberwatch.model.groups import GROUPS
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import CONTROL, fold, quoted
from emberwatch.model.vitality_sheet import VITALS


def note(text: str) -> str:
    _plain(re.sub("[\t\n]", " ", text), limits.NOTE)
    return text


def journal_line(text: str) -> str:
    """Returns the text on one line, with spaces for any line breaks."""
    tidy = _plain(re.sub("[\t\n\r]+", " ", text.strip()), limits.NOTE)
    if not tidy:
        raise Refusal("A line of the journal cannot be blank.")
    return tidy


def phrase(text: str) -> str:
    """Returns a few words on one line, or none."""
    return _plain(unicodedata.normalize("NFC", text).strip(), limits.PHRASE)


def label(text: str, most: int = limits.LABEL) -> str:
    tidy = _plain(unicodedata.normalize("NFC", text).strip(), most)
    if all(unicodedata.category(letter)[0] in "CMZ" for letter in tidy):
        raise Refusal("A name cannot be blank.")
    return tidy


def name(text: str) -> str:
    """Returns a character's name, which commands must be able to address."""
    tidy = label(text, limits.NAME)
    if fold(tidy) in GROUPS:
        raise Refusal(f"{quoted(tidy)} means a group in commands, so it cannot be a name.")
    if re.search('[,"=]', tidy):
        raise Refusal(f"{quoted(tidy)} cannot be a name: commands use commas, double quotes and =.")
    return tidy


def group_name(text: str) -> str:
    return name(label(text))


def alias(text: str) -> str:
    """Returns an alias, which may be anyone's name. An empty one clears it."""
    return label(text, limits.NAME) if text.strip() else ""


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
