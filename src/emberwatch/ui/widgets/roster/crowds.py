"""A group of foes as one compact row: a small cell for each member, and then who bears what."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len

from emberwatch.model import limits
from emberwatch.model.character import Character
from emberwatch.model.text import fold
from emberwatch.model.value import names
from emberwatch.notation.numbering import number_after, unnumbered
from emberwatch.reports import sheets
from emberwatch.reports.sheets import Tag, TagKind
from emberwatch.ui.base.text import flowed
from emberwatch.ui.drawing import paint
from emberwatch.ui.widgets.roster.names import shortened
from emberwatch.ui.widgets.roster.sizes import Shape

LONGEST_LABEL = 10
BAR = 4
LONGEST_NAME = 16
CELL_MARKERS = len("▌●")  # selected and marked
CELL_FRAME = CELL_MARKERS + len(" *")  # with the space after the label, and the sign of a condition
MOST_TAG_LINES = 3
FALLEN = len("down")


class Crowd(NamedTuple):
    """All that the arrangement needs to know of a group."""

    name: str
    members: tuple[str, ...]
    labels: tuple[str, ...]
    hp_digits: int
    dice: int  # the most that any has
    tags: tuple[Tag, ...]

    @property
    def label_width(self) -> int:
        return max(map(cell_len, self.labels))

    def readings_width(self, bars: bool) -> int:
        hp = BAR + len("  HP") + self.hp_digits if bars and self.hp_digits else self.hp_digits
        parts = [part for part in (hp, self.dice) if part]
        return max(FALLEN, sum(parts) + len(parts) - 1)


class CrowdLine(NamedTuple):
    """One line of a group's row, so that even the largest can be scrolled through."""

    crowd: Crowd
    number: int  # from 0, within the row
    indent: int  # room for the markers, the initiative and the group's name
    names: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    bars: bool = True
    cell: int = 0  # the width of each
    tag_line: int | None = None
    last: bool = False
    height: int = 1


def shapes_of(
    characters: Sequence[Character], shape_of: Callable[[Character], Shape]
) -> Iterator[Shape | Crowd]:
    """Yields a crowd for each group of foes, and a shape for everyone else."""
    for group, run in groupby(characters, lambda each: each.group if each.is_foe else ""):
        members = tuple(run)
        if group and len(members) > 1:
            yield crowd_of(members)
        else:
            yield from map(shape_of, members)


def name_width(crowds: Sequence[Crowd]) -> int:
    counts = (f"{len(each.members)} of {len(each.members)} up" for each in crowds)
    return min(LONGEST_NAME, max(map(cell_len, [*names(crowds), *counts]), default=0))


@lru_cache(maxsize=limits.CHARACTERS // 2)
def crowd_of(members: tuple[Character, ...]) -> Crowd:
    labels = _labels(names(members))
    return Crowd(
        members[0].group,
        tuple(names(members)),
        labels,
        max((len(str(each.health.max_hp)) for each in members if each.health), default=0),
        max((max(it.vit, it.max_vit) for each in members if (it := each.vitality)), default=0),
        tuple(_tags(members, labels)),
    )


def lines_of(crowd: Crowd, indent: int, width: int, bars: bool) -> list[CrowdLine]:
    room = max(1, width - indent)
    cell = CELL_FRAME + crowd.label_width + crowd.readings_width(bars)
    across = max(1, room // cell)
    across = ceil(len(crowd.members) / ceil(len(crowd.members) / across))  # evens out the lines
    blank = CrowdLine(crowd, 0, indent, bars=bars, cell=cell)
    lines = [
        blank._replace(names=crowd.members[at : at + across], labels=crowd.labels[at : at + across])
        for at in range(0, len(crowd.members), across)
    ]
    tag_lines = min(len(flowed(map(paint.tag, crowd.tags), room - CELL_MARKERS)), MOST_TAG_LINES)
    lines += [blank._replace(tag_line=at) for at in range(tag_lines)]
    return [line._replace(number=at, last=at == len(lines) - 1) for at, line in enumerate(lines)]


def _labels(members: Sequence[str]) -> tuple[str, ...]:
    """Returns their numbers if that is all that tells them apart, or else their shortened names."""
    numbers = [number_after(unnumbered(name), name) for name in members]
    if len({fold(unnumbered(name)) for name in members}) == 1 and len(set(numbers)) == len(numbers):
        return tuple("·" if number is None else f"#{number}" for number in numbers)
    return tuple(shortened(name, LONGEST_LABEL, members) for name in members)


def _tags(members: Sequence[Character], labels: Sequence[str]) -> Iterator[Tag]:
    """Yields each tag once, with those still standing who bear it."""
    bearers: dict[Tag, list[str]] = {}
    for member, label in zip(members, labels, strict=True):
        for tag in () if member.is_out else sheets.tags(member, brief=True):
            bearers.setdefault(tag, []).append(label)
    standing = sum(not each.is_out for each in members)
    for tag, on in sorted(bearers.items(), key=lambda item: list(TagKind).index(item[0].kind)):
        yield Tag(f"{tag.text}: {'all' if len(on) == standing > 1 else _listed(on)}", tag.kind)


def _listed(labels: Sequence[str]) -> str:
    """Returns `#1-4,7`, or their names."""
    numbers = [label.removeprefix("#") for label in labels]
    return f"#{paint.in_ranges(numbers)}" if all(map(str.isdecimal, numbers)) else ", ".join(labels)
