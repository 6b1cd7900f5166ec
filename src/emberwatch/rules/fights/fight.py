"""Turn order (G1 to G8)."""

from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from functools import partial

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.events import Event
from emberwatch.model.fight import Fight
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed
from emberwatch.rules import due
from emberwatch.rules.fights import places, turns
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import Result, result
from emberwatch.rules.sheets import conditions, vitality

Scores = Mapping[str, Decimal]  # initiative, by name


def current(campaign: Campaign) -> Fight:
    if campaign.fight is None:
        raise Refusal("There is no fight. Start one first.")
    return campaign.fight


def up_next(campaign: Campaign) -> str | None:
    fight = current(campaign)
    return next((name for name in (*fight.waiting, *fight.order) if not campaign.named[name].is_out), None)


def yet_to_act(campaign: Campaign) -> list[str]:
    return [name for name in current(campaign).waiting if not campaign.named[name].is_out]


def start(outcome: Outcome, who: Sequence[str], scores: Scores | None = None) -> Outcome:
    """Starts a fight, with the highest initiative first. Ties, and those with none, keep the order given."""
    campaign, known = outcome.campaign, scores or {}
    if campaign.fight:
        raise Refusal("A fight is already on. End it first, or change its order.")
    if all(campaign.named[name].is_out for name in who):
        raise Refusal("None of them can take a turn.")
    order = places.gathered(campaign, sorted(who, key=lambda it: (it not in known, -known.get(it, 0))))
    unseen = all(campaign.named[name].hidden for name in order)
    outcome = outcome.log(
        Event((why.FightBegan(), why.OrderSet(places.told(campaign, order))), hidden=unseen)
    )
    onlookers = _counting_for_others(campaign, outside=order)
    outcome = turns.for_all_bearers(
        outcome, partial(conditions.before_fight, onlookers=onlookers, first=order[0])
    )
    return turns.pass_on(outcome, Fight(order, turn="").with_scores(known))


def next_turn(outcome: Outcome) -> Outcome:
    fight = current(outcome.campaign)
    if up_next(outcome.campaign) is None:
        raise Refusal("Nobody is left to take a turn. End the fight.")
    if not _is_going_in_order(fight):  # a condition that was given this turn cannot count by the order
        outcome = turns.note_last_rounds(outcome)
    outcome = turns.close(outcome, fight, fight.acting)
    return turns.pass_on(outcome, fight.but(done=fight.done.union(fight.acting)))


def delay(outcome: Outcome, after: str | None = None) -> Outcome:
    """Moves the rest of this turn to later in the round, where its holder then stays (G4)."""
    campaign, fight = outcome.campaign, current(outcome.campaign)
    able = yet_to_act(campaign)
    if not able:
        raise Refusal(f"Nobody is left to go before {places.told(campaign, fight.acting)} this round.")
    if after is not None and after not in able:
        choices = listed(places.titles(campaign, able))
        raise Refusal(f"{after} has no turn to come this round. Choose {choices}.")
    ahead = places.holding(campaign, fight, [after or able[-1]])
    moving = dict.fromkeys(places.holding(campaign, fight, fight.acting))
    order = [name for name in fight.order if name not in moving]
    index = order.index(ahead[-1]) + 1
    order[index:index] = moving
    outcome = turns.note_last_rounds(outcome)
    for name in fight.acting:
        outcome = outcome.say(why.Delayed(places.title(campaign, ahead)), of=campaign.named[name])
    return turns.pass_on(outcome, fight.but(order=tuple(order), delayed=fight.delayed.union(fight.acting)))


def reorder(outcome: Outcome, first: list[str]) -> Outcome:
    """Puts those named first, in that order, each with their group. Nobody gains or loses a turn by it."""
    fight = current(outcome.campaign)
    require_fighting(fight, first)
    return _in_order(outcome, fight, places.gathered(outcome.campaign, dict.fromkeys([*first, *fight.order])))


def set_initiative(outcome: Outcome, scores: Scores) -> Outcome:
    """Moves them to the places that their numbers give. Nobody gains or loses a turn by it."""
    campaign, fight = outcome.campaign, current(outcome.campaign)
    require_fighting(fight, scores)
    everyone = places.of(campaign, fight.order)
    order, known = [place for place in everyone if scores.keys().isdisjoint(place)], fight.scores
    for place in everyone:
        if given := [scores[name] for name in place if name in scores]:
            order.insert(places.index_for(given[0], order, known), place)
            known |= dict.fromkeys(place, given[0])
    return _in_order(outcome, fight.with_scores(known), places.flat(order))


def join(outcome: Outcome, newcomers: Sequence[str], scores: Scores | None = None) -> Outcome:
    fight = current(outcome.campaign)
    if already := [name for name in newcomers if name in fight.order]:
        raise Refusal(f"{listed(already, 'and')}: already in the fight.")
    joined = (result(outcome.campaign.named[name], why.Joined()) for name in newcomers)
    return admit(outcome.update(joined), newcomers, scores)


def admit(outcome: Outcome, newcomers: Sequence[str], scores: Scores | None = None) -> Outcome:
    """Puts each newcomer in their group's place, or the one that their number gives, or else the last.

    If that place has passed, they first act next round (G3).
    """
    campaign, fight = outcome.campaign, current(outcome.campaign)
    for name in newcomers:
        campaign.named[name].require_present()
    order, known, late = places.of(campaign, fight.order), fight.scores, set[str]()
    for place in places.of(campaign, newcomers):
        if fellows := campaign.named[place[0]].group and places.holding(campaign, fight, place):
            order[order.index(tuple(fellows))] += place
            has_passed = fight.done.issuperset(fellows)
        else:
            score = next((scores[name] for name in place if name in scores), None) if scores else None
            index = places.index_for(score, order, known)
            has_passed = (fight.done | late).issuperset(places.flat(order[:index]))
            order.insert(index, place)
            known |= {} if score is None else dict.fromkeys(place, score)
        if has_passed:
            late.update(place)
    after = fight.but(order=places.flat(order), done=fight.done | (late - fight.delayed))
    return turns.share(outcome, after.with_scores(known))


def leave(outcome: Outcome, leavers: Collection[str]) -> Outcome:
    """Takes them out of the order.

    Their turn passes on, unless it is shared; if nobody can take it, the fight ends.
    """
    campaign, fight = outcome.campaign, current(outcome.campaign)
    order = tuple(name for name in fight.order if name not in leavers)
    able = [name for name in fight.acting if name not in leavers and not campaign.named[name].is_out]
    passing = fight.turn in leavers and not able
    if passing and all(campaign.named[name].is_out for name in order):
        return end(outcome)
    finished = {name for name in fight.acting if passing or name in leavers}
    outcome = turns.close(turns.note_last_rounds(outcome), fight, finished)
    successors = {it: _successor(fight, it, order) for it in _counting_for_others(outcome.campaign, order)}
    outcome = turns.for_all_bearers(outcome, partial(conditions.hand_over, successors=successors))
    # Whoever has had a turn stays marked, so that leaving and joining again gives no second one.
    after = fight.but(order=order, done=fight.done | finished).with_scores(fight.scores)
    if passing:
        return turns.pass_on(outcome, after)
    turn = able[0] if able else fight.turn
    return outcome.set(fight=after.but(turn=turn, sharing=frozenset(fight.acting) - finished - {turn}))


def end(outcome: Outcome) -> Outcome:
    campaign, fight = outcome.campaign, current(outcome.campaign)
    unseen = all(campaign.named[name].hidden for name in fight.order)
    outcome = outcome.set(fight=None).log(Event((why.FightOver(fight.round),), hidden=unseen))
    return outcome.update(_after_fight(each) for each in campaign.characters)


def interrupt(outcome: Outcome) -> Outcome:
    """Ends any fight, as a rest does."""
    return end(outcome) if outcome.campaign.fight else outcome


def require_fighting(fight: Fight, who: Collection[str]) -> None:
    if outside := [name for name in who if name not in fight.order]:
        raise Refusal(f"{listed(outside, 'and')}: not in the fight. They can join it first.")


def _in_order(outcome: Outcome, fight: Fight, order: tuple[str, ...]) -> Outcome:
    said = why.OrderSet(places.told(outcome.campaign, order))
    return turns.note_last_rounds(outcome).set(fight=fight.but(order=order)).say(said)


def _is_going_in_order(fight: Fight) -> bool:
    """Returns whether this round's turns, past and to come, follow the order as it stands."""
    to_go = (*fight.acting, *fight.waiting)
    return not fight.delayed and fight.order[-len(to_go) :] == to_go


def _after_fight(character: Character) -> Result:
    fresh = character if character.dead else vitality.refreshed(character)
    after = due.with_roll_to_make(conditions.after_fight(fresh))
    return result(after, why.Refresh() if fresh != character else None)


def _counting_for_others(campaign: Campaign, outside: Collection[str]) -> set[str]:
    """Returns those whose turns count some condition's rounds, but who are not in this order."""
    turns = {
        condition.turn for each in campaign.characters for condition in each.conditions if condition.turn
    }
    return turns.difference(outside)


def _successor(fight: Fight, leaver: str, staying: tuple[str, ...]) -> conditions.Successor:
    """Returns the next in the order, who counts a leaver's conditions so that they end on time (G6)."""
    index = fight.order.index(leaver) if leaver in fight.order else 0
    stays = set(staying)
    later = next((name for name in fight.order[index:] if name in stays), None)
    started = fight.started
    return conditions.Successor(later or staying[0], early=leaver in started and later not in started)
