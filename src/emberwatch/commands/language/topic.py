"""Declaring commands, under the heading that help and the docs give them."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Concatenate, TypedDict, TypeVar, Unpack, overload

from emberwatch.commands.language.context import Context, Request
from emberwatch.commands.language.spec import Command, Key, Option, Param, Wording

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
Handler = Callable[..., Request]
AS_FOR_BOTH = Wording()


class Extras(TypedDict, total=False):
    options: Iterable[Option]
    keys: Iterable[Key]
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
    ) -> Callable[[Callable[Concatenate[Context, ...], Request]], Handler]: ...

    @overload
    def command(
        self, example: str, a: Param[A], /, **extras: Unpack[Extras]
    ) -> Callable[[Callable[Concatenate[Context, A, ...], Request]], Handler]: ...

    @overload
    def command(
        self, example: str, a: Param[A], b: Param[B], /, **extras: Unpack[Extras]
    ) -> Callable[[Callable[Concatenate[Context, A, B, ...], Request]], Handler]: ...

    @overload
    def command(
        self, example: str, a: Param[A], b: Param[B], c: Param[C], /, **extras: Unpack[Extras]
    ) -> Callable[[Callable[Concatenate[Context, A, B, C, ...], Request]], Handler]: ...

    @overload
    def command(
        self, example: str, a: Param[A], b: Param[B], c: Param[C], d: Param[D], /, **extras: Unpack[Extras]
    ) -> Callable[[Callable[Concatenate[Context, A, B, C, D, ...], Request]], Handler]: ...

    def command(
        self,
        example: str,
        /,
        *params: Param[object],
        options: Iterable[Option] = (),
        keys: Iterable[Key] = (),
        takes_dice: bool = False,
        for_health: Wording = AS_FOR_BOTH,
        for_vitality: Wording = AS_FOR_BOTH,
    ) -> Callable[[Any], Handler]:
        """Declares a command. Its word is the example's first, and its help is the handler's docstring."""

        def declare(run: Handler) -> Handler:
            word, text = example.split()[0], " ".join((run.__doc__ or "").split())
            _context, *names = inspect.signature(run).parameters
            named = tuple(replace(param, field=names[index]) for index, param in enumerate(params))
            self.commands.append(
                Command(
                    word,
                    named,
                    run,
                    text,
                    example,
                    (*options,),
                    (*keys,),
                    takes_dice,
                    for_health,
                    for_vitality,
                )
            )
            return run

        return declare
