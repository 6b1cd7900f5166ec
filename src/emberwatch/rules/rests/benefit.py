"""What one stretch of rest becomes for one character, and what it gives them."""

from functools import reduce
from math import ceil
from typing import NamedTuple

from emberwatch.model import clock, why
from emberwatch.model.character import Character
from emberwatch.model.health_sheet import Cap, Health
from emberwatch.model.reason import Reason
from emberwatch.model.rest_kinds import HEALING_REST, LONG_REST, RestKind
from emberwatch.model.value import Value
from emberwatch.rules import conditions, counters, fatigue, health, vitality
from emberwatch.rules.rests import spacing

# What each kind may fall to, best first (R1).
FALLS = {
    RestKind.SHORT: (RestKind.SHORT,),
    RestKind.UNSAFE: (RestKind.UNSAFE, RestKind.SHORT),
    RestKind.SAFE: (RestKind.SAFE, RestKind.SHORT),
    RestKind.RESPITE: (RestKind.RESPITE, RestKind.SAFE, RestKind.SHORT),
}


class Terms(Value, frozen=True):
    """The referee's exceptions for one character."""

    aid: bool = False
    unsafe: bool = False
    broken: int | None = None
    recover: tuple[str, ...] = ()
    cap: Cap | None = None
    halved: bool = False
    denied: bool = False
    forced: bool = False
    restore: int | None = None  # None leaves it to the table's setup

    def healing(self, usual: int) -> int:
        return usual if self.restore is None else self.restore


class Stretch(Value, frozen=True):
    """The part of a rest that everyone shares."""

    kind: RestKind
    start: int
    minutes: int
    advisory_limits: bool = False
    usual_healing: int = 0
    vitality_only: bool = False


class Rested(NamedTuple):
    character: Character
    kind: RestKind | None  # what the rest became for them
    reasons: tuple[Reason, ...]


def take(character: Character, stretch: Stretch, terms: Terms) -> Rested:
    """Leaves to `timekeeping.advance` what runs out with the clock, whether or not they rest."""
    if terms.denied:
        return Rested(fatigue.stay_awake(character, stretch.minutes), None, (why.Denied(),))
    own = terms.broken or stretch.minutes
    kind, reasons = _judge(character.health, stretch, terms, own)
    character = fatigue.stay_awake(character, own)
    if kind:
        character, notes = _give(character, kind, terms, stretch.start)
        reasons += notes
    if character.health and stretch.kind is not RestKind.SHORT and own >= LONG_REST:
        character = character.but(health=character.health.slept())
    if character.vitality:
        character, notes = _recover_dice(character, stretch, terms, own)
        reasons += notes
    return Rested(fatigue.stay_awake(character, stretch.minutes - own), kind, tuple(reasons))


def by_length(asked: RestKind, terms: Terms, minutes: int) -> list[RestKind]:
    """The kinds that this much rest could be for someone, best first, leaving the limits aside."""
    if terms.unsafe and asked is not RestKind.SHORT:
        asked = RestKind.UNSAFE
    return [kind for kind in FALLS[asked] if minutes >= kind.recovery.needs]


def can_heal(character: Character) -> bool:
    """Whether they have a Wound that rest can heal. Below 0 VIT they owe a roll instead (V5)."""
    sheet = character.vitality
    return sheet is not None and sheet.wounds > 0 and sheet.vit >= 0


def share(maximum: int, parts: int, whole: int) -> int:
    return max(1, ceil(maximum * parts / whole))


def _judge(
    sheet: Health | None, stretch: Stretch, terms: Terms, own: int
) -> tuple[RestKind | None, list[Reason]]:
    """Falls down the ladder until length and limits allow (R1)."""
    asked = stretch.kind
    reasons: list[Reason] = []
    if terms.unsafe and asked.at_least(RestKind.SAFE):
        asked = RestKind.UNSAFE
        reasons.append(why.Unsafe())
    if own < stretch.minutes or own < asked.recovery.needs:
        long = stretch.kind.is_long and not stretch.vitality_only
        reasons.append(why.Broken("Long Rest" if long else stretch.kind.named(stretch.vitality_only), own))
    overrule = []
    for kind in by_length(stretch.kind, terms, own):
        if bar := sheet and spacing.bar(sheet, kind, stretch.start, own):
            reasons.append(bar)
            if not (terms.forced or stretch.advisory_limits):
                overrule = [why.ForceIt()]
                continue
            reasons.append(why.Forced() if terms.forced else why.Advisory())
        return kind, [why.Rested(kind.named(stretch.vitality_only)), *reasons, *overrule]
    return None, [why.NoRest(), *reasons, *overrule]


def _give(before: Character, kind: RestKind, terms: Terms, start: int) -> tuple[Character, list[Reason]]:
    """Gives the benefit of a rest, and counts it against the limits of its kind (R4, R5)."""
    character = counters.after_rest(conditions.after_rest(before, kind), kind)
    if before.health is None:
        return character, []
    sheet, reasons = _recover(before.health, kind, terms)
    if kind is RestKind.RESPITE:
        sheet = sheet.but(had_respite=True)
    elif kind.is_long:
        sheet = sheet.but(since_long_rest=0)
    elif character.but(health=sheet) == before:
        reasons.append(why.Idle())
    else:
        sheet = sheet.but(short_rests=sheet.short_rests + 1, last_short_rest=clock.phase_start(start))
    return character.but(health=sheet), reasons


def _recover(before: Health, kind: RestKind, terms: Terms) -> tuple[Health, list[Reason]]:
    """A mended CON raises what the same rest can give (R2)."""
    sheet, reasons = _recover_injuries(before, kind, terms)
    max_hp, max_stamina = sheet.max_hp, sheet.max_stamina
    if sheet is before and (sheet.hp, sheet.stamina) == (max_hp, max_stamina):
        return sheet, reasons  # with nothing to give, any reduced recovery waits (F3)
    gain = Cap(share(max_hp, kind.recovery.hp_halves, 2), share(max_stamina, kind.recovery.stamina_thirds, 3))
    half = Cap(share(gain.hp, 1, 2), share(gain.stamina, 1, 2)) if terms.halved else None
    if caps := [it for it in (terms.cap, half, sheet.reduced) if it]:
        cap = reduce(Cap.stricter, caps)
        gain = gain.stricter(cap)
        reasons.append(why.Reduced(cap.hp, cap.stamina))
    hp, stamina = min(sheet.hp + gain.hp, max_hp), min(sheet.stamina + gain.stamina, max_stamina)
    return sheet.but(hp=hp, stamina=stamina, reduced=None), reasons


def _recover_injuries(sheet: Health, kind: RestKind, terms: Terms) -> tuple[Health, list[Reason]]:
    if kind is RestKind.SHORT or not (injured := sheet.injured):
        return sheet, []
    if kind is RestKind.UNSAFE:
        return sheet, [why.UnsafeForInjuries()]
    reasons: list[Reason] = []
    if kind is RestKind.SAFE and injured[0].is_wound:
        if not terms.aid:
            return sheet, [why.NoAid()]
        reasons.append(why.Aided())
    picks = [sheet.ability(name).name for name in terms.recover]
    for step in range(kind.recovery.injuries):
        if injured := sheet.injured if step else injured:
            picked = (ability for ability in map(sheet.ability, picks) if ability.injuries)
            ability = injured[0] if injured[0].is_wound else next(picked, injured[0])
            if ability.name in picks:
                picks.remove(ability.name)
            sheet = health.recovered(sheet, ability)
    return sheet, reasons


def _recover_dice(
    character: Character, stretch: Stretch, terms: Terms, own: int
) -> tuple[Character, list[Reason]]:
    """V5."""
    if own >= RestKind.SHORT.recovery.needs:
        character = vitality.refreshed(character)
    if terms.restore == 0 or not can_heal(character):
        return character, []
    healing = terms.healing(stretch.usual_healing)
    if own < HEALING_REST:
        meant_to_heal = healing and (terms.restore or stretch.kind is not RestKind.SHORT)
        return character, [why.TooShortToHeal()] if meant_to_heal else []
    if not healing:
        return character, [why.NoHealingSet()]
    sheet = character.vitality_sheet()
    healed = character.but(vitality=vitality.healed(sheet, healing))
    return healed, [why.HealedByRest(min(healing, sheet.wounds))]
