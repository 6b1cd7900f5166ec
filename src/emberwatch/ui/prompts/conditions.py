"""Blanks for giving and clearing conditions."""

from typing import NamedTuple

from emberwatch.commands import answers
from emberwatch.commands.answers import Lasting, NewCondition
from emberwatch.commands.language.arguments import Arguments
from emberwatch.commands.language.syntax import quote
from emberwatch.model.text import fold
from emberwatch.model.value import names
from emberwatch.notation import symbols
from emberwatch.rules.fights import fight
from emberwatch.rules.secrets import labels
from emberwatch.rules.sheets import conditions
from emberwatch.ui.prompts.asking import Asking, Blanks, latest
from emberwatch.ui.widgets.question import Choice

blanks = Blanks()
NAMES = "Such as Stunned, Frightened 2, or Bleeding each 1d4."
LENGTHS = "Rounds (2r), time (10m), a rest (short, long), or nothing: until cleared."


class Given(NamedTuple):
    """A condition as it was given before."""

    name: str
    length: str = ""  # as it could be typed again
    ends: str = "start"
    on_own_turn: bool = False
    value: str = ""
    each: str = ""

    @property
    def words(self) -> str:
        return answers.NewCondition(self.name, self.value, self.each).words

    @property
    def choice(self) -> Choice["Given"]:
        each = f", each turn {self.each}" if self.each else ""
        return Choice(self, f"{self.name} {self.value}".strip(), f"{self.length or 'until cleared'}{each}")

    @classmethod
    def of(cls, typed: Arguments, earlier: "Given | None") -> "Given":
        """A command that changed only a value or a text leaves the rest as it was given earlier."""
        who, name, value = typed.given
        options = {word.lower(): value for word, value in typed.options}
        length = options.get("for") or options.get("until") or ("1r" if "turn" in options else "")
        given = cls(name or "", length, options.get("ends", "start"), options.get("turn") == who)
        if earlier and not length and (value or "each" in options):
            given = earlier
        if value and value != "0" and not symbols.split_sign(value)[0]:
            given = given._replace(value=value)
        return given._replace(each=options.get("each", given.each))


@blanks.fills
async def condition(asking: Asking) -> str:
    """One used before is given again whole. One that is typed goes on to its length."""
    before = _given_before(asking)
    borne = [{fold(it.name) for it in each.running_conditions} for each in asking.who]

    def read(typed: str) -> NewCondition:
        is_a_name = any(fold(typed) in known for known in (before, *borne))
        new = NewCondition(typed) if is_a_name else answers.new_condition(typed)
        asking.tried(new.words)
        return new

    answer = await asking.ask.text(asking.title, read, "", NAMES, [it.choice for it in before.values()])
    if isinstance(answer, Given):
        return _again(asking, answer)
    if (answer.value or answer.each) and all(fold(answer.name) in known for known in borne):
        return answer.words
    usual = before.get(fold(answer.name)) or Given(answer.name, "1r" if asking.campaign.fight else "")
    if answer.each and not usual.each:  # one round would give it a single turn to act
        usual = Given(answer.name)
    lasting = await _ask_length(asking, answer, usual.length, [it.length for it in before.values()])
    edge = await _ask_edge(asking) if lasting.in_rounds and asking.campaign.fight else ""
    return f"{answer.words} {lasting.words} {edge}"


def _given_before(asking: Asking) -> dict[str, Given]:
    """By folded name, the latest first."""
    before: dict[str, Given] = {}
    for typed in reversed(list(asking.session.recent.used("condition"))):
        name = fold(typed.given[1] or "")
        before[name] = Given.of(typed, before.pop(name, None))
    return dict(reversed(before.items()))


def _again(asking: Asking, given: Given) -> str:
    battle = asking.campaign.fight
    lasting = answers.lasting(given.length, battle is not None)
    words = [given.words, lasting.words]
    if lasting.in_rounds:
        words.append(f"ends={given.ends}")
        if given.on_own_turn and battle and asking.who[0].name in battle.order:
            words.append(f"turn={quote(asking.who[0].name)}")
    return " ".join(words)


async def _ask_length(asking: Asking, new: NewCondition, usual: str, used: list[str]) -> Lasting:
    def lasting(typed: str) -> Lasting:
        return answers.lasting(typed, asking.campaign.fight is not None)

    def read(typed: str) -> Lasting:
        asking.tried(f"{new.words} {lasting(typed).words}")
        return lasting(typed)

    others = [Choice(lasting(it), it) for it in latest(used) if it != usual]
    return await asking.ask.text(f"{new.name} lasts", read, usual, LENGTHS, others, optional=True)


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
