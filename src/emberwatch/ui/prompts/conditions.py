"""Blanks for giving and clearing conditions."""

from typing import NamedTuple

from emberwatch import notation
from emberwatch.commands import answers
from emberwatch.commands.answers import Lasting
from emberwatch.commands.language.arguments import Arguments
from emberwatch.commands.language.syntax import quote
from emberwatch.model.text import fold
from emberwatch.model.value import names
from emberwatch.rules import conditions, fight
from emberwatch.rules.secrets import labels
from emberwatch.ui.prompts.asking import Asking, Blanks, latest
from emberwatch.ui.widgets.prompt_bar import Choice

blanks = Blanks()
LENGTHS = "Rounds (2r), time (10m), a rest (short, long), or nothing: until cleared."


class Given(NamedTuple):
    """A condition as it was given before."""

    name: str
    length: str = ""  # as it could be typed again
    ends: str = "start"
    on_own_turn: bool = False

    @classmethod
    def of(cls, typed: Arguments) -> "Given":
        who, name = typed.given[:2]
        options = {word.lower(): value for word, value in typed.options}
        length = options.get("for") or options.get("until") or ("1r" if "turn" in options else "")
        return cls(name or "", length, options.get("ends", "start"), options.get("turn") == who)


@blanks.fills
async def condition(asking: Asking) -> str:
    """One used before is given again whole. One that is typed goes on to its length."""
    before: dict[str, Given] = {}
    for given in map(Given.of, asking.session.recent.used("condition")):
        before.setdefault(fold(given.name), given)
    suggestions = [Choice(it, it.name, it.length or "until cleared") for it in before.values()]
    answer = await asking.ask.text(
        asking.title, notation.label, "", "Its name, such as Stunned.", suggestions
    )
    if isinstance(answer, Given):
        return _again(asking, answer)
    usual = before.get(fold(answer)) or Given(answer, "1r" if asking.campaign.fight else "")
    lasting = await _ask_length(asking, answer, usual.length, [it.length for it in before.values()])
    edge = await _ask_edge(asking) if lasting.in_rounds and asking.campaign.fight else ""
    return f"{quote(answer)} {lasting.words} {edge}"


def _again(asking: Asking, given: Given) -> str:
    battle = asking.campaign.fight
    lasting = answers.lasting(given.length, battle is not None)
    words = [quote(given.name), lasting.words]
    if lasting.in_rounds:
        words.append(f"ends={given.ends}")
        if given.on_own_turn and battle and asking.who[0].name in battle.order:
            words.append(f"turn={quote(asking.who[0].name)}")
    return " ".join(words)


async def _ask_length(asking: Asking, name: str, usual: str, used: list[str]) -> Lasting:
    def lasting(typed: str) -> Lasting:
        return answers.lasting(typed, asking.campaign.fight is not None)

    def read(typed: str) -> Lasting:
        asking.tried(f"{quote(name)} {lasting(typed).words}")
        return lasting(typed)

    others = [Choice(lasting(it), it) for it in latest(used) if it != usual]
    return await asking.ask.text(f"{name} lasts", read, usual, LENGTHS, others, optional=True)


async def _ask_edge(asking: Asking) -> str:
    battle = fight.current(asking.campaign)
    bearers = (name for name in names(asking.who) if name in battle.order)
    edges = (
        Choice(f"turn={quote(name)} ends={edge}", f"{name}'s turn {edge}s")
        for name in dict.fromkeys([battle.turn, *bearers, *battle.order])
        for edge in ("start", "end")
    )
    return await asking.pick("It ends as", edges)


@blanks.fills
async def borne(asking: Asking) -> str:
    lengths = {
        it.name: "ended" if it.ended else conditions.lasting(it, each)
        for each in asking.who
        for it in each.conditions
    }
    choices = (Choice(name, name, length) for name, length in lengths.items())
    return quote(await asking.pick(asking.title, choices))


@blanks.fills
async def secrecy(asking: Asking) -> str:
    found = {it.name: it for each in asking.who for it in labels.labels_of(each)}.values()
    choices = (
        Choice(f"{quote(it.name)} no", it.name, "secret: show it to the players")
        if it.secret
        else Choice(f"{quote(it.name)} yes", it.name, "shown: keep it from the players")
        for it in found
    )
    return await asking.ask.pick(asking.title, choices)
