"""Commands for answering players' requests, and for calling on them to roll."""

from emberwatch import notation
from emberwatch.commands.language import quantities
from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.params import label, plain
from emberwatch.commands.language.spec import Option
from emberwatch.commands.language.targets import LIVING
from emberwatch.commands.language.topic import Topic
from emberwatch.commands.topics.dice import VS
from emberwatch.model.refusal import Refusal
from emberwatch.model.requests import PlayerRequest
from emberwatch.model.text import fold, listed
from emberwatch.model.value import names
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.players import answering, calls

topic = Topic("Players' phones")
INITIATIVE, OFF = "initiative", "off"
WHOSE = LIVING.or_else()
NUMBER = Option(
    "request",
    plain("N", lambda text: notation.number(text, 1, 10**12 - 1)),
    "Which request, by the number that show gives it. Otherwise the oldest.",
)


def _meant(context: Context, who: Characters | None, number: int | None) -> PlayerRequest:
    waiting = answering.waiting(context.campaign)
    if number is not None and not (waiting := [it for it in waiting if it.number == number]):
        raise Refusal(f"Request {number} is not waiting.")
    if who and not (waiting := [it for it in waiting if it.who in names(who)]):
        raise Refusal(f"No such request from {listed(names(who))} is waiting.")
    return waiting[0] if waiting else answering.oldest(context.campaign)


@topic.command(
    "grant Mara",
    WHOSE,
    options=[
        NUMBER,
        Option(
            "amount", quantities.AMOUNT, "In place of the amount that they asked for, or of an item's roll."
        ),
    ],
)
def grant(
    context: Context, who: Characters | None, request: int | None = None, amount: int | None = None
) -> Outcome:
    """Takes a player's request as it is."""
    return answering.grant(context.outcome, _meant(context, who, request), context.throw, amount)


@topic.command("halve Mara", WHOSE, options=[NUMBER])
def halve(context: Context, who: Characters | None, request: int | None = None) -> Outcome:
    """Takes a player's request with half the amount, rounded down."""
    return answering.halve(context.outcome, _meant(context, who, request))


@topic.command("refuse Mara", WHOSE, options=[NUMBER])
def refuse(context: Context, who: Characters | None, request: int | None = None) -> Outcome:
    """Turns a player's request down. Their phone says so."""
    return answering.refuse(context.outcome, _meant(context, who, request))


@topic.command(
    "call party initiative",
    LIVING,
    label("ROLL|initiative|off", lambda context, who: (INITIATIVE, OFF), greedy=True),
    options=[VS],
)
def call(context: Context, who: Characters, roll: str, vs: int | None = None) -> Outcome:
    """Has their phones ask for initiative, or for a roll of any other name. The answers come as requests."""
    if vs is not None and fold(roll) in (OFF, INITIATIVE):
        raise Refusal("Only a Check has a number to reach. Leave out vs=.", "vs")
    if fold(roll) == OFF:
        return calls.call_off(context.outcome, who)
    if fold(roll) == INITIATIVE:
        return calls.for_initiative(context.outcome, who)
    return calls.for_check(context.outcome, who, roll, vs)
