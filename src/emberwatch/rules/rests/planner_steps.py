"""The steps that a plan may take (P1), and the little that the search needs to know between them."""

from collections.abc import Iterator
from typing import NamedTuple

from emberwatch.model import clock, why
from emberwatch.model.character import Character
from emberwatch.model.health_sheet import Health
from emberwatch.model.rest_kinds import RESPITE, SHORT_REST, RestKind
from emberwatch.model.rest_rules import RestRules
from emberwatch.model.resting import Terms
from emberwatch.model.value import Value
from emberwatch.rules.rests import benefit, recovery, spacing
from emberwatch.rules.rests.benefit import Period, RestSettings
from emberwatch.rules.rests.camp import Camp
from emberwatch.rules.sheets import fatigue

BETWEEN_RESTS = clock.HOUR


class PlannedRest(NamedTuple):
    wait: int  # awake, before the rest
    kind: RestKind
    minutes: int


class Patient(Value, frozen=True):
    """Someone with something to recover. They have no name, so that two alike are searched as one."""

    character: Character
    terms: Terms


class SearchState(Value, frozen=True):
    """Only what bears on recovery from here, so that a state reached in several ways is searched once."""

    now: int  # since the start of the phase
    patients: frozenset[Patient]
    awake: int | None  # the longest that anyone has been; None if nobody tires
    last: RestKind | None = None
    next_healing: int = 0  # the earliest that a rest which heals Wounds may end
    is_resting: bool = False  # as the plan begins

    @classmethod
    def of(cls, camp: Camp) -> "SearchState":
        patients = (
            _patient(
                each.character, _with_healing_stated(each.terms, camp.settings), camp.clock, camp.settings
            )
            for each in camp.sleepers
        )
        awake = (each.health.awake for each in camp.characters if each.health and each.tires)
        return cls(
            camp.clock % clock.PHASE,
            frozenset(filter(None, patients)),
            max(awake, default=None),
            is_resting=any(each.stretch for each in camp.characters),
        )

    @property
    def is_tired(self) -> bool:
        return (self.awake or 0) >= clock.DAY

    @property
    def is_fit(self) -> bool:
        return not (self.patients or self.is_tired)


def needs(character: Character) -> object:
    """Returns what they have yet to recover, fatigue aside. It is false if there is nothing."""
    sheet, dice = character.health, character.vitality
    hurt = sheet and (
        any(each.injuries for each in sheet.abilities)
        or (sheet.hp, sheet.stamina) != (sheet.max_hp, sheet.max_stamina)
    )
    spent = dice and (dice.wounds > 0 or dice.used)
    if not (hurt or spent):
        return None
    return sheet and (sheet.abilities, sheet.hp, sheet.stamina, sheet.reduced), dice


def is_fit(character: Character) -> bool:
    tired = character.health and character.health.fatigue and not character.is_foe
    return not (tired or needs(character))


def steps_from(state: SearchState, safe: bool, rules: RestRules) -> Iterator[PlannedRest]:
    """Yields each rest as soon as it may begin, and at each later time that makes a difference to someone."""
    now, characters = state.now, [each.character for each in state.patients]
    sheets = [each.health for each in characters if each.health]
    soonest = now + (BETWEEN_RESTS if state.last else 0)
    starts = {soonest}
    if state.is_resting:  # they can carry on, or get up first
        starts.add(now + BETWEEN_RESTS)
    pauses = sorted(starts)
    if any(sheet.last_short_rest is not None for sheet in sheets):
        starts.add(max(soonest, clock.PHASE))
    for start in sorted({_not_before(it, pauses) for it in starts}):
        yield PlannedRest(start - now, RestKind.SHORT, SHORT_REST)
    if state.awake is not None and sheets:
        starts.add(now + clock.DAY - state.awake)  # from when someone needs the sleep
    ends = {spacing.next_long_rest(sheet, now) for sheet in sheets}
    lengths = {rules.long_rest: ends} if state.awake is not None or sheets else {}
    if any(map(recovery.can_heal, characters)):
        lengths[rules.healing_night] = ends | {state.next_healing}
    for minutes, its_ends in lengths.items():
        for start in sorted({_not_before(it, pauses) for it in starts | {end - minutes for end in its_ends}}):
            yield PlannedRest(start - now, RestKind.SAFE if safe else RestKind.UNSAFE, minutes)
    for start in pauses if safe else ():
        yield PlannedRest(0 if state.last is RestKind.RESPITE else start - now, RestKind.RESPITE, RESPITE)


def _not_before(wanted: int, allowed: list[int]) -> int:
    """Returns the first start from `wanted` on: one of those allowed, or any time after the last of them."""
    return next((start for start in allowed if start >= wanted), wanted)


class RestEffect(NamedTuple):
    """What one step does for one patient."""

    patient: Patient | None  # None once they are fit
    needed: bool  # it came in time for them, and they gained by it
    healed: bool


class Stepper:
    """Takes steps by the real rules, and remembers what each did for each patient."""

    def __init__(self, settings: RestSettings) -> None:
        self._settings = settings
        self.known: dict[tuple[Patient, int, PlannedRest], RestEffect] = {}

    def after(self, state: SearchState, step: PlannedRest) -> SearchState | None:
        """Returns the state after a step, or None if a plan may not take it."""
        progress = [self._progress(each, state.now, step) for each in state.patients]
        end = state.now + step.wait + step.minutes
        healed = any(each.healed for each in progress)
        awake, needed = state.awake, any(each.needed for each in progress)
        if awake is not None and step.kind is RestKind.SHORT:
            awake = min(awake + step.wait + step.minutes, clock.DAY)
        elif awake is not None:
            awake, needed = 0, needed or awake + step.wait >= clock.DAY
        if not needed or (healed and end < state.next_healing):
            return None
        next_healing = spacing.four_phases_after(end) if healed else state.next_healing
        last = RestKind.RESPITE if step.kind is RestKind.RESPITE else RestKind.SHORT  # the others are alike
        return SearchState(
            end % clock.PHASE,
            frozenset(each.patient for each in progress if each.patient),
            awake,
            last,
            max(0, next_healing - clock.phase_start(end)),
        )

    def _progress(self, patient: Patient, now: int, step: PlannedRest) -> RestEffect:
        if known := self.known.get(key := (patient, now, step)):
            return known
        before, period = patient.character, Period(step.kind, now + step.wait, step.minutes)
        abed = fatigue.stay_awake(before, step.wait).but(stretch=None) if step.wait else before
        after, kind, reasons, *_ = benefit.take(abed, period, patient.terms, self._settings)
        gained = needs(after) != needs(before) or _regains_short_rests(before, after)
        # Only the first step can carry a stretch on: a later one follows a wait or a whole Respite.
        self.known[key] = progress = RestEffect(
            _patient(after.but(stretch=None), patient.terms, period.start + step.minutes, self._settings),
            needed=kind is not None and kind.at_least(step.kind) and gained,
            healed=any(isinstance(it, why.HealedByRest) for it in reasons),
        )
        return progress


def _regains_short_rests(before: Character, after: Character) -> bool:
    """Returns whether they can use the Short Rests that a Long Rest restored, which may be all it gives."""
    was, now = before.health, after.health
    return bool(was and now and now.short_rests < was.short_rests and now != now.filled())


def _with_healing_stated(terms: Terms, settings: RestSettings) -> Terms:
    return terms.but(restore=terms.healing(settings.usual_healing))


def _patient(character: Character, terms: Terms, now: int, settings: RestSettings) -> Patient | None:
    if not needs(character):
        return None
    sheet, dice = character.health, character.vitality
    if sheet:
        bare = Health(
            sheet.abilities, sheet.hp, sheet.stamina, reduced=sheet.reduced, given_max_hp=sheet.given_max_hp
        )
        sheet = bare if settings.advisory_limits else _with_limits(bare, sheet, now)
    stretch = None if settings.advisory_limits else character.stretch
    return Patient(Character("", health=sheet, vitality=dice, stretch=stretch), terms)


def _with_limits(bare: Health, sheet: Health, now: int) -> Health:
    """Restates the limits for a clock that starts with this phase. Only a Long Rest's phase matters."""
    return bare.but(
        short_rests=sheet.short_rests,
        last_short_rest=0 if sheet.last_short_rest == clock.phase_start(now) else None,
        since_long_rest=min(now - clock.phase_start(now - sheet.since_long_rest), clock.DAY),
    )
