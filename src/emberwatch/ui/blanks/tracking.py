"""Blanks for conditions, counters and timers."""

import re

from emberwatch.commands.language.syntax import quote
from emberwatch.model import clock
from emberwatch.model.value import find, names
from emberwatch.rules import conditions
from emberwatch.ui.blanks.asking import Asking, Blanks, packed, pick
from emberwatch.ui.desk import spoken
from emberwatch.ui.modes.mode import Flow
from emberwatch.ui.modes.questions import Choice, Picker, Prompt

blanks = Blanks()
NEW = "Another…"


@blanks.fills
def condition(asking: Asking) -> Flow[str]:
    return quote((yield Prompt(asking.title, hint="Its name, such as Stunned.")))


@blanks.fills
def lasting(asking: Asking) -> Flow[str]:
    battle = asking.desk.campaign.fight
    hint = "Rounds (2r), time (10m), a rest (short, long, safe, respite), or nothing: until cleared."
    typed = "".join((yield Prompt("Lasts", "1r" if battle else "", hint, optional=True)).lower().split())
    if not typed[:1].isdigit():
        return f"until={quote(typed.replace('rest', '') or 'short')}" if typed else ""
    if battle and re.fullmatch(r".*\d(r|rounds?)?", typed):
        order = dict.fromkeys(
            [battle.turn, *(name for name in names(asking.who) if name in battle.order), *battle.order]
        )
        edges = (
            Choice(f"turn={quote(name)} ends={edge}", f"{name}'s turn {edge}s")
            for name in order
            for edge in ("start", "end")
        )
        return f"for={quote(typed + 'r' * typed[-1].isdigit())} {(yield Picker('It ends as', edges))}"
    return f"for={quote(typed)}"


@blanks.fills
def borne(asking: Asking) -> Flow[str]:
    borne_ = {it.name: it for each in asking.who for it in each.conditions}.values()
    choices = (Choice(it.name, detail="ended" if it.ended else conditions.lasting(it)) for it in borne_)
    return quote((yield from pick(asking.title, choices)))


@blanks.fills
def counter(asking: Asking) -> Flow[str]:
    kept = asking.who[0].counters
    if asking.amount and len(kept) == 1:
        return f"{quote(kept[0].name)} -{asking.amount}"
    name = yield from pick(asking.title, [*(Choice(it.name, detail=str(it)) for it in kept), Choice(NEW)])
    if find(kept, name):
        hint = "-1 spends, +5 adds, 12 sets, off drops it."
        change = f"-{asking.amount}" if asking.amount else (yield Prompt(name, "-1", hint))
        return f"{quote(name)} {packed(change)}"
    typed = yield Prompt(f"New counter for {spoken(asking.who)}", hint="Such as: arrows 12, or arrows 12/20.")
    name, number = found.groups() if (found := re.fullmatch(r"(.+?) +(\d+(?:/\d+)?)", typed)) else (typed, "")
    left, _, most = (number or (yield Prompt(name, hint="12, or 12/20 with a maximum."))).partition("/")
    if not most:
        return f"{quote(name)} {packed(left)}"
    refills = {
        "never": "Never",
        "short": "Short Rest",
        "long": "Long Rest",
        "safe": "Safe Long Rest",
        "respite": "Respite",
    }
    refill = yield Picker(
        f"{name} refills on", (Choice(*it) for it in refills.items()), "A better rest does too."
    )
    return f"{quote(name)} {packed(left)} max={packed(most)} refill={refill}"


@blanks.fills
def timer(asking: Asking) -> Flow[str]:
    running = (Choice(it.name, detail=clock.span(it.minutes)) for it in asking.desk.campaign.timers)
    name = yield from pick("Timers", [*running, Choice(NEW)])
    return quote((yield Prompt("New timer", "torch")) if name == NEW else name)


@blanks.fills
def timer_length(asking: Asking) -> Flow[str]:
    return packed((yield Prompt("Runs for", "1h", "A length of time, or off to stop it.")))
