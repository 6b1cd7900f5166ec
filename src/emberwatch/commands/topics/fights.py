"""Commands for turn order."""

from collections.abc import Sequence

from emberwatch import notation
from emberwatch.commands.language import initiative, quantities
from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.params import for_whom, plain
from emberwatch.commands.language.spec import Option, Wording
from emberwatch.commands.language.targets import ANYONE, FIGHTERS, LIVING, one
from emberwatch.commands.language.topic import Topic
from emberwatch.model import used, why
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed
from emberwatch.model.value import names
from emberwatch.notation import amounts
from emberwatch.notation.amounts import Amount
from emberwatch.rules.fights import fight, grouping, places
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import result
from emberwatch.rules.players import calls

topic = Topic("Fights")
DICE = quantities.numeric("DICE", quantities.read, "d20")


def _from_phones(context: Context, who: Sequence[str]) -> list[tuple[Characters, Amount]]:
    sent = calls.sent_initiative(context.campaign)
    return [
        ((context.campaign.named[name],), amounts.read(f"{sent[name]:f}")) for name in who if name in sent
    ]


@topic.command(
    "fight all init=Mara:15 roll=d20",
    FIGHTERS.or_else("all"),
    options=[
        Option(
            "init",
            for_whom(quantities.numeric("N", quantities.read), LIVING),
            "An initiative number, such as 15 or 15.2, or dice.",
            many=True,
        ),
        Option("roll", DICE, "Roll initiative for each who has no number, here or from a phone."),
    ],
)
def fight_(
    context: Context,
    who: Characters,
    init: Sequence[tuple[Characters, Amount]] = (),
    roll: Amount | None = None,
) -> Outcome:
    """Starts a fight in the order given. With initiative the highest goes first, and ties keep that order."""
    if roll:
        context.used.append(used.Initiative(roll.text))
    fighting = set(names(who))
    for whom, _ in init:
        if fighting.isdisjoint(names(whom)):
            raise Refusal(f"{listed(names(whom), 'and')}: given initiative, but not in this fight.")
    # The last amount given counts. A phone's number stands against dice that are rolled for several.
    outright = {each.name for whom, it in init if len(whom) == 1 or not it.dice for each in whom}
    free = (it for it in places.of(context.campaign, names(who)) if outright.isdisjoint(it))
    given = [*([(who, roll)] if roll else []), *init, *_from_phones(context, places.flat(free))]
    outcome, scores = initiative.rolled(context, context.outcome, names(who), given)
    return fight.start(outcome, names(who), scores)


@topic.command("next", for_health=Wording("Passes the turn."))
def next_(context: Context) -> Outcome:
    """Passes the turn. Its new owner Refreshes."""
    return fight.next_turn(context.outcome)


@topic.command(
    "delay after=Korr",
    options=[Option("after", LIVING, "Who goes just before them. Otherwise they go last.")],
)
def delay(context: Context, after: Characters | None = None) -> Outcome:
    """Whoever holds the turn takes it later this round, and keeps that place."""
    if after is None:
        return fight.delay(context.outcome)
    if len(places.of(context.campaign, names(after))) > 1:
        one(after)
    able = set(fight.yet_to_act(context.campaign))
    return fight.delay(context.outcome, next((it for it in names(after) if it in able), after[0].name))


@topic.command("order Korr,Mara", ANYONE)
def order(context: Context, who: Characters) -> Outcome:
    """Puts these first in the order. Nobody gains or loses a turn this round."""
    return fight.reorder(context.outcome, names(who))


@topic.command("leave Tam", ANYONE)
def leave(context: Context, who: Characters) -> Outcome:
    """Takes characters out of the fight, but not out of the campaign."""
    fight.require_fighting(fight.current(context.campaign), names(who))
    outcome = context.outcome.update(result(each, why.Left()) for each in who)
    return fight.leave(outcome, names(who))


@topic.command("join Tam", FIGHTERS, options=[initiative.OPTION])
def join(context: Context, who: Characters, init: Amount | None = None) -> Outcome:
    """Brings characters into the fight: last in the order, or where their initiative puts them. Anyone
    added mid-fight joins unasked."""
    given = [(who, init)] if init else _from_phones(context, names(who))
    outcome, scores = initiative.rolled(context, context.outcome, names(who), given)
    return fight.join(outcome, names(who), scores)


@topic.command("initiative Tam 15", LIVING, initiative.NUMBER)
def initiative_(context: Context, who: Characters, number: Amount) -> Outcome:
    """Gives a new initiative, and the place that goes with it. Nobody gains or loses a turn this round."""
    fight.require_fighting(fight.current(context.campaign), names(who))
    return fight.set_initiative(*initiative.rolled(context, context.outcome, names(who), [(who, number)]))


@topic.command(
    "group Korr,Tam as=Scouts",
    ANYONE,
    options=[Option("as", plain("NAME", notation.group_name), "Its name, or that of a group to join.")],
)
def group(context: Context, who: Characters, as_: str | None = None) -> Outcome:
    """Gives them one place in the order, and one turn. A group of foes is one row of the roster."""
    return grouping.group(context.outcome, who, as_)


@topic.command("ungroup all", ANYONE)
def ungroup(context: Context, who: Characters) -> Outcome:
    """Takes them out of their groups. They keep their initiative."""
    return grouping.ungroup(context.outcome, who)


@topic.command("end", for_health=Wording("Ends the fight."))
def end(context: Context) -> Outcome:
    """Ends the fight. Everyone Refreshes."""
    return fight.end(context.outcome)
