"""What must hold of any campaign. Commands and the loader both check it, so every save opens again."""

from collections.abc import Sequence, Sized

from emberwatch.model import clock, limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Condition, Counter
from emberwatch.model.encounter import Encounter
from emberwatch.model.health_sheet import DICE, LOWEST, Health
from emberwatch.model.refusal import Refusal, concerning
from emberwatch.model.stat_block import Attack
from emberwatch.model.text import listed
from emberwatch.model.value import find
from emberwatch.model.vitality_sheet import MOST_DICE, State, Vitality
from emberwatch.notation import dates, kept_dice


def check_campaign_fields(campaign: Campaign) -> None:
    """Checks everything but the characters and the encounters."""
    if campaign.clock >= clock.END:
        raise Refusal(f"The clock stops at day {limits.TALLY}.")
    _at_most(campaign.timers, limits.TRACKED, "timers")
    _at_most(campaign.supplies, limits.TRACKED, "supplies")
    for supply in campaign.supplies:
        _check_counter(supply)
    _at_most(campaign.agenda, limits.EVENTS, "events")
    _check_calendar(campaign)
    _tally(campaign.fight.round if campaign.fight else 0, "The round")


def check_change(before: Campaign, after: Campaign) -> None:
    check_campaign_fields(after)
    if after.encounters is not before.encounters:
        _at_most(after.encounters, limits.ENCOUNTERS, "encounters")
        for encounter in set(after.encounters).difference(before.encounters):
            with concerning(encounter.name):
                check_encounter(encounter)
    if after.characters is not before.characters:
        checked = set(map(id, before.characters))
        for character in after.characters:
            if id(character) not in checked:
                with concerning(character.name):
                    check(character)
                    check_party_dice(character)


def check(character: Character) -> None:
    """Checks what holds on either side, since a template's side is not known as it is read."""
    check_has_a_sheet(character)
    if character.health:
        check_abilities(character.health)
        _check_health(character.health)
    if character.vitality:
        _check_vitality(character.vitality)
    _at_most(character.conditions, limits.TRACKED, "conditions")
    _at_most(character.counters, limits.TRACKED, "counters")
    _at_most(character.stats, limits.STATS, "facts")
    _at_most(character.attacks, limits.ATTACKS, "attacks")
    _at_most(character.cues, limits.TRACKED, "cues")
    for attack in character.attacks:
        _check_cost(attack, character)
    for condition in character.conditions:
        _check_condition(condition)
    for counter in character.counters:
        _check_counter(counter)


def check_encounter(encounter: Encounter) -> None:
    _at_most(encounter.troops, limits.TROOPS, "kinds of creature in one encounter")
    if sum(kept_dice.bounds(it.count)[1] for it in encounter.troops) > limits.ENCOUNTER_SIZE:
        raise Refusal(f"The limit is {limits.ENCOUNTER_SIZE} creatures in one encounter.", "count")
    for creature in encounter.creatures:
        with concerning(creature.name):
            check(creature)
            check_party_dice(creature)


def check_has_a_sheet(character: Character) -> None:
    if not (character.health or character.vitality):
        raise Refusal("A character needs a sheet: Abilities with CON, max_hp, or vitals or max_vit.")


def check_abilities(sheet: Health) -> None:
    if not find(sheet.abilities, "CON") and (sheet.abilities or not sheet.given_max_hp):
        raise Refusal("A Health sheet needs CON, which gives its HP and Stamina.", "CON")
    if len(sheet.abilities) > limits.ABILITIES:
        raise Refusal(f"The limit is {limits.ABILITIES} Abilities.", sheet.abilities[limits.ABILITIES].name)
    for each in sheet.abilities:
        if each.injuries and each.die < LOWEST:
            raise Refusal(f"{each.name}'s Injuries would take it below d6, from d{each.healthy}.", each.name)


def check_party_dice(character: Character, just_set: Sequence[str] = ()) -> None:
    """Checks the limits that foes are free of (H7). Of two dice that clash, the one just set is at fault."""
    if character.is_foe:
        return
    for each in character.abilities:
        if each.healthy not in DICE:
            usual = listed(f"d{it}" for it in DICE)
            raise Refusal(
                f"Only a foe can have a d{each.healthy}. For {each.name}, choose {usual}.", each.name
            )
    if len(lowest := [each.name for each in character.abilities if each.die == LOWEST]) > 1:
        latest = [name for name in just_set if name in lowest] or lowest
        raise Refusal(f"Only one Ability can be at d6, not {listed(lowest, 'and')}.", latest[-1])


def _check_calendar(campaign: Campaign) -> None:
    dates.check_calendar(campaign.setup)
    for it in campaign.agenda:
        if it.keeps_its_date and not campaign.calendar.months:
            raise Refusal(
                f"{it.name} comes every {it.interval}, so the table's setup must name months.", "months"
            )
        if it.at >= clock.END:
            raise Refusal(f"{it.name} falls after day {limits.TALLY}, where the clock stops.")


def _check_health(sheet: Health) -> None:
    for what, value, most in ("HP", sheet.hp, sheet.max_hp), ("Stamina", sheet.stamina, sheet.max_stamina):
        if value > most:
            source = "" if what == "HP" and sheet.given_max_hp else ", which comes from CON"
            raise Refusal(f"{what} {value} is above the maximum of {most}{source}.", what.lower())
    _tally(sheet.rank, "Rank", "rank")
    _tally(sheet.short_rests, "The count of Short Rests", "short_rests")


def _check_vitality(sheet: Vitality) -> None:
    if sheet.vit > MOST_DICE:
        raise Refusal(f"VIT cannot pass {MOST_DICE}.", "vit")
    _tally(sheet.wounds, "The count of Wounds", "vit")
    if sheet.ready < 0:
        raise Refusal(f"The used, magic and committed dice come to more than VIT {sheet.vit} allows.")
    if sheet.pool is not None and sheet.vit >= 0:
        raise Refusal(f"A pool is only for VIT below 0, and VIT is {sheet.vit}. Take the pool out.")
    if sheet.gasp_due and sheet.state is not State.DYING:
        raise Refusal("A Last Gasp is due only with VIT below 0 and a pool of 0. Take gasp_due out.")


def _check_cost(attack: Attack, owner: Character) -> None:
    if attack.ad and not owner.vitality:
        raise Refusal(
            f"{attack.name} cannot cost Action Dice with no Vitality sheet to pay from. "
            "Take ad= off or, if you play Vitality, fill in a Maximum VIT (max_vit).",
            "attacks",
        )
    if attack.stamina and not owner.abilities:
        raise Refusal(
            f"{attack.name} cannot cost Stamina with no CON to give any. "
            "Take stamina= off or, if you play Health, fill in a CON die such as d8.",
            "attacks",
        )


def _check_condition(condition: Condition) -> None:
    endings = (condition.rounds, condition.minutes, condition.until, condition.ended or None)
    if len([ending for ending in endings if ending is not None]) > 1:
        raise Refusal(f"{condition.name} can last for rounds, for a time or until a rest: only one.")
    if condition.rounds is None and (condition.turn or condition.through_turn):
        raise Refusal(f"{condition.name} can end on a turn only if it lasts for rounds.")
    if condition.rounds == 0 and not condition.through_turn:
        raise Refusal(f"{condition.name} needs at least 1 round.")
    if condition.due and not condition.each:
        raise Refusal(f"{condition.name} is due, but has no each to say what. Add one, or take due out.")
    if (condition.value or 0) > limits.AMOUNT:
        raise Refusal(f"The value of {condition.name} cannot pass {limits.AMOUNT}.")
    if condition.rounds:
        _tally(condition.rounds, f"The rounds of {condition.name}")


def _check_counter(counter: Counter) -> None:
    if counter.left > limits.TALLY:
        raise Refusal(f"{counter.name} cannot pass {limits.TALLY}.")
    if counter.daily and counter.refill:
        raise Refusal(f"{counter.name} can refill on a rest or be used daily, not both.")
    if counter.most is None and counter.refill:
        raise Refusal(f"{counter.name} needs a max to refill to.")
    if counter.most is not None and counter.left > counter.most:
        raise Refusal(f"{counter.name} cannot be {counter.left}, above its max of {counter.most}.")


def _at_most(items: Sized, most: int, what: str) -> None:
    if len(items) > most:
        raise Refusal(f"The limit is {most} {what}.")


def _tally(value: int, what: str, field: str | None = None) -> None:
    if value > limits.TALLY:
        raise Refusal(f"{what} cannot pass {limits.TALLY}.", field)
