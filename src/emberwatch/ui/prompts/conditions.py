"""The keys that give and clear conditions, and keep labels secret."""

from emberwatch.commands import answers
from emberwatch.commands.answers import Lasting, NewCondition
from emberwatch.commands.language.call import Call
from emberwatch.commands.topics import conditions, tracking
from emberwatch.model import used
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold
from emberwatch.model.value import names
from emberwatch.notation import symbols
from emberwatch.rules.fights import fight
from emberwatch.rules.secrets import labels
from emberwatch.rules.sheets.conditions import lasting
from emberwatch.ui.prompts.asking import Asking, latest
from emberwatch.ui.state.key import Key
from emberwatch.ui.widgets.prompt.question import Choice

NAMES = "Such as Stunned, Frightened 2, or Bleeding each 1d4."
LENGTHS = "Rounds (2r), time (10m), a rest (short, long), or nothing: until cleared."


@Key(
    "o",
    "condition",
    "Give a condition",
    conditions.condition,
    footer="condition",
    also="status, poisoned, stunned, prone",
)
async def condition(asking: Asking) -> Call:
    """Gives one used before again, whole. One that is typed goes on to its length."""
    before = _given_before(asking)
    borne = [{fold(it.name) for it in each.running_conditions} for each in asking.who]

    def read(typed: str) -> NewCondition:
        is_a_name = any(fold(typed) in known for known in (before, *borne))
        new = NewCondition(typed) if is_a_name else answers.new_condition(typed)
        asking.session.tried(new.given_to(asking.who))
        return new

    answer = await asking.ask.text(asking.title, read, "", NAMES, [_choice(it) for it in before.values()])
    if isinstance(answer, used.Condition):
        return _again(asking, answer)
    if (answer.value or answer.each) and all(fold(answer.name) in known for known in borne):
        return answer.given_to(asking.who)
    usual = before.get(fold(answer.name)) or used.Condition(
        answer.name, "1r" if asking.campaign.fight else ""
    )
    length = "" if answer.each and not usual.each else usual.length  # one round would give it a single turn
    chosen = await _ask_length(asking, answer, length, [it.length for it in before.values()])
    call = answer.given_to(asking.who, chosen)
    return await _with_ending(asking, call) if chosen.in_rounds and asking.campaign.fight else call


def _given_before(asking: Asking) -> dict[str, used.Condition]:
    """Returns each condition as it was last given, by folded name, the latest first."""
    before: dict[str, used.Condition] = {}
    for given in reversed(asking.session.recent.used(used.Condition)):
        earlier, whole = before.pop(fold(given.name), None), given.but(value="")
        if earlier and not given.length and (given.value or given.each is not None):
            whole = earlier  # only its value or its text was changed
        if given.value not in ("", "0") and not symbols.split_sign(given.value)[0]:
            whole = whole.but(value=given.value)
        before[fold(given.name)] = whole if given.each is None else whole.but(each=given.each)
    return dict(reversed(before.items()))


def _choice(given: used.Condition) -> Choice[used.Condition]:
    each = f", each turn {given.each}" if given.each else ""
    return Choice(given, f"{given.name} {given.value}".strip(), f"{given.length or 'until cleared'}{each}")


def _again(asking: Asking, given: used.Condition) -> Call:
    battle, bearer = asking.campaign.fight, asking.who[0].name
    length = answers.lasting(given.length, battle is not None)
    call = NewCondition(given.name, given.value, given.each or "").given_to(asking.who, length)
    if not length.in_rounds:
        return call
    on_own_turn = given.on_own_turn and battle and bearer in battle.order
    return call.adding(ends=given.ends, turn=bearer if on_own_turn else None)


async def _ask_length(asking: Asking, new: NewCondition, usual: str, before: list[str]) -> Lasting:
    in_a_fight = asking.campaign.fight is not None

    def read(typed: str) -> Lasting:
        length = answers.lasting(typed, in_a_fight)
        asking.session.tried(new.given_to(asking.who, length))
        return length

    others = [Choice(answers.lasting(it, in_a_fight), it) for it in latest(before) if it != usual]
    return await asking.ask.text(f"{new.name} lasts", read, usual, LENGTHS, others, optional=True)


async def _with_ending(asking: Asking, call: Call) -> Call:
    battle = fight.current(asking.campaign)
    bearers = (name for name in names(asking.who) if name in battle.order)
    standing = (name for name in battle.order if not asking.campaign.named[name].is_out)
    endings = (
        Choice((name, edge), f"{name}'s turn {edge}s")
        for name in dict.fromkeys([battle.turn, *bearers, *standing])
        for edge in ("start", "end")
    )
    name, edge = await asking.pick("It ends as", endings, "Enter takes the first, and gives the condition.")
    return call.adding(turn=name, ends=edge)


def _require_a_condition(character: Character) -> None:
    if not character.conditions:
        raise Refusal(f"{character.name} has no condition.")


@Key(
    "y",
    "clear",
    "Clear a condition",
    conditions.clear,
    tries=_require_a_condition,
    also="remove a condition, end a condition, cure, stop bleeding",
)
async def clear(asking: Asking) -> Call:
    lengths = {
        it.name: "ended" if it.ended else lasting(it, each) for each in asking.who for it in each.conditions
    }
    choices = (Choice(name, name, length) for name, length in lengths.items())
    return conditions.clear(asking.who, await asking.pick(asking.title, choices))


def _require_a_label(character: Character) -> None:
    if not labels.labels_of(character):
        raise Refusal(f"{character.name} has no condition or counter to keep secret.")


@Key("~", "secret", "Keep a label from the players, or show it", tracking.secret, tries=_require_a_label)
async def secret(asking: Asking) -> Call:
    found = {it.name: it for each in asking.who for it in labels.labels_of(each)}.values()
    choices = (
        Choice(tracking.secret(asking.who, it.name, "no"), it.name, "secret: show it to the players")
        if it.secret
        else Choice(tracking.secret(asking.who, it.name, "yes"), it.name, "shown: keep it from the players")
        for it in found
    )
    return await asking.ask.pick(asking.title, choices)
