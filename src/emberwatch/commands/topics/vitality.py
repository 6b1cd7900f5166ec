"""Commands for the Vitality sheet."""

from collections.abc import Callable
from dataclasses import replace

from emberwatch.commands.language import quantities
from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.params import PHRASE, SECRET, YES_OR_NO, choice, label
from emberwatch.commands.language.quantities import AMOUNT
from emberwatch.commands.language.spec import Option
from emberwatch.commands.language.targets import WITH_VITALITY
from emberwatch.commands.language.topic import Topic
from emberwatch.model import limits
from emberwatch.model.character import Character
from emberwatch.model.value import Shift, names
from emberwatch.rules import due
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import Result
from emberwatch.rules.secrets import labels
from emberwatch.rules.sheets import vitality

topic = Topic("Vitality")


def _held(_: Context, who: Characters) -> list[str]:
    return [name for each in who if each.vitality for name in names(each.vitality.effects)]


EFFECT = label("EFFECT", _held, greedy=True)
RECOVERY = Option(
    "recovery", YES_OR_NO, "It came of their Recovery Roll, which is then settled for this turn."
)


def _each(context: Context, who: Characters, recovery: bool, rule: Callable[[Character], Result]) -> Outcome:
    return context.each(who, lambda it: due.after_recovery_roll(it, rule(it)) if recovery else rule(it))


@topic.command(
    "spend Mara 2",
    WITH_VITALITY,
    AMOUNT,
    options=[
        Option("md", None, "Spend Magic Dice."),
        Option("for", PHRASE, "What the dice bought, such as a parry."),
    ],
)
def spend(context: Context, who: Characters, dice: int, md: bool = False, for_: str = "") -> Outcome:
    """Moves Ready dice to Used."""
    return context.each_able(who, "too few Ready dice", vitality.spend, dice, md, for_)


@topic.command("trance Mara 2", WITH_VITALITY, AMOUNT)
def trance(context: Context, who: Characters, dice: int) -> Outcome:
    """Turns Ready Action Dice into Magic Dice."""
    return context.each_able(who, "too few Ready dice", vitality.trance, dice)


@topic.command("commit Mara 1 Ward", WITH_VITALITY, AMOUNT, EFFECT, options=[SECRET])
def commit(context: Context, who: Characters, dice: int, effect: str, secret: bool | None = None) -> Outcome:
    """Holds an effect with Ready Magic Dice."""
    outcome = context.each_able(who, "too few Ready dice", vitality.commit, dice, effect)
    return labels.overrule(outcome, who, effect, secret)


@topic.command("release Mara Ward", WITH_VITALITY, EFFECT)
def release(context: Context, who: Characters, effect: str) -> Outcome:
    """Ends an effect. Its dice become Used."""
    return context.each_able(who, "no such effect", vitality.release, effect)


@topic.command("refresh Mara", WITH_VITALITY)
def refresh(context: Context, who: Characters) -> Outcome:
    """Makes Used dice Ready."""
    return context.each(who, vitality.refresh)


@topic.command(
    "wound Mara 2",
    WITH_VITALITY,
    quantities.labelled_amount("take", "ad", "md"),
    options=[
        Option("take", choice("a kind of die", ["ad", "md"]), "The kind given up first in each tier."),
        Option("from", replace(EFFECT, greedy=False), "The effect that loses committed dice first."),
        RECOVERY,
    ],
)
def wound(
    context: Context,
    who: Characters,
    wounds: int,
    take: str = "ad",
    from_: str | None = None,
    recovery: bool = False,
) -> Outcome:
    """Takes VIT, and a die for each point while any remain."""
    return _each(context, who, recovery, lambda it: vitality.wound(it, wounds, take == "md", from_))


@topic.command(
    "restore Mara 2",
    WITH_VITALITY,
    AMOUNT,
    options=[
        Option("to", choice("a state for dice", ["ready", "used"]), "Where the healed dice go."),
        Option("over", None, "The effect may pass Maximum VIT."),
        RECOVERY,
    ],
)
def restore(
    context: Context,
    who: Characters,
    points: int,
    to: str = "ready",
    over: bool = False,
    recovery: bool = False,
) -> Outcome:
    """Magical healing: gives back VIT and Wounded dice."""
    return _each(context, who, recovery, lambda it: vitality.restore(it, points, to == "used", over))


@topic.command(
    "pool Korr 0",
    WITH_VITALITY,
    quantities.shiftable(0, limits.AMOUNT, "N|-N|+N"),
    options=[RECOVERY],
)
def pool(context: Context, who: Characters, dice: int | Shift, recovery: bool = False) -> Outcome:
    """Enters the Critical Recovery Pool of someone below 0 VIT; a sign changes it. At 0 they are
    Dying."""
    return _each(context, who, recovery, lambda it: vitality.set_pool(it, dice))


@topic.command("unchanged Korr", WITH_VITALITY)
def unchanged(context: Context, who: Characters) -> Outcome:
    """Enters a Recovery Roll that changed nothing. It leaves the Due list until their next turn, or until
    time passes."""
    return context.each_able(who, "no Recovery Roll due", due.unchanged)


@topic.command("gasp Korr crit", WITH_VITALITY, choice("a Last Gasp", vitality.GASPS))
def gasp(context: Context, who: Characters, roll: str) -> Outcome:
    """Enters a Last Gasp. A Critical Hit sets VIT to 0; a Hit or a Miss is death."""
    return context.each(who, vitality.last_gasp, roll)
