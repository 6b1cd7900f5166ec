"""What each kind of rest gives back, less what the same stretch has given already."""

from functools import reduce
from math import ceil
from typing import NamedTuple

from emberwatch.model import why
from emberwatch.model.character import Character
from emberwatch.model.health_sheet import Cap, Health
from emberwatch.model.reason import Reason
from emberwatch.model.rest_kinds import HEALING_REST, INJURIES_MENDED, SHORTEST_REST, RestKind
from emberwatch.model.rest_rules import RestRules
from emberwatch.model.resting import Stretch
from emberwatch.model.value import find
from emberwatch.rules.inventory import counters
from emberwatch.rules.sheets import conditions, health, vitality


class Progress(NamedTuple):
    character: Character
    stretch: Stretch
    reasons: tuple[Reason, ...] = ()


def can_heal(character: Character) -> bool:
    """Returns whether they have a Wound that rest can heal. Below 0 VIT they owe a roll instead (V5)."""
    sheet = character.vitality
    return sheet is not None and sheet.wounds > 0 and sheet.vit >= 0


def trigger(character: Character, stretch: Stretch, kind: RestKind) -> tuple[Character, Stretch]:
    """Ends the conditions that wait for this rest, and refills the counters that the stretch has not (G7)."""
    character, refilled = counters.after_rest(conditions.after_rest(character, kind), kind, stretch.refilled)
    return character, stretch.but(refilled=(*stretch.refilled, *refilled)) if refilled else stretch


def give(character: Character, stretch: Stretch, kind: RestKind, rules: RestRules) -> Progress:
    """Gives what this kind of rest does, less what the stretch has given. Injuries go first (R2)."""
    if stretch.kind is not kind or kind is RestKind.RESPITE:
        character, stretch = trigger(character, stretch, kind)
    was_unfinished_sleep = stretch.kind is RestKind.SHORT and stretch.asleep == stretch.minutes
    stretch = stretch.but(kind=kind)
    if (before := character.health) is None:
        return Progress(character, stretch)
    sheet, stretch, reasons = _recover_injuries(before, stretch, kind)
    max_hp, max_stamina, terms = sheet.max_hp, sheet.max_stamina, stretch.terms
    gain = rules.gives(kind, sheet)
    if was_unfinished_sleep and kind.is_long:
        sheet, stretch = _without_surplus(sheet, stretch, gain)
    if sheet == before and (sheet.hp, sheet.stamina) == (max_hp, max_stamina):
        return Progress(character, stretch, reasons)  # with nothing to give, reduced recovery waits (F3)
    half = Cap(ceil(gain.hp / 2), ceil(gain.stamina / 2)) if terms.halved else None
    reduced = sheet.reduced.stricter(stretch.reduced) if sheet.reduced else stretch.reduced
    if caps := [it for it in (terms.cap, half, reduced) if it]:
        cap = reduce(Cap.stricter, caps)
        gain = gain.stricter(cap)
        reasons += (why.Reduced(cap.hp, cap.stamina),)
    hp = max(0, min(gain.hp - stretch.hp, max_hp - sheet.hp))
    stamina = max(0, min(gain.stamina - stretch.stamina, max_stamina - sheet.stamina))
    return Progress(
        character.but(health=sheet.but(hp=sheet.hp + hp, stamina=sheet.stamina + stamina, reduced=None)),
        stretch.but(hp=stretch.hp + hp, stamina=stretch.stamina + stamina, reduced=reduced),
        reasons,
    )


def _without_surplus(sheet: Health, stretch: Stretch, gain: Cap) -> tuple[Health, Stretch]:
    """Takes back what an unfinished sleep gave as a Short Rest, beyond what the whole of it gives (R15)."""
    kept = gain.stricter(Cap(stretch.hp, stretch.stamina))
    hp, stamina = sheet.hp - stretch.hp + kept.hp, sheet.stamina - stretch.stamina + kept.stamina
    return sheet.but(hp=max(0, hp), stamina=max(0, stamina)), stretch.but(hp=kept.hp, stamina=kept.stamina)


def _recover_injuries(
    sheet: Health, stretch: Stretch, kind: RestKind
) -> tuple[Health, Stretch, tuple[Reason, ...]]:
    mended, most = list(stretch.mended), INJURIES_MENDED[kind]
    if kind is RestKind.UNSAFE and sheet.injured:
        return sheet, stretch, (why.UnsafeForInjuries(),)
    if len(mended) >= most or not sheet.injured:
        return sheet, stretch, ()
    needs_aid = kind is RestKind.SAFE and sheet.wound
    if needs_aid and not stretch.terms.aid:
        return sheet, stretch, (why.NoAid(),)
    picks = [it.name for name in stretch.terms.recover if (it := find(sheet.abilities, name))]
    while len(mended) < most and (injured := sheet.injured):
        owed = (name for at, name in enumerate(picks) if picks[:at].count(name) >= mended.count(name))
        picked = (ability for ability in map(sheet.ability, owed) if ability.injuries)
        ability = injured[0] if injured[0].is_wound else next(picked, injured[0])
        sheet = health.recovered(sheet, ability)
        mended.append(ability.name)
    return sheet, stretch.but(mended=tuple(mended)), (why.Aided(),) if needs_aid else ()


def give_dice(character: Character, stretch: Stretch, asked: RestKind, usual_healing: int) -> Progress:
    """Refreshes their dice and heals their Wounds, as the Vitality book has it (V5)."""
    if stretch.minutes >= SHORTEST_REST:
        character = vitality.refreshed(character)
    terms = stretch.terms
    if terms.restore == 0 or not can_heal(character):
        return Progress(character, stretch)
    healing = terms.healing(usual_healing)
    if stretch.minutes < HEALING_REST:
        meant_to_heal = healing and (terms.restore or asked is not RestKind.SHORT)
        return Progress(character, stretch, (why.TooShortToHeal(),) if meant_to_heal else ())
    if not healing:
        return Progress(character, stretch, (why.NoHealingSet(),))
    sheet = character.vitality_sheet()
    if (wounds := min(healing - stretch.healed, sheet.wounds)) <= 0:
        return Progress(character, stretch)
    healed = character.but(vitality=vitality.healed(sheet, wounds))
    return Progress(healed, stretch.but(healed=stretch.healed + wounds), (why.HealedByRest(wounds),))
