"""Making groups and breaking them up (G8). A group lasts from fight to fight."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, count

from emberwatch.model import limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.fight import Fight
from emberwatch.model.groups import GROUPS
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold, listed
from emberwatch.model.value import names
from emberwatch.notation.numbering import unnumbered
from emberwatch.rules.fights import places, turns
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import Result

MIXED = "Group"
PLURALS = (
    ("(?<=[^\x00-\u024f\u1e00-\u1eff])$", ""),  # not in the Latin alphabet, so not English
    ("(?i:(?<=human)|(?<=shaman)|(?<=talisman)|(?<=caiman)|(?<=roman))$", "s"),
    ("(?<=[Mm])an$", "en"),
    ("(?<=[Cc]hild)$", "ren"),
    ("(?<=[lr])f$|(?<=ie)f$", "ves"),
    ("(?<=[^aeiou])y$", "ies"),
    ("(?<=[sxz])$|(?<=[cs]h)$|(?<=[Hh]ero)$", "es"),
    ("$", "s"),
)


def group(outcome: Outcome, who: Sequence[Character], name: str | None = None) -> Outcome:
    """Makes them a group, or adds them to the one that has this name."""
    campaign = outcome.campaign
    name = _as_spelled(campaign, name) if name else _name_for(campaign, who)
    old = campaign.groups.get(name, ())
    members = {*old, *names(who)}
    if len(members) < 2:
        raise Refusal(f"{who[0].name} is only one. A group takes two or more.", "who")
    if len(members) == len(old):
        raise Refusal(f"{listed(names(who), 'and', most=4)}: already in {name}.", "who")
    outcome = _regrouped(outcome, who, name)
    if campaign.fight is None:
        return outcome
    return turns.share(outcome, _brought_together(outcome.campaign, campaign.fight, members, old))


def ungroup(outcome: Outcome, who: Sequence[Character]) -> Outcome:
    """Takes them out of their groups.

    They keep their initiative. Those whose turn it is finish it together.
    """
    if not any(each.group for each in who):
        raise Refusal(f"{listed(names(who), 'and', most=4)}: not in a group.")
    outcome = _regrouped(outcome, who, "")
    return outcome.but(campaign=places.tidied(outcome.campaign))


def alike(characters: Iterable[Character]) -> list[list[Character]]:
    """Returns each set of two or more foes whose names differ only by a number, and who are in no group."""
    kinds: dict[str, list[Character]] = {}
    for each in characters:
        if each.is_foe and not each.group:
            kinds.setdefault(fold(unnumbered(each.name)), []).append(each)
    return [kind for kind in kinds.values() if len(kind) > 1]


def fellows(campaign: Campaign, character: Character) -> list[Character]:
    """Returns their group, or else the like foes with whom they could make one, or else them alone."""
    if character.group:
        return [campaign.named[name] for name in campaign.groups[character.group]]
    return next((kind for kind in alike(campaign.characters) if character.name in names(kind)), [character])


def with_like_foes_grouped(campaign: Campaign, newcomers: Sequence[Character]) -> list[Character]:
    """Puts like newcomers in new groups, so that they roll their own initiative."""
    taken = _taken(campaign) | {fold(each.name) for each in newcomers}
    group_of: dict[str, str] = {}
    for kind in alike(newcomers):
        name = _unused(plural(unnumbered(kind[0].name)), taken)
        taken.add(fold(name))
        group_of |= dict.fromkeys(names(kind), name)
    return [each.but(group=group_of.get(each.name, each.group)) for each in newcomers]


def _regrouped(outcome: Outcome, who: Sequence[Character], group: str) -> Outcome:
    outcome = turns.note_last_rounds(outcome)
    return outcome.update(Result(outcome.campaign.named[name].but(group=group)) for name in names(who))


def _brought_together(campaign: Campaign, fight: Fight, members: set[str], old: Collection[str]) -> Fight:
    """Moves members to the place and initiative of the group that they join, or else of the next to act."""
    fighting = [name for name in fight.order if name in members]
    if not fighting:
        return fight
    acting = set(fight.acting)
    leader = min(fighting, key=lambda name: (name not in old, name not in acting, name in fight.done))
    order = places.gathered(campaign, fight.order)
    others = [name for name in order if name not in members]
    earlier = set(places.holding(campaign, fight, set(fight.order[: fight.order.index(leader)]) - members))
    scores = {name: score for name, score in fight.initiative if name == leader or name not in members}
    others.sort(key=lambda name: name not in earlier)
    others[len(earlier) : len(earlier)] = fighting
    return fight.but(order=tuple(others)).with_scores(scores)


def _as_spelled(campaign: Campaign, name: str) -> str:
    if namesake := campaign.by_folded_name.get(fold(name)):
        raise Refusal(f"{namesake.name} is a character. Give the group another name.", "as")
    return next((each for each in campaign.groups if fold(each) == fold(name)), name)


def _name_for(campaign: Campaign, who: Sequence[Character]) -> str:
    """Returns the name of a whole group among them, or else the plural of what they are."""
    present = Counter(each.group for each in who if each.group)
    for name, members in present.items():
        if members == len(campaign.groups[name]):
            return name
    kinds = {fold(unnumbered(each.name)) for each in who}
    return _unused(plural(unnumbered(who[0].name)) if len(kinds) == 1 else MIXED, _taken(campaign))


def _taken(campaign: Campaign) -> set[str]:
    return {*GROUPS, *campaign.by_folded_name, *map(fold, campaign.groups)}


def _unused(name: str, taken: Collection[str]) -> str:
    name = name if len(name) <= limits.LABEL - len(f" {limits.CHARACTERS}") else MIXED
    numbered = (f"{name} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if fold(each) not in taken)


def plural(noun: str) -> str:
    ending, plural = next(rule for rule in PLURALS if re.search(rule[0], noun))
    return re.sub(ending, plural, noun, count=1)
