"""The keys that answer players' requests and call for rolls."""

from collections.abc import Iterator
from contextlib import contextmanager

from emberwatch.commands.language.call import Call
from emberwatch.commands.language.context import Characters
from emberwatch.commands.topics import players
from emberwatch.commands.topics.dice import CHECKS
from emberwatch.commands.topics.players import INITIATIVE, OFF
from emberwatch.model import why
from emberwatch.model.refusal import Refusal
from emberwatch.model.requests import PlayerRequest
from emberwatch.notation import checks
from emberwatch.rules.players import answering, calls
from emberwatch.ui.prompts.asking import Asking, latest, spoken
from emberwatch.ui.state.key import Key
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.prompt.prompt_bar import PromptBar
from emberwatch.ui.widgets.prompt.question import Choice


@Key("(", "grant", "Grant the oldest request", players.grant, when=answering.oldest, shared=True)
def grant(asking: Asking) -> Call:
    return players.grant(request=_request_shown(asking), amount=asking.amount)


@Key("^", "halve", "Grant half of the oldest request", players.halve, when=answering.oldest, shared=True)
def halve(asking: Asking) -> Call:
    return players.halve(request=_request_shown(asking))


@Key(")", "refuse", "Refuse the oldest request", players.refuse, when=answering.oldest, shared=True)
def refuse(asking: Asking) -> Call:
    return players.refuse(request=_request_shown(asking))


def _request_shown(asking: Asking) -> int:
    """Returns the number of the request on the screen, whatever another process has done since."""
    return answering.oldest(asking.campaign).number


@Key(
    "{",
    "call_check",
    "Call for a roll from the phones",
    players.call,
    when=calls.require_players,
    shared=True,
    on_selection=False,
)
async def call_check(asking: Asking) -> Call:
    who = asking.who if asking.session.marks else asking.campaign.party
    before = (it.roll for it in asking.session.recent.reasons(why.Called) if it.roll.lower() != INITIATIVE)
    usual, *others = latest([*before, *(CHECKS if any(each.abilities for each in who) else ())]) or [""]
    remark = "Any name will do, with vs 10 for a number to reach." + (
        f" {OFF} ends the call." if asking.campaign.calls else ""
    )
    label = f"Call for a roll → {spoken(filter(calls.has_a_player, who))}"

    def make(typed: str) -> Call:
        roll, vs = checks.split_vs(typed)
        return players.call(_marked_or_party(asking), roll, vs=vs)

    return await asking.call(label, make, usual, remark, others)


@Key(
    "}",
    "call_initiative",
    "Call for initiative from the phones",
    players.call,
    when=calls.require_players,
    shared=True,
    on_selection=False,
)
def call_initiative(asking: Asking) -> Call:
    return players.call(_marked_or_party(asking), INITIATIVE)


def _marked_or_party(asking: Asking) -> Characters | str:
    return asking.who if asking.session.marks else "party"


@contextmanager
def add_key_hints(session: Session) -> Iterator[None]:
    """Says which keys clear a request that no longer fits. They go first, as a long line is cut short."""
    try:
        yield
    except answering.DoesNotFit as refusal:
        grants, refuses = session.keymap.key(grant.name), session.keymap.key(refuse.name)
        has_amount = answering.oldest(session.campaign).action.has_amount
        other = f"A number then {grants} grants fewer; " if has_amount else ""
        raise Refusal(f"{other}{refuses} refuses. {refusal}") from None


async def answer(session: Session, ask: PromptBar, asked: PlayerRequest) -> None:
    """Asks how to answer one request, and answers it."""
    granted, action = players.grant(request=asked.number), asked.action
    choices: list[Choice[Call | None]] = [Choice(granted, "Grant it")]
    if action.has_a_half:
        halved = players.halve(request=asked.number)
        choices.append(Choice(halved, "Halve it", f"{action.amount} → {action.amount // 2}"))
    if action.has_amount:
        choices.append(Choice(None, "Another amount…"))
    choices.append(Choice(players.refuse(request=asked.number), "Refuse it"))
    if chosen := await ask.pick(str(asked), choices):
        session.do(chosen)
    else:
        await ask.text("How much", lambda typed: session.do(granted.adding(amount=typed)))
