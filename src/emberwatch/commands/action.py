"""Actions: command lines, and running them."""

import re
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

from emberwatch import notation
from emberwatch.commands.language import fields, syntax
from emberwatch.commands.language.arguments import Arguments
from emberwatch.commands.language.context import Context, Request
from emberwatch.commands.language.spec import Command, Option, Param
from emberwatch.commands.registry import COMMANDS, commands_for
from emberwatch.model import limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Sheet
from emberwatch.model.health_sheet import DICE
from emberwatch.model.refusal import Refusal, blaming, concerning, nearest, unknown
from emberwatch.model.text import quoted
from emberwatch.model.value import find
from emberwatch.rules import due, places, validation
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.overrule import Die
from emberwatch.rules.rests import absences
from emberwatch.rules.secrets.upkeep import keep_secrets


@dataclass(frozen=True)
class Action:
    """A command as typed. Its words mean something only against a campaign."""

    line: str
    command: Command


def parse(line: str, campaign: Campaign | None = None) -> Action:
    """With a campaign, a refusal suggests only the commands of its games."""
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


def run(action: Action, context: Context) -> Request:
    command = action.command
    typed = Arguments(command, action.line, context)
    arguments = [_argument(*each, context) for each in zip(command.params, typed.given, strict=True)]
    request = command.run(context, *arguments, **_read_options(command, typed.options, context))
    if isinstance(request, Outcome):
        if request.campaign.clock != context.campaign.clock:
            request = absences.credit(request)
        request = request.but(campaign=places.tidied(due.without_stale(context.campaign, request.campaign)))
        request = keep_secrets(context.campaign, request.in_order())
        validation.check_change(context.campaign, request.campaign)
    return request


def in_batch(position: int, size: int, line: str) -> AbstractContextManager[None]:
    """Has a refusal say which of several commands it is about."""
    return concerning(f"Command {position}, {quoted(line)}") if size > 1 else nullcontext()


def _argument(param: Param[object], text: str | None, context: Context) -> object:
    with blaming(param.field):
        return None if text is None else param.read(context, text)


def _read_options(command: Command, given: list[tuple[str, str]], context: Context) -> dict[str, Any]:
    known = {option.word: option for option in command.options}
    read: dict[str, Any] = {}
    for word, text in given:
        option = known.get(word.lower())
        if command.takes_dice and _is_die(word, text, option, command, context.campaign):
            with blaming(word.upper()):
                read["dice"] = _with_die(read.get("dice", ()), word, text)
            continue
        with blaming(option.word if option else word):
            if option is None:
                offered = (it.word for it in command.for_table(context.campaign).options)
                raise unknown(word, f"an option of {command.word}", offered)
            if option.many:
                read.setdefault(option.keyword, []).append(_value(option, context, text))
            elif option.keyword in read:
                raise Refusal(f"{option.word} is given twice. Give it once.")
            else:
                read[option.keyword] = _value(option, context, text)
    return read


def _is_die(word: str, text: str, option: Option | None, command: Command, campaign: Campaign) -> bool:
    """`STR=d8` and `INT=8` are Abilities; `hpp=8` and `pool=6` are slips."""
    if option:
        return word.isupper() and text.lower() != fields.NONE and bool(fields.LOOKS_LIKE_DIE.fullmatch(text))
    if fields.LOOKS_LIKE_DIE.fullmatch(text) or word.upper() == "CON":
        return True
    if word.isupper() and text in map(str, DICE):
        return True
    if campaign.only_game is Sheet.VITALITY and text not in map(str, DICE):
        return False
    spelled_like_one = word.isupper() or (len(word) == len("CON") and text.isdecimal())
    return spelled_like_one and not nearest(word, (it.word for it in command.options))


def _with_die(dice: tuple[Die, ...], word: str, text: str) -> tuple[Die, ...]:
    with concerning(quoted(word)):
        die = fields.read_die(word, text)
    if len(dice) == 2 * limits.ABILITIES:  # enough to take every one off, and give as many others
        raise Refusal(f"The limit is {limits.ABILITIES} Abilities.")
    if find(dice, die.name):
        raise Refusal(f"{die.name} is given twice. Give it once.")
    return (*dice, die)


def _value(option: Option, context: Context, text: str) -> object:
    with concerning(option.word):
        if option.param is None and text:
            raise Refusal("This word stands alone, with no value.")
        return option.param.read(context, text) if option.param else True
