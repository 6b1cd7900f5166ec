"""Declaring commands, under the heading that help and the docs give them."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Concatenate, TypedDict, Unpack, overload

from emberwatch.commands.language.call import A, AnyCaller, B, C, Caller, D
from emberwatch.commands.language.context import CommandResult, Context
from emberwatch.commands.language.spec import Command, Option, Param, Wording


class Extras(TypedDict, total=False):
    options: Sequence[Option]
    takes_dice: bool
    for_health: Wording
    for_vitality: Wording


@dataclass
class Topic:
    title: str
    commands: list[Command] = field(default_factory=list)

    # An overload for each number of parameters, so that mypy checks them against the handler's.

    @overload
    def command(
        self, example: str, /, **extras: Unpack[Extras]
    ) -> Callable[[Callable[Concatenate[Context, ...], CommandResult]], Caller[str, str, str, str]]: ...

    @overload
    def command(
        self, example: str, a: Param[A], /, **extras: Unpack[Extras]
    ) -> Callable[[Callable[Concatenate[Context, A, ...], CommandResult]], Caller[A, str, str, str]]: ...

    @overload
    def command(
        self, example: str, a: Param[A], b: Param[B], /, **extras: Unpack[Extras]
    ) -> Callable[[Callable[Concatenate[Context, A, B, ...], CommandResult]], Caller[A, B, str, str]]: ...

    @overload
    def command(
        self, example: str, a: Param[A], b: Param[B], c: Param[C], /, **extras: Unpack[Extras]
    ) -> Callable[[Callable[Concatenate[Context, A, B, C, ...], CommandResult]], Caller[A, B, C, str]]: ...

    @overload
    def command(
        self, example: str, a: Param[A], b: Param[B], c: Param[C], d: Param[D], /, **extras: Unpack[Extras]
    ) -> Callable[[Callable[Concatenate[Context, A, B, C, D, ...], CommandResult]], Caller[A, B, C, D]]: ...

    def command(
        self, example: str, /, *params: Param[object], **extras: Unpack[Extras]
    ) -> Callable[[Any], AnyCaller]:
        """Declares a command, and gives the handler's name to the `Caller` of that command.

        Its word is the example's first, and its help is the handler's docstring.
        """

        def declare(run: Callable[..., CommandResult]) -> AnyCaller:
            word, text = example.split()[0], " ".join((run.__doc__ or "").split())
            _context, *names = inspect.signature(run).parameters
            named = tuple(replace(param, field=names[index]) for index, param in enumerate(params))
            command = Command(word, named, run, text, example, **extras)
            self.commands.append(command)
            return Caller(command)

        return declare
