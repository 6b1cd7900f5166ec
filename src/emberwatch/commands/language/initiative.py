"""Initiative as an argument: typed or rolled, once for each place in the order."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from emberwatch.commands.language import quantities
from emberwatch.commands.language.context import Context
from emberwatch.commands.language.spec import Option
from emberwatch.model import limits, why
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import quoted
from emberwatch.notation.amounts import Amount
from emberwatch.rules.creatures import roster
from emberwatch.rules.fights import fight, places
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import result

NUMBER = quantities.numeric("N", quantities.read)
OPTION = Option("init", NUMBER, "Their initiative: a number, or dice. If its place has passed, they wait.")


def rolled(
    context: Context,
    outcome: Outcome,
    who: Sequence[str],
    given: Iterable[tuple[Iterable[Character], Amount]],
) -> tuple[Outcome, dict[str, Decimal]]:
    """Logs each roll. Where a character or their group is given several amounts, the last counts."""
    campaign = outcome.campaign
    amounts = {each.name: (index, amount) for index, (whom, amount) in enumerate(given) for each in whom}
    scores: dict[str, Decimal] = {}
    logged = []
    for place in places.of(campaign, who):
        if theirs := dict(amounts[name] for name in place if name in amounts):
            amount = theirs[max(theirs)]
            score, roll = quantities.initiative(context, amount)
            if abs(score) > limits.TALLY:
                raise Refusal(f"{quoted(amount.text)} came to {score}, and the limit is {limits.TALLY}.")
            working = "" if amount.is_one_number else f" ({amount.text} {roll.working})"
            scores |= dict.fromkeys(place, score)
            reason = why.Initiative(str(score), working)
            logged += [result(campaign.named[name], reason) for name in place]
    return outcome.update(logged), scores


def add(context: Context, outcome: Outcome, newcomers: list[Character], init: Amount | None) -> Outcome:
    """Puts them on the roster, and in any fight at the place that their initiative gives."""
    battle = outcome.campaign.fight
    if init is None or battle is None:
        return roster.add(outcome, newcomers, context.step)
    arrived = roster.add(outcome.set(fight=None), newcomers, context.step).set(fight=battle)
    present = [each.name for each in newcomers if not each.away]
    arrived, scores = rolled(context, arrived, present, [(newcomers, init)])
    return fight.admit(arrived, present, scores)
