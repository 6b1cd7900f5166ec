"""The parts from which a command is declared."""

import builtins
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from keyword import iskeyword
from typing import Generic, TypeVar, overload

from emberwatch.commands.language.context import Characters, CommandResult, Context
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Sheet

T = TypeVar("T", covariant=True)
Suggest = Callable[[Context, Characters], Iterable[str]]


@dataclass(frozen=True)
class Param(Generic[T]):
    """One kind of argument: how it is shown, completed, and read into the `T` that a handler gets."""

    shown: str
    read: Callable[[Context, str], T]
    suggest: Suggest = lambda context, who: ()
    optional: bool = False
    default: str | None = None
    greedy: bool = False  # takes the rest of the line, so it needs no quotes
    fits: Callable[[Context, str], bool] | None = None  # whether these words, unquoted, are one value
    spaced: bool = False  # also takes any words that nothing else would take
    targets: bool = False  # names the characters on whom the command acts
    sheet: Sheet | None = None  # that the characters named here must have
    dead: bool = False  # whether it may name the dead
    field: str = ""  # what a refusal calls it; a command fills in its handler's name for it
    for_vitality: tuple[str, ...] = ()  # of a choice, the words offered where only Vitality is played

    def for_game(self, game: Sheet) -> "Param[T]":
        if game is Sheet.VITALITY and (words := self.for_vitality):
            return replace(self, shown="|".join(words), suggest=lambda context, who: words)
        return self

    def takes(self, context: Context, text: str) -> bool:
        """Returns whether this text, typed with no quotes, could be one value."""
        return self.fits(context, text) if self.fits and " " in text.strip() else " " not in text.strip()

    @overload
    def or_else(self) -> "Param[T | None]": ...

    @overload
    def or_else(self, default: str) -> "Param[T]": ...

    def or_else(self, default: str | None = None) -> "Param[T | None]":
        """Makes it optional. Left out, it is read from the default text, or else it is None."""
        return replace(self, optional=True, default=default)


@dataclass(frozen=True)
class Option:
    """An option of a command: `word=value`, or with no param a bare word."""

    word: str
    param: Param[object] | None
    help: str
    many: bool = False
    game: Sheet | None = None  # the only one that has a use for it
    both_games: bool = False  # of use only at a table that plays both

    def suits(self, game: Sheet) -> bool:
        return self.game in (None, game) and not self.both_games

    def for_game(self, game: Sheet) -> "Option":
        return replace(self, param=self.param and self.param.for_game(game))

    def __str__(self) -> str:
        return f"{self.word}={self.param.shown}" if self.param else self.word

    @property
    def keyword(self) -> str:
        """Returns the handler's name for it: `for` arrives as `for_`, and `max` as `max_`."""
        is_reserved = iskeyword(self.word) or hasattr(builtins, self.word)
        return f"{self.word}_" if is_reserved else self.word


@dataclass(frozen=True)
class Wording:
    """What a one-game table reads in place of a command's own help or example."""

    help: str = ""
    example: str = ""


@dataclass(frozen=True)
class Command:
    word: str
    params: tuple[Param[object], ...]
    run: Callable[..., CommandResult]
    help: str
    example: str
    options: Sequence[Option] = ()
    takes_dice: bool = False  # any other WORD=VALUE is an Ability and its die
    for_health: Wording = Wording()
    for_vitality: Wording = Wording()

    @property
    def game(self) -> Sheet | None:
        """Returns the sheet that its characters must have."""
        return next((param.sheet for param in self.params if param.sheet), None)

    def for_table(self, campaign: Campaign) -> "Command":
        """Returns the command as it is shown and suggested to this table.

        What is typed is read by the whole command.
        """
        game = campaign.only_game
        if game is None or self.game not in (None, game):
            return self
        wording = self.for_health if game is Sheet.HEALTH else self.for_vitality
        return replace(
            self,
            params=tuple(param.for_game(game) for param in self.params),
            help=wording.help or self.help,
            example=wording.example or self.example,
            options=tuple(option.for_game(game) for option in self.options if option.suits(game)),
            takes_dice=self.takes_dice and game is Sheet.HEALTH,
        )

    @property
    def usage(self) -> str:
        words = [f"[{param.shown}]" if param.optional else param.shown for param in self.params]
        extras = [f"[{option}]" for option in self.options] if len(self.options) <= 4 else ["[options]"]
        dice = ["[CON=d10 ...]"] if self.takes_dice else []
        return " ".join([self.word, *words, *dice, *extras])
