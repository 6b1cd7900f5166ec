"""Finding what is live in the referee's text: dice, links, so many of a creature, and encounters."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from emberwatch.model.note import Note
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold
from emberwatch.notation import amounts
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
    rf"(?<!\w)(?<!\d[-–.,/])(?:(?P<dice>{DICE})|(?P<number>[1-9]\d{{0,2}})(?: ?[x×])?"
    rf"|(?P<word>{'|'.join(sorted(COUNTS, key=len, reverse=True))}))(?!\w)",
    re.IGNORECASE,
)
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


def spans(prose: Prose, known: Known) -> list[Span]:
    """Returns all that resolves, in order. Of two that overlap, a link is kept, or else the longer."""
    links = ((it, known.linked(it.target)) for it in prose.marks if it.kind == "link")
    kept = [Span(mark.start, mark.end, Link(note)) for mark, note in links if note]
    taken = {at for span in kept for at in range(span.start, span.end)}
    others = [*_encounters(prose.text, known.encounters), *_counted(prose.text, known.templates)]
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
    for found in HOW_MANY.finditer(text):
        if found["dice"]:
            if not _can_roll(found["dice"]):
                continue
            yield Span(*found.span(), Dice(found["dice"]))
        pattern, names = _finder(templates, plural=True)
        creature = pattern.match(text, found.end() + 1) if text[found.end() :][:1].isspace() else None
        if creature and (name := names.get(fold(creature[0]))):
            count = found["dice"] or found["number"] or str(COUNTS[fold(found["word"])])
            yield Span(found.start(), creature.end(), Creatures(name, count))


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
