"""Preparing encounters, and bringing them into play.

No event here has a `who` until the creatures arrive, and none of its reasons is one that players hear.
"""

from collections.abc import Iterable, Mapping, Sequence

from emberwatch import notation
from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.encounter import Encounter, Troop
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold
from emberwatch.model.value import drop, find, names, put
from emberwatch.notation.numbering import number_after, unnumbered
from emberwatch.rules import grouping, roster
from emberwatch.rules.outcome import Outcome


def called(campaign: Campaign, name: str) -> Encounter:
    """The encounter of that name, or else a new one."""
    return find(campaign.encounters, name) or Encounter(name)


def add(outcome: Outcome, encounter: Encounter, troops: Sequence[Troop]) -> Outcome:
    """More of a creature that is there already raise its count."""
    for troop in troops:
        there = find(encounter.troops, troop.name)
        if there and there.creature != troop.creature.but(name=there.name):
            raise Refusal(f"{encounter.name} has a different {there.name}. Choose another name.", "name")
        joined = there.but(count=there.count + troop.count) if there else troop
        encounter = encounter.but(troops=put(encounter.troops, joined))
    return keep(outcome, encounter).say(why.Prepared(encounter.name, ", ".join(map(str, troops))))


def prepare(outcome: Outcome, encounter: Encounter, characters: Sequence[Character]) -> Outcome:
    """Takes them off the roster as they stand."""
    troops = _as_troops(map(roster.imported, characters), encounter)
    return add(roster.remove(outcome, dict.fromkeys(names(characters))), encounter, troops)


def muster(outcome: Outcome, encounter: Encounter, troop: Troop, count: int) -> Outcome:
    if count == troop.count:
        return outcome
    troops = put(encounter.troops, troop.but(count=count)) if count else drop(encounter.troops, troop.name)
    told = why.Mustered(encounter.name, troop.name, troop.count, count)
    return keep(outcome, encounter.but(troops=troops)).say(told)


def with_creatures(encounter: Encounter, creatures: Iterable[Character], was: Mapping[str, str]) -> Encounter:
    """Each keeps its count. `was` gives the old name of any that has a new one."""
    counts = {troop.name: troop.count for troop in encounter.troops}
    return encounter.but(troops=tuple(Troop(it, counts[was.get(it.name, it.name)]) for it in creatures))


def keep(outcome: Outcome, encounter: Encounter) -> Outcome:
    return outcome.set(encounters=put(outcome.campaign.encounters, encounter))


def rename(outcome: Outcome, encounter: Encounter, name: str) -> Outcome:
    everyone = outcome.campaign.encounters
    if (other := find(everyone, name)) and other.name != encounter.name:
        raise Refusal(f"There is already an encounter called {other.name}. Choose another name.", "name")
    renamed = tuple(it.but(name=name) if it.name == encounter.name else it for it in everyone)
    return outcome.set(encounters=renamed).say(why.EncounterRenamed(encounter.name, name))


def discard(outcome: Outcome, encounter: Encounter) -> Outcome:
    left = drop(outcome.campaign.encounters, encounter.name)
    return outcome.set(encounters=left).say(why.Discarded(encounter.name))


def arrivals(campaign: Campaign, encounter: Encounter) -> list[Character]:
    """Fresh copies for this roster."""
    if not encounter.troops:
        raise Refusal(f"{encounter.name} has no creatures yet. Add some first.")
    troops = zip(encounter.creatures, _numbered(encounter, campaign.named), strict=True)
    copies = [_copy(creature, notation.name(name)) for creature, members in troops for name in members]
    return grouping.with_like_foes_grouped(campaign, copies)


def member_names(encounter: Encounter) -> list[str]:
    """What they would be called on an empty roster."""
    return [name for members in _numbered(encounter, ()) for name in members]


def _numbered(encounter: Encounter, present: Iterable[str]) -> list[list[str]]:
    """A lone creature keeps its name, unless a namesake is here. Numbers follow the highest in use."""
    taken, numbered = list(present), []
    for troop in encounter.troops:
        namesakes = {fold(it) for name in taken for it in (name, unnumbered(name))}
        if troop.count == 1 and fold(troop.name) not in namesakes:
            members = [troop.name]
        else:
            stem = unnumbered(troop.name) if troop.count == 1 else troop.name
            highest = max((number_after(stem, name) or 0 for name in taken), default=0)
            members = [f"{stem}{highest + n}" for n in range(1, troop.count + 1)]
        taken += members
        numbered.append(members)
    return numbered


def _copy(creature: Character, name: str) -> Character:
    """Any rounds are counted on the copy's own turns."""
    own = tuple(it if it.rounds is None else it.but(turn=name) for it in creature.conditions)
    return creature.but(name=name, conditions=own)


def _as_troops(characters: Iterable[Character], encounter: Encounter) -> list[Troop]:
    """Skeleton1 to Skeleton12 become twelve of Skeleton. One who differs from the rest keeps their number."""
    alike: dict[Character, list[Character]] = {}
    for each in characters:
        alike.setdefault(each.but(name=unnumbered(each.name)), []).append(each)
    by_name = {fold(it.name): it for it in encounter.creatures}
    for kind, members in sorted(alike.items(), key=lambda pair: -len(pair[1])):
        if kind in members:  # it has no number to fall back on
            by_name[fold(kind.name)] = kind
        elif len(members) > 1:
            by_name.setdefault(fold(kind.name), kind)
    troops: list[Troop] = []
    for kind, members in alike.items():
        is_the_usual = by_name.get(fold(kind.name)) == kind
        troops += [Troop(kind, len(members))] if is_the_usual else map(Troop, members)
    return troops
