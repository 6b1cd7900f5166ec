"""Turn order (G1 to G6)."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import takewhile

from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.events import Event
from emberwatch.model.fight import Fight
from emberwatch.model.reasons import Why, because
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed
from emberwatch.model.vitality_sheet import State
from emberwatch.rules import conditions, due, vitality
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.result import Result, result


def current(campaign: Campaign) -> Fight:
    if campaign.fight is None:
        raise Refusal("There is no fight. Start one first.")
    return campaign.fight


def up_next(campaign: Campaign) -> str | None:
    fight = current(campaign)
    return next((name for name in (*fight.waiting, *fight.order) if not campaign.named[name].is_out), None)


def yet_to_act(campaign: Campaign) -> list[str]:
    return [name for name in current(campaign).waiting if not campaign.named[name].is_out]


def start(outcome: Outcome, order: list[str]) -> Outcome:
    campaign = outcome.campaign
    if campaign.fight:
        raise Refusal("A fight is already on. End it first, or change its order.")
    if all(campaign.named[name].is_out for name in order):
        raise Refusal("None of them can take a turn.")
    unseen = all(campaign.named[name].hidden for name in order)
    outcome = outcome.log(
        Event((because(Why.FIGHT), because(Why.ORDER, listed(order, "and"))), hidden=unseen)
    )
    onlookers = _counting_for_others(campaign, outside=order)
    outcome = _for_all(outcome, partial(conditions.recount, old=onlookers, new=order[0]))
    return _pass_on(outcome, Fight(tuple(order), turn=""))


def next_turn(outcome: Outcome) -> Outcome:
    fight = current(outcome.campaign)
    if up_next(outcome.campaign) is None:
        raise Refusal("Nobody is left to take a turn. End the fight.")
    return _pass_on(_close_turn(outcome, fight.turn), fight.but(done=fight.done | {fight.turn}))


def delay(outcome: Outcome, after: str | None = None) -> Outcome:
    """Whoever holds the turn takes the rest of it later this round, and keeps that place (G4)."""
    campaign, fight = outcome.campaign, current(outcome.campaign)
    able = yet_to_act(campaign)
    if not able:
        raise Refusal(f"Nobody is left to go before {fight.turn} this round.")
    if after is not None and after not in able:
        raise Refusal(f"{after} has no turn to come this round. Choose {listed(able)}.")
    after = after or able[-1]
    order = [name for name in fight.order if name != fight.turn]
    order.insert(order.index(after) + 1, fight.turn)
    outcome = outcome.say(because(Why.DELAYED, after), of=campaign.named[fight.turn])
    return _pass_on(outcome, fight.but(order=tuple(order), delayed=fight.delayed | {fight.turn}))


def reorder(outcome: Outcome, first: list[str]) -> Outcome:
    """Those named go first, in that order. Nobody gains or loses a turn by it."""
    fight = current(outcome.campaign)
    require_fighting(fight, first)
    order = tuple(dict.fromkeys([*first, *fight.order]))
    return outcome.set(fight=fight.but(order=order)).say(because(Why.ORDER, listed(order, "and")))


def join(outcome: Outcome, newcomers: list[str]) -> Outcome:
    fight = current(outcome.campaign)
    if already := [name for name in newcomers if name in fight.order]:
        raise Refusal(f"{listed(already, 'and')}: already in the fight.")
    joined = (result(outcome.campaign.named[name], because(Why.JOINED)) for name in newcomers)
    return outcome.set(fight=fight.but(order=(*fight.order, *newcomers))).update(joined)


def leave(outcome: Outcome, leavers: Collection[str]) -> Outcome:
    """A leaver's turn passes on. If nobody can take it, the fight ends."""
    fight = current(outcome.campaign)
    order = tuple(name for name in fight.order if name not in leavers)
    passing = fight.turn in leavers
    if passing and all(outcome.campaign.named[name].is_out for name in order):
        return end(outcome)
    successors = {
        name: _successor(fight, name, order) for name in _counting_for_others(outcome.campaign, outside=order)
    }
    if fight.turn in successors:
        outcome = _close_turn(outcome, fight.turn)
    outcome = _for_all(outcome, partial(conditions.hand_over, successors=successors))
    # Whoever has had a turn stays marked, so that leaving and joining again gives no second one.
    fight = fight.but(order=order, done=fight.done | ({fight.turn} if passing else set()))
    return _pass_on(outcome, fight) if passing else outcome.set(fight=fight)


def end(outcome: Outcome) -> Outcome:
    campaign, fight = outcome.campaign, current(outcome.campaign)
    unseen = all(campaign.named[name].hidden for name in fight.order)
    outcome = outcome.set(fight=None).log(Event((because(Why.FIGHT_OVER, fight.round),), hidden=unseen))
    return outcome.update(_after_fight(each) for each in campaign.characters)


def interrupt(outcome: Outcome) -> Outcome:
    """A rest ends any fight."""
    return end(outcome) if outcome.campaign.fight else outcome


def require_fighting(fight: Fight, who: Collection[str]) -> None:
    if outside := [name for name in who if name not in fight.order]:
        raise Refusal(f"{listed(outside, 'and')}: not in the fight. They can join it first.")


def _pass_on(outcome: Outcome, fight: Fight) -> Outcome:
    """Gives the turn to the first in the order who is still owed one. Someone must be able to take it."""
    named = outcome.campaign.named
    owed = [name for name in fight.order if name not in fight.done]
    skipped = frozenset(takewhile(lambda name: named[name].is_out, owed))
    reached = owed[: len(skipped) + 1]
    starting = set(reached) - fight.delayed

    def count(bearer: Character) -> Character:
        """A skipped turn still counts for the conditions that end on it."""
        bearer = conditions.at_turn_start(bearer, starting)
        return conditions.at_turn_end(bearer, skipped) if skipped else bearer

    outcome = _for_all(outcome, count)
    if len(skipped) == len(owed):
        fight = fight.but(round=fight.round + 1, done=frozenset(), delayed=frozenset())
        return _pass_on(outcome.say(because(Why.ROUND, fight.round)), fight)
    owner = outcome.campaign.named[reached[-1]]
    opened = result(owner, because(Why.RESUMED)) if owner.name in fight.delayed else _open_turn(owner)
    fight = fight.but(turn=owner.name, done=fight.done | skipped, delayed=fight.delayed.difference(reached))
    return outcome.update([opened]).set(fight=fight)


def _open_turn(owner: Character) -> Result:
    owner = due.with_roll_to_make(vitality.refreshed(owner))
    if owner.vitality and owner.state is State.DYING:
        owner = owner.but(vitality=owner.vitality.but(gasp_due=True))
    roll = due.roll_owed(owner)
    return result(owner, because(Why.TURN), because(Why.ROLL_DUE, roll.value) if roll else None)


def _close_turn(outcome: Outcome, name: str) -> Outcome:
    return _for_all(outcome, partial(conditions.at_turn_end, whose={name}))


def _after_fight(character: Character) -> Result:
    fresh = character if character.dead else vitality.refreshed(character)
    after = due.with_roll_to_make(conditions.after_fight(fresh))
    return result(after, because(Why.REFRESH) if fresh != character else None)


def _counting_for_others(campaign: Campaign, outside: Collection[str]) -> set[str]:
    """Those whose turns count some condition's rounds, but who are not in this order."""
    turns = {
        condition.turn for each in campaign.characters for condition in each.conditions if condition.turn
    }
    return turns.difference(outside)


def _successor(fight: Fight, leaver: str, staying: tuple[str, ...]) -> conditions.Successor:
    """The next in the order counts a leaver's conditions, which then end where they would have (G6)."""
    index = fight.order.index(leaver) if leaver in fight.order else 0
    stays = set(staying)
    later = next((name for name in fight.order[index:] if name in stays), None)
    started = fight.done | fight.delayed | {fight.turn}
    return conditions.Successor(later or staying[0], early=leaver in started and later not in started)


def _for_all(outcome: Outcome, change: Callable[[Character], Character]) -> Outcome:
    return outcome.update(Result(change(each)) for each in outcome.campaign.characters if each.conditions)
