"""Commands for conditions."""

from dataclasses import replace

from emberwatch.commands.language import quantities
from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.params import PHRASE, SECRET, choice, label
from emberwatch.commands.language.spec import Option, Param
from emberwatch.commands.language.targets import ANYONE, LIVING, one
from emberwatch.commands.language.topic import Topic
from emberwatch.model import limits, used
from emberwatch.model.character import Character, Condition
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import TRIGGERS, VITALITY_TRIGGERS
from emberwatch.model.text import quoted
from emberwatch.model.value import Shift, find, names
from emberwatch.notation import amounts, durations
from emberwatch.rules.fights import fight
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import Result
from emberwatch.rules.secrets import labels
from emberwatch.rules.sheets import conditions, each_turn

topic = Topic("Conditions")

CONDITION = label("NAME", lambda context, who: [name for each in who for name in names(each.conditions)])
TRIGGER = choice("a kind of rest", TRIGGERS, VITALITY_TRIGGERS)


def _lasting(context: Context, text: str) -> Condition:
    if rounds := durations.rounds(text):
        return Condition("", rounds=max(1, quantities.amount(context, rounds)))
    if amounts.is_arithmetic(text):
        raise Refusal(f"Say {text}r for rounds, or {text} min for minutes.")
    return Condition("", minutes=quantities.duration(context, text))


def _fits_lasting(context: Context, text: str) -> bool:
    return amounts.is_arithmetic(durations.rounds(text) or "") or quantities.fits_duration(context, text)


def _value(context: Context, text: str) -> int | Shift:
    if not amounts.is_arithmetic(text):
        advice = (
            f"Did you mean for={text}?"
            if _fits_lasting(context, text)
            else "A name with spaces goes in double quotes."
        )
        raise Refusal(f"{quoted(text)} is not a value, such as the 2 of Frightened 2. {advice}")
    return quantities.value_or_shift(context, text, 0, limits.AMOUNT)


@topic.command(
    "condition Tam Stunned for=2r turn=Mara",
    LIVING,
    CONDITION,
    quantities.numeric("N", _value).or_else(),
    options=[
        Option("for", Param("3r|TIME", _lasting, fits=_fits_lasting, spaced=True), "Rounds, or clock time."),
        Option("turn", ANYONE, "Whose turns count the rounds. Otherwise whoever is up, or else the bearer."),
        Option(
            "ends", choice("an edge of a turn", ["start", "end"]), "At the start of that turn, or its end."
        ),
        Option("until", TRIGGER, "Until they take this rest, or a better one."),
        Option("each", PHRASE, 'Comes due on each of their turns, as in `each=1d4`. `""` takes it off.'),
        SECRET,
    ],
)
def condition(
    context: Context,
    who: Characters,
    name: str,
    value: int | Shift | None,
    for_: Condition | None = None,
    turn: Characters | None = None,
    ends: str = "start",
    until: str | None = None,
    each: str | None = None,
    secret: bool | None = None,
) -> Outcome:
    """Gives a condition, or renews it. When it runs out it goes to the Due list. N is its value, as in
    Frightened 2: a new one, or `+1` or `-1`, leaves the rest as it is, and at 0 the condition is cleared."""
    typed = context.typed.get("for_") or until or ("1r" if turn else "")
    context.used.append(used.Condition(name, typed, ends, turn == who, context.typed.get("value", ""), each))
    model = (for_ or Condition("")).but(name=name, until=until, through_turn=ends == "end")
    battle = context.campaign.fight
    if turn:
        model = model.but(turn=one(turn).name, rounds=model.rounds if for_ else 1)
        if battle:
            fight.require_fighting(battle, names(turn))
    elif model.rounds and battle:
        model = model.but(turn=battle.turn)
    no_length, amends = model == Condition(name), value is not None or each is not None

    def renewed(bearer: Character) -> Result:
        if no_length and secret is not None and not amends and find(bearer.running_conditions, name):
            return Result(bearer)  # it is only being marked
        length = model.but(turn=model.turn or bearer.name) if model.rounds else model
        return conditions.renew(bearer, name, None if no_length and amends else length, value, each)

    return labels.overrule(context.each_able(who, f"not {name}", renewed), who, name, secret)


@topic.command(
    "tick Tam Bleeding",
    LIVING,
    CONDITION,
    quantities.numeric("N", lambda context, text: quantities.amount(context, text, 0)).or_else(),
    options=[
        Option("as", choice("a way to deal it", ["harm", "healing"]), "Otherwise the condition's text says.")
    ],
)
def tick(context: Context, who: Characters, name: str, amount: int | None, as_: str | None = None) -> Outcome:
    """Deals what a condition brings to those who owe it, rolling for each turn owed, and strikes it off the
    Due list. N is dealt in place of all that they owe, and 0 deals nothing."""

    def dealt(bearer: Character) -> Result:
        brings, total = each_turn.amount_for(bearer, name), amount
        if brings.amount and amount is None:
            if brings.in_doubt and not as_:
                raise Refusal(
                    f"It is not clear what {bearer.name}'s {name} deals. Give the amount, or 0 for nothing, "
                    "and as=healing if it heals."
                )
            turns = range(each_turn.turns_owed(bearer, name))
            total = sum(quantities.amount(context, brings.amount, 0) for _ in turns)
        return each_turn.deal(bearer, name, total or 0, as_ == "healing" if as_ else None)

    results = [dealt(each) for each in each_turn.owing(who, name)]  # first: the outcome starts with the rolls
    return context.outcome.update(results)


@topic.command("clear Tam Stunned", ANYONE, replace(CONDITION, greedy=True))
def clear(context: Context, who: Characters, name: str) -> Outcome:
    """Takes a condition off those who have it."""
    return context.each([each for each in who if find(each.conditions, name)] or who, conditions.clear, name)
