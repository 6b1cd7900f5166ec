"""Commands for the Health sheet."""

from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.params import ABILITY, PHRASE
from emberwatch.commands.language.quantities import SIGNED_AMOUNT, labelled_amount
from emberwatch.commands.language.spec import Option
from emberwatch.commands.language.targets import WITH_HEALTH
from emberwatch.commands.language.topic import Topic
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.sheets import health

topic = Topic("Health")


AMOUNT = labelled_amount()


@topic.command("damage Mara 7", WITH_HEALTH, AMOUNT)
def damage(context: Context, who: Characters, amount: int) -> Outcome:
    """Takes HP, down to 0."""
    return context.each(who, health.damage, amount)


@topic.command("heal party 1d6+1", WITH_HEALTH, AMOUNT)
def heal(context: Context, who: Characters, amount: int) -> Outcome:
    """Gives HP, up to the maximum."""
    return context.each(who, health.heal, amount)


@topic.command(
    "stamina Mara -2",
    WITH_HEALTH,
    SIGNED_AMOUNT,
    options=[Option("for", PHRASE, "What the Stamina bought, such as a parry.")],
)
def stamina(context: Context, who: Characters, by: int, for_: str = "") -> Outcome:
    """Spends or regains Stamina."""
    return context.each_able(who, "no Stamina", health.change_stamina, by, for_)


@topic.command("injure Mara STR", WITH_HEALTH, ABILITY)
def injure(context: Context, who: Characters, ability: str) -> Outcome:
    """Steps an Ability down one die. Going below d6 kills, and in the party so does a second d6."""
    return context.each_able(who, "no such Ability", health.injure, ability)


@topic.command("mend Mara", WITH_HEALTH, ABILITY.or_else())
def mend(context: Context, who: Characters, ability: str | None) -> Outcome:
    """Recovers one Injury: the Wound if there is one, else the one named, else the worst."""
    return context.each_able(who, "no such Injury to mend", health.mend, ability)


@topic.command(
    "rank Mara approved",
    WITH_HEALTH,
    options=[Option("approved", None, "Other downtime stands in for the Respite.")],
)
def rank(context: Context, who: Characters, approved: bool = False) -> Outcome:
    """Gains a Rank, which needs a Respite since the last gain."""
    return context.each(who, health.gain_rank, approved)
