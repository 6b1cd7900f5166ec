"""Each part of a table's setup, declared once for the `setup` command, the save and the form.

To add one, give `Setup` an attribute with its default, and list a field for it in `IN_SETUP`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from emberwatch.model import clock, limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Sheet
from emberwatch.model.refusal import Refusal
from emberwatch.model.requests import Players
from emberwatch.model.rest_kinds import HEALING_SPAN
from emberwatch.model.rest_rules import BOOK, LABELS, Gain
from emberwatch.notation import dates, house_rules, names, numbers, paths, stat_block, symbols
from emberwatch.notation.choices import one_of

T = TypeVar("T")

SHEETS = {"health": (Sheet.HEALTH,), "vitality": (Sheet.VITALITY,), "both": tuple(Sheet), "auto": ()}
ADVISORY = {"strict": False, "advisory": True}
NONE = "none"
UNSET = ("", NONE)
BY_THE_BOOK = ("", "book")


@dataclass(frozen=True)
class SetupField(Generic[T]):
    word: str  # the command's option, and the save's key
    label: str
    hint: str
    read: Callable[[str], T]
    show: Callable[[T], str] = str  # as `read` takes it
    shape: str = "TEXT"  # for a usage line
    choices: tuple[str, ...] = ()
    game: Sheet | None = None  # the only one that has a use for it
    attribute: str = ""  # of `Setup`, where that is not `word`
    least: int | None = None  # of a number, which a command may give as arithmetic
    most: int = limits.AMOUNT
    read_list: Callable[[list[str]], T] | None = None  # for one that is saved as a list
    spaced: bool = False  # a command may give its words with no quotes
    is_house_rule: bool = False  # and so an attribute of the setup's `RestRules`

    @property
    def stored_as(self) -> str:
        return self.attribute or self.word

    def value(self, campaign: Campaign) -> T:
        owner = campaign.setup.rest_rules if self.is_house_rule else campaign.setup
        found: T = getattr(campaign if self is NAME else owner, self.stored_as)
        return found

    def text(self, campaign: Campaign) -> str:
        return self.show(self.value(campaign))

    def set(self, campaign: Campaign, value: T) -> Campaign:
        change: dict[str, Any] = {self.stored_as: value}
        if self.is_house_rule:
            change = {"rest_rules": campaign.setup.rest_rules.but(**change)}
        return campaign.but(**change) if self is NAME else campaign.but(setup=campaign.setup.but(**change))


def _choice(
    word: str, label: str, hint: str, what: str, values: Mapping[str, T], **more: Any
) -> SetupField[T]:
    words = {value: choice for choice, value in values.items()}
    return SetupField(
        word,
        label,
        hint,
        read=lambda text: values[one_of(text, what, values)],
        show=lambda value: words[value],
        shape="|".join(values),
        choices=tuple(values),
        **more,
    )


def _house_rule(word: str, hint: str, read: Callable[[str], T], shape: str, **more: Any) -> SetupField[T]:
    return SetupField(
        word,
        LABELS[word],
        f"{hint} By the book, {BOOK.text(word)}.",
        read=lambda text: getattr(BOOK, word) if text.strip().lower() in BY_THE_BOOK else read(text),
        shape=f"{shape}|book",
        game=Sheet.HEALTH,
        spaced=True,
        is_house_rule=True,
        **more,
    )


def _gain(word: str, what: str) -> SetupField[Gain]:
    return _house_rule(word, f"The {what} gives: a share, a number or all.", house_rules.gain, "A/B|N|all")


def _sheets(words: list[str]) -> tuple[Sheet, ...]:
    given = [one_of(word, "a sheet", Sheet) for word in words]
    return tuple(sheet for sheet in Sheet if sheet in given)


def _vital_names(text: str) -> tuple[str, ...]:
    """Splits at commas, which allow a name of several words, or else at spaces."""
    return names.vital_names([it for it in text.split(",") if it.strip()] if "," in text else text.split())


def _number(text: str, least: int) -> int | None:
    return None if text.strip().lower() in UNSET else numbers.number(text, least)


def _notes_path(text: str) -> str:
    if len(text) > limits.PATH:
        raise Refusal(f"That path is too long: the limit is {limits.PATH:,} letters.")
    return NONE if text.strip().lower() == NONE else names.without_control_codes(paths.path(text))


NAME = SetupField("name", "Campaign", "The campaign's name.", names.title)
IN_SETUP: tuple[SetupField[Any], ...] = (
    _choice(
        "sheets",
        "Game",
        "The sheets that new characters get; auto follows those already here.",
        "a choice of sheets",
        SHEETS,
        read_list=_sheets,
    ),
    SetupField(
        "abilities",
        "Abilities",
        "The Abilities that new characters are asked for, such as CON, PRE, STR, DEX.",
        read=lambda text: names.ability_names(symbols.items(text)),
        show=", ".join,
        shape="CON,PRE,...",
        game=Sheet.HEALTH,
        read_list=names.ability_names,
    ),
    SetupField(
        "vitals",
        "Core Vitals",
        "The five names of the Core Vitals, with commas between.",
        read=_vital_names,
        show=", ".join,
        shape="A,B,C,D,E",
        game=Sheet.VITALITY,
        read_list=names.vital_names,
    ),
    SetupField(
        "pool",
        "Usual pool",
        "The usual Critical Recovery Pool, to prefill.",
        read=lambda text: _number(text, least=1),
        show=lambda pool: str(pool or ""),
        shape="N|none",
        game=Sheet.VITALITY,
        least=1,
    ),
    SetupField(
        "rest_healing",
        "Rest healing",
        f"The Wounds that a rest of {HEALING_SPAN} heals, unless you say otherwise for that rest.",
        read=lambda text: _number(text, least=0) or 0,
        shape="N",
        game=Sheet.VITALITY,
        least=0,
    ),
    _choice(
        "limits",
        "Rest limits",
        "With advisory limits, a rest that comes too soon is noted and allowed.",
        "a way to treat the limits",
        ADVISORY,
        game=Sheet.HEALTH,
        attribute="advisory_limits",
    ),
    _choice(
        "players",
        "Players' phones",
        "Whether phones only watch, ask you for everything, or act at once on their own spending.",
        "a way for players to take part",
        {it.value: it for it in Players},
    ),
    SetupField(
        "notes",
        "Notes",
        "Your Markdown file or folder, relative to the save. Otherwise the .md named like the save.",
        read=_notes_path,
        shape="PATH|none",
        spaced=True,
    ),
    SetupField(
        "months",
        "Months",
        "Your months and their days, such as Frost:30, Yule, Thaw:31. A name alone is a festival day.",
        read=lambda text: dates.months(text.split(",")),
        show=lambda months: ", ".join(map(str, months)),
        shape="NAME:DAYS,...",
        read_list=dates.months,
    ),
    SetupField(
        "weekdays",
        "Weekdays",
        "The days of your week, with commas between.",
        read=lambda text: dates.weekdays(text.split(",") if "," in text else text.split()),
        show=", ".join,
        shape="A,B,C,...",
        read_list=dates.weekdays,
    ),
    SetupField(
        "start",
        "Day 1 is",
        "The date of day 1, such as 3 Thaw 412. A weekday may come first.",
        read=dates.date,
        shape="DATE",
        spaced=True,
    ),
    SetupField(
        "leap",
        "Leap day",
        "Such as Thaw:4. That month gains a day, or that festival comes, only in years that divide by 4.",
        read=dates.leap,
        show=lambda leap: str(leap or ""),
        shape="NAME:YEARS|none",
        spaced=True,
    ),
    _choice(
        "calendar",
        "Calendar",
        "Your own months and weekdays, if any, or the Gregorian ones with their leap years.",
        "a calendar",
        {"own": False, "gregorian": True},
        attribute="is_gregorian",
    ),
)
HOUSE_RULES: tuple[SetupField[Any], ...] = (
    _gain("short_hp", "HP that a Short Rest"),
    _gain("short_stamina", "Stamina that a Short Rest"),
    _gain("unsafe_stamina", "Stamina that an Unsafe Long Rest"),
    _gain("safe_stamina", "Stamina that a Safe Long Rest"),
    _gain("long_hp", "HP that a Long Rest"),
    _house_rule("long_rest", "How long a Long Rest lasts.", house_rules.long_rest, "TIME", show=clock.span),
    _house_rule(
        "short_rests",
        "The Short Rests that count between two Long Rests.",
        house_rules.short_rests,
        "N",
        least=0,
        most=limits.SHORT_RESTS,
    ),
)
SOAK = SetupField(
    "soak",
    "Soak",
    "A fact, such as Armour, that comes off the roll of each attack on whoever has it.",
    read=lambda text: "" if text.strip().lower() in UNSET else stat_block.name(text),
    shape="FACT|none",
    spaced=True,
)
FIELDS = {field.word: field for field in (NAME, *IN_SETUP, *HOUSE_RULES, SOAK)}


def fields_for(campaign: Campaign) -> list[SetupField[Any]]:
    """Returns the fields that this table's games have a use for."""
    return [field for field in FIELDS.values() if field.game in (None, *campaign.sheets_in_play)]
