"""Actions: command lines, and running them."""

import re
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial

from emberwatch import notation
from emberwatch.commands.language import syntax
from emberwatch.commands.language.call import Call
from emberwatch.commands.language.context import CommandResult, Context
from emberwatch.commands.language.moments import STOP
from emberwatch.commands.language.running import run_line
from emberwatch.commands.language.spec import Command
from emberwatch.commands.registry import COMMANDS, commands_for
from emberwatch.commands.topics.random_tables import draw_in_passing
from emberwatch.model import clock, limits, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.refusal import Refusal, concerning, unknown
from emberwatch.model.text import quoted
from emberwatch.rules import cues, due, validation
from emberwatch.rules.creatures import copies
from emberwatch.rules.fights import places
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.players.upkeep import sync_requests
from emberwatch.rules.rests import absences, stretches
from emberwatch.rules.secrets.upkeep import update_secrets
from emberwatch.rules.time import rolling_events


@dataclass(frozen=True)
class Action:
    """A command as typed. Its words mean something only against a campaign."""

    line: str
    command: Command


def parse(line: str, campaign: Campaign | None = None) -> Action:
    """Finds the line's command. With a campaign, a refusal suggests only the commands of its games."""
    if len(line) > limits.COMMAND:
        raise Refusal(f"That command is too long: the limit is {limits.COMMAND} letters.")
    notation.without_control_codes(re.sub("[\t\n\r]", " ", line))  # the line itself goes into the log
    first = next(syntax.words(line), None)
    if first is None:
        raise Refusal("That command is empty. Try: roll d20")
    command = COMMANDS.get(first.raw.lower())
    if command is None:
        offered = [it.word for it in commands_for(campaign)] if campaign else COMMANDS
        raise unknown(first.raw, "a command", offered, "`emberwatch do --help` lists them, as does ctrl+p.")
    return Action(line.strip(), command)


def of(call: Call, context: Context) -> Action:
    """Returns the action that a call writes, held to the same limits as one that is typed."""
    return parse(call.line_for(context))


def can_stop(action: Action) -> bool:
    """Returns whether it moves the clock, and has yet to be told where to stop."""
    is_told = any((word.option or "").lower() == STOP.word for word in syntax.words(action.line))
    return STOP in action.command.options and not is_told


def stopping_at(action: Action, moment: int) -> Action:
    return parse(f"{action.line} {Call(action.command).adding(stop=clock.moment(moment)).words}")


def run(action: Action, context: Context) -> CommandResult:
    result = run_line(action.command, action.line, context)
    return _with_upkeep(context, result) if isinstance(result, Outcome) else result


def _with_upkeep(context: Context, outcome: Outcome) -> Outcome:
    """Applies the rules that follow every command, so that no single command has to."""
    before = context.campaign
    if outcome.campaign.clock != before.clock:
        outcome = rolling_events.roll(before, absences.credit(outcome), partial(draw_in_passing, context))
    if not any(event.has(why.PauseEnded) for event in outcome.events):  # which goes on with the same step
        outcome = outcome.but(campaign=due.without_stale(before, outcome.campaign))
    outcome = outcome.but(campaign=places.tidied(outcome.campaign))
    outcome = copies.number_arrivals(before, outcome.in_order())
    outcome = sync_requests(before, update_secrets(before, outcome))
    outcome = cues.bring_due(before, stretches.end_broken(before, outcome))
    validation.check_change(before, outcome.campaign)
    return outcome


def in_batch(position: int, size: int, line: str) -> AbstractContextManager[None]:
    """Prefixes a refusal with which of several commands it is about."""
    return concerning(f"Command {position}, {quoted(line)}") if size > 1 else nullcontext()
