"""Giving a cue, and dropping one."""

from emberwatch.commands.language.call import Call
from emberwatch.commands.language.context import Characters
from emberwatch.commands.topics import cues
from emberwatch.model.cue import Cue
from emberwatch.notation import cues as notation
from emberwatch.ui.prompts.asking import Asking, spoken
from emberwatch.ui.state.key import Key
from emberwatch.ui.widgets.prompt.question import Choice

EXAMPLES = "When, then what: half: morale · 5: second phase · down: it bursts · round 3: 4 Cultists arrive"


def call_for(who: Characters, cue: Cue) -> Call:
    return cues.cue(who, cue.text, at=cue.at, round_=cue.round)


@Key("", "cue", "Give a cue for a fight, or drop one", cues.cue, also="morale, second phase, trigger")
async def cue(asking: Asking) -> Call:
    who, title = asking.who, f"Cue → {spoken(asking.who)}"
    theirs = dict.fromkeys(it for each in who for it in each.cues)
    drops = [Choice[Cue | None](it, f"Drop {it}") for it in theirs]
    if dropped := await asking.pick(title, [Choice[Cue | None](None, "A new cue…"), *drops]):
        return call_for(who, dropped).adding(off=True)
    return await asking.call(title, lambda typed: call_for(who, notation.cue(typed)), remark=EXAMPLES)
