"""Numbering copies of a creature, so that no number tells the players of one that they cannot see (N1)."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

from emberwatch import notation
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.refusal import error_field
from emberwatch.model.text import fold
from emberwatch.model.value import names
from emberwatch.notation.numbering import number_after, unnumbered, with_number
from emberwatch.rules.creatures import roster
from emberwatch.rules.outcomes.outcome import Outcome


class Wanted(NamedTuple):
    creature: Character
    copies: int | None  # with None, one that is numbered only if it has a namesake


def named(campaign: Campaign, wanted: Sequence[Wanted]) -> list[list[str]]:
    """Returns the names for each creature's copies. Call `make_way` before they arrive.

    Those in sight are named as if nobody were hidden. The others are numbered on from the highest in use.
    """
    chosen: dict[int, list[str]] = {}
    taken = _known_names(campaign)
    for in_sight in True, False:
        for index, (creature, copies) in enumerate(wanted):
            if shows_name(creature) == in_sight:
                chosen[index] = _new_names(creature.name, copies, taken, in_sight)
                taken += chosen[index]
        taken += campaign.named
    with error_field("name"):
        return [[notation.name(name) for name in chosen[index]] for index in range(len(wanted))]


def make_way(outcome: Outcome, newcomers: Iterable[Character]) -> Outcome:
    """Renumbers whoever has, unseen, a name that a newcomer is about to take."""
    return roster.rename_all(outcome, _displaced(outcome.campaign, names(newcomers), renamed=()))


def number_arrivals(before: Campaign, outcome: Outcome) -> Outcome:
    """Gives each copy that a command has brought into sight the lowest number that is yet to be seen."""
    after = outcome.campaign
    if after.characters is before.characters:
        return outcome
    if arrivals := _coming_into_sight(before, after):
        staying = tuple(each for each in after.characters if each.name not in arrivals)
        new = _renumbered(arrivals, [*_known_names(before), *_known_names(after.but(characters=staying))])
        outcome = roster.rename_all(outcome, new | _displaced(after, new.values(), renamed=new))
    return outcome.but(campaign=with_names_remembered(before, outcome.campaign))


def with_names_remembered(before: Campaign, after: Campaign) -> Campaign:
    """Keeps each name that is out of sight while its bearer is here, or others of its kind are known."""
    shown = _shown_names(after)
    if not (gone := after.seen_names | (_shown_names(before) - shown)):
        return after
    borne = {name for name in gone if fold(name) in after.by_folded_name}
    kinds = {_kind(name) for name in shown | borne if _is_numbered(name)}
    of_a_kind = {name for name in gone if _is_numbered(name) and _kind(name) in kinds}
    in_sight = set(map(fold, shown))
    seen = frozenset(name for name in borne | of_a_kind if fold(name) not in in_sight)
    return after if seen == after.seen_names else after.but(seen_names=seen)


def shows_name(character: Character) -> bool:
    """Returns whether the players see their real name."""
    return character.is_in_sight and not character.alias


def _new_names(name: str, copies: int | None, taken: Sequence[str], lowest: bool) -> list[str]:
    if copies is None and not any(fold(name) in (fold(it), _kind(it)) for it in taken):
        return [name]
    stem = name if copies else unnumbered(name)
    stem = next((it for it in map(unnumbered, taken) if fold(it) == fold(stem)), stem)  # as it is spelled
    numbers = _free_numbers(stem, taken) if lowest else count(max(_numbers(stem, taken), default=0) + 1)
    return [f"{stem}{number}" for number in islice(numbers, copies or 1)]


def _coming_into_sight(before: Campaign, after: Campaign) -> list[str]:
    """Returns the copies whose names are new to the players, less those that the referee has just named."""
    newcomers = [each for each in after.characters if each.id not in before.by_id]
    partly_unseen = {_kind(each.name) for each in newcomers if not shows_name(each)}
    seen = set(map(fold, before.seen_names))

    def arrives(character: Character) -> bool:
        if (old := before.by_id.get(character.id)) is None:
            return _kind(character.name) in partly_unseen
        return not shows_name(old) and old.name == character.name and fold(old.name) not in seen

    coming = (each.name for each in after.characters if shows_name(each) and arrives(each))
    return [name for name in coming if _is_a_copy(name, after)]


def _is_a_copy(name: str, campaign: Campaign) -> bool:
    """Returns whether it is numbered as a copy: Wolf3 always is, and R2D2 only beside its like."""
    if not _is_numbered(name):
        return False
    stem = unnumbered(name)
    if name.removeprefix(stem).isdecimal() and not stem[-1].isupper():
        return True
    return any(other != name and _kind(other) == fold(stem) for other in campaign.named)


def _displaced(campaign: Campaign, wanted: Collection[str], renamed: Collection[str]) -> dict[str, str]:
    """Returns a free name for each bearer of one that is wanted, unless they are being renamed anyway."""
    bearers = (each.name for name in wanted if (each := campaign.by_folded_name.get(fold(name))))
    kept = (name for name in (*campaign.named, *_known_names(campaign)) if name not in renamed)
    return _renumbered([name for name in bearers if name not in renamed], [*kept, *wanted])


def _renumbered(old: Collection[str], taken: Sequence[str]) -> dict[str, str]:
    """Returns each name, in turn, with the lowest number that is free for its kind."""
    free = {kind: _free_numbers(kind, taken) for kind in set(map(_kind, old))}
    return {name: notation.name(with_number(name, next(free[_kind(name)]))) for name in old}


def _known_names(campaign: Campaign) -> list[str]:
    in_sight = (each.known_as for each in campaign.characters if each.is_in_sight)
    return [*in_sight, *sorted(campaign.seen_names)]


def _shown_names(campaign: Campaign) -> set[str]:
    return {each.name for each in campaign.characters if shows_name(each)}


def _free_numbers(stem: str, taken: Iterable[str]) -> Iterator[int]:
    used = _numbers(stem, taken)
    return (number for number in count(1) if number not in used)


def _numbers(stem: str, taken: Iterable[str]) -> set[int]:
    return {number for name in taken if (number := number_after(stem, name)) is not None}


def _is_numbered(name: str) -> bool:
    return unnumbered(name) != name


def _kind(name: str) -> str:
    return fold(unnumbered(name))
