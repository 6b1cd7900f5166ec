"""Commands that roll."""

from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.params import plain
from emberwatch.commands.language.spec import Option
from emberwatch.commands.language.targets import WITH_HEALTH
from emberwatch.commands.language.topic import Topic
from emberwatch.model import used, why
from emberwatch.model.events import Event
from emberwatch.model.refusal import Refusal
from emberwatch.notation import amounts, numbers
from emberwatch.notation.checks import Check
from emberwatch.notation.checks import read as read_check
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.sheets import checks

topic = Topic("Dice")
CHECKS = ("CON+PRE", "CON+CON")
VS = Option("vs", plain("N", numbers.number), "The number to reach. The players are not told it.")


@topic.command("roll 4d6kh3", plain("DICE", amounts.read, "d20", "2d6", greedy=True))
def roll(context: Context, dice: amounts.Amount) -> Outcome:
    """Rolls and logs any amount, with its label. Any other amount may be dice too."""
    rolled = context.throw(dice)
    return context.outcome.say(why.Rolled(dice.text, rolled.working, rolled.total))


@topic.command(
    "check party CON+PRE",
    WITH_HEALTH,
    plain("ABILITY+ABILITY", read_check, *CHECKS, greedy=True),
    options=[VS],
)
def check(context: Context, who: Characters, asked: Check, vs: int | None = None) -> Outcome:
    """Rolls each character's current dice, and adds any modifier, as in `DEX+INT+1`. With `vs` it says who
    reached that number. What follows is the referee's to say."""
    if vs is not None:
        if asked.vs is not None:
            raise Refusal("vs is given twice. Give it once.", "vs")
        asked = asked._replace(vs=vs)
    context.used.append(used.Check(str(asked)))
    outcome = context.each_able(who, "lacks one of those Abilities", checks.roll, asked, context.roller)
    if asked.vs is None or len(who) == 1:
        return outcome
    return outcome.but(events=(Event((checks.tally(outcome.events, asked.vs),)), *outcome.events))
