"""What one stretch of rest becomes for one character, and what it gives them."""

from collections.abc import Iterator
from math import ceil

from emberwatch.model import clock
from emberwatch.model.character import Character
from emberwatch.model.health_sheet import Cap, Health
from emberwatch.model.reasons import Reason, Why, because
from emberwatch.model.rest_kinds import HEALING_REST, LONG_REST, SHORT_RESTS, RestKind
from emberwatch.model.value import Value
from emberwatch.rules import conditions, counters, health, vitality
from emberwatch.rules.result import Result
from emberwatch.rules.timekeeping import live_through


class Terms(Value, frozen=True):
    """The referee's exceptions for one character."""

    aid: bool = False
    unsafe: bool = False
    broken: int | None = None
    recover: tuple[str, ...] = ()
    cap: Cap | None = None
    denied: bool = False
    forced: bool = False
    restore: int = 0


class Stretch(Value, frozen=True):
    """The part of a rest that everyone shares."""

    kind: RestKind
    start: int
    minutes: int
    advisory_limits: bool = False


def take(character: Character, stretch: Stretch, terms: Terms) -> Result:
    if terms.denied:
        return Result(live_through(character, stretch.minutes), (because(Why.DENIED),))
    own = stretch.minutes if terms.broken is None else terms.broken
    kind, reasons = _judge(character.health, stretch, terms, own)
    character = live_through(character, own)
    if sheet := character.health:
        if kind:
            sheet, notes = _recover(sheet, kind, terms, stretch.start)
            reasons += notes
        if stretch.kind is not RestKind.SHORT and own >= LONG_REST:
            sheet = sheet.but(awake=0, check_due=False, short_rests=0)  # completed (R7)
        character = character.but(health=sheet)
    if kind:
        character = counters.after_rest(conditions.after_rest(character, kind), kind)
    character, notes = _recover_dice(character, own, terms.restore)
    return Result(live_through(character, stretch.minutes - own), (*reasons, *notes))


def short_rest_bar(sheet: Health, start: int) -> Reason | None:
    if sheet.short_rests >= SHORT_RESTS:
        return because(Why.THREE_SHORT)
    if sheet.last_short_rest == clock.phase_start(start):
        return because(Why.SAME_PHASE)
    return None


def too_early_by(sheet: Health, minutes: int) -> int:
    """How much longer a Long Rest of this length would have to be for it to count (R5)."""
    return max(0, clock.DAY - sheet.since_long_rest - minutes)


def _judge(
    sheet: Health | None, stretch: Stretch, terms: Terms, own: int
) -> tuple[RestKind | None, list[Reason]]:
    """Falls down the ladder until length and limits allow (R1)."""
    asked = stretch.kind
    reasons = []
    if terms.unsafe and asked.at_least(RestKind.SAFE):
        asked = RestKind.UNSAFE
        reasons.append(because(Why.UNSAFE))
    if own < stretch.minutes or own < asked.recovery.needs:
        title = "Long Rest" if stretch.kind.is_long else stretch.kind.recovery.title
        reasons.append(because(Why.BROKEN, title, own))
    overrule = []
    for kind in _ladder(asked):
        if own < kind.recovery.needs:
            continue
        if bar := sheet and _bar(sheet, kind, stretch.start, own):
            reasons.append(bar)
            if not (terms.forced or stretch.advisory_limits):
                overrule = [because(Why.FORCE_IT)]
                continue
            reasons.append(because(Why.FORCED if terms.forced else Why.ADVISORY))
        return kind, [because(Why.RESTED, kind.recovery.title), *reasons, *overrule]
    return None, [because(Why.NO_REST), *reasons, *overrule]


def _ladder(kind: RestKind) -> Iterator[RestKind]:
    yield kind
    if kind is RestKind.RESPITE:
        yield RestKind.SAFE
    if kind is not RestKind.SHORT:
        yield RestKind.SHORT


def _bar(sheet: Health, kind: RestKind, start: int, own: int) -> Reason | None:
    if kind is RestKind.SHORT:
        return short_rest_bar(sheet, start)
    early = too_early_by(sheet, own)
    return because(Why.TOO_EARLY, early) if early else None


def _recover(before: Health, kind: RestKind, terms: Terms, start: int) -> tuple[Health, list[Reason]]:
    """A mended CON raises what the same rest can give (R2)."""
    sheet, reasons = _recover_injuries(before, kind, terms)
    hp = share(sheet.max_hp, kind.recovery.hp_halves, 2)
    stamina = share(sheet.max_stamina, kind.recovery.stamina_thirds, 3)
    if kind is RestKind.SHORT and sheet == sheet.filled():
        return sheet, [because(Why.IDLE)]  # and any reduced recovery waits for a rest that matters
    if cap := terms.cap or sheet.reduced:
        hp, stamina = min(hp, cap.hp), min(stamina, cap.stamina)
        reasons.append(because(Why.REDUCED, cap.hp, cap.stamina))
    sheet = sheet.but(hp=sheet.hp + hp, stamina=sheet.stamina + stamina, reduced=None).clamped()
    if kind is not RestKind.SHORT:
        return sheet.but(
            since_long_rest=0, had_respite=sheet.had_respite or kind is RestKind.RESPITE
        ), reasons
    if (sheet.hp, sheet.stamina) == (before.hp, before.stamina):
        return sheet, [*reasons, because(Why.IDLE)]
    return sheet.but(short_rests=sheet.short_rests + 1, last_short_rest=clock.phase_start(start)), reasons


def _recover_injuries(sheet: Health, kind: RestKind, terms: Terms) -> tuple[Health, list[Reason]]:
    reasons = []
    if kind is RestKind.UNSAFE and sheet.injured:
        reasons.append(because(Why.UNSAFE_FOR_INJURIES))
    if kind is RestKind.SAFE and sheet.wound:
        if not terms.aid:
            return sheet, [because(Why.NO_AID)]
        reasons.append(because(Why.AIDED))
    picks = [sheet.ability(name).name for name in terms.recover]
    for _ in range(kind.recovery.injuries):
        if sheet.injured:
            picked = (ability for ability in map(sheet.ability, picks) if ability.injuries)
            ability = sheet.wound or next(picked, sheet.injured[0])
            if ability.name in picks:
                picks.remove(ability.name)
            sheet = health.recovered(sheet, ability)
    return sheet, reasons


def share(maximum: int, parts: int, whole: int) -> int:
    return max(1, ceil(maximum * parts / whole))


def _recover_dice(character: Character, own: int, restore: int) -> tuple[Character, list[Reason]]:
    """V5."""
    if own >= RestKind.SHORT.recovery.needs:
        character = vitality.refreshed(character)
    reasons = []
    if restore and (sheet := character.vitality) and sheet.wounds > 0:
        if own >= HEALING_REST:
            character = character.but(vitality=vitality.healed(sheet, restore))
            reasons.append(because(Why.HEALED_BY_REST, min(restore, sheet.wounds)))
        else:
            reasons.append(because(Why.TOO_SHORT_TO_HEAL))
    return character, reasons
