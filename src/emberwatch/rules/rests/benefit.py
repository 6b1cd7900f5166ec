"""What a stretch of rest becomes for one character.

A sheet always holds what its stretch has earned so far. More rest tops that up to what the whole has earned,
so it cannot matter how the stretch was cut into commands (R13, R14).
"""

from collections.abc import Iterable
from typing import NamedTuple

from emberwatch.model import clock, why
from emberwatch.model.character import Character
from emberwatch.model.health_sheet import Health
from emberwatch.model.reason import Reason
from emberwatch.model.rest_kinds import RESPITE, SHORTEST_REST, RestKind
from emberwatch.model.rest_rules import BOOK, RULES_OF, RestRules
from emberwatch.model.resting import Meal, Stretch, Terms
from emberwatch.model.value import Value
from emberwatch.rules.rests import recovery, spacing
from emberwatch.rules.rests.recovery import Progress
from emberwatch.rules.sheets import fatigue, vitality

# What each kind may fall to, best first (R1).
FALLS = {
    RestKind.SHORT: (RestKind.SHORT,),
    RestKind.UNSAFE: (RestKind.UNSAFE, RestKind.SHORT),
    RestKind.SAFE: (RestKind.SAFE, RestKind.SHORT),
    RestKind.RESPITE: (RestKind.RESPITE, RestKind.SAFE, RestKind.SHORT),
}
# Of the reasons that each rest gives, those still worth telling after many.
LASTING = why.TooEarly, why.NoHealingSet, why.HouseRules


class RestSettings(Value, frozen=True):
    """What a table's setup and games mean for every rest."""

    advisory_limits: bool = False
    usual_healing: int = 0
    vitality_only: bool = False
    rules: RestRules = BOOK


class Period(Value, frozen=True):
    """Some minutes of one kind of rest, to be added to a stretch."""

    kind: RestKind
    start: int
    minutes: int
    left: int = 0  # still to come after a pause
    daily: bool = False  # each day counts by itself, even for someone with no Health sheet


class RestResult(NamedTuple):
    character: Character
    kind: RestKind | None  # what this period made of the stretch, if it made it anything new
    reasons: tuple[Reason, ...]
    is_fed: bool = False  # it is part of a Respite (S1)
    is_safe: bool = False
    given_back: tuple[Meal, ...] = ()  # what they ate before it was one


def take(character: Character, period: Period, terms: Terms, settings: RestSettings) -> RestResult:
    """Adds a period to the character's stretch. What runs out with the clock is left to `timekeeping`."""
    asked, rules = as_taken(period.kind, terms), settings.rules
    earlier, joining = _stretch_before(character, terms, settings)
    stretch = earlier.but(terms=_joined_terms(earlier, asked, terms))
    (character, stretch, notes), respites, minutes = _take_respites(
        Progress(character, stretch), period.but(kind=asked), terms, settings
    )
    if minutes:
        rest = period.but(kind=asked, start=period.start + period.minutes - minutes, minutes=minutes)
        character, stretch, more = _take_lesser(character, stretch, rest, settings)
        notes += more
        # The stretch may have counted already, and a condition been given or a counter spent since.
        if earlier.kind and (
            own := [it for it in by_length(asked, terms, minutes, rules) if earlier.kind.at_least(it)]
        ):
            character, stretch = recovery.trigger(character, stretch, own[0])
    is_new = bool(respites or earlier.left) or stretch.kind is not earlier.kind
    kind = RestKind.RESPITE if respites else stretch.kind
    reasons = [_headline(kind, is_new, respites, period.daily, settings), *joining]
    if asked is not period.kind:
        reasons.append(why.Unsafe())
    if period.left:
        reasons.append(why.SoFar())
    elif terms.broken or not (joining or kind is RestKind.RESPITE or stretch.minutes >= rules.needs(asked)):
        is_long = period.kind.is_long and not settings.vitality_only
        title = "Long Rest" if is_long else period.kind.named(settings.vitality_only)
        reasons.append(why.Broken(title, terms.broken or stretch.minutes))
    if character.health:
        notes += house_rules((asked, kind or asked), rules)
    is_respite = period.daily or kind is RestKind.RESPITE or stretch.safe + period.left >= RESPITE
    is_safe = asked.at_least(RestKind.SAFE)
    is_fed = is_respite and is_safe
    stretch = stretch.but(left=period.left, meals=() if is_fed else stretch.meals)
    kept = stretch if character.health or period.left else None
    return RestResult(
        character.but(stretch=kept),
        kind if is_new else None,
        (*reasons, *notes),
        is_fed,
        is_safe,
        given_back=earlier.meals if is_fed else (),
    )


def as_taken(asked: RestKind, terms: Terms) -> RestKind:
    return RestKind.UNSAFE if terms.unsafe and asked is not RestKind.SHORT else asked


def by_length(asked: RestKind, terms: Terms, minutes: int, rules: RestRules) -> list[RestKind]:
    """Returns the kinds that this much rest could be for someone, best first, leaving the limits aside."""
    return [kind for kind in FALLS[as_taken(asked, terms)] if minutes >= rules.needs(kind)]


def house_rules(kinds: Iterable[RestKind], rules: RestRules) -> tuple[Reason, ...]:
    """Returns a note of how these kinds of rest differ from the book's, if they do."""
    differences = rules != BOOK and rules.differences({rule for kind in kinds for rule in RULES_OF[kind]})
    return (why.HouseRules(differences),) if differences else ()


def lasting(reasons: Iterable[Reason]) -> tuple[Reason, ...]:
    """Returns the last of each kind of reason that is worth telling after many rests."""
    return tuple({type(it): it for it in reasons if isinstance(it, LASTING)}.values())


def _stretch_before(
    character: Character, terms: Terms, settings: RestSettings
) -> tuple[Stretch, list[Reason]]:
    """Returns the stretch that this rest adds to, which may be an empty one, and any note about that."""
    earlier = character.stretch
    if earlier and earlier.left:
        return earlier, []
    if not (earlier and character.health):
        return Stretch(), []
    if terms.forced or earlier.terms.forced or settings.advisory_limits:
        return Stretch(), [why.KeptApart()]
    return earlier, [why.CarriedOn()]


def _joined_terms(earlier: Stretch, asked: RestKind, new: Terms) -> Terms:
    """Returns the exceptions of the longer stretch. Earlier caps lapse only for a better kind of rest."""
    if not earlier.minutes:
        return new
    old = earlier.terms
    best = RestKind.SAFE if earlier.safe else RestKind.UNSAFE if earlier.asleep else RestKind.SHORT
    if best.at_least(asked):
        new = new.but(cap=new.cap.stricter(old.cap) if new.cap else old.cap, halved=new.halved or old.halved)
    restore = old.restore if new.restore is None else new.restore
    return new.but(aid=new.aid or old.aid, recover=new.recover or old.recover, restore=restore)


def _headline(
    kind: RestKind | None, is_new: bool, respites: int, daily: bool, settings: RestSettings
) -> Reason:
    if respites > 1 or (respites and daily):
        return why.Recovered(respites * RESPITE) if settings.vitality_only else why.Downtime(respites)
    if kind is None:
        return why.NoRest()
    if is_new and (respites or kind is not RestKind.RESPITE):
        return why.Rested(kind, settings.vitality_only)
    return why.RestedOn()


def _take_respites(
    now: Progress, period: Period, terms: Terms, settings: RestSettings
) -> tuple[Progress, int, int]:
    """Gives a Respite for each whole day of safe rest. Returns how many, and the minutes left over."""
    respites, minutes, has_health = 0, period.minutes, now.character.health is not None
    while period.kind.at_least(RestKind.SAFE) and now.stretch.safe + minutes >= RESPITE:
        if now.stretch.kind is RestKind.RESPITE and not has_health:
            break  # by the Vitality book one rest heals once, however long it is
        before, needed = now, RESPITE - now.stretch.safe
        character, given, reasons = _respite(now.character, now.stretch, settings)
        stretch = Stretch(terms=terms)
        if has_health or not period.daily:
            stretch = stretch.but(kind=RestKind.RESPITE, refilled=given.refilled)
        now = Progress(character, stretch, reasons)
        respites, minutes = respites + 1, minutes - needed
        if now == before:  # so every later day would change nothing either
            respites, minutes = respites + minutes // RESPITE, minutes % RESPITE
    if respites > 1 or period.daily:
        now = now._replace(reasons=lasting(now.reasons))
    return now, respites, minutes


def _respite(character: Character, stretch: Stretch, settings: RestSettings) -> Progress:
    if stretch.kind is RestKind.RESPITE:  # a further one is a benefit of its own
        stretch = stretch.but(refilled=())
    stretch = stretch.but(minutes=max(stretch.minutes, RESPITE))
    character, stretch, reasons = recovery.give(character, stretch, RestKind.RESPITE, settings.rules)
    if sheet := character.health:  # a day has passed since any Long Rest, and this starts no wait (R5)
        character = character.but(health=sheet.slept().but(had_respite=True, since_long_rest=clock.DAY))
    character, _, of_dice = recovery.give_dice(character, stretch, RestKind.RESPITE, settings.usual_healing)
    return Progress(character, stretch, reasons + of_dice)


def _take_lesser(before: Character, earlier: Stretch, period: Period, settings: RestSettings) -> Progress:
    """Adds minutes that complete no Respite."""
    is_sleep, minutes, rules = period.kind is not RestKind.SHORT, period.minutes, settings.rules
    stretch = earlier.but(
        minutes=earlier.minutes + minutes,
        asleep=earlier.asleep + (minutes if is_sleep else 0),
        safe=earlier.safe + (minutes if period.kind.at_least(RestKind.SAFE) else 0),
    )
    will_have_slept = is_sleep and stretch.asleep + period.left >= rules.long_rest
    character = (fatigue.sleep_on if will_have_slept else fatigue.stay_awake)(before, minutes)
    if earlier.kind is RestKind.RESPITE:  # which has given all that these hours could
        return Progress(_slept(vitality.refreshed(character), is_sleep), stretch)
    kind, reasons = _judge(before.health, earlier, stretch, period, settings)
    if kind:
        unrested = character
        character, stretch, notes = recovery.give(character, stretch, kind, rules)
        reasons += notes
        if (sheet := character.health) and kind.is_long and is_sleep:
            character = character.but(health=sheet.but(since_long_rest=0))
        elif sheet and earlier.kind is None and character == unrested:  # R4
            reasons += () if period.left else (why.Idle(),)
        elif sheet and earlier.kind is None:
            phase = clock.phase_start(period.start - earlier.minutes)
            character = character.but(
                health=sheet.but(short_rests=sheet.short_rests + 1, last_short_rest=phase)
            )
    character = _slept(character, is_sleep and stretch.asleep >= rules.long_rest)
    character, stretch, of_dice = recovery.give_dice(character, stretch, period.kind, settings.usual_healing)
    return Progress(character, stretch, reasons + (() if period.left and not stretch.healed else of_dice))


def _slept(character: Character, has_slept: bool) -> Character:
    return character.but(health=character.health.slept()) if character.health and has_slept else character


def _judge(
    sheet: Health | None, earlier: Stretch, stretch: Stretch, period: Period, settings: RestSettings
) -> tuple[RestKind | None, tuple[Reason, ...]]:
    """Returns the best kind that the stretch's length and the limits allow (R1), and what barred a better."""
    reasons: list[Reason] = []
    overrule, rules = [], settings.rules
    for kind, start in _kinds_reached(earlier, stretch, period, rules):
        has_counted = kind.is_long and earlier.kind and earlier.kind.is_long
        if bar := sheet and not has_counted and spacing.bar(sheet, kind, start, period.minutes, rules):
            reasons.append(bar)
            if not (stretch.terms.forced or settings.advisory_limits):
                overrule = [why.ForceIt()]
                continue
            reasons.append(why.Forced() if stretch.terms.forced else why.Advisory())
        return kind, (*reasons, *overrule)
    return earlier.kind, (*reasons, *overrule)


def _kinds_reached(
    earlier: Stretch, stretch: Stretch, period: Period, rules: RestRules
) -> Iterable[tuple[RestKind, int]]:
    """Yields what this period could make of the stretch, best first, with the time that its limit reads."""
    if period.kind is not RestKind.SHORT and stretch.asleep >= rules.long_rest:
        is_safe = stretch.safe >= rules.long_rest
        yield RestKind.SAFE if is_safe else RestKind.UNSAFE, period.start
    if earlier.minutes < SHORTEST_REST <= stretch.minutes:
        yield RestKind.SHORT, period.start - earlier.minutes
