"""Blanks for answering players' requests and calling for rolls, and the question that guards undo."""

from collections.abc import Iterator
from contextlib import contextmanager

from textual import events

from emberwatch.commands.language.syntax import quote, quote_names
from emberwatch.commands.topics.dice import CHECKS
from emberwatch.commands.topics.players import INITIATIVE, OFF
from emberwatch.dispatch import player_steps, step_names
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.requests import PlayerRequest
from emberwatch.model.value import names
from emberwatch.rules.players import answering, calls
from emberwatch.ui.base.text import CANCEL, Hint, message
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.prompts.asking import Asking, Blanks, latest, spoken
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.prompt_bar import PromptBar
from emberwatch.ui.widgets.question import Choice, Question

blanks = Blanks()
THEIRS = "ctrl+u"  # no key of the main screen, so that no burst of keys can choose it


@blanks.fills
def request(asking: Asking) -> str:
    """The one on the screen, whatever another process has done since."""
    return f"request={answering.oldest(asking.campaign).number}"


@blanks.fills
def instead(asking: Asking) -> str:
    return f"amount={quote(asking.amount)}" if asking.amount else ""


@blanks.fills
def callees(asking: Asking) -> str:
    return quote_names(names(asking.who)) if asking.session.marks else "party"


@blanks.fills
async def called(asking: Asking) -> str:
    who: list[Character] = asking.who if asking.session.marks else asking.campaign.party
    before = (it.given[1] or "" for it in asking.session.recent.used("call"))
    usual = CHECKS if any(each.abilities for each in who) else ()
    used = latest([*(it for it in before if it.lower() not in (INITIATIVE, OFF)), *usual])
    remark = "Any name will do." + (f" {OFF} ends the call." if asking.campaign.calls else "")
    label = f"Call for a roll → {spoken(filter(calls.has_a_player, who))}"
    return await asking.words(label, next(iter(used), ""), remark, used[1:])


@contextmanager
def add_key_hints(session: Session) -> Iterator[None]:
    """A request that no longer fits holds up the rest. The keys go first, as a long line is cut short."""
    try:
        yield
    except answering.DoesNotFit as refusal:
        grant, refuse = session.keymap.key("grant"), session.keymap.key("refuse")
        has_amount = answering.oldest(session.campaign).action.has_amount
        other = f"A number then {grant} grants fewer; " if has_amount else ""
        raise Refusal(f"{other}{refuse} refuses. {refusal}") from None


async def answer(session: Session, ask: PromptBar, asked: PlayerRequest) -> None:
    which, action = f"request={asked.number}", asked.action
    choices: list[Choice[str | None]] = [Choice(f"grant {which}", "Grant it")]
    if action.has_a_half:
        choices += [Choice(f"halve {which}", "Halve it", f"{action.amount} → {action.amount // 2}")]
    if action.has_amount:
        choices += [Choice(None, "Another amount…")]
    choices.append(Choice(f"refuse {which}", "Refuse it"))
    if chosen := await ask.pick(str(asked), choices):
        session.do(chosen)
    else:
        await ask.text("How much", lambda typed: session.do(f"grant {which} amount={quote(typed)}"))


async def undo_whose(session: Session, ask: PromptBar) -> None:
    """Each answer names its entry, so that a step which arrives meanwhile cannot take its place."""
    since, own = player_steps.latest(session.store.timeline)
    theirs, again = player_steps.applied(since)[0], session.keymap.key("undo")

    def take(event: events.Key) -> None:
        event.stop()
        pressed = event.character if event.is_printable else event.key
        ask.answer(own if pressed == again else theirs if pressed == THEIRS else None)

    label = message(f"A player has acted: {theirs.line}", Tone.KEY)
    name = step_names.called(own, session.store.timeline)
    remark = f"Your own last step: {name}" if name else ""
    hints = [Hint(again, "undo mine, keep theirs"), Hint(THEIRS, "undo theirs"), CANCEL]
    if chosen := await ask.ask(Question(label, hints, remark, keys=take)):
        session.do(f"undo entry={chosen.id}")
    else:
        session.say("Nothing was undone.")
