"""Finding what is live in the referee's text: dice, links, so many of a creature, and encounters."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from emberwatch.model.note import Note
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold
from emberwatch.notation import amounts, ranges
from emberwatch.notation.notes.blocks import Block, Kind
from emberwatch.notation.notes.markdown import Prose

DIE = r"\d*d(?:\d+|%)(?:!(?=[-+]))?(?:[kd][hl]\d*)?"
DICE = rf"{DIE}(?: ?[-+−×x*] ?(?:{DIE}|\d+(?:,\d{{3}})*))*"
COUNTS = {"a": 1, "an": 1, "a pair of": 2, "a dozen": 12} | {
    word: count
    for count, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"), 1
    )
}
HOW_MANY = re.compile(
    rf"(?<!\w)(?<!\d[-–.,/])(?:(?P<dice>{DICE})|(?P<low>[1-9]\d?)[-–](?P<high>\d{{1,3}})"
    rf"|(?P<number>[1-9]\d{{0,2}})(?: ?[x×])?"
    rf"|(?P<word>{'|'.join(sorted(COUNTS, key=len, reverse=True))}))(?!\w)",
    re.IGNORECASE,
)
HOW_MANY_AFTER = re.compile(
    rf" ?(?:(?P<bracket>\()|[x×] ?)(?P<count>{DICE}|[1-9]\d{{0,2}})(?(bracket)\)|(?!\w|[-–.,/]\d))",
    re.IGNORECASE,
)
# Known by its ending or as a common one. A giant rat is no Rat, and a carved wolf is no Wolf.
ADJECTIVE = re.compile(
    r"\s(?!(?:hundred|every|twenty|carved|painted|stuffed)\b)"
    r"(?:[a-z-]{3,}(?:y|ed|ing|ous|ful|less|ish|ive|al|ic)"
    r"|big|small|large|huge|young|old|more|wild|mad|lean|gaunt|fierce|drunk(?:en)?"
    r"|hidden|black|white|grey|gray)\s",
    re.IGNORECASE,
)
THE = re.compile(r"\b[Tt]he \Z")
PLURALS = {
    "": "s",
    "y": "ies",
    "f": "ves",
    "fe": "ves",
    "man": "men",
    "ouse": "ice",
    "us": "i",
    "ild": "ildren",
}


class Dice(NamedTuple):
    dice: str


class Link(NamedTuple):
    note: Note


class Creatures(NamedTuple):
    template: str
    how_many: str  # a number, or dice


class Prepared(NamedTuple):
    encounter: str


Meaning = Dice | Link | Creatures | Prepared


class Span(NamedTuple):
    start: int
    end: int
    meaning: Meaning


class Known(NamedTuple):
    """What a text can refer to."""

    templates: tuple[str, ...]
    encounters: tuple[str, ...]
    linked: Callable[[str], Note | None]


def spans(prose: Prose, known: Known, definite: bool = True) -> list[Span]:
    """Returns all that resolves, in order. Of two that overlap, a link is kept, or else the longer.

    `definite` lets "the Ash King" mean one more of that creature.
    """
    links = ((it, known.linked(it.target)) for it in prose.marks if it.kind == "link")
    kept = [Span(mark.start, mark.end, Link(note)) for mark, note in links if note]
    taken = {at for span in kept for at in range(span.start, span.end)}
    counted = list(_counted(prose.text, known.templates))
    named = _named(prose.text, known.templates, {it.end for it in counted}, definite)
    others = [*_encounters(prose.text, known.encounters), *counted, *named]
    for span in sorted(others, key=lambda it: it.start - it.end):
        if taken.isdisjoint(letters := range(span.start, span.end)):
            kept.append(span)
            taken.update(letters)
    return sorted(kept, key=lambda it: it.start)


def in_block(block: Block, known: Known) -> list[Span]:
    """Returns the spans of a note's paragraph. A subheading is a link to its own note."""
    if block.kind is Kind.HEADING:
        return [Span(0, len(block.prose.text), Link(block.note))]
    return spans(block.prose, known)


def _counted(text: str, templates: tuple[str, ...]) -> Iterator[Span]:
    """Yields dice, and the creatures that follow a count."""
    for found in HOW_MANY.finditer(text):
        if not (count := _count(found)):
            continue
        if found["dice"]:
            yield Span(*found.span(), Dice(count))
        pattern, names = _finder(templates, plural=True)
        creature = pattern.match(text, found.end() + 1) if text[found.end() :][:1].isspace() else None
        if not creature and (adjective := ADJECTIVE.match(text, found.end())):
            creature = pattern.match(text, adjective.end())
        if creature and (name := names.get(fold(creature[0]))):
            yield Span(found.start(), creature.end(), Creatures(name, count))


def _count(found: re.Match[str]) -> str:
    if found["dice"]:
        return found["dice"] if _can_roll(found["dice"]) else ""
    if found["low"]:
        return ranges.usual_dice(int(found["low"]), int(found["high"]))
    return found["number"] or str(COUNTS[fold(found["word"])])


def _named(text: str, templates: tuple[str, ...], counted: set[int], definite: bool) -> Iterator[Span]:
    """Yields `Skeletons (3)`, `Skeleton x3` and `the Ash King`. `counted` is where those with a count end."""
    pattern, names = _finder(templates, plural=True)
    for found in pattern.finditer(text):
        start, end = found.span()
        if end in counted or not (name := names.get(fold(found[0]))):
            continue
        the, after = THE.search(text, start - len("the "), start), HOW_MANY_AFTER.match(text, end)
        is_one = fold(found[0]) == fold(name)  # whose brackets more likely hold its HP or its damage
        if after and not (after["bracket"] and is_one) and _can_roll(after["count"]):
            yield Span(start, after.end(), Creatures(name, after["count"]))
        elif definite and the and found[0] == name and not text.startswith(("'s", "’s"), end):
            yield Span(the.start(), end, Creatures(name, "1"))


def _encounters(text: str, encounters: tuple[str, ...]) -> Iterator[Span]:
    pattern, names = _finder(encounters, plural=False)
    for found in pattern.finditer(text):
        if name := names.get(fold(found[0])):
            yield Span(*found.span(), Prepared(name))


def _can_roll(dice: str) -> bool:
    try:
        amounts.read(dice)
    except Refusal:
        return False
    return dice.lower() != "d66"  # which is two dice read as digits, and belongs to a table


@lru_cache(maxsize=8)
def _finder(names: tuple[str, ...], plural: bool) -> tuple[re.Pattern[str], dict[str, str]]:
    """Returns a pattern for these names as whole words, and the name that each folded spelling means."""
    spellings = {form: name for name in names for form in _plurals(name)} if plural else {}
    spellings |= {name: name for name in names}
    longest_first = (re.escape(it) for it in sorted(spellings, key=len, reverse=True))
    either = re.sub("['’]", "['’]", "|".join(longest_first)) or "(?!)"
    pattern = re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)
    return pattern, {fold(form): name for form, name in spellings.items()}


def _plurals(name: str) -> Iterable[str]:
    """Returns every likely plural. A wrong one costs nothing, as nobody writes it."""
    noun, of, rest = name.partition(" of ")
    forms = [noun.removesuffix(one) + many for one, many in PLURALS.items() if noun.endswith(one)]
    return [form + of + rest for form in (*forms, noun + "es")]
