"""Blanks for conditions, counters and timers."""

from emberwatch.commands import answers
from emberwatch.commands.language.syntax import quote
from emberwatch.model import clock
from emberwatch.model.value import find, names
from emberwatch.rules import conditions
from emberwatch.ui.blanks.asking import Asking, Blanks, pick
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
    typed = yield Prompt("Lasts", "1r" if battle else "", hint, optional=True)
    length = answers.lasting(typed, in_a_fight=bool(battle))
    if battle and length.in_rounds:
        order = dict.fromkeys(
            [battle.turn, *(name for name in names(asking.who) if name in battle.order), *battle.order]
        )
        edges = (
            Choice(f"turn={quote(name)} ends={edge}", f"{name}'s turn {edge}s")
            for name in order
            for edge in ("start", "end")
        )
        return f"{length.words} {(yield Picker('It ends as', edges))}"
    return length.words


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
        return f"{quote(name)} {quote(change)}"
    typed = yield Prompt(f"New counter for {spoken(asking.who)}", hint="Such as: arrows 12, or arrows 12/20.")
    name, number = answers.new_counter(typed)
    number = number or (yield Prompt(name, hint="12, or 12/20 with a maximum."))
    if not answers.has_a_maximum(number):
        return f"{quote(name)} {quote(number)}"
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
    return f"{quote(name)} {quote(number)} refill={refill}"


@blanks.fills
def timer(asking: Asking) -> Flow[str]:
    running = (Choice(it.name, detail=clock.span(it.minutes)) for it in asking.desk.campaign.timers)
    name = yield from pick("Timers", [*running, Choice(NEW)])
    return quote((yield Prompt("New timer", "torch")) if name == NEW else name)


@blanks.fills
def timer_length(asking: Asking) -> Flow[str]:
    return quote((yield Prompt("Runs for", "1h", "A length of time, or off to stop it.")))
