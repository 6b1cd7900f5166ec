"""The save as a whole, in both directions. docs/saves.md describes it."""

from functools import partial
from typing import Any, TypeVar

from emberwatch import notation
from emberwatch.model import clock, limits
from emberwatch.model.campaign import Campaign, Setup, Timer
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal, concerning
from emberwatch.model.rest_kinds import RestKind
from emberwatch.model.text import fold, quoted
from emberwatch.model.value import names
from emberwatch.notation.setup_fields import IN_SETUP, NAME, SetupField
from emberwatch.rules import places, validation
from emberwatch.rules.players import upkeep
from emberwatch.storage.format import (
    agenda_format,
    character_format,
    encounter_format,
    fight_format,
    journal_format,
    label_format,
    request_format,
    versions,
)
from emberwatch.storage.format.reading import (
    Table,
    as_written,
    entries,
    named,
    tally_from_1,
    text,
    texts,
    typed,
)
from emberwatch.storage.toml.merge import Data, unless

T = TypeVar("T")

UNNAMED = "Campaign"
TABLES = ("setup", "fight", "timers", "agenda", "supplies", "requests", "calls")
KEYS = ("format", "name", "day", "time", "last_rest", *TABLES, "character", "encounter", "journal")


def read(data: dict[str, Any], notices: list[str]) -> Campaign:
    if not data:
        raise Refusal("It is empty.")
    version = Table({key: data[key] for key in data if key.lower() == "format"}, KEYS)
    if (found := version.get("format", tally_from_1, versions.OLDEST)) > versions.NEWEST:
        raise Refusal(
            f"It is in format {found}, and this Emberwatch reads up to {versions.NEWEST}. Upgrade Emberwatch."
        )
    table = Table(data, KEYS)
    written = table.get("character", _tables, [])
    characters = tuple(
        _read_character(each, position, notices) for position, each in enumerate(written, start=1)
    )
    encounters = encounter_format.read_all(table.get("encounter", as_written, []), notices)
    journal = table.get("journal", journal_format.read_all, ())
    around = read_around(data, _with_turns_resolved(characters), notices)
    validation.check_monthly(around)
    return around.but(encounters=encounters, journal=journal)


def read_around(data: dict[str, Any], characters: tuple[Character, ...], notices: list[str]) -> Campaign:
    """Everything but the characters, the encounters and the journal."""
    table = Table(data, KEYS)
    campaign = Campaign(
        table.get("name", typed(NAME.read), UNNAMED),
        clock.at(
            table.get("day", tally_from_1, 1), table.get("time", typed(notation.time_of_day), clock.START)
        ),
        characters,
        table.get("fight", lambda fight: fight_format.read(fight, characters, notices), None),
        table.get("timers", named(lambda name, left: Timer(name, notation.duration(text(left), 0))), ()),
        table.get("last_rest", typed(notation.one_of, "a kind of rest", RestKind), RestKind.SHORT),
        table.get("setup", _read_setup, Setup()),
    )
    read_agenda = partial(agenda_format.read, now=campaign.clock, calendar=campaign.calendar)
    campaign = campaign.but(agenda=table.get("agenda", read_agenda, ()))
    campaign = campaign.but(supplies=table.get("supplies", named(label_format.read_supply), ()))
    campaign = campaign.but(
        requests=table.get("requests", request_format.read_requests, ()),
        calls=table.get("calls", request_format.read_calls, ()),
    )
    campaign = upkeep.without_strangers(campaign)
    validation.check_around(campaign)
    _check_groups_differ(campaign)
    return places.tidied(campaign)


def write_around(campaign: Campaign) -> Data:
    return {
        "format": versions.OLDEST,  # Document raises it once it has seen every table
        "name": campaign.name,
        "day": clock.day(campaign.clock),
        "time": clock.time(campaign.clock),
        "last_rest": unless(RestKind.SHORT.value, campaign.last_rest.value),
        "setup": _write_setup(campaign.setup),
        "fight": campaign.fight and fight_format.write(campaign.fight, campaign.characters),
        "timers": {timer.name: clock.span(timer.minutes) for timer in campaign.timers} or None,
        "agenda": agenda_format.write(campaign.agenda),
        "supplies": {each.name: label_format.write_counter(each) for each in campaign.supplies} or None,
        "requests": request_format.write_requests(campaign.requests),
        "calls": request_format.write_calls(campaign.calls),
    }


def _tables(value: object) -> list[object]:
    if not isinstance(value, list):
        raise Refusal("Start each character with [[character]], in double brackets.")
    if len(value) > limits.CHARACTERS:
        raise Refusal(f"There are {len(value)}, and the limit is {limits.CHARACTERS} characters.")
    return value


def _read_character(data: object, position: int, notices: list[str]) -> Character:
    name = data.get("name") if isinstance(data, dict) else None
    with concerning(f"character {quoted(name) if isinstance(name, str) else position}"):
        return character_format.read(entries(data), notices)


def _with_turns_resolved(characters: tuple[Character, ...]) -> tuple[Character, ...]:
    """Checks that names differ, and points each count of rounds at a real one: by default the bearer's."""
    spelled: dict[str, str] = {}
    for name in names(characters):
        if fold(name) in spelled:
            raise Refusal(f"Two characters are called {quoted(name)}. Rename one.")
        spelled[fold(name)] = name

    def resolved(bearer: Character) -> Character:
        counted = []
        for condition in bearer.conditions:
            if condition.rounds is not None:
                turn = spelled.get(fold(condition.turn or ""), bearer.name)
                condition = condition if condition.turn == turn else condition.but(turn=turn)
            counted.append(condition)
        return bearer.but(conditions=tuple(counted))

    return tuple(map(resolved, characters))


def _check_groups_differ(campaign: Campaign) -> None:
    spelled: dict[str, str] = {}
    for group in campaign.groups:
        if (first := spelled.setdefault(fold(group), group)) != group:
            raise Refusal(f"A group is spelled both {quoted(first)} and {quoted(group)}. Keep to one.")


def _read_setup(data: object) -> Setup:
    table = Table(data, [field.word for field in IN_SETUP])
    given = (field for field in IN_SETUP if field.word in table)
    return Setup(**{field.stored_as: table.need(field.word, partial(_read_field, field)) for field in given})


def _read_field(field: SetupField[T], value: object) -> T:
    return field.read_list(texts(value)) if field.read_list else field.read(text(value))


def _write_setup(setup: Setup) -> Data:
    written: Data = {}
    for field in IN_SETUP:
        usual, value = _as_saved(field, Setup()), _as_saved(field, setup)
        written[field.word] = value if usual is None else unless(usual, value)  # TOML cannot spell None
    return written


def _as_saved(field: SetupField[Any], setup: Setup) -> Any:
    value = getattr(setup, field.stored_as)
    if field.read_list:
        return [str(item) for item in value] or None
    return (field.show(value) or None) if field.least is None else value
