"""Those who are away, and the rests that they take elsewhere (A1).

While someone rests elsewhere, their sheet stands as it did when they left or last woke, and `Absence.elapsed`
is the time since. Each rest is worked out from that moment, so it cannot matter how the time was cut up.
"""

from collections.abc import Iterable

from emberwatch.model import clock, why
from emberwatch.model.character import Absence, Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import RestKind
from emberwatch.model.text import listed
from emberwatch.model.value import names
from emberwatch.rules import fatigue, fight
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.rests import choices, downtime
from emberwatch.rules.rests.benefit import Terms
from emberwatch.rules.rests.camp import Camp
from emberwatch.rules.result import Result, result


def send_away(outcome: Outcome, who: Iterable[Character], rest: RestKind | None) -> Outcome:
    """They leave any fight. For someone who is away already, only the kind of rest can change."""
    vitality_only = choices.is_vitality_only(outcome.campaign)
    reason = why.AwayResting(choices.elsewhere(rest, vitality_only)) if rest else why.Away()
    going = [each for each in who if each.away is None or each.away.rest is not rest]
    outcome = outcome.update(result(_caught_up(each).but(away=Absence(rest)), reason) for each in going)
    battle = outcome.campaign.fight
    fighting = set(battle.order).intersection(names(going)) if battle else None
    return fight.leave(outcome, fighting) if fighting else outcome


def bring_back(outcome: Outcome, who: Iterable[Character]) -> Outcome:
    """A rest that is under way gives nothing. They take no place in a fight until they join it."""
    named = list(who)
    if not (away := [each for each in named if each.away]):
        raise Refusal(f"{listed(names(named), 'and', most=4)}: not away.")
    return outcome.update(result(_caught_up(each), why.Back()) for each in away)


def credit(outcome: Outcome) -> Outcome:
    """Gives those who are away each whole rest that the clock has passed."""
    campaign = outcome.campaign
    resting = [each for each in campaign.characters if each.away and each.away.rest and not each.dead]
    if not resting:
        return outcome
    nobody = Camp.of(campaign, {})
    return outcome.update(_credited(each, nobody) for each in resting)


def _credited(character: Character, nobody: Camp) -> Result:
    away, now = character.away, nobody.clock
    assert away
    assert away.rest
    camp = nobody.but(
        clock=max(0, now - away.elapsed),
        characters=(character.but(away=None),),
        terms={character.name: Terms()},
    )
    if away.rest is RestKind.RESPITE:
        camp, told = downtime.whole_days(camp, (now - camp.clock) // clock.DAY)
    else:
        camp, told = downtime.whole_nights(camp, away.rest, now)
    if not camp.last:
        return Result(character)
    rested = camp.characters[0].but(away=away.but(elapsed=now - camp.clock))
    summary, *notes = told[0]
    return result(rested, summary, why.WhileAway(), *notes)


def _caught_up(character: Character) -> Character:
    """No longer away, and with the time since their last rest counted towards the next (R5)."""
    elapsed = character.away.elapsed if character.away else 0
    return fatigue.without_tiring(character.but(away=None), elapsed)
