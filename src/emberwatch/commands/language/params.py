"""The kinds of argument that several commands share."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from emberwatch import notation
from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.spec import Option, Param, Suggest
from emberwatch.model.character import Sheet
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold, quoted
from emberwatch.model.value import names
from emberwatch.notation import per_turn

T = TypeVar("T")
Text = TypeVar("Text", bound=str)


def plain(shown: str, read: Callable[[str], T], *suggestions: str, greedy: bool = False) -> Param[T]:
    """Returns a parameter whose meaning does not depend on the campaign."""
    return Param(shown, lambda context, text: read(text), lambda context, who: suggestions, greedy=greedy)


def choice(
    what: str, words: Iterable[Text], for_vitality: Iterable[Text] = (), **synonyms: str
) -> Param[Text]:
    known, fewer = tuple(words), tuple(for_vitality)

    def read(context: Context, text: str) -> Text:
        offered = fewer if context.campaign.only_game is Sheet.VITALITY else known
        meant = synonyms.get(text.strip().lower(), text)
        return notation.one_of(meant, what, known, offered)

    return Param("|".join(known), read, lambda context, who: known, for_vitality=fewer)


def label(shown: str, suggest: Suggest, greedy: bool = False) -> Param[str]:
    return Param(shown, lambda context, text: notation.label(text), suggest, greedy=greedy)


def for_whom(value: Param[T], who: Param[Characters]) -> Param[tuple[Characters, T]]:
    """Returns a parameter for `WHO:value`, which is read as the characters and the value."""

    def read(context: Context, text: str) -> tuple[Characters, T]:
        if ":" not in text:
            raise Refusal(f"{quoted(text)} should be WHO:{value.shown}, with a colon.")
        whom, given = _at_the_colon(context, text)
        return who.read(context, whom), value.read(context, given)

    def fits(context: Context, text: str) -> bool:
        whom, given = _at_the_colon(context, text)
        return ":" in text and who.takes(context, whom) and value.takes(context, given)

    return Param(f"WHO:{value.shown}", read, who.suggest, fits=fits, spaced=value.spaced)


def for_whom_or_all(value: Param[T], who: Param[Characters]) -> Param[tuple[Characters, T]]:
    """Returns a parameter for `WHO:value`, or for a bare value, which is read as naming nobody."""
    named = for_whom(value, who)

    def read(context: Context, text: str) -> tuple[Characters, T]:
        return named.read(context, text) if ":" in text else ((), value.read(context, text))

    def fits(context: Context, text: str) -> bool:
        return (named if ":" in text else value).takes(context, text)

    return Param(f"[WHO:]{value.shown}", read, value.suggest, fits=fits, spaced=value.spaced)


def for_one(name: str, value: str) -> str:
    """Returns the text that a `for_whom` parameter reads as this value for this character."""
    return f"{name}:{value}"


def _at_the_colon(context: Context, text: str) -> tuple[str, str]:
    """Splits `WHO:value`. A name may hold a colon, and so may a time, as in `Korr:1:30`."""
    whom, _, value = text.rpartition(":")
    earlier, colon, hours = whom.rpartition(":")
    if colon and hours.strip().isdecimal() and fold(whom.rpartition(",")[2].strip()) not in context.names:
        return earlier, f"{hours}:{value}"
    return whom, value


def abilities_of(context: Context, who: Characters) -> list[str]:
    return [name for each in who for name in names(each.abilities)]


def _item_use(_: Context, text: str) -> str:
    per_turn.read_clear(use := notation.phrase(text))
    return use


ABILITY = Param("ABILITY", lambda context, text: text, abilities_of)
NAME = plain("NAME", notation.name)
PHRASE = Param("TEXT", lambda context, text: notation.phrase(text), fits=lambda context, text: True)
YES_OR_NO = plain("yes|no", notation.yes_or_no, "yes", "no")
SECRET = Option("secret", YES_OR_NO, "Keep it from the players. Otherwise only if it names someone hidden.")
DESCRIPTION = (
    Option("note", PHRASE, 'What it is. Players who see the item read this. `""` takes it off.'),
    Option(
        "use",
        replace(PHRASE, read=_item_use),
        'What using one does, read as a condition\'s `each` is: `use="heal 1d4"`.',
    ),
)
