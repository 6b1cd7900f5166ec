"""Commands for going back."""

from typing import Literal

from emberwatch.commands.declare import Key, Topic
from emberwatch.commands.params import label
from emberwatch.commands.scene import Answer, Checkpoint, Rewind, Scene
from emberwatch.rules.events import Event, Why, because
from emberwatch.rules.refusal import Refusal, unknown
from emberwatch.rules.text import fold

topic = Topic("History")
CHECKPOINT = label("NAME", lambda scene, who: scene.world.checkpoints(), greedy=True)


@topic.command(
    "checkpoint before the ambush",
    CHECKPOINT,
    keys=[Key("b", "checkpoint", "Make a checkpoint", "checkpoint {checkpoint}")],
)
def checkpoint(_: Scene, name: str) -> Checkpoint:
    """Names the present, to come back to. It is a bookmark, not an undo step."""
    if name.lstrip("#").isdecimal():
        raise Refusal("Numbers belong to the log's entries. Give the checkpoint a word.")
    return Checkpoint(name)


@topic.command("checkpoints")
def checkpoints(scene: Scene) -> Answer:
    """Lists the checkpoints."""
    if not (marks := scene.world.checkpoints()):
        return Answer((Event((because(Why.NO_CHECKPOINTS),)),))
    return Answer(tuple(Event((because(Why.CHECKPOINT, name, entry),)) for name, entry in marks.items()))


@topic.command("rewind before the ambush", CHECKPOINT)
def rewind(scene: Scene, name: str) -> Rewind:
    """Returns to a checkpoint, or to just after a numbered entry of the log. Undo takes the rewind back."""
    number = name.removeprefix("#")
    if number.isdecimal() and len(number) < 13:
        return Rewind(int(number))
    marks = scene.world.checkpoints()
    for mark, entry in marks.items():
        if fold(mark) == fold(name):
            return Rewind(entry)
    raise unknown(name, "a checkpoint or an entry's number", marks)


@topic.command("undo", keys=[Key("u", "undo", "Undo", "undo", "undo")])
def undo(_: Scene) -> Literal["undo"]:
    """Takes back one command, whole: clock, limits, turn and deaths too."""
    return "undo"


@topic.command("redo", keys=[Key("U", "redo", "Redo", "redo")])
def redo(_: Scene) -> Literal["redo"]:
    """Brings back what was undone, with the same rolls."""
    return "redo"
