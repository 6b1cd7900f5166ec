"""Naming several at once: `Skeleton*`, `Skeleton3-7`, or a group."""

import re
from fnmatch import fnmatchcase

from emberwatch.model import limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.groups import GROUPS
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold, listed, quoted
from emberwatch.notation.numbering import number_after, shortened_to, unnumbered

RANGE = re.compile(r"(.*\D)(\d{1,9})[-\N{EN DASH}](\d{1,9})")


def several(campaign: Campaign, text: str, away: bool = False) -> list[Character] | None:
    """Returns those whom a group or a pattern reaches, or None if the text is for one character.

    An exact name wins over any pattern or group. `party`, `foes` and `all` reach those who are away only if
    `away` is set (A1).
    """
    wanted = fold(text)
    if in_group := GROUPS.get(wanted):
        return [each for each in campaign.characters if in_group(each) and (away or not each.away)]
    if wanted in campaign.by_folded_name or len(text) > limits.NAME:
        return None
    if members := [each for each in campaign.characters if each.group and fold(each.group) == wanted]:
        return members
    if not looks_like_one(text) or any(name.startswith(wanted) for name in campaign.by_folded_name):
        return None
    found = RANGE.fullmatch(text)
    matches = _in_range(campaign, found) if found and "*" not in text else _matching(campaign, wanted)
    if not matches and not shortened_to(text, campaign.named):
        raise Refusal(f"{quoted(text)} matches nobody here.")
    return matches or None


def looks_like_one(text: str) -> bool:
    return "*" in text or bool(RANGE.fullmatch(text))


def _matching(campaign: Campaign, pattern: str) -> list[Character]:
    only_stars = re.sub(r"[\[?]", r"[\g<0>]", pattern)
    return [each for name, each in campaign.by_folded_name.items() if fnmatchcase(name, only_stars)]


def _in_range(campaign: Campaign, found: re.Match[str]) -> list[Character]:
    """Returns those numbered in a range.

    The name may be shortened, as in `sk3-7`. Numbers that nobody has are passed over.
    """
    stem, (low, high) = unnumbered(f"{found[1]}1"), sorted((int(found[2]), int(found[3])))
    stems = {fold(it): it for name in campaign.named if (it := unnumbered(name)) != name}
    meant = shortened_to(f"{stem}1", [f"{each}1" for each in stems.values()])
    if fold(stem) not in stems and len(meant) > 1:
        kinds = listed(map(unnumbered, meant), most=6)
        raise Refusal(f"{quoted(found[0])} could mean {kinds}. Type more of the name.")
    if fold(stem) not in stems and meant:
        stem = unnumbered(meant[0])
    numbered = ((each, number_after(stem, each.name)) for each in campaign.characters)
    return [each for each, number in numbered if number is not None and low <= number <= high]
