"""Reading a line's words as the values that its command takes, and calling the handler with them."""

from typing import Any

from emberwatch.commands.language import fields
from emberwatch.commands.language.arguments import Arguments
from emberwatch.commands.language.context import CommandResult, Context
from emberwatch.commands.language.spec import Command, Option, Param
from emberwatch.model import limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Sheet
from emberwatch.model.health_sheet import FOE_DICE
from emberwatch.model.refusal import Refusal, concerning, error_field, nearest, unknown
from emberwatch.model.text import quoted
from emberwatch.model.value import find
from emberwatch.rules.sheets.overrule import Die


def run_line(command: Command, line: str, context: Context) -> CommandResult:
    typed = Arguments(command, line, context)
    arguments = [_argument(*each, context) for each in zip(command.params, typed.given, strict=True)]
    return command.run(context, *arguments, **_read_options(command, typed.options, context))


def _argument(param: Param[object], text: str | None, context: Context) -> object:
    if text is None:
        return None
    context.typed[param.field] = text
    with error_field(param.field):
        return param.read(context, text)


def _read_options(command: Command, given: list[tuple[str, str]], context: Context) -> dict[str, Any]:
    known = {option.word: option for option in command.options}
    read: dict[str, Any] = {}
    for word, text in given:
        option = known.get(word.lower())
        if command.takes_dice and _is_die(word, text, option, command, context.campaign):
            with error_field(word.upper()):
                read["dice"] = _with_die(read.get("dice", ()), word, text)
            continue
        with error_field(option.word if option else word):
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
    """Returns whether an option sets an Ability: `STR=d8` and `INT=8` do, but `hpp=8` is a slip."""
    if option:
        return word.isupper() and text.lower() != fields.NONE and bool(fields.LOOKS_LIKE_DIE.fullmatch(text))
    if fields.LOOKS_LIKE_DIE.fullmatch(text) or word.upper() == "CON":
        return True
    if word.isupper() and text in map(str, FOE_DICE):
        return True
    if campaign.only_game is Sheet.VITALITY and text not in map(str, FOE_DICE):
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
    context.typed[option.keyword] = text
    with concerning(option.word):
        if option.param is None and text:
            raise Refusal("This word stands alone, with no value.")
        return option.param.read(context, text) if option.param else True
