"""Finishing a half-typed command."""

from collections.abc import Iterable
from contextlib import suppress

from emberwatch.commands.language import syntax
from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.spec import Command
from emberwatch.commands.language.syntax import Word
from emberwatch.commands.language.targets import resolve
from emberwatch.commands.registry import COMMANDS, commands_for
from emberwatch.model.campaign import Campaign
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold


def command_in(line: str, campaign: Campaign | None = None) -> Command | None:
    """Returns the command that the line starts with, as this campaign's table is shown it."""
    command = COMMANDS.get(next(iter(line.lower().split()), ""))
    return command.for_table(campaign) if command and campaign else command


def complete(line: str, context: Context) -> dict[str, str]:
    """Returns each way to finish the last word, and the whole line that it would give."""
    words = list(syntax.words(line))
    if not words or words[-1].start + len(words[-1].raw) < len(line):
        words.append(Word("", len(line)))
    *earlier, last = words
    stem = line[: last.start]
    if not earlier:
        offered = (command.word for command in commands_for(context.campaign))
        return {word: f"{stem}{word} " for word in _starting(last.text, offered)}
    if (command := command_in(line, context.campaign)) is None:
        return {}
    listed, comma, typed = last.text.rpartition(",")
    stem += (f"{last.option}=" if last.option else "") + (syntax.quote(listed) + comma if comma else "")
    values, options = _candidates(command, earlier[1:], last, context)
    return {value: stem + syntax.quote(value) for value in _starting(typed, values)} | {
        option: stem + option for option in _starting(typed, options)
    }


def _candidates(
    command: Command, earlier: list[Word], last: Word, context: Context
) -> tuple[list[str], list[str]]:
    given = [word.text for word in earlier if not word.option]
    options = []
    if last.option:
        param = next((it.param for it in command.options if it.word == last.option.lower()), None)
    else:
        param = command.params[len(given)] if len(given) < len(command.params) else None
        if param is None or param.optional:
            options = [f"{option.word}=" if option.param else option.word for option in command.options]
    with suppress(Refusal):  # an unreadable bestiary only means no suggestions
        return list(param.suggest(context, _named_so_far(given, context))) if param else [], options
    return [], options


def _named_so_far(given: list[str], context: Context) -> Characters:
    for text in given:
        with suppress(Refusal):
            return resolve(context.campaign, text, dead=True)
    return context.campaign.characters


def _starting(typed: str, words: Iterable[str]) -> list[str]:
    return [word for word in words if fold(word).startswith(fold(typed))]
