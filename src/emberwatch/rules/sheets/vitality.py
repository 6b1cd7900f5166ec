"""Action Dice, Magic Dice, Wounds, healing and collapse."""

from emberwatch.model import limits, why
from emberwatch.model.character import Character
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.value import Shift, drop, find, names, put
from emberwatch.model.vitality_sheet import MOST_DICE, Effect, State, Vitality
from emberwatch.rules.outcomes.result import Result, result

GASPS = {"crit": "Critical Hit", "hit": "Hit", "miss": "Miss"}


def spend(character: Character, dice: int, magic: bool = False, bought: str = "") -> Result:
    sheet = _with_ready(character, dice, magic)
    spent = sheet.but(used=sheet.used + dice, magic=sheet.magic - dice if magic else sheet.magic)
    kind = "MD" if magic else "AD"
    reason = why.SpentOn(dice, kind, bought) if bought else why.Spent(dice, kind)
    return result(character.but(vitality=spent), reason)


def trance(character: Character, dice: int) -> Result:
    sheet = _with_ready(character, dice, magic=False)
    return result(character.but(vitality=sheet.but(magic=sheet.magic + dice)), why.Trance(dice))


def commit(character: Character, dice: int, name: str) -> Result:
    sheet = _with_ready(character, dice, magic=True)
    held = find(sheet.effects, name) or Effect(name, 0)
    effects = put(sheet.effects, held.but(dice=held.dice + dice))
    # A rolled amount may come to 0, and no effect stands without a die.
    committed = sheet.but(magic=sheet.magic - dice, effects=effects) if dice else sheet
    return result(character.but(vitality=committed), why.Committed(dice, held.name))


def release(character: Character, name: str) -> Result:
    sheet, effect = character.vitality_sheet(), _held(character, name)
    released = sheet.but(used=sheet.used + effect.dice, effects=drop(sheet.effects, name))
    return result(character.but(vitality=released), why.Released(effect.name))


def refresh(character: Character) -> Result:
    character.vitality_sheet()
    return result(refreshed(character), why.Refresh())


def refreshed(character: Character) -> Character:
    sheet = character.vitality
    return character.but(vitality=sheet.but(used=0)) if sheet and sheet.used else character


def wound(character: Character, wounds: int, magic_first: bool = False, effect: str | None = None) -> Result:
    sheet = character.vitality_sheet()
    first = _held(character, effect).name if effect else None
    hurt = with_vit(sheet, sheet.vit - wounds, magic_first, first)
    return result(character.but(vitality=hurt), why.Wounds(wounds), *_effects_lost(sheet, hurt))


def restore(character: Character, points: int, to_used: bool = False, over: bool = False) -> Result:
    sheet = character.vitality_sheet()
    mended = healed(sheet, points, over)
    if to_used:
        mended = mended.but(used=sheet.used + mended.ready - sheet.ready)
    lost = sheet.vit + points - mended.vit
    excess = why.Excess(lost) if lost else None
    return result(character.but(vitality=mended), why.Restored(points), excess)


def healed(sheet: Vitality, points: int, over: bool = False) -> Vitality:
    ceiling = MOST_DICE if over else max(sheet.max_vit, sheet.vit)
    return with_vit(sheet, min(sheet.vit + points, ceiling))


def set_pool(character: Character, dice: int | Shift) -> Result:
    sheet = character.vitality_sheet()
    if sheet.vit >= 0:
        raise Refusal(
            f"{character.name} has VIT {sheet.vit}. The Critical Recovery Pool is only for below 0. "
            "To overrule that, set vit=-1."
        )
    if isinstance(dice, Shift):
        if sheet.pool is None:
            raise Refusal(f"{character.name} has no pool yet to change. Give its size, with no sign.")
        dice = sheet.pool + dice.by
        if not 0 <= dice <= limits.AMOUNT:
            raise Refusal(f"{character.name}'s pool is {sheet.pool}, and cannot become {dice}.")
    entered = sheet.but(pool=dice, gasp_due=sheet.gasp_due and dice == 0)
    return result(character.but(vitality=entered), why.Pool(dice))


def last_gasp(character: Character, roll: str) -> Result:
    sheet = character.vitality_sheet()
    if sheet.state is not State.DYING:
        raise Refusal(
            f"{character.name} is {sheet.state.title()}, and only the Dying make a Last Gasp. "
            "That takes VIT below 0 and a pool of 0."
        )
    reason = why.Gasp(GASPS[roll])
    if roll == "crit":
        return result(character.but(vitality=with_vit(sheet, 0)), reason)
    return result(character.but(dead=True, vitality=sheet.but(gasp_due=False)), reason)


def with_vit(sheet: Vitality, vit: int, magic_first: bool = False, effect: str | None = None) -> Vitality:
    """Returns the sheet at another VIT. Dice arrive Ready, and leave in the order of V3."""
    losing = max(sheet.vit, 0) - max(vit, 0)
    piles = {"ready": sheet.ready, "magic": sheet.magic, "used": sheet.used, "committed": sheet.committed}
    for pile in ("magic", "ready", "committed", "used") if magic_first else tuple(piles):
        taken = max(0, min(losing, piles[pile]))
        piles[pile] -= taken
        losing -= taken
    moved = sheet.but(
        wounds=sheet.max_vit - vit,
        rolled=sheet.rolled and vit == sheet.vit,
        used=piles["used"],
        magic=piles["magic"],
        effects=_thinned(sheet.effects, sheet.committed - piles["committed"], effect),
    )
    return moved.but(pool=None, gasp_due=False) if vit >= 0 else moved


def with_maximum(sheet: Vitality, basis: tuple[int, ...] | int, size: str) -> Vitality:
    """Returns the sheet with another Maximum VIT, and the same Wounds (V1)."""
    resized = sheet.but(basis=basis, size=size)
    vit = min(resized.vit, MOST_DICE)
    return with_vit(sheet, vit).but(basis=basis, size=size, wounds=resized.max_vit - vit)


def _thinned(effects: tuple[Effect, ...], losing: int, first: str | None) -> tuple[Effect, ...]:
    newest_first = effects[::-1]
    for effect in sorted(newest_first, key=lambda each: each.name != first):
        taken = min(losing, effect.dice)
        effects = put(effects, effect.but(dice=effect.dice - taken))
        losing -= taken
    return tuple(effect for effect in effects if effect.dice)


def _effects_lost(before: Vitality, after: Vitality) -> list[Reason]:
    return [why.EffectLost(name) for name in names(before.effects) if not find(after.effects, name)]


def _with_ready(character: Character, dice: int, magic: bool) -> Vitality:
    sheet = character.vitality_sheet()
    ready, kind, remedy = (sheet.magic, "MD", "Trance") if magic else (sheet.ready, "AD", "Refresh")
    if sheet.state is not State.ACTIVE:
        raise Refusal(f"{character.name} is {sheet.state.title()} and has no dice. Restore VIT first.")
    if dice > ready:
        raise Refusal(f"{character.name} has {ready} Ready {kind}, not {dice}. Use fewer, or {remedy} first.")
    return sheet


def _held(character: Character, name: str) -> Effect:
    effects = character.vitality_sheet().effects
    if (effect := find(effects, name)) is None:
        raise unknown(name, f"an effect that {character.name} holds", names(effects))
    return effect
