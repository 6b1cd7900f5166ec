"""Preparing encounters, and bringing them into play.

No event here has a `who` until the creatures arrive, and none of its reasons is one that players hear.
"""

from collections.abc import Iterable, Sequence

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.dice import NumberOrDice
from emberwatch.model.encounter import Encounter, Troop
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import counted, fold
from emberwatch.model.value import drop, find, names, put
from emberwatch.notation import kept_dice
from emberwatch.notation.numbering import unnumbered
from emberwatch.rules.creatures import copies, roster
from emberwatch.rules.fights import grouping
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import Result


def called(campaign: Campaign, name: str) -> Encounter:
    """Returns the encounter of that name, or else a new one."""
    return find(campaign.encounters, name) or Encounter(name)


def add(
    outcome: Outcome, encounter: Encounter, troops: Sequence[Troop], told: type[why.Prepared] = why.Prepared
) -> Outcome:
    """Adds creatures to an encounter. More of a creature that is there already raise its count."""
    for troop in troops:
        there = find(encounter.troops, troop.name)
        if there and there.creature != troop.creature.but(name=there.name):
            raise Refusal(f"{encounter.name} has a different {there.name}. Choose another name.", "name")
        joined = there.but(count=kept_dice.plus(there.count, troop.count)) if there else troop
        encounter = encounter.but(troops=put(encounter.troops, joined))
    return with_encounter(outcome, encounter).say(told(encounter.name, ", ".join(map(str, troops))))


def prepare(outcome: Outcome, encounter: Encounter, characters: Sequence[Character]) -> Outcome:
    """Takes them off the roster as they stand. If any came from it, they replace what it holds."""
    are_returning = any(is_from(each, encounter) for each in characters)
    outcome = roster.remove(outcome, dict.fromkeys(names(characters)))
    if are_returning:  # whoever follows them later is added to these
        outcome, encounter = _with_origin(outcome, encounter, ""), encounter.but(troops=())
    told = why.LeftIn if are_returning else why.Prepared
    return add(outcome, encounter, _as_troops(map(_as_creature, characters), encounter), told)


def muster(outcome: Outcome, encounter: Encounter, troop: Troop, count: NumberOrDice) -> Outcome:
    if count == troop.count:
        return outcome
    troops = put(encounter.troops, troop.but(count=count)) if count else drop(encounter.troops, troop.name)
    told = why.Mustered(encounter.name, troop.name, troop.count, count)
    return with_encounter(outcome, encounter.but(troops=troops)).say(told)


def with_creatures(encounter: Encounter, creatures: Iterable[Character]) -> Encounter:
    """Replaces its creatures, with the counts that they carry."""
    return encounter.but(troops=tuple(map(troop_of, creatures)))


def troop_of(template: Character) -> Troop:
    return Troop(template.but(count=None), template.count or 1)


def as_templates(encounter: Encounter) -> list[Character]:
    """Returns its creatures, each carrying its count as a template does."""
    return [it.creature.but(count=None if it.count == 1 else it.count) for it in encounter.troops]


def with_encounter(outcome: Outcome, encounter: Encounter) -> Outcome:
    return outcome.set(encounters=put(outcome.campaign.encounters, encounter))


def rename(outcome: Outcome, encounter: Encounter, name: str) -> Outcome:
    everyone = outcome.campaign.encounters
    if (other := find(everyone, name)) and other.name != encounter.name:
        raise Refusal(f"There is already an encounter called {other.name}. Choose another name.", "name")
    renamed = tuple(it.but(name=name) if it.name == encounter.name else it for it in everyone)
    return (
        _with_origin(outcome, encounter, name)
        .set(encounters=renamed)
        .say(why.EncounterRenamed(encounter.name, name))
    )


def discard(outcome: Outcome, encounter: Encounter) -> Outcome:
    left = drop(outcome.campaign.encounters, encounter.name)
    return _with_origin(outcome, encounter, "").set(encounters=left).say(why.Discarded(encounter.name))


def arrivals(campaign: Campaign, encounter: Encounter, counts: Iterable[int]) -> list[Character]:
    """Returns fresh copies for this roster, so many of each creature."""
    if not encounter.troops:
        raise Refusal(f"{encounter.name} has no creatures yet. Add some first.")
    troops = zip(encounter.creatures, _numbered(campaign, encounter, counts), strict=True)
    fresh = [_copy(creature, name, encounter) for creature, members in troops for name in members]
    return grouping.with_like_foes_grouped(campaign, fresh)


def member_names(encounter: Encounter) -> list[str]:
    """Returns what they would be called on an empty roster. Dice count as the fewest that they give."""
    fewest = (kept_dice.bounds(it.count)[0] for it in encounter.troops)
    return [name for members in _numbered(Campaign(""), encounter, fewest) for name in members]


def size(encounter: Encounter) -> str:
    """Words how many it brings, as in `3 to 6 creatures`."""
    bounds = [kept_dice.bounds(it.count) for it in encounter.troops]
    fewest, most = sum(low for low, _ in bounds), sum(high for _, high in bounds)
    return ("" if fewest == most else f"{fewest} to ") + counted(most, "creature")


def survivors(campaign: Campaign) -> dict[str, list[str]]:
    """Returns, for each encounter that the players have met, those deployed from it who still stand."""
    found = {}
    for encounter in campaign.encounters:
        deployed = [each for each in campaign.characters if is_from(each, encounter)]
        standing = [each.name for each in deployed if not each.is_out]
        if standing and any(each.is_in_sight for each in deployed):
            found[encounter.name] = standing
    return found


def is_from(character: Character, encounter: Encounter) -> bool:
    return fold(character.encounter) == fold(encounter.name)


def _with_origin(outcome: Outcome, encounter: Encounter, name: str) -> Outcome:
    """Relabels those who were deployed from it as being from the encounter of this name, or from none."""
    deployed = (each for each in outcome.campaign.characters if is_from(each, encounter))
    return outcome.update(Result(each.but(encounter=name)) for each in deployed)


def _numbered(campaign: Campaign, encounter: Encounter, counts: Iterable[int]) -> list[list[str]]:
    troops = zip(encounter.creatures, counts, strict=True)
    wanted = [copies.Wanted(creature, count if count > 1 else None) for creature, count in troops]
    return copies.named(campaign, wanted)


def _copy(creature: Character, name: str, encounter: Encounter) -> Character:
    """Returns a copy to deploy, with any rounds counted on its own turns."""
    own = tuple(it if it.rounds is None else it.but(turn=name) for it in creature.conditions)
    return creature.but(name=name, conditions=own, encounter=encounter.name)


def _as_creature(character: Character) -> Character:
    """Leaves off what belongs to this fight, and conditions that have ended."""
    creature = roster.imported(character)
    return creature.but(conditions=tuple(it for it in creature.conditions if it.due or not it.ended))


def _as_troops(characters: Iterable[Character], encounter: Encounter) -> list[Troop]:
    """Gathers like characters, so that Skeleton1 to Skeleton12 become twelve of Skeleton.

    One who differs from the rest keeps their number.
    """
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
