"""Finds the amount in what a condition brings each turn, or an item does: the `1d6` of "1d6 fire"."""

import re
from typing import NamedTuple

from emberwatch.model.refusal import Refusal
from emberwatch.model.text import quoted
from emberwatch.notation import amounts, stat_block
from emberwatch.notation.symbols import tidy

CLAUSE_END = re.compile(r"[,;:.](?: |$)")
WORD = re.compile(r"[^\W\d_]+")
HEALING = re.compile(r"(heal|regain|recover)(s|ed|ing)?|recovery|restor(es?|ed|ing)|regen\w*")
GAINING = re.compile(r"gain(s|ed)?|back")  # heals with HP or VIT, but not with Wounds
HARMING = re.compile(r"(take|lose|suffer|bleed|burn)s?|taken|lost|loss|bleeding|burning")
OF_VITALITY = {"wound", "wounds", "vit"}
POINTS = {"damage", "dmg", "hp", *OF_VITALITY}
# An amount beside one of these is rolled or spent on something else.
NOT_DEALT = {
    *("save", "saves", "saving", "check", "test", "vs", "stamina", "ad", "md"),
    *("round", "rounds", "feet", "ft", "metres", "meters", "squares"),
}
# These change neither how much is dealt, nor to whom.
NEUTRAL = {
    *("acid", "bludgeoning", "cold", "electricity", "fire", "force", "frost", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "sonic", "thunder"),
    *("a", "the", "of", "or", "to", "at", "on", "for", "per", "each", "every", "their", "its", "is", "are"),
    *("turn", "round", "start", "end", "ends", "ongoing", "persistent", "fast", "point", "points"),
    *("save", "saves", "saving", "throw", "check", "con", "pre", "str", "dex", "int", "wis", "cha"),
}
# So do these, whatever their words: a difficulty, how long it lasts, and where damage comes from.
ASIDES = re.compile(
    r"\bdc ?\d+|\bfor \d+ rounds?|(?:\buntil [a-z ]+|(?<=damage) from (?:the )?[a-z]+)(?=[,;.]|$)"
)


class PerTurnAmount(NamedTuple):
    amount: str  # empty if the text is only a reminder
    heals: bool
    in_wounds: bool
    in_doubt: bool  # the text says more than is understood, so the referee decides what is dealt

    @property
    def harms(self) -> bool:
        return bool(self.amount) and not self.heals

    def __str__(self) -> str:
        if self.heals:
            return f"{self.amount} {'VIT' if self.in_wounds else 'HP'} of healing"
        wounds = "Wound" if self.amount == "1" else "Wounds"
        return f"{self.amount} {wounds if self.in_wounds else 'damage'}"


def read(text: str) -> PerTurnAmount:
    """Returns the first amount that is meant to be dealt. A plain number stands alone, or says what it is."""
    plain = re.sub(r"hit ?points?", "hp", tidy(text).lower())
    clauses = CLAUSE_END.split(ASIDES.sub("", plain))
    for index, clause in enumerate(clauses):
        before, amount, after = _split_at_amount(clause)
        if not amount or not NOT_DEALT.isdisjoint([*_words(before)[-2:], *_words(after)[:1]]):
            continue
        words, units = _words(f"{before} {after}"), _words(after)[:2]
        heals = _heals(words)
        parsed = amounts.parse(amount)
        if parsed.dice or heals or not words or not POINTS.isdisjoint(units):
            elsewhere = " ".join(clauses[:index] + clauses[index + 1 :])
            others = [it for it in words if not (heals and _is_healing(it))] + _words(elsewhere)
            has_more_numbers = re.search(r"[\d%]", before + after + elsewhere)
            is_clear = all(map(_is_known, others)) and not has_more_numbers and _is_rollable(amount)
            return PerTurnAmount(parsed.text, heals, not OF_VITALITY.isdisjoint(units), not is_clear)
    return PerTurnAmount("", _heals(_words(clauses[0])), in_wounds=False, in_doubt=False)


def read_clear(text: str) -> PerTurnAmount:
    """Reads what an item does. That is dealt with no question asked, so text that is in doubt is refused."""
    if (found := read(text)).in_doubt:
        raise Refusal(
            f"It is not clear what {quoted(text)} deals. Say heal 2d4, or 2d6 damage; the rest is a note."
        )
    return found


def _words(text: str) -> list[str]:
    return WORD.findall(text)


def _heals(words: list[str]) -> bool:
    gains_points = any(map(GAINING.fullmatch, words)) and ("hp" in words or "vit" in words)
    return (gains_points or any(map(HEALING.fullmatch, words))) and not any(map(HARMING.fullmatch, words))


def _is_healing(word: str) -> bool:
    return bool(HEALING.fullmatch(word) or GAINING.fullmatch(word))


def _is_known(word: str) -> bool:
    return word in NEUTRAL or word in POINTS or bool(HARMING.fullmatch(word))


def _is_rollable(amount: str) -> bool:
    try:
        stat_block.rollable_dice(amount)
    except Refusal:
        return False
    return True


def _split_at_amount(clause: str) -> tuple[str, str, str]:
    """Returns the first amount, as long as it can be, between the texts before and after it."""
    parts = clause.split()
    for start, part in enumerate(parts):
        if re.match(r"\(*d?\d", part):
            for end in range(len(parts), start, -1):
                if amounts.is_arithmetic(amount := " ".join(parts[start:end])):
                    return " ".join(parts[:start]), amount, " ".join(parts[end:])
    return "", "", ""
