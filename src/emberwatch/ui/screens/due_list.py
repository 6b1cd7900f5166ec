"""Settling what is due. The rolls are the players'; the referee enters what came of them."""

from collections.abc import Callable
from functools import partial

from emberwatch.commands.language.call import Call
from emberwatch.commands.language.context import Characters
from emberwatch.commands.topics import conditions, rests, supplies, tracking, vitality
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal
from emberwatch.model.resting import Routine
from emberwatch.reports import sheets
from emberwatch.rules.due import Due, Owed, due_list
from emberwatch.rules.sheets import each_turn
from emberwatch.ui.base.text import Hint
from emberwatch.ui.prompts import arrivals, players
from emberwatch.ui.prompts.asking import spoken
from emberwatch.ui.prompts.perform import perform
from emberwatch.ui.prompts.stopping import with_stop
from emberwatch.ui.prompts.vitality import gasp, pool
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.prompt.question import Choice
from emberwatch.ui.widgets.session_screen import SessionScreen

REMINDERS = (Owed.CHECK, Owed.EACH_TURN, Owed.SUPPLY, Owed.CONDITION, Owed.TIMER, Owed.EVENT, Owed.CUE)


async def choose(screen: SessionScreen) -> None:
    campaign = screen.session.campaign
    if not (items := due_list(campaign)):
        raise Refusal("Nothing is due.")
    choices: list[Choice[Due | None]] = [Choice(item, sheets.due(item, campaign)) for item in items]
    if sum(item.owed in REMINDERS for item in items) > 1:
        choices.append(Choice(None, "Strike off every reminder"))
    if chosen := await screen.ask.pick("Due", choices, "Enter settles an item."):
        await _settle(screen, chosen, at_once=False)
    else:
        screen.session.do(tracking.settle())


def hints(session: Session) -> list[Hint]:
    """Returns the hint for Enter, wherever it would deal, deploy or pass time without asking."""
    item = for_enter(session)
    if item is None:
        return []
    if item.owed is Owed.REST:
        return [Hint("enter", _on_or_off(session.campaign)[0].lower())]
    if item.owed in (Owed.EVENT, Owed.CUE):
        return [Hint("enter", arrivals.label(session, item))]
    if not (item.owed is Owed.EACH_TURN and (bearer := session.selected)):
        return []
    brings = each_turn.amount_for(bearer, item.name)
    deals = brings.amount and not brings.in_doubt
    owed = each_turn.for_turns_owed(bearer, item.name, brings)
    return [Hint("enter", f"deal {owed}" if deals else f"settle {item.name}")]


async def settle_selected(screen: SessionScreen, amount: str | None) -> None:
    if (item := for_enter(screen.session)) is None:
        return
    if item.owed is Owed.REST:
        await _resume(screen)
    elif item.owed in (Owed.EVENT, Owed.CUE):
        arrivals.settle(screen.session, item)
    else:
        await _settle(screen, item, amount)


def for_enter(session: Session) -> Due | None:
    """Returns the item that Enter settles: never a request, which may have come a moment before the key."""
    campaign = session.campaign
    items = due_list(campaign)
    theirs = [it for it in items if session.selected_name in it.who]
    cues = [it for it in items if it.cue]
    hits = [it for it in items if arrivals.is_a_hit(it, campaign)]
    if campaign.fight:  # when a fatigue Check can wait
        return min([*theirs, *cues, *hits], key=lambda it: it.owed is Owed.CHECK, default=None)
    rest = [it for it in items if it.owed is Owed.REST]
    to_deploy = [it for it in hits if arrivals.of(session, it)]
    return next(iter([*to_deploy, *rest, *hits, *theirs, *cues]), None)


async def settle_at(screen: SessionScreen, at: int) -> None:
    for item in due_list(screen.session.campaign)[at : at + 1]:
        await _settle(screen, item)


async def _settle(screen: SessionScreen, item: Due, amount: str | None = None, at_once: bool = True) -> None:
    session = screen.session
    if item not in due_list(session.campaign):
        raise Refusal("That is no longer due.")
    if item.request:
        await players.answer(session, screen.ask, item.request)
    elif item.owed is Owed.REST:
        await _resume_or_end(screen, item)
    else:
        await _settle_owed(screen, item, amount, at_once)


async def _settle_owed(screen: SessionScreen, item: Due, amount: str | None, at_once: bool) -> None:
    session = screen.session
    who = tuple(session.campaign.named[name] for name in item.who)
    match item.owed:
        case Owed.TIMER:
            session.do(tracking.timer(item.name, "off"))
        case Owed.EVENT | Owed.CUE:
            await arrivals.offer(session, screen.ask, item)
        case Owed.SUPPLY:
            session.do(tracking.counter(who, item.name, "0") if who else supplies.supply(item.name, 0))
        case Owed.CONDITION:
            session.do(conditions.clear(who[:1], item.name))
        case Owed.EACH_TURN if at_once and (amount or not each_turn.amount_for(who[0], item.name).in_doubt):
            session.do(conditions.tick(who, item.name, amount))
        case Owed.EACH_TURN:
            await _each_turn(screen, who, item.name)
        case Owed.CHECK:
            from emberwatch.ui.dialogs.rests.fatigue import (
                FatigueChecks,  # not while launching: see `dialog_keys`
            )

            screen.app.push_screen(FatigueChecks(session, item.who))
        case Owed.POOL:
            await perform(screen, pool, who)
        case Owed.GASP | Owed.GASP_NEXT_TURN:
            await perform(screen, gasp, who)
        case Owed.UNCONSCIOUS_ROLL | Owed.CRITICAL_ROLL:
            await _recovery_roll(screen, who[0], item.owed)


def _on_or_off(campaign: Campaign) -> tuple[str, str]:
    """Returns the words for resuming what is paused, and for ending it."""
    is_a_journey = campaign.pause and campaign.pause.schedule.routine is Routine.NIGHTLY
    return ("Go on", "Stop here") if is_a_journey else ("Sleep on", "Get up")


async def _resume_or_end(screen: SessionScreen, item: Due) -> None:
    on, off = _on_or_off(screen.session.campaign)
    offered = [Choice(True, on), Choice(False, off, "what was rested has counted")]
    if await screen.ask.pick(sheets.due(item, screen.session.campaign), offered):
        await _resume(screen)
    else:
        screen.session.do(rests.resume("off"))


async def _resume(screen: SessionScreen) -> None:
    screen.session.do(await with_stop(screen.session, screen.ask, rests.resume()))


async def _each_turn(screen: SessionScreen, who: Characters, name: str) -> None:
    tick, brings = partial(conditions.tick, who, name), each_turn.amount_for(who[0], name)
    results: list[Choice[Call | None]] = []
    owed = partial(each_turn.for_turns_owed, who[0], name)
    if brings.in_doubt:
        for heals in brings.heals, not brings.heals:
            call = tick(as_="healing" if heals else "harm")
            results.append(Choice(call, f"Deal {owed(brings._replace(heals=heals))}"))
    elif brings.amount:
        results.append(Choice(tick(), f"Deal {owed(brings)}"))
    results += [
        Choice(tick(0), "Nothing this time" if brings.amount else "Done"),
        Choice(None, "Another amount…" if brings.amount else "Deal an amount…"),
        Choice(conditions.clear(who, name), f"{name} ends"),
    ]
    text = next(it.each for it in who[0].conditions if it.name == name)
    if chosen := await screen.ask.pick(f"{name} → {spoken(who)}", results, text if brings.in_doubt else ""):
        screen.session.do(chosen)
    else:
        await screen.ask.text("How much", lambda typed: screen.session.do(tick(typed)))


async def _recovery_roll(screen: SessionScreen, character: Character, roll: Owed) -> None:
    session, who, sheet = screen.session, (character,), character.vitality_sheet()
    enter_pool, restore, wound = (
        partial(command, who, recovery=True) for command in (vitality.pool, vitality.restore, vitality.wound)
    )
    # Each is a whole call, or else what to ask and how to make the call from the answer.
    results: list[Choice[Call | tuple[str, Callable[[str], Call]]]] = [
        Choice(vitality.unchanged(who), "No change")
    ]
    if sheet.pool:
        results += [
            Choice(enter_pool(sheet.pool - 1), "The pool loses a die", f"{sheet.pool} → {sheet.pool - 1}"),
            Choice(("Dice in the pool", enter_pool), "The pool becomes…"),
            Choice(restore(-sheet.vit), "Stable", "VIT 0"),
        ]
    results += [
        Choice(("How much VIT", restore), "Regains VIT…"),
        Choice(("How much VIT", wound), "Loses VIT…"),
    ]
    chosen = await screen.ask.pick(f"{character.name}'s {roll.value}", results, "What came of the roll?")
    if isinstance(chosen, Call):
        session.do(chosen)
    else:
        label, make = chosen
        likely = sheet.pool if make is enter_pool else 1
        await screen.ask.text(label, lambda typed: session.do(make(typed)), str(likely))
