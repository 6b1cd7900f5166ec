"""Starting and ending turns. A group's turn starts for all its members at once (G8)."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import takewhile

from emberwatch.model import why
from emberwatch.model.character import Character
from emberwatch.model.fight import Fight
from emberwatch.model.vitality_sheet import State
from emberwatch.rules import conditions, due, places, vitality
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.result import Result, result


def pass_on(outcome: Outcome, fight: Fight) -> Outcome:
    """Gives the turn to the first in the order who is still owed one. Someone must be able to take it."""
    campaign = outcome.campaign
    owed = [name for name in fight.order if name not in fight.done]
    skipped = list(takewhile(lambda name: campaign.named[name].is_out, owed))
    if len(skipped) == len(owed):
        outcome = _count(outcome, fight, skipped)
        fight = fight.but(round=fight.round + 1, done=frozenset(), delayed=frozenset())
        return pass_on(outcome.say(why.RoundBegan(fight.round)), fight)
    first = owed[len(skipped)]
    group = (name for name in places.holding(campaign, fight, [first]) if name not in fight.done)
    reached = list(dict.fromkeys([*skipped, *group]))
    return _start(outcome, fight.but(turn=first, sharing=frozenset()), reached)


def share(outcome: Outcome, fight: Fight) -> Outcome:
    """Whoever is owed a turn, and is now in a group whose turn it is, takes it with them."""
    owed = set(fight.waiting)
    reached = [name for name in places.holding(outcome.campaign, fight, fight.acting) if name in owed]
    outcome = _start(outcome, fight, reached)
    return outcome.but(campaign=places.tidied(outcome.campaign))


def close(outcome: Outcome, whose: Collection[str]) -> Outcome:
    return for_all_bearers(outcome, partial(conditions.at_turn_end, whose=set(whose)))


def for_all_bearers(outcome: Outcome, change: Callable[[Character], Character]) -> Outcome:
    return outcome.update(Result(change(each)) for each in outcome.campaign.characters if each.conditions)


def _start(outcome: Outcome, fight: Fight, reached: Sequence[str]) -> Outcome:
    outcome = _count(outcome, fight, reached)
    able = [each for name in reached if not (each := outcome.campaign.named[name]).is_out]
    opened = (result(it, why.TurnResumed()) if it.name in fight.delayed else _opened(it) for it in able)
    starting = {each.name for each in able}
    after = fight.but(
        sharing=(fight.sharing | starting) - {fight.turn},
        done=fight.done | (set(reached) - starting),
        delayed=fight.delayed.difference(reached),
    )
    return outcome.update(opened).set(fight=after)


def _count(outcome: Outcome, fight: Fight, reached: Sequence[str]) -> Outcome:
    """A skipped turn still counts for the conditions that end on it."""
    starting = set(reached) - fight.delayed
    skipped = {name for name in reached if outcome.campaign.named[name].is_out}

    def count(bearer: Character) -> Character:
        bearer = conditions.at_turn_start(bearer, starting)
        return conditions.at_turn_end(bearer, skipped) if skipped else bearer

    return for_all_bearers(outcome, count)


def _opened(owner: Character) -> Result:
    owner = due.with_roll_to_make(vitality.refreshed(owner))
    if owner.vitality and owner.state is State.DYING:
        owner = owner.but(vitality=owner.vitality.but(gasp_due=True))
    roll = due.roll_owed(owner)
    return result(owner, why.TurnBegan(), why.RollDue(roll.value) if roll else None)
