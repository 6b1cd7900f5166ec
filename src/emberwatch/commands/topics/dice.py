"""Commands that roll."""

from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.params import plain
from emberwatch.commands.language.spec import Param
from emberwatch.commands.language.targets import WITH_HEALTH
from emberwatch.commands.language.topic import Topic
from emberwatch.model import limits, used, why
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import quoted
from emberwatch.notation import amounts, symbols
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.sheets import fatigue

topic = Topic("Dice")
CHECKS = ("CON+PRE", "CON+CON")


def _abilities(_: Context, text: str) -> list[str]:
    abilities = [name.strip() for name in symbols.tidy(text).split("+")]
    if not all(abilities) or len(abilities) > limits.ABILITIES:
        raise Refusal(f"{quoted(text)} is not a Check. Join Abilities with +, as in CON+PRE.")
    return abilities


@topic.command("roll 4d6kh3", plain("DICE", amounts.read, "d20", "2d6", greedy=True))
def roll(context: Context, dice: amounts.Amount) -> Outcome:
    """Rolls and logs any amount, with its label. Any other amount may be dice too."""
    rolled = context.throw(dice)
    return context.outcome.say(why.Rolled(dice.text, rolled.working, rolled.total))


@topic.command(
    "check party CON+PRE",
    WITH_HEALTH,
    Param("ABILITY+ABILITY", _abilities, lambda context, who: CHECKS, greedy=True),
)
def check(context: Context, who: Characters, abilities: list[str]) -> Outcome:
    """Rolls each character's current dice. The referee judges the result."""
    context.used.append(used.Check("+".join(abilities)))
    return context.each_able(who, "lacks one of those Abilities", fatigue.check, abilities, context.roller)
