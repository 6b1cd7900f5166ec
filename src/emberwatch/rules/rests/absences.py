"""Those who are away, and the rests that they take elsewhere (A1).

While someone rests elsewhere, their sheet stands as it did when they left or last woke, and `Absence.elapsed`
is the time since. They sleep on from that moment, so it cannot matter how the time was cut up.
"""

from collections.abc import Iterable

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Absence, Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import ORDINARY_NIGHT, RESPITE, RestKind
from emberwatch.model.resting import Terms
from emberwatch.model.text import listed
from emberwatch.model.value import names
from emberwatch.rules.fights import fight
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import Result, result
from emberwatch.rules.rests import choices, nights
from emberwatch.rules.rests.benefit import RestSettings
from emberwatch.rules.rests.sleeper import Sleeper, settings_of


def send_away(
    outcome: Outcome, who: Iterable[Character], rest: RestKind | None, usual: bool = False
) -> Outcome:
    """Sends them away to take this rest or, with `usual`, ordinary nights if they are of the party.

    They leave any fight. For someone who is away already, only the kind of rest can change.
    """
    campaign, going = outcome.campaign, []
    settings = settings_of(campaign)
    for each in who:
        theirs = ORDINARY_NIGHT if usual and not each.is_foe else rest
        if each.away is None or each.away.rest is not theirs:
            character, notes = _caught_up(each, campaign, settings)
            reason = (
                why.AwayResting(choices.elsewhere(theirs, settings.vitality_only)) if theirs else why.Away()
            )
            going.append(result(character.but(away=Absence(theirs)), reason, *notes))
    outcome = outcome.update(going)
    battle = outcome.campaign.fight
    fighting = set(battle.order).intersection(it.character.name for it in going) if battle else None
    return fight.leave(outcome, fighting) if fighting else outcome


def bring_back(outcome: Outcome, who: Iterable[Character]) -> Outcome:
    """Ends their absence. They take no place in a fight until they join it."""
    named, settings = list(who), settings_of(outcome.campaign)
    if not (away := [each for each in named if each.away]):
        raise Refusal(f"{listed(names(named), 'and', most=4)}: not away.")
    back = (_caught_up(each, outcome.campaign, settings) for each in away)
    unplaced = why.NotInOrder() if outcome.campaign.fight else None
    return outcome.update(result(character, why.Back(), *notes, unplaced) for character, notes in back)


def credit(outcome: Outcome) -> Outcome:
    """Gives those who are away each whole rest that the clock has passed."""
    campaign = outcome.campaign
    resting = [each for each in campaign.characters if each.away and each.away.rest and not each.dead]
    if not resting:
        return outcome
    settings = settings_of(campaign)
    return outcome.update(_credited(each, campaign.clock, settings) for each in resting)


def _credited(character: Character, now: int, settings: RestSettings) -> Result:
    sleeper, reasons = _slept(character, now, settings, whole_only=True)
    if not (reasons and character.away):
        return Result(character)
    rested = sleeper.spent(()).character.but(away=character.away.but(elapsed=now - sleeper.clock))
    return result(rested, reasons[0], why.WhileAway(), *reasons[1:])


def _caught_up(character: Character, campaign: Campaign, settings: RestSettings) -> Result:
    """Returns them no longer away. A rest under way counts for what its length allows (R1)."""
    if not (character.away and character.away.rest) or character.dead:
        return Result(character.but(away=None))
    sleeper, reasons = _slept(character, campaign.clock, settings, whole_only=False)
    rested = sleeper.awake_until(campaign.clock).spent(()).character
    told = [it for it in reasons if not isinstance(it, why.SoFar)]
    return result(rested.but(away=None), *told, why.WhileAway() if told else None)


def _slept(character: Character, now: int, settings: RestSettings, whole_only: bool) -> nights.Slept:
    away = character.away
    assert away
    assert away.rest
    # An absence with no rest of its own keeps them from tiring between these rests.
    sleeper = Sleeper.of(character.but(away=Absence()), max(0, now - away.elapsed), Terms(), settings)
    if away.rest is not RestKind.RESPITE:
        return nights.sleep_nights(sleeper, away.rest, nights.NO_END, now, whole_only=whole_only)
    minutes = now - sleeper.clock
    if minutes := minutes - minutes % RESPITE if whole_only else minutes:
        sleeper = sleeper.rested(away.rest, minutes, daily=True)
    return nights.Slept(sleeper, sleeper.reasons)
