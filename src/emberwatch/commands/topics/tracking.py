"""Commands for counters, secret labels, timers and the Due list."""

from emberwatch.commands.language import quantities
from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.params import DESCRIPTION, SECRET, YES_OR_NO, choice, label
from emberwatch.commands.language.spec import Option, Wording
from emberwatch.commands.language.targets import ANYONE, OWNERS
from emberwatch.commands.language.topic import Topic
from emberwatch.model import limits, used
from emberwatch.model.character import Sheet
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import TRIGGERS, VITALITY_TRIGGERS
from emberwatch.model.value import Shift, find, names
from emberwatch.notation import numbers, symbols
from emberwatch.rules import due
from emberwatch.rules.inventory import counters
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.secrets import labels
from emberwatch.rules.time import timers

topic = Topic("Counters, secrets and timers")

COUNTER = label("NAME", lambda context, who: [name for each in who for name in names(each.counters)])
ANY_LABEL = label("NAME", lambda context, who: [it.name for each in who for it in labels.labels_of(each)])
TIMER = label("NAME", lambda context, who: names(context.campaign.timers))


def _timer_length(context: Context, text: str) -> int | Shift | None:
    return None if text.lower() == "off" else quantities.duration_or_shift(context, text)


def _maximum(context: Context, text: str) -> int:
    return quantities.value(context, text, 1, limits.TALLY)


@topic.command(
    "counter Mara arrows 12 max=20",
    OWNERS,
    COUNTER,
    quantities.numeric("N|-N|+N|off", lambda context, text: text, "off").or_else(),
    options=[
        Option("max", quantities.numeric("N", _maximum), "Its maximum."),
        Option(
            "refill",
            choice("a kind of rest", [*TRIGGERS, counters.NEVER], [*VITALITY_TRIGGERS, counters.NEVER]),
            "Refills on this rest, or a better one.",
        ),
        Option("daily", quantities.numeric("N", quantities.daily), "Used at each midnight. 0 is none."),
        *DESCRIPTION,
        SECRET,
    ],
)
def counter(
    context: Context,
    who: Characters,
    name: str,
    value: str | None,
    max_: int | None = None,
    refill: str | None = None,
    daily: int | None = None,
    note: str | None = None,
    use: str | None = None,
    secret: bool | None = None,
) -> Outcome:
    """Starts or sets a counter (`12`, or `12/20` with its maximum), spends from it (`-1`), adds to it (`+5`)
    or drops it (`off`). Adding to one that is not there starts it. The dead keep theirs, and can be named."""
    outcome = _counted(context, who, name, value, max_, refill, daily)
    if note is not None or use is not None:
        owners = (outcome.campaign.named[each.name] for each in who)
        outcome = outcome.update(
            counters.describe(each, name, note, use) for each in owners if find(each.counters, name)
        )
    return labels.overrule(outcome, who, name, secret)


def _counted(
    context: Context,
    who: Characters,
    name: str,
    value: str | None,
    max_: int | None,
    refill: str | None,
    daily: int | None,
) -> Outcome:
    if value and value.lower() == "off":
        return context.each_able(who, "no such counter", counters.discard, name)
    if value and symbols.split_sign(value)[0]:
        if max_ or refill or daily is not None:
            raise Refusal("Set max, refill or daily with a plain number, or with none.")
        by = quantities.signed_amount(context, value, limits.TALLY)
        return context.each_able(who, f"not enough {name}", counters.count, name, by)
    if value and (both := numbers.out_of(value)):
        if max_:
            raise Refusal("The maximum is given twice. Give it once.")
        value, max_ = both[0], _maximum(context, both[1])
    left = None if value is None else quantities.amount(context, value, 0, limits.TALLY)
    return context.each(who, counters.set_to, name, left, max_, refill, daily)


@topic.command("secret Tam Stunned yes", ANYONE, ANY_LABEL, YES_OR_NO.or_else("yes"))
def secret(context: Context, who: Characters, name: str, kept: bool) -> Outcome:
    """Keeps a condition, counter or effect from the players, or with `no` lets them see it."""
    return labels.overrule(context.outcome, labels.bearers_of(name, who), name, kept)


@topic.command("timer torch 1h", TIMER, quantities.timed("TIME|+TIME|-TIME|off", _timer_length, "1h", "off"))
def timer(context: Context, name: str, length: int | Shift | None) -> Outcome:
    """Starts or sets a timer on the campaign's clock (`1h`), changes the time left (`+10m`, `-10m`) or stops
    it (`off`). When it runs out it goes to the Due list."""
    context.used.append(used.Timer(name, context.typed["length"] if isinstance(length, int) else ""))
    if length is None:
        return timers.stop(context.outcome, name)
    if isinstance(length, Shift):
        return timers.shift(context.outcome, name, length.by)
    return timers.start(context.outcome, name, length)


@topic.command(
    "settle",
    options=[Option("fatigue", None, "Only the fatigue reminder.", game=Sheet.HEALTH)],
    for_health=Wording("Strikes the reminders off the Due list."),
)
def settle(context: Context, fatigue: bool = False) -> Outcome:
    """Strikes the reminders off the Due list. A roll stays there while its owner is down."""
    return due.settle(context.outcome, fatigue)
