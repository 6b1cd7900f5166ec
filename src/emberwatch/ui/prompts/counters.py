"""Blanks for counters and timers."""

from emberwatch import notation
from emberwatch.commands import answers
from emberwatch.commands.language.syntax import quote
from emberwatch.model import clock
from emberwatch.model.character import Counter
from emberwatch.notation import symbols
from emberwatch.rules.inventory import counters
from emberwatch.rules.rests import choices
from emberwatch.ui.prompts.asking import Asking, Blanks, latest, spoken
from emberwatch.ui.widgets.question import Choice

blanks = Blanks()
ANOTHER = "Another…"


@blanks.fills
async def counter(asking: Asking) -> str:
    kept = asking.who[0].counters
    if asking.amount and len(kept) == 1:
        return f"{quote(kept[0].name)} -{asking.amount}"
    offered: list[Choice[Counter | None]] = [Choice(it, it.name, str(it)) for it in kept]
    chosen = await asking.pick(asking.title, [*offered, Choice(None, ANOTHER)])
    if chosen is None:
        return await _new_counter(asking)
    name = quote(chosen.name)
    if asking.amount:
        return f"{name} -{asking.amount}"
    remark = "-1 spends, +5 adds, 12 sets, off drops it."
    return await asking.words(chosen.name, "-1", remark, to_words=lambda typed: f"{name} {quote(typed)}")


async def _new_counter(asking: Asking) -> str:
    def read(typed: str) -> answers.NewCounter:
        name, amount = answers.new_counter(typed)
        asking.tried(f"{quote(name)} {quote(amount or '1')}")
        return answers.NewCounter(name, amount)

    def read_amount(typed: str) -> str:
        asking.tried(f"{quote(name)} {quote(typed)}")
        return typed

    label = f"New counter for {spoken(asking.who)}"
    name, amount = await asking.ask.text(label, read, remark="Such as: arrows 12, or arrows 12/20.")
    amount = amount or await asking.ask.text(name, read_amount, remark="12, or 12/20 with a maximum.")
    words = f"{quote(name)} {quote(amount)}"
    if not answers.has_a_maximum(amount):
        return words
    rests = (Choice(word, label) for word, label in choices.triggers(asking.campaign).items())
    refill = await asking.pick(
        f"{name} refills on", [Choice(counters.NEVER, "Never"), *rests], "A better rest does too."
    )
    return f"{words} refill={refill}"


@blanks.fills
async def timer(asking: Asking) -> str:
    running = [Choice(it.name, it.name, clock.span(it.minutes)) for it in asking.campaign.timers]
    if name := await asking.pick("Timers", [*running, Choice("", ANOTHER)]):
        return quote(name)
    used = latest([*(it.given[0] or "" for it in asking.session.recent.used("timer")), "torch"])
    return quote(
        await asking.ask.text("New timer", notation.label, used[0], suggestions=Choice.plain(used[1:]))
    )


@blanks.fills
async def timer_length(asking: Asking) -> str:
    before = (it.given for it in asking.session.recent.used("timer"))
    lengths = (length or "" for name, length in before if quote(name or "") == asking.filled["timer"])
    used = latest([*(it for it in lengths if it != "off" and not symbols.split_sign(it)[0]), "1h"])
    remark = "A length of time, +10m or -10m to change what is left, or off to stop it."
    return await asking.words("Runs for", used[0], remark, used[1:])
