"""The command for cues."""

from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.params import plain
from emberwatch.commands.language.spec import Option, Param, Wording
from emberwatch.commands.language.targets import ANYONE
from emberwatch.commands.language.topic import Topic
from emberwatch.model.cue import DOWN, HALF, Cue
from emberwatch.model.refusal import Refusal
from emberwatch.notation import cues as notation
from emberwatch.rules import cues
from emberwatch.rules.outcomes.outcome import Outcome

topic = Topic("Cues")

TEXT = Param(
    "TEXT",
    lambda context, text: notation.text(text),
    lambda context, who: [it.text for each in who for it in each.cues],
    greedy=True,
)
HELP = "Puts a reminder in the Due list, once in a fight: as their {} falls so far, or as a round starts."


@topic.command(
    "cue Korr morale at=half",
    ANYONE,
    TEXT,
    options=[
        Option(
            "at",
            plain("half|down|N", notation.level, HALF, DOWN),
            "How far. A group's `half` is half its members down.",
        ),
        Option("round", plain("N", notation.round_), "Which round."),
        Option("done", None, "Strikes it off the Due list."),
        Option("off", None, "Drops it."),
    ],
    for_health=Wording(HELP.format("HP")),
    for_vitality=Wording(HELP.format("VIT")),
)
def cue(
    context: Context,
    who: Characters,
    text: str,
    at: int | str | None = None,
    round_: int | None = None,
    done: bool = False,
    off: bool = False,
) -> Outcome:
    """Puts a reminder in the Due list, once in a fight: as their HP, or else VIT, falls so far, or as a
    round starts."""
    if at is not None and round_:
        raise Refusal("Give at or round, not both. For both, give the cue twice.", "round")
    wanted = Cue(text, at, round_)
    if off:
        return context.each_able(who, "no such cue", cues.drop, wanted)
    if done:
        return context.each_able(who, "no such cue due", cues.settle, wanted)
    if at is None and round_ is None:
        raise Refusal("Say when the cue comes: at=half, at=down, at=5 or round=3.", "at")
    return context.each(who, cues.give, wanted)
