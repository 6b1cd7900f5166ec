"""The parts from which a command is declared."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from emberwatch.commands.language.context import Characters, Context, Request
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Sheet

Handler = Callable[..., Request]
Suggest = Callable[[Context, Characters], Iterable[str]]


@dataclass(frozen=True)
class Param:
    """One kind of argument: how it is shown, read and completed."""

    shown: str
    read: Callable[[Context, str], object]
    suggest: Suggest = lambda context, who: ()
    optional: bool = False
    default: str | None = None
    greedy: bool = False  # takes the rest of the line, so it needs no quotes
    fits: Callable[[Context, str], bool] | None = None  # whether these words, unquoted, are one value
    spaced: bool = False  # also takes any words that nothing else has a place for
    sheet: Sheet | None = None  # that the characters named here must have
    dead: bool = False  # whether it may name the dead

    @property
    def field(self) -> str:
        """What a refusal calls it."""
        return self.shown.lower()

    def takes(self, context: Context, text: str) -> bool:
        """Whether this text, typed with no quotes, could be one value."""
        return self.fits(context, text) if self.fits and " " in text.strip() else " " not in text.strip()

    def or_else(self, default: str | None = None) -> "Param":
        return replace(self, optional=True, default=default)


@dataclass(frozen=True)
class Option:
    """`word=value`, or with no param a bare word."""

    word: str
    param: Param | None
    help: str
    many: bool = False

    def __str__(self) -> str:
        return f"{self.word}={self.param.shown}" if self.param else self.word


@dataclass(frozen=True)
class Key:
    """One key of the main screen. `name` is what the settings file rebinds."""

    default: str
    name: str
    help: str
    line: str = ""  # the command that it types; the screen fills in each {blank}
    footer: str = ""  # its label in the footer, if it earns a place there
    # Each of these raises the Refusal that says why the key does not apply.
    tries: Callable[[Character], object] | None = None
    when: Callable[[Campaign], object] | None = None
    urgent: Callable[[Character], bool] | None = None  # for whom it leads the footer
    also: str = ""  # other words for it, for whoever searches the help

    @property
    def has_targets(self) -> bool:
        return "{who}" in self.line or self.tries is not None


@dataclass(frozen=True)
class Command:
    word: str
    params: tuple[Param, ...]
    run: Handler
    help: str
    example: str
    options: tuple[Option, ...] = ()
    keys: tuple[Key, ...] = ()
    takes_dice: bool = False  # any other WORD=VALUE is an Ability and its die

    @property
    def usage(self) -> str:
        words = [f"[{param.shown}]" if param.optional else param.shown for param in self.params]
        extras = [f"[{option}]" for option in self.options] if len(self.options) <= 4 else ["[options]"]
        dice = ["[CON=d10 ...]"] if self.takes_dice else []
        return " ".join([self.word, *words, *dice, *extras])


@dataclass
class Topic:
    title: str
    commands: list[Command] = field(default_factory=list)

    def command(
        self,
        example: str,
        *params: Param,
        options: Iterable[Option] = (),
        keys: Iterable[Key] = (),
        takes_dice: bool = False,
    ) -> Callable[[Handler], Handler]:
        """Declares a command. Its word is the example's first, and its help is the handler's docstring."""

        def declare(run: Handler) -> Handler:
            word, text = example.split()[0], " ".join((run.__doc__ or "").split())
            self.commands.append(Command(word, params, run, text, example, (*options,), (*keys,), takes_dice))
            return run

        return declare
