"""Commands for the journal."""

from emberwatch import notation
from emberwatch.commands.language.context import Context
from emberwatch.commands.language.params import plain
from emberwatch.commands.language.topic import Topic
from emberwatch.rules.journal import write
from emberwatch.rules.outcomes.outcome import Outcome

topic = Topic("The journal")
TEXT = plain("TEXT", notation.journal_line, greedy=True)


@topic.command("journal the ferryman lied about the toll", TEXT)
def journal(context: Context, text: str) -> Outcome:
    """Writes a dated line for you alone."""
    return write(context.outcome, text, told=False)


@topic.command("tell The ransom is due at dusk", TEXT)
def tell(context: Context, text: str) -> Outcome:
    """Writes a dated line that the players get too, word for word, on their screens and in their recap."""
    return write(context.outcome, text, told=True)
