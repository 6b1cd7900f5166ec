"""Facts and attacks, singly or one to a line: `Armour: 2`, `Sabre: 1d8+2 ad=2`."""

import re
from collections.abc import Callable, Iterable

from emberwatch.model import limits
from emberwatch.model.refusal import Refusal, concerning, unknown
from emberwatch.model.stat_block import Attack, Harm, Stat
from emberwatch.model.text import quoted
from emberwatch.model.value import N, find
from emberwatch.model.vitality_sheet import MOST_DICE
from emberwatch.notation import ability_dice, amounts, choices, names, numbers, ranges, symbols

# A name ends at a colon or, with none, before the first number or die.
NAMED = re.compile(r"([^:]*):(.*)|(.+?)\s+([(+-]?d?[\d%].*)", re.IGNORECASE)
STARTS_WITH_A_NAME = r" *[^\W\d][^;·:\n]*:"
CRITICAL = re.compile(r"/ ?(?:1\d ?- ?20\b|[x*] ?\d).*", re.IGNORECASE)  # 1d8/19-20, 1d8/x3
SEVERAL = re.compile(r"/ ?\d+ ?/|/ ?1(?![\d.,])|^\d ?/ ?\d$")  # 1d6/2/2, 1d4/1, 2/2
SOAK = re.compile(r"\+?(\d+)(?:[,;]? .*)?|[^\d-]*(?<!\w)(\d+)(?!\w)\D*")  # 2 (3 with a shield); leather 2
TERM = re.compile(r"(?<![^\s,])(\w+) ?= ?([^\s,]*)")


def name(text: str) -> str:
    tidy = names.label(text)
    if ":" in tidy:
        raise Refusal(f"{quoted(tidy)} cannot be a name: a colon marks where the name ends.")
    return tidy


def stat_text(text: str) -> str:
    if not text.strip():
        raise Refusal("A fact needs some text, as in Armour: 2.")
    return names.label(text, limits.STAT)


def dice(text: str) -> str:
    """Returns an attack's dice as a file may hold them. A file opens even if they cannot be rolled."""
    plain, as_dice = symbols.tidy(text), ability_dice.with_any_die(text)
    amount = amounts.parse(as_dice)
    if amount.text.startswith("-"):
        raise Refusal(f"{quoted(text)} has a minus sign, which does not belong here.")
    return names.without_control_codes(amount.text if as_dice == plain else plain)


def rollable_dice(text: str) -> str:
    """Returns an attack's dice, refusing the notations of bestiaries that would be misread as arithmetic."""
    plain = ability_dice.with_any_die(text)
    if critical := CRITICAL.search(plain):
        raise Refusal(f"{quoted(critical[0])} looks like a critical hit's numbers. Keep those as a fact.")
    if advice := ranges.advice(plain):
        raise Refusal(advice)
    if SEVERAL.search(amounts.read(plain).text):
        raise Refusal(f"{quoted(plain)} looks like several attacks. Give each on its own.")
    return dice(text)


def soak(text: str) -> int | None:
    """Returns the number in a fact that soaks blows: the one that starts it, or its only one."""
    found = SOAK.fullmatch(symbols.tidy(text))
    return int(found[1] or found[2]) if found else None


def ad(text: str) -> int:
    return numbers.number(text, 0, MOST_DICE)


def harm(text: str) -> Harm:
    return choices.one_of(text, "something that an attack deals", Harm)


def stats(text: str) -> tuple[Stat, ...]:
    return _listed(text, lambda called, rest: Stat(called, stat_text(rest)), "Armour: 2", limits.STATS)


def attacks(text: str) -> tuple[Attack, ...]:
    return _listed(symbols.one_to_a_line(text, STARTS_WITH_A_NAME), _attack, "Sabre: 1d8+2", limits.ATTACKS)


def stat_lines(listed: Iterable[Stat]) -> str:
    return "\n".join(f"{each.name}: {each.text}" for each in listed)


def attack_lines(listed: Iterable[Attack]) -> str:
    return "\n".join(map(_attack_line, listed))


def _attack_line(attack: Attack) -> str:
    terms = {"ad": attack.ad, "stamina": attack.stamina, "deals": attack.deals}
    return " ".join([f"{attack.name}:", attack.dice, *(f"{word}={it}" for word, it in terms.items() if it)])


def _attack(called: str, text: str) -> Attack:
    terms: dict[str, str] = {}
    for word, value in TERM.findall(text):
        if word.lower() not in ("ad", "stamina", "deals"):
            raise unknown(word, "part of an attack", ("ad", "stamina", "deals"))
        if word.lower() in terms:
            raise Refusal(f"{word} is given twice. Give it once.")
        terms[word.lower()] = value
    return Attack(
        called,
        rollable_dice(TERM.sub("", text).strip(", ")),
        ad(terms.get("ad", "0")),
        numbers.number(terms.get("stamina", "0")),
        harm(terms["deals"]) if "deals" in terms else None,
    )


def _listed(text: str, read: Callable[[str, str], N], example: str, most: int) -> tuple[N, ...]:
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if len(lines) > most:
        raise Refusal(f"There are {len(lines)}, and the limit is {most}.")
    items: list[N] = []
    for line in lines:
        if not (found := NAMED.fullmatch(names.note(line))):
            raise Refusal(f"{quoted(line)} needs a colon after its name, as in {example}.")
        called = name(found[1] or found[3] or "")
        if find(items, called):
            raise Refusal(f"{called} is given twice. Give it once.")
        with concerning(called):
            items.append(read(called, found[2] or found[4] or ""))
    return tuple(items)
