"""Starting and ending turns. A group's turn starts for all its members at once (G8)."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import takewhile

from emberwatch.model import why
from emberwatch.model.character import Character
from emberwatch.model.fight import Fight
from emberwatch.model.vitality_sheet import State
from emberwatch.rules import due
from emberwatch.rules.fights import places
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import Result, result
from emberwatch.rules.sheets import conditions, vitality


def pass_on(outcome: Outcome, fight: Fight) -> Outcome:
    """Gives the turn to the first in the order who is still owed one. Someone must be able to take it."""
    campaign, fight = outcome.campaign, fight.but(turn="", sharing=frozenset())
    owed = [name for name in fight.order if name not in fight.done]
    first = next((name for name in owed if not campaign.named[name].is_out), None)
    group = places.holding(campaign, fight, [first]) if first else []
    outcome, fight = _start(outcome, fight, list(takewhile(lambda name: name not in group, owed)))
    if first is None:
        fight = fight.but(round=fight.round + 1, done=frozenset(), delayed=frozenset())
        return pass_on(outcome.say(why.RoundBegan(fight.round)), fight)
    outcome, fight = _start(outcome, fight.but(turn=first), [it for it in group if it not in fight.done])
    return outcome.set(fight=fight)


def share(outcome: Outcome, fight: Fight) -> Outcome:
    """Starts the turn of anyone who is owed one, and is now in the group whose turn it is."""
    owed = set(fight.waiting)
    reached = [name for name in places.holding(outcome.campaign, fight, fight.acting) if name in owed]
    outcome, fight = _start(outcome, fight, reached)
    return outcome.but(campaign=places.tidied(outcome.campaign.but(fight=fight)))


def close(outcome: Outcome, fight: Fight, whose: Collection[str]) -> Outcome:
    return for_all_bearers(outcome, partial(conditions.at_turn_end, whose=set(whose), fight=fight))


def note_last_rounds(outcome: Outcome) -> Outcome:
    """Fixes how many of its bearer's turns each condition covers. Call it before the order changes (G11)."""
    if (fight := outcome.campaign.fight) is None:
        return outcome
    order = places.of(outcome.campaign, fight.order)
    place_of = {name: index for index, place in enumerate(order) for name in place}
    return for_all_bearers(outcome, partial(conditions.with_last_rounds, fight=fight, place_of=place_of))


def for_all_bearers(outcome: Outcome, change: Callable[[Character], Character]) -> Outcome:
    return outcome.update(Result(change(each)) for each in outcome.campaign.characters if each.conditions)


def _start(outcome: Outcome, fight: Fight, reached: Sequence[str]) -> tuple[Outcome, Fight]:
    """Starts or resumes their turns. One that is skipped still counts for the conditions that end on it."""
    if not reached:
        return outcome, fight
    skipped = {name for name in reached if outcome.campaign.named[name].is_out}
    able = [name for name in reached if name not in skipped]
    after = fight.but(
        sharing=fight.sharing.union(able) - {fight.turn},
        done=fight.done | skipped,
        delayed=fight.delayed.difference(reached),
    )
    starting = set(reached) - fight.delayed

    def count(bearer: Character) -> Character:
        bearer = conditions.at_turn_start(bearer, starting, after)
        return conditions.at_turn_end(bearer, skipped, after) if skipped else bearer

    outcome = for_all_bearers(outcome, count)
    owners = (outcome.campaign.named[name] for name in able)
    opened = (_opened(it) if it.name in starting else result(it, why.TurnResumed()) for it in owners)
    return outcome.update(opened), after


def _opened(owner: Character) -> Result:
    owner = due.with_roll_to_make(vitality.refreshed(owner))
    if owner.vitality and owner.state is State.DYING:
        owner = owner.but(vitality=owner.vitality.but(gasp_due=True))
    roll = due.roll_owed(owner)
    return result(owner, why.TurnBegan(), why.RollDue(roll.value) if roll else None)
