"""Commands for conditions, counters, timers and the Due list."""

import re
from dataclasses import replace

from emberwatch import notation
from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.params import amount, choice, label, plain, signed_amount
from emberwatch.commands.language.spec import Key, Option, Param, Topic
from emberwatch.commands.language.targets import ANYONE, LIVING, one
from emberwatch.model import limits
from emberwatch.model.character import Character, Condition
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import TRIGGERS
from emberwatch.model.value import find, names
from emberwatch.rules import conditions, counters, due, fight, timekeeping
from emberwatch.rules.outcome import Outcome

topic = Topic("Conditions, counters and timers")

CONDITION = label("NAME", lambda context, who: [name for each in who for name in names(each.conditions)])
COUNTER = label("NAME", lambda context, who: [name for each in who for name in names(each.counters)])
TIMER = label("NAME", lambda context, who: names(context.campaign.timers))
TRIGGER = choice("a kind of rest", TRIGGERS)
ROUNDS = re.compile(r"(.+?) ?r(?:ounds?)?", re.IGNORECASE)


def _lasting(context: Context, text: str) -> Condition:
    if (rounds := ROUNDS.fullmatch(text)) and rounds[1][-1].isdigit():
        return Condition("", rounds=max(1, amount(context, rounds[1])))
    if text.isdigit():
        raise Refusal(f"Say {text}r for rounds, or {text}m for minutes.")
    return Condition("", minutes=notation.duration(text))


def _has_a_condition(character: Character) -> None:
    if not character.conditions:
        raise Refusal(f"{character.name} has no condition.")


@topic.command(
    "condition Tam Stunned for=2r turn=Mara",
    LIVING,
    CONDITION,
    options=[
        Option("for", Param("3r|TIME", _lasting), "Rounds, or clock time."),
        Option("turn", ANYONE, "Whose turns count the rounds. Otherwise whoever is up, or else the bearer."),
        Option(
            "ends", choice("an edge of a turn", ["start", "end"]), "At the start of that turn, or its end."
        ),
        Option("until", TRIGGER, "Until they take this rest, or a better one."),
    ],
    keys=[Key("o", "condition", "Give a condition", "condition {who} {condition} {lasting}")],
)
def condition(
    context: Context,
    who: Characters,
    name: str,
    for_: Condition | None = None,
    turn: Characters | None = None,
    ends: str = "start",
    until: str | None = None,
) -> Outcome:
    """Gives a condition, or renews it. When it runs out it goes to the Due list."""
    model = (for_ or Condition("")).but(name=name, until=until, through_turn=ends == "end")
    battle = context.campaign.fight
    if turn:
        model = model.but(turn=one(turn).name, rounds=model.rounds if for_ else 1)
        if battle:
            fight.require_fighting(battle, names(turn))
    elif model.rounds and battle:
        model = model.but(turn=battle.turn)
    return context.outcome.update(
        conditions.give(each, model.but(turn=model.turn or each.name) if model.rounds else model)
        for each in who
    )


@topic.command(
    "clear Tam Stunned",
    ANYONE,
    replace(CONDITION, greedy=True),
    keys=[Key("y", "clear", "Clear a condition", "clear {who} {borne}", tries=_has_a_condition)],
)
def clear(context: Context, who: Characters, name: str) -> Outcome:
    """Takes a condition off those who have it."""
    return context.each([each for each in who if find(each.conditions, name)] or who, conditions.clear, name)


@topic.command(
    "counter Mara arrows 12 max=20",
    LIVING,
    COUNTER,
    plain("N|-N|+N|off", str.lower, "off").or_else(),
    options=[
        Option("max", plain("N", lambda text: notation.number(text, 1, limits.TALLY)), "Its maximum."),
        Option(
            "refill",
            choice("a kind of rest", [*TRIGGERS, counters.NEVER]),
            "Refills on this rest, or a better one.",
        ),
    ],
    keys=[Key("x", "counter", "Use a counter, or start one", "counter {who} {counter}")],
)
def counter(
    context: Context,
    who: Characters,
    name: str,
    value: str | None,
    max_: int | None = None,
    refill: str | None = None,
) -> Outcome:
    """Starts or sets a counter, spends from it (`-1`), adds to it (`+5`) or drops it (`off`)."""
    if value == "off":
        return context.each(who, counters.discard, name)
    if value and value.startswith(("+", "-")):
        if max_ or refill:
            raise Refusal("Set max or refill with a plain number, or with none.")
        return context.each(who, counters.count, name, signed_amount(context, value))
    left = None if value is None else amount(context, value, 0, limits.TALLY)
    return context.each(who, counters.set_to, name, left, max_, refill)


@topic.command(
    "timer torch 1h",
    TIMER,
    plain("TIME|off", lambda text: None if text.lower() == "off" else notation.duration(text), "1h", "off"),
    keys=[Key("z", "timer", "Start or stop a timer", "timer {timer} {timer_length}")],
)
def timer(context: Context, name: str, minutes: int | None) -> Outcome:
    """Starts a timer on the campaign's clock, or stops it. When it runs out it goes to the Due list."""
    if minutes is None:
        return timekeeping.stop_timer(context.outcome, name)
    return timekeeping.start_timer(context.outcome, name, minutes)


@topic.command("settle", options=[Option("fatigue", None, "Only the fatigue reminder.")])
def settle(context: Context, fatigue: bool = False) -> Outcome:
    """Strikes the reminders off the Due list. A roll stays there while its owner is down."""
    return due.settle(context.outcome, fatigue)
