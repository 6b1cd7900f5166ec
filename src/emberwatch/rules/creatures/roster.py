"""Adding, removing and renaming characters."""

from collections.abc import Collection, Iterable, Mapping

from emberwatch.model import limits, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Sheet
from emberwatch.model.cue import NO_PROGRESS
from emberwatch.model.events import Event
from emberwatch.model.health_sheet import LOWEST, Health
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold
from emberwatch.model.value import find
from emberwatch.model.vitality_sheet import Vitality
from emberwatch.rules import identity
from emberwatch.rules.fights import fight
from emberwatch.rules.outcomes.changes import about, measure
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.sheets import attacks, conditions


def add(outcome: Outcome, newcomers: list[Character], step: int) -> Outcome:
    """Puts them on the roster with new ids, and last in any fight (G3)."""
    newcomers = identity.with_new_ids(newcomers, outcome.campaign, step)
    characters = outcome.campaign.characters
    if len(characters) + len(newcomers) > limits.CHARACTERS:
        raise Refusal(
            f"A campaign holds at most {limits.CHARACTERS} characters. Remove some first.",
            "count" if len(newcomers) > 1 else "name",
        )
    taken = {fold(each.name): each.name for each in characters}
    for newcomer in newcomers:
        if name := taken.get(fold(newcomer.name)):
            raise Refusal(
                f"There is already a {name}. Choose another name, or number them with count=1.",
                "name",
                f"There is already a {name}. Choose another name, or say how many, to number them.",
            )
    outcome = outcome.set(characters=(*characters, *newcomers)).log(*map(_arrival, newcomers))
    joining = [each.name for each in newcomers if each.joins_fights]
    return fight.admit(outcome, joining) if outcome.campaign.fight and joining else outcome


def remove(outcome: Outcome, leavers: Collection[str]) -> Outcome:
    named = outcome.campaign.named
    outcome = outcome.log(*(about(named[name], why.Removed()) for name in leavers))
    if outcome.campaign.fight:
        left = fight.leave(Outcome(outcome.campaign), leavers)
        outcome = outcome.but(campaign=left.campaign).log(
            *(it for it in left.events if it.who not in leavers)
        )
    staying = tuple(each for each in outcome.campaign.characters if each.name not in leavers)
    return outcome.but(campaign=drop_missing_references(outcome.campaign.but(characters=staying)))


def rename(outcome: Outcome, old: str, new: str) -> Outcome:
    campaign = outcome.campaign
    if (other := find(campaign.characters, new)) and other.name != old:
        raise Refusal(f"There is already a {other.name}. Choose another name.", "name")
    return rename_all(outcome, {old: new})


def rename_all(outcome: Outcome, new: Mapping[str, str]) -> Outcome:
    """Renames several at once, so that two can swap names. No two may end with the same."""
    campaign, new = outcome.campaign, {old: name for old, name in new.items() if name != old}
    if not new:
        return outcome

    def now(name: str) -> str:
        return new.get(name, name)

    renamed = outcome.set(
        characters=tuple(conditions.recount(it, new).but(name=now(it.name)) for it in campaign.characters),
        fight=campaign.fight and campaign.fight.renamed(now),
        requests=tuple(it.but(who=now(it.who)) for it in campaign.requests),
        calls=tuple(it.but(name=now(it.name)) for it in campaign.calls),
    )
    return renamed.log(*(measure(campaign.named[old], campaign.named[old].but(name=new[old])) for old in new))


def drop_missing_references(campaign: Campaign) -> Campaign:
    """Forgets the names of those who have gone. Their conditions count on the bearers' own turns."""
    here = campaign.named.keys()
    battle = campaign.fight and campaign.fight.but(
        done=campaign.fight.done.intersection(here), delayed=campaign.fight.delayed.intersection(here)
    )
    bearers = (each for each in campaign.characters if each.conditions)
    return campaign.with_characters(_on_own_turns(each, here) for each in bearers).but(fight=battle)


def as_template(character: Character) -> Character:
    """Returns the character as they would be met afresh: alive, whole and rested."""
    health, vitality = character.health, character.vitality
    abilities = tuple(ability.but(injuries=0) for ability in character.abilities)
    if health:
        health = Health(
            abilities, 0, 0, health.rank, given_max_hp=health.given_max_hp, hp_dice=health.hp_dice
        )
    return imported(character).but(
        health=health and health.filled(),
        vitality=vitality and Vitality(vitality.basis, vitality.size),
        dead=False,
        hidden=False,
        conditions=(),
        counters=tuple(each.but(left=each.most or each.left, short=0) for each in character.counters),
    )


def outline(template: Character) -> str:
    """Returns a template on one line."""
    vit = [f"VIT {template.vitality.max_vit}"] if template.vitality else []
    sheet, count = template.health, [f"×{template.count}"] if template.count else []
    hp = [f"HP {sheet.hp_dice or sheet.max_hp}"] if sheet and sheet.given_max_hp else []
    numbers = " ".join([*count, *hp, *(f"{each.name} d{each.healthy}" for each in template.abilities), *vit])
    return f"{numbers}. {template.note}" if template.note else numbers


def imported(character: Character) -> Character:
    """Returns a character less what had meaning only by their old campaign's clock and fight."""
    health = character.health and character.health.but(last_short_rest=None, last_long_rest=None)
    lasting = tuple(each for each in character.conditions if each.rounds is None)
    return character.but(
        health=health,
        conditions=lasting,
        group="",
        away=None,
        stretch=None,
        encounter="",
        id="",
        cue_progress=NO_PROGRESS,
    )


def offered(templates: Iterable[Character], campaign: Campaign) -> list[Character]:
    """Returns the templates for this table's games, each as the table would add it."""
    played = campaign.sheets_in_play
    return [for_table(it, campaign) for it in templates if any(map(it.has, played))]


def for_table(template: Character, campaign: Campaign) -> Character:
    """Leaves off a sheet that this table does not play, unless it is the only one (C1).

    The attacks and costs that belong to that game go with it.
    """
    sheets = [sheet for sheet in campaign.sheets if template.has(sheet)] or list(Sheet)
    left_off = [sheet for sheet in Sheet if template.has(sheet) and sheet not in sheets]
    kept = (it for it in template.attacks if not (it.deals and attacks.TAKEN_ON[it.deals] in left_off))
    fitted = template.but(
        attacks=tuple(kept),
        health=template.health if Sheet.HEALTH in sheets else None,
        vitality=template.vitality if Sheet.VITALITY in sheets else None,
    )
    return attacks.with_payable_costs(fitted)


def _on_own_turns(bearer: Character, here: Collection[str]) -> Character:
    gone = {each.turn for each in bearer.conditions if each.turn and each.turn not in here}
    return conditions.recount(bearer, dict.fromkeys(gone, bearer.name)) if gone else bearer


def _arrival(character: Character) -> Event:
    frail = (why.HealthyD6(each.name) for each in character.abilities if each.healthy == LOWEST)
    return about(character, why.Added(), *(() if character.is_foe else frail))
