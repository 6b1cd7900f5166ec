"""Facts and attacks: writing them down, and making an attack (G9)."""

import operator
from typing import NamedTuple

from emberwatch.model import limits, why
from emberwatch.model.character import Character, Sheet
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.stat_block import Attack, Harm, Stat
from emberwatch.model.value import N, drop, find, names, put
from emberwatch.notation import ability_dice, stat_block
from emberwatch.rules.outcomes.result import Result, result
from emberwatch.rules.sheets import health, vitality

TAKEN_ON = {Harm.DAMAGE: Sheet.HEALTH, Harm.WOUNDS: Sheet.VITALITY}
ALL, HALF, NONE = SHARES = "all", "half", "none"
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


class Adjustment(NamedTuple):
    """A change to what a target would take, such as `-2` or `*2`."""

    sign: str
    by: int

    def __str__(self) -> str:
        return f"{self.sign}{self.by}"


Share = str | int | Adjustment  # one of SHARES, just what is taken, or a change to all of it


def set_stat(character: Character, stat: Stat) -> Result:
    return result(character.but(stats=put(character.stats, stat)), why.StatNoted(stat.name, stat.text))


def drop_stat(character: Character, name: str) -> Result:
    stat = _one_of(character.stats, name, f"a fact about {character.name}")
    return result(character.but(stats=drop(character.stats, name)), why.ClearedStat(stat.name))


def set_attack(character: Character, attack: Attack) -> Result:
    dice_of(attack, character)  # refuses an Ability that they lack
    armed = character.but(attacks=put(character.attacks, attack))
    return result(armed, why.AttackNoted(attack.name, attack.dice))


def drop_attack(character: Character, name: str) -> Result:
    attack = _one_of(character.attacks, name, f"an attack of {character.name}'s")
    disarmed = character.but(attacks=drop(character.attacks, name))
    return result(disarmed, why.ClearedAttack(attack.name))


def harm(attack: Attack, owner: Character) -> Harm:
    return attack.deals or usual_harm(owner)


def usual_harm(owner: Character) -> Harm:
    return Harm.DAMAGE if owner.health else Harm.WOUNDS


def with_payable_costs(character: Character) -> Character:
    """Drops each attack's cost that they have no sheet to pay from."""
    payable = (
        each.but(ad=each.ad if character.vitality else 0, stamina=each.stamina if character.abilities else 0)
        for each in character.attacks
    )
    return character.but(attacks=tuple(payable))


def require_able(character: Character) -> None:
    character.require_living()
    if not character.attacks:
        raise Refusal(f"{character.name} has no attacks.")
    if character.is_out:
        raise Refusal(f"{character.name} is down, and cannot attack.")


def pay(character: Character, attack: Attack) -> Result:
    """Pays the whole cost of an attack, or refuses."""
    reasons: list[Reason] = []
    if attack.stamina:
        if (left := character.health_sheet().stamina) < attack.stamina:
            raise Refusal(f"{character.name} has {left} Stamina, and {attack.name} costs {attack.stamina}.")
        character, spent = health.change_stamina(character, -attack.stamina)
        reasons += spent
    if attack.ad:
        character, spent = vitality.spend(character, attack.ad)
        reasons += spent
    return result(character, *reasons)


def dice_of(attack: Attack, attacker: Character) -> str:
    """Returns the attack's dice, with the attacker's current die for each Ability in them."""

    def die_of(name: str) -> int:
        if (ability := find(attacker.abilities, name)) is None:
            raise Refusal(f"{attack.name} rolls {name}, and {attacker.name} has no such Ability.")
        return ability.die

    return ability_dice.replaced(attack.dice, die_of)


def working(attack: Attack, attacker: Character, fallen: str, total: int) -> str:
    """Words a roll as `STR+2 = d8+2 = [5] + 2 = 7`, less any step that is unknown or says nothing new."""
    steps = attack.dice, dice_of(attack, attacker), fallen, str(total)
    return " = ".join(dict.fromkeys(filter(None, steps)))


def taken(total: int, share: Share, target: Character, soak: str) -> tuple[int, Reason | None]:
    """Returns what a target takes of a roll, and what their armour had to do with it (G13).

    `soak` names the fact that comes off the roll before it is halved or adjusted. A number
    is taken as it is given.
    """
    if isinstance(share, int):
        return share, None
    if share == NONE:
        return 0, None
    armour, told = _armour(target, soak)
    through = max(0, total - armour)
    if isinstance(share, Adjustment):
        return min(limits.AMOUNT, max(0, OPERATORS[share.sign](through, share.by))), told
    return through // 2 if share == HALF else through, told


def _armour(target: Character, soak: str) -> tuple[int, Reason | None]:
    if (fact := find(target.stats, soak)) is None:
        return 0, None
    if (armour := stat_block.soak(fact.text)) is None:
        return 0, why.NotSoaked(fact.name)
    return armour, why.Soaked(fact.name, armour) if armour else None


def deal(target: Character, kind: Harm, amount: int, magic_first: bool = False) -> Result:
    if not target.has(TAKEN_ON[kind]):
        raise Refusal(f"{target.name} has no {TAKEN_ON[kind].title()} sheet to take {kind.noun} on.")
    if not amount:
        return result(target)
    if kind is Harm.DAMAGE:
        return health.damage(target, amount)
    return vitality.wound(target, amount, magic_first)


def _one_of(items: tuple[N, ...], name: str, what: str) -> N:
    if (item := find(items, name)) is None:
        raise unknown(name, what, names(items))
    return item
