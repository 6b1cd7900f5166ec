"""Commands for the random tables in the referee's notes."""

from dataclasses import replace

from emberwatch import notation
from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.params import PHRASE, plain
from emberwatch.commands.language.spec import Option, Param
from emberwatch.commands.language.topic import Topic
from emberwatch.commands.topics.notes import require_notes
from emberwatch.model import limits
from emberwatch.model.dice import Roller
from emberwatch.model.random_table import Drawn
from emberwatch.model.refusal import Refusal
from emberwatch.notation.notes.notebook import Notebook
from emberwatch.notation.notes.random_tables import likely_tables
from emberwatch.rules.chance import draws
from emberwatch.rules.chance.dice import KeyedRoller, new_seed
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.time.rolling_events import drew, put_in_sight

topic = Topic("Random tables")


def _headings(context: Context, _: Characters) -> list[str]:
    return [it.heading for it in likely_tables(context.world.notes().notes)]


TABLE = Param("TABLE", lambda context, text: text, _headings, greedy=True)


@topic.command(
    "draw Treasure rolled=2",
    TABLE,
    options=[
        Option(
            "rolled",
            plain("N", lambda text: notation.number(text, -limits.AMOUNT)),
            "The number that real dice gave. Tables that the row links to are still rolled for you.",
        ),
        Option("column", replace(PHRASE, shown="NAME", spaced=True), "Only this column, by name or number."),
    ],
)
def draw(context: Context, table: str, rolled: int | None = None, column: str = "") -> Outcome:
    """Rolls on the table under that heading of the notes, and on any table that its row links to."""
    drawn = draw_now(context, table, rolled, column)
    outcome = context.outcome.say(drew(drawn.table, drawn.under()))
    return outcome if column else put_in_sight(outcome, drawn)


def draw_now(context: Context, table: str, rolled: int | None = None, column: str = "") -> Drawn:
    # Only a seed goes among the step's dice, since a replay takes the row and rolls for none.
    roller = KeyedRoller(new_seed(context.roller))
    return context.draw(table, lambda notes: draws.draw(require_notes(notes), table, roller, rolled, column))


def draw_in_passing(context: Context, table: str, roller: Roller) -> Drawn:
    """Draws for an event. A table that is missing or broken is reported, and does not hold up the clock."""

    def attempt(notes: Notebook) -> Drawn:
        try:
            return draws.draw(require_notes(notes), table, roller)
        except Refusal as refusal:
            return Drawn(table, fault=str(refusal))

    return context.draw(table, attempt)
