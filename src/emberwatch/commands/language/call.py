"""Calling a command from code. A call writes the line that is run, logged and replayed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, TypeVar

from emberwatch.commands.language.arguments import Arguments
from emberwatch.commands.language.context import Context
from emberwatch.commands.language.spec import Command, Param
from emberwatch.commands.language.syntax import in_quotes, quote
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")


class Argument(NamedTuple):
    text: str  # as the command is to read it
    written: str  # as it stands in the line


@dataclass(frozen=True)
class Call:
    """A command with its arguments and options."""

    command: Command
    arguments: tuple[Argument, ...] = ()
    options: tuple[tuple[str, Argument | None], ...] = ()  # None for a word that stands alone

    def adding(self, /, **options: "OptionValue") -> "Call":
        """Returns the call with these options after its own. One that is None or False is left out."""
        added = (self._option(word.removesuffix("_"), value) for word, value in options.items())
        return replace(self, options=(*self.options, *filter(None, added)))

    @property
    def has_targets(self) -> bool:
        """Returns whether it names those on whom it acts."""
        return any(param.targets for param in self.command.params[: len(self.arguments)])

    @property
    def line(self) -> str:
        return f"{self.command.word} {self.words}".strip()

    @property
    def words(self) -> str:
        """Returns all of the line but the command's own word."""
        options = (f"{word}={value.written}" if value else word for word, value in self.options)
        return " ".join([*(it.written for it in self.arguments), *options])

    def line_for(self, context: Context) -> str:
        """Returns a line that reads back as this call, even at a table where someone is called Wait."""
        with suppress(Refusal):
            read = Arguments(self.command, self.line, context)
            arguments = [it.text for it in self.arguments]
            options = [(word, value.text if value else "") for word, value in self.options]
            if read.given[: len(arguments)] == arguments and read.options == options:
                return self.line
        return replace(self, arguments=tuple(Argument(it, in_quotes(it)) for it, _ in self.arguments)).line

    def _option(self, word: str, value: "OptionValue") -> tuple[str, Argument | None] | None:
        option = next((it for it in self.command.options if it.word == word), None)
        is_an_ability = self.command.takes_dice and not word.islower()
        if not (option or is_an_ability):
            raise TypeError(f"{self.command.word} has no option {word}")
        if value is None or value is False:
            return None
        if option and option.param is None:
            if value is not True:
                raise TypeError(f"{word} takes no value")
            return word, None
        return word, _argument(option.param if option else None, "yes" if value is True else value)


# Text is read by the command, as if it had been typed there. A list of texts is a list of names.
ArgumentValue = str | Sequence[str] | Call | None
OptionValue = ArgumentValue | int | Sequence[Character]


@dataclass(frozen=True)
class Caller(Generic[A, B, C, D]):
    """Makes calls to one command. Its types are those of the command's parameters."""

    command: Command

    def __call__(
        self,
        a: A | ArgumentValue = None,
        b: B | ArgumentValue = None,
        c: C | ArgumentValue = None,
        d: D | ArgumentValue = None,
        /,
        **options: OptionValue,
    ) -> Call:
        values = [a, b, c, d]
        while values and values[-1] is None:
            values.pop()
        params = self.command.params[: len(values)]
        arguments = tuple(_argument(param, value) for param, value in zip(params, values, strict=True))
        return Call(self.command, arguments).adding(**options)


AnyCaller = Caller[Any, Any, Any, Any]


def _argument(param: Param[object] | None, value: object) -> Argument:
    if isinstance(value, str | int):
        return Argument(str(value), quote(str(value)))
    if isinstance(value, Call) and param and param.greedy:
        return Argument(value.line, value.line)
    if isinstance(value, Sequence) and param and param.targets:
        names = [it.name if isinstance(it, Character) else it for it in value]
        return Argument(",".join(names), ",".join(map(quote, names)))
    raise TypeError(f"{value!r} cannot be given as {param.shown if param else 'a die'}")
