"""Facts and attacks in a few words, the same on every screen and in `show`."""

from emberwatch.model.character import Character
from emberwatch.model.stat_block import Attack, Harm, Stat
from emberwatch.model.text import counted
from emberwatch.rules.sheets import attacks


def fact(stat: Stat) -> str:
    return f"{stat.name} {stat.text}"


def key(place: int) -> str:
    """Returns the key that picks the attack in this place. Past the ninth there is none."""
    return str(place + 1) if place < 9 else ""


def cost(attack: Attack) -> str:
    """Words an attack's cost, as in `2 AD, 1 Stamina`."""
    parts = (attack.ad, "AD"), (attack.stamina, "Stamina")
    return ", ".join(f"{amount} {what}" for amount, what in parts if amount)


def terms(attack: Attack, owner: Character) -> str:
    """Returns its cost, after what it deals if their sheets would suggest otherwise."""
    kind = attacks.harm(attack, owner)
    unusual = "" if kind is attacks.usual_harm(owner) else kind.noun
    return ", ".join(filter(None, [unusual, cost(attack)]))


def dealt(kind: Harm, amount: int) -> str:
    return f"{amount} damage" if kind is Harm.DAMAGE else counted(amount, "Wound")
