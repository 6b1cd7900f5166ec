"""Actions: command lines checked against the table, and running them."""

import builtins
import keyword
import re
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from emberwatch import notation
from emberwatch.commands.language import fields, syntax
from emberwatch.commands.language.context import Context, Request
from emberwatch.commands.language.spec import Command, Option
from emberwatch.commands.language.syntax import Word
from emberwatch.commands.registry import COMMANDS
from emberwatch.model import limits
from emberwatch.model.health_sheet import DICE
from emberwatch.model.refusal import Refusal, concerning, nearest, unknown
from emberwatch.model.text import quoted
from emberwatch.model.value import find
from emberwatch.rules import validation
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.overrule import Die


@dataclass(frozen=True)
class Action:
    """A command and its arguments as text. It means something only against a campaign."""

    line: str
    command: Command
    arguments: tuple[str | None, ...]
    options: tuple[tuple[str, str], ...]


def parse(line: str) -> Action:
    if len(line) > limits.COMMAND:
        raise Refusal(f"That command is too long: the limit is {limits.COMMAND} letters.")
    notation.without_control_codes(re.sub("[\t\n\r]", " ", line))  # the line itself goes into the log
    words = list(syntax.words(line))
    if not words:
        raise Refusal("That command is empty. Try: damage Mara 3")
    command = COMMANDS.get(words[0].raw.lower())
    if command is None:
        raise unknown(
            words[0].raw, "a command", COMMANDS, "`emberwatch do --help` lists them, as does ctrl+p."
        )
    given, options = _sort_words(command, line, words[1:])
    if len(given) > len(command.params):
        raise _surplus(command, given[len(command.params)])
    if missing := [param for param in command.params[len(given) :] if not param.optional]:
        raise Refusal(f"{missing[0].shown} is missing. Use: {command.usage}, as in: {command.example}")
    defaults = (param.default for param in command.params[len(given) :])
    return Action(line.strip(), command, (*given, *defaults), tuple(options))


def run(action: Action, context: Context) -> Request:
    command = action.command
    arguments = [
        None if text is None else param.read(context, text)
        for param, text in zip(command.params, action.arguments, strict=True)
    ]
    request = command.run(context, *arguments, **_read_options(action, context))
    if isinstance(request, Outcome):
        validation.check_change(context.campaign, request.campaign)
    return request


def in_batch(place: int, size: int, line: str) -> AbstractContextManager[None]:
    """Has a refusal say which of several commands it is about."""
    return concerning(f"Command {place}, {quoted(line)}") if size > 1 else nullcontext()


def _sort_words(command: Command, line: str, words: list[Word]) -> tuple[list[str], list[tuple[str, str]]]:
    given: list[str] = []
    options = []
    flags = [option.word for option in command.options if option.param is None]
    required = sum(not param.optional for param in command.params)
    for before, word in pairwise([Word("", 0), *words]):
        listing = before.raw.endswith(",") and not word.option  # a list typed with spaces: Mara, Tam
        if not listing and len(given) < len(command.params) and command.params[len(given)].greedy:
            given.append(syntax.remainder(line[word.start :]))
            break
        if not word.is_closed:
            raise Refusal(f"The double quote in {quoted(word.raw)} is never closed.")
        if word.option:
            options.append((word.option, word.text))
        elif len(given) >= required and word.raw.lower() in flags:
            options.append((word.raw.lower(), ""))
        elif listing and options and options[-1][1].endswith(","):
            options[-1] = (options[-1][0], options[-1][1] + word.text)
        elif listing and given:
            given[-1] += word.text
        else:
            given.append(word.text)
    return given, options


def _surplus(command: Command, word: str) -> Refusal:
    guess = nearest(word, (option.word for option in command.options))
    option = next((option for option in command.options if option.word == guess), None)
    advice = f"Did you mean {option}?" if option else "A name with spaces goes in double quotes."
    return Refusal(f"{quoted(word)} is one word too many. {advice} Use: {command.usage}")


def _read_options(action: Action, context: Context) -> dict[str, Any]:
    known = {option.word: option for option in action.command.options}
    read: dict[str, Any] = {}
    for word, text in action.options:
        option = known.get(word.lower())
        if action.command.takes_dice and _is_die(word, text, option, action.command):
            read["dice"] = _with_die(read.get("dice", ()), word, text)
        elif option is None:
            raise unknown(word, f"an option of {action.command.word}", known)
        elif option.many:
            read.setdefault(_keyword(option), []).append(_value(option, context, text))
        elif _keyword(option) in read:
            raise Refusal(f"{option.word} is given twice. Give it once.")
        else:
            read[_keyword(option)] = _value(option, context, text)
    return read


def _is_die(word: str, text: str, option: Option | None, command: Command) -> bool:
    """`STR=d8` and `INT=8` are Abilities; `hpp=8` and `pool=6` are slips."""
    if option:
        return word.isupper() and text.lower() != fields.NONE and bool(fields.LOOKS_LIKE_DIE.fullmatch(text))
    if fields.LOOKS_LIKE_DIE.fullmatch(text) or word.upper() == "CON":
        return True
    if word.isupper() and text in map(str, DICE):
        return True
    spelled_like_one = word.isupper() or (len(word) == len("CON") and text.isdecimal())
    return spelled_like_one and not nearest(word, (it.word for it in command.options))


def _with_die(dice: tuple[Die, ...], word: str, text: str) -> tuple[Die, ...]:
    with concerning(quoted(word)):
        die = fields.read_die(word, text)
    if find(dice, die.name):
        raise Refusal(f"{die.name} is given twice. Give it once.")
    return (*dice, die)


def _value(option: Option, context: Context, text: str) -> object:
    with concerning(option.word):
        if option.param is None and text:
            raise Refusal("This word stands alone, with no value.")
        return option.param.read(context, text) if option.param else True


def _keyword(option: Option) -> str:
    """The handler's name for an option: `for` arrives as `for_`."""
    return option.word + "_" * (keyword.iskeyword(option.word) or hasattr(builtins, option.word))
