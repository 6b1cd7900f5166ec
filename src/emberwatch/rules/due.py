"""The Due list. It is read off the campaign, so it survives restarts and follows undo."""

from enum import Enum

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Counter
from emberwatch.model.cue import Cue
from emberwatch.model.refusal import Refusal
from emberwatch.model.requests import PlayerRequest
from emberwatch.model.value import Value
from emberwatch.model.vitality_sheet import State
from emberwatch.rules import cues
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import Result, result
from emberwatch.rules.time import agenda


class Owed(Enum):
    UNCONSCIOUS_ROLL = "Unconscious Recovery Roll"
    POOL = "Critical Recovery Pool"
    CRITICAL_ROLL = "Critical Recovery Roll"
    GASP_NEXT_TURN = "Last Gasp next turn"
    GASP = "Last Gasp"
    REST = "paused rest"
    CHECK = "fatigue Check"
    EACH_TURN = "each turn"
    CUE = "cue"
    CONDITION = "condition"
    TIMER = "timer"
    EVENT = "event"
    SUPPLY = "supply"
    REQUEST = "request"


RECOVERY_ROLLS = (Owed.UNCONSCIOUS_ROLL, Owed.CRITICAL_ROLL)


class Due(Value, frozen=True):
    owed: Owed
    who: tuple[str, ...] = ()
    name: str = ""  # of the condition, timer or event
    now: bool = False  # a cue; or a roll or a condition's text, on its owner's turn
    request: PlayerRequest | None = None
    cue: Cue | None = None


def roll_owed(character: Character) -> Owed | None:
    sheet = character.vitality
    if sheet is None or sheet.state is State.ACTIVE or character.is_out:
        return None
    if sheet.state is State.UNCONSCIOUS:
        return Owed.UNCONSCIOUS_ROLL
    if sheet.state is State.CRITICAL:
        return Owed.POOL if sheet.pool is None else Owed.CRITICAL_ROLL
    return Owed.GASP if sheet.gasp_due else Owed.GASP_NEXT_TURN


def due_list(campaign: Campaign) -> tuple[Due, ...]:
    """Returns all that is due, the most pressing first.

    Requests come last, so that one which arrives moves no other item.
    """
    acting = _acting(campaign)
    party = campaign.party
    rolls = [
        Due(owed, (each.name,), now=each.name in acting and owed is not Owed.GASP_NEXT_TURN)
        for each in party
        if (owed := roll_owed(each)) and not _has_rolled(each, owed)
    ]
    tired = tuple(each.name for each in party if each.health and each.health.check_due)
    ended = [
        Due(Owed.CONDITION, (each.name,), condition.name)
        for each in campaign.characters
        for condition in each.conditions
        if condition.ended and not condition.due and not (each.is_out or each.away)
    ]
    return (
        *sorted([*_each_turn(campaign), *rolls], key=lambda item: not item.now),
        *(Due(Owed.CUE, who, now=True, cue=cue) for cue, who in cues.waiting(campaign)),
        *([Due(Owed.REST)] if campaign.resumable else []),
        *([Due(Owed.CHECK, tired)] if tired else []),
        *_shortages(campaign),
        *(Due(Owed.EVENT, name=event.name) for event in agenda.waiting(campaign)),
        *ended,
        *(Due(Owed.TIMER, name=timer.name) for timer in campaign.timers if not timer.minutes),
        *(Due(Owed.REQUEST, request=it) for it in campaign.requests if it.is_waiting),
    )


def _each_turn(campaign: Campaign) -> list[Due]:
    """Returns the conditions that are due. Foes who suffer alike share an item, which then takes one key."""
    alike: dict[tuple[str, str, int, str], list[str]] = {}
    for bearer in campaign.characters:
        for it in bearer.conditions:
            if it.due and not (bearer.is_out or bearer.away):
                key = it.name, it.each, it.due, "" if bearer.is_foe else bearer.name
                alike.setdefault(key, []).append(bearer.name)
    acting = _acting(campaign)
    return [
        Due(Owed.EACH_TURN, tuple(who), name, now=not acting.isdisjoint(who))
        for (name, *_), who in alike.items()
    ]


def _shortages(campaign: Campaign) -> list[Due]:
    """Returns the party's shortages, and then one item for all who lack the same thing."""
    lacking: dict[str, list[str]] = {}
    for owner in campaign.characters:
        for it in owner.counters:
            if it.short and not (owner.dead or owner.away):
                lacking.setdefault(it.name, []).append(owner.name)
    shared = [Due(Owed.SUPPLY, name=it.name) for it in campaign.supplies if it.short]
    return [*shared, *(Due(Owed.SUPPLY, tuple(who), name) for name, who in lacking.items())]


def _acting(campaign: Campaign) -> set[str]:
    return set(campaign.fight.acting) if campaign.fight else set()


def settle(outcome: Outcome, only_fatigue: bool = False) -> Outcome:
    """Strikes off the reminders. A roll stays due for as long as its owner is down."""
    before = outcome.campaign
    outcome = outcome.update(
        Result(_settled(each, only_fatigue)) for each in before.characters if not each.away
    )
    if not only_fatigue:
        outcome = outcome.set(supplies=_without_shortages(before.supplies))
        outcome = outcome.set(timers=tuple(timer for timer in before.timers if timer.minutes))
        outcome = outcome.set(agenda=agenda.all_settled(before))
    if outcome.campaign == before:
        raise Refusal("There is no reminder to settle.")
    return outcome.say(why.Settled())


def without_stale(before: Campaign, after: Campaign) -> Campaign:
    """Drops the conditions that had already ended, once play has moved on from them (G10)."""
    if after.clock == before.clock and after.fight in (None, before.fight):
        return after
    tidied = []
    for bearer in after.characters:
        old = before.named.get(bearer.name) if bearer.conditions else None
        if old and _has_moved_on(bearer, before, after):
            kept = tuple(
                it for it in bearer.conditions if not (it.ended and not it.due and it in old.conditions)
            )
            if kept != bearer.conditions:
                tidied.append(bearer.but(conditions=kept))
    return after.with_characters(tidied) if tidied else after


def unchanged(character: Character) -> Result:
    """Settles a Recovery Roll that changed nothing."""
    owed = roll_owed(character)
    if owed is None or owed not in RECOVERY_ROLLS or _has_rolled(character, owed):
        raise Refusal(f"{character.name} has no Recovery Roll due.")
    rolled = character.but(vitality=character.vitality_sheet().but(rolled=True))
    return result(rolled, why.Unchanged(owed.value))


def after_recovery_roll(character: Character, entered: Result) -> Result:
    """Settles a Recovery Roll along with what came of it. `character` is as they were before."""
    if roll_owed(character) not in RECOVERY_ROLLS:
        raise Refusal(f"{character.name} has no Recovery Roll to make.")
    after, reasons = entered
    sheet = after.vitality_sheet()
    return Result(after.but(vitality=sheet.but(rolled=roll_owed(after) is not None)), reasons)


def with_roll_to_make(character: Character) -> Character:
    """Makes a settled roll owed again, as on their next turn, when a fight ends or time passes."""
    sheet = character.vitality
    return character.but(vitality=sheet.but(rolled=False)) if sheet and sheet.rolled else character


def _has_moved_on(bearer: Character, before: Campaign, after: Campaign) -> bool:
    was, now = before.fight, after.fight
    if after.clock != before.clock or was is None or now is None:
        return True
    new_round = now.round != was.round
    if bearer.name == was.turn or bearer.name in was.sharing:
        return new_round or bearer.name in now.done
    return new_round and (bearer.is_out or bearer.name not in now.order)


def _has_rolled(character: Character, owed: Owed) -> bool:
    return owed in RECOVERY_ROLLS and character.vitality_sheet().rolled


def _settled(character: Character, only_fatigue: bool) -> Character:
    running = tuple(it.but(due=0) for it in character.running_conditions)
    return (character if only_fatigue else cues.all_settled(character)).but(
        health=character.health and character.health.but(check_due=False),
        conditions=character.conditions if only_fatigue else running,
        counters=character.counters if only_fatigue else _without_shortages(character.counters),
    )


def _without_shortages(counters: tuple[Counter, ...]) -> tuple[Counter, ...]:
    return tuple(it.but(short=0) if it.short else it for it in counters)
