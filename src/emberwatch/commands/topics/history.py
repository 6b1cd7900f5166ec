"""Commands for going back."""

from typing import Literal

from emberwatch.commands.language.context import Answer, Checkpoint, Context, Rewind
from emberwatch.commands.language.params import label
from emberwatch.commands.language.spec import Key
from emberwatch.commands.language.topic import Topic
from emberwatch.model.events import Event
from emberwatch.model.reasons import Why, because
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import fold

topic = Topic("History")
CHECKPOINT = label("NAME", lambda context, who: context.world.checkpoints(), greedy=True)


@topic.command(
    "checkpoint before the ambush",
    CHECKPOINT,
    keys=[Key("b", "checkpoint", "Make a checkpoint", "checkpoint {checkpoint}")],
)
def checkpoint(_: Context, name: str) -> Checkpoint:
    """Names the present, to come back to. It is a bookmark, not an undo step."""
    if name.lstrip("#").isdecimal():
        raise Refusal("Numbers belong to the log's entries. Give the checkpoint a word.")
    return Checkpoint(name)


@topic.command("checkpoints")
def checkpoints(context: Context) -> Answer:
    """Lists the checkpoints."""
    if not (marks := context.world.checkpoints()):
        return Answer((Event((because(Why.NO_CHECKPOINTS),)),))
    return Answer(tuple(Event((because(Why.CHECKPOINT, name, entry),)) for name, entry in marks.items()))


@topic.command("rewind before the ambush", CHECKPOINT)
def rewind(context: Context, name: str) -> Rewind:
    """Returns to a checkpoint, or to just after a numbered entry of the log. Undo takes the rewind back."""
    number = name.removeprefix("#")
    if number.isdecimal() and len(number) < 13:
        return Rewind(int(number))
    marks = context.world.checkpoints()
    for mark, entry in marks.items():
        if fold(mark) == fold(name):
            return Rewind(entry)
    raise unknown(name, "a checkpoint or an entry's number", marks)


@topic.command("undo", keys=[Key("u", "undo", "Undo", "undo", "undo")])
def undo(_: Context) -> Literal["undo"]:
    """Takes back one command, whole: clock, limits, turn and deaths too."""
    return "undo"


@topic.command("redo", keys=[Key("U", "redo", "Redo", "redo")])
def redo(_: Context) -> Literal["redo"]:
    """Brings back what was undone, with the same rolls."""
    return "redo"
