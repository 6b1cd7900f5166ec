"""Commands for going back."""

from typing import Literal

from emberwatch.commands.language.context import Checkpoint, Context, Listing, Revert, Rewind, Undo
from emberwatch.commands.language.params import choice, label, plain
from emberwatch.commands.language.spec import Option, Wording
from emberwatch.commands.language.topic import Topic
from emberwatch.model import why
from emberwatch.model.events import Event
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import fold, quoted

topic = Topic("History")
CHECKPOINT = label("NAME", lambda context, who: context.world.checkpoints(), greedy=True)


@topic.command("checkpoint before the ambush", CHECKPOINT)
def checkpoint(_: Context, name: str) -> Checkpoint:
    """Names the present, to come back to. It is a bookmark, not an undo step."""
    if name.lstrip("#").isdecimal():
        raise Refusal("Numbers belong to the log's entries. Give the checkpoint a word.")
    return Checkpoint(name)


@topic.command("checkpoints")
def checkpoints(context: Context) -> Listing:
    """Lists the checkpoints."""
    if not (marks := context.world.checkpoints()):
        return Listing((Event((why.NoCheckpoints(),)),))
    return Listing(tuple(Event((why.CheckpointSet(name, entry),)) for name, entry in marks.items()))


@topic.command("rewind before the ambush", CHECKPOINT)
def rewind(context: Context, name: str) -> Rewind:
    """Returns to a checkpoint, or to just after a numbered entry of the log. Undo takes the rewind back."""
    if (number := _entry_number(name)) is not None:
        return Rewind(number)
    marks = context.world.checkpoints()
    for mark, entry in marks.items():
        if fold(mark) == fold(name):
            return Rewind(entry)
    raise unknown(name, "a checkpoint or an entry's number", marks)


@topic.command("revert 5", plain("N", str))
def revert(_: Context, entry: str) -> Revert:
    """Takes back entry N of the log alone, and keeps all that followed, with the same rolls. Undo takes
    the revert back."""
    return Revert(_required_number(entry, "revert 5"))


@topic.command(
    "correct 5 damage Tam 9",
    plain("N", str),
    plain("COMMAND", str, greedy=True),
    for_vitality=Wording(example="correct 5 wound Tam 2"),
)
def correct(_: Context, entry: str, command: str) -> Revert:
    """Plays a command in place of entry N of the log, and keeps all that followed. The same dice fall as
    they did. Undo takes the correction back."""
    return Revert(_required_number(entry, "correct 5 condition Tam Prone"), command)


def _required_number(text: str, example: str) -> int:
    if (number := _entry_number(text)) is None:
        raise Refusal(f"{quoted(text)} is not an entry's number. The log shows them, as in: {example}")
    return number


def _entry_number(text: str) -> int | None:
    digits = text.removeprefix("#")
    return int(digits) if digits.isdecimal() and len(digits) < 13 else None


@topic.command(
    "undo",
    choice("whose step", ["mine", "theirs"]).or_else(),
    options=[
        Option("entry", plain("N", str), "Your last step or a player's since, by its number in the log.")
    ],
)
def undo(_: Context, whose: str | None, entry: str | None = None) -> Undo:
    """Takes back one command, whole: clock, limits, turn and deaths too. Players' requests stay. If a
    player has acted since, say whose step."""
    number = None if entry is None else _entry_number(entry)
    if entry is not None and (whose or number is None):
        raise Refusal("Give mine, theirs or an entry's number, as in: undo entry=12")
    return Undo(whose, number)


@topic.command("redo")
def redo(_: Context) -> Literal["redo"]:
    """Brings back what was undone, with the same rolls."""
    return "redo"
