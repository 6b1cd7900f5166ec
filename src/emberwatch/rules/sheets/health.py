"""HP, Stamina, Injuries and Rank."""

from emberwatch.model import why
from emberwatch.model.character import Character
from emberwatch.model.health_sheet import LOWEST, Ability, Health
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal, concerning
from emberwatch.model.value import put
from emberwatch.rules.outcomes.result import Result, result


def damage(character: Character, amount: int) -> Result:
    sheet = character.health_sheet()
    hp, spill = shift(sheet.hp, -amount, sheet.max_hp)
    return result(character.but(health=sheet.but(hp=hp)), why.Damage(amount), spill)


def heal(character: Character, amount: int) -> Result:
    sheet = character.health_sheet()
    hp, spill = shift(sheet.hp, amount, sheet.max_hp)
    return result(character.but(health=sheet.but(hp=hp)), why.Healing(amount), spill)


def change_stamina(character: Character, by: int, bought: str = "") -> Result:
    sheet = character.sheet_with_abilities()
    stamina, spill = shift(sheet.stamina, by, sheet.max_stamina)
    reason = (why.StaminaSpent if by < 0 else why.StaminaRegained)(abs(by))
    label = why.Bought(bought) if bought else None  # apart, because players hear of the spend
    return result(character.but(health=sheet.but(stamina=stamina)), reason, label, spill)


def shift(value: int, by: int, most: int) -> tuple[int, Reason | None]:
    """Moves a value between 0 and its maximum, and tells what did not fit (H2)."""
    wanted = value + by
    if wanted < 0:
        return 0, why.Shortfall(-wanted)
    if wanted > most:
        return most, why.Excess(wanted - most)
    return wanted, None


def injure(character: Character, name: str) -> Result:
    sheet, ability = character.health_sheet(), ability_of(character, name)
    injury = why.Injury(ability.name)
    if sheet.would_kill(ability, character.is_foe):
        cause = why.BelowD6(ability.die) if ability.die <= LOWEST else why.SecondD6()
        return result(character.but(dead=True), injury, cause)
    return result(character.but(health=_stepped(sheet, ability, +1).clamped()), injury)


def mend(character: Character, name: str | None = None) -> Result:
    sheet = character.health_sheet()
    if not sheet.injured:
        raise Refusal(f"{character.name} has no Injury to mend.")
    ability = injured_ability(character, name) if name else sheet.injured[0]
    if sheet.wound and not ability.is_wound:
        raise Refusal(
            f"{character.name}'s Wound in {sheet.wound.name} must recover first. "
            f"To overrule that, set {ability.name}=d{ability.stepped(-1).die}/{ability.healthy}."
        )
    return result(character.but(health=recovered(sheet, ability)), why.Mended(ability.name))


def recovered(sheet: Health, ability: Ability) -> Health:
    return _stepped(sheet, ability, -1)


def gain_rank(character: Character, approved: bool = False) -> Result:
    sheet = character.health_sheet()
    if not (sheet.had_respite or approved):
        raise Refusal(
            f"{character.name} needs a Respite before gaining a Rank. "
            "If other downtime will do, add the word approved."
        )
    gained = sheet.but(rank=sheet.rank + 1, had_respite=False)
    return result(
        character.but(health=gained), (why.Rank if sheet.had_respite else why.RankApproved)(gained.rank)
    )


def ability_of(character: Character, name: str) -> Ability:
    sheet = character.sheet_with_abilities()
    with concerning(character.name):
        return sheet.ability(name)


def injured_ability(character: Character, name: str) -> Ability:
    ability = ability_of(character, name)
    if not ability.injuries:
        raise Refusal(f"{character.name}'s {ability.name} is not injured.")
    return ability


def _stepped(sheet: Health, ability: Ability, injuries: int) -> Health:
    return sheet.but(abilities=put(sheet.abilities, ability.stepped(injuries)))
