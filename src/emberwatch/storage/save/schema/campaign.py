"""The keys at the top of a save, and the reading of the whole.

Reading has two steps. Each table is read alone, just as it is written. Then the campaign is made
consistent: values are clamped, and names are matched with the roster.
"""

from typing import Any, NamedTuple

from msgspec import NODEFAULT

from emberwatch import notation
from emberwatch.model import clock, limits
from emberwatch.model.campaign import Campaign, Setup, Timer
from emberwatch.model.character import Character
from emberwatch.model.encounter import Encounter
from emberwatch.model.journal import JournalLine
from emberwatch.model.refusal import Refusal, concerning
from emberwatch.model.rest_kinds import RestKind
from emberwatch.model.rest_rules import RestRules
from emberwatch.model.text import fold, quoted
from emberwatch.model.value import names
from emberwatch.notation import dates, setup_fields
from emberwatch.rules import journal, validation
from emberwatch.rules.fights import places
from emberwatch.rules.players import upkeep
from emberwatch.storage.save.data import STALE, Data
from emberwatch.storage.save.schema import agenda, fight, references
from emberwatch.storage.save.schema.characters import CHARACTER, ENCOUNTER, clamped
from emberwatch.storage.save.schema.codecs import (
    FLAG,
    TALLY_FROM_1,
    TIME,
    Codec,
    choice,
    lower_keys,
    named,
    text,
    texts,
    typed,
    unchanged,
)
from emberwatch.storage.save.schema.labels import SUPPLY
from emberwatch.storage.save.schema.places import PLACE
from emberwatch.storage.save.schema.records import Embedded, Record, SaveKey, Tables, check_names_differ
from emberwatch.storage.save.schema.requests import CALLS, REQUESTS
from emberwatch.storage.save.schema.resting import PAUSE

FORMAT = 3


def _clock(usual_day: object = NODEFAULT) -> Embedded:
    day = SaveKey("day", TALLY_FROM_1, default=usual_day, get=clock.day, always=True)
    time = SaveKey("time", TIME, "minute", default=clock.START, get=unchanged, always=True)
    return Embedded("clock", Record(int, day, time, build=clock.at))


def _setup_key(field: setup_fields.SetupField[Any]) -> SaveKey:
    if read_list := field.read_list:
        codec = Codec(lambda value: read_list(texts(value)), lambda items: list(map(str, items)) or None)
    else:
        codec = typed(field.read, write=field.show if field.least is None else unchanged)
    return SaveKey(field.word, codec, field.stored_as)


def _build_setup(**values: Any) -> Setup:
    setup = Setup(**values)
    dates.check_calendar(setup := setup.but(start=dates.with_festival(setup.calendar, setup.start)))
    return setup


REST_RULES = Record(RestRules, *map(_setup_key, setup_fields.HOUSE_RULES), keeps_defaults=True)
SETUP = Record(
    Setup,
    *map(_setup_key, setup_fields.IN_SETUP),
    Embedded("rest_rules", REST_RULES),
    _setup_key(setup_fields.SOAK),
    build=_build_setup,
    keeps_defaults=True,
)
TIMERS: Codec[tuple[Timer, ...]] = named(
    lambda name, left: Timer(name, notation.duration(text(left), 0)),
    lambda timer: (timer.name, clock.span(timer.minutes)),
)
SEEN_NAMES = Codec(lambda value: frozenset(map(notation.name, texts(value))), lambda it: sorted(it) or None)
JOURNAL_LINE = Record(
    JournalLine, _clock(), SaveKey("text", typed(notation.journal_line)), SaveKey("told", FLAG)
)
CAMPAIGN = Record(
    Campaign,
    SaveKey("format", TALLY_FROM_1, default=1, get=lambda _: FORMAT),
    SaveKey("name", typed(setup_fields.NAME.read), default="Campaign", always=True),
    _clock(usual_day=1),
    SaveKey("last_rest", choice("a kind of rest", RestKind)),
    SaveKey("seen_names", SEEN_NAMES),
    SaveKey("place", PLACE.codec),
    SaveKey("setup", SETUP.codec),
    SaveKey("timers", TIMERS),
    SaveKey("agenda", Codec(unchanged, agenda.write)),  # read once the calendar is known
    SaveKey("supplies", SUPPLY.by_name()),
    SaveKey("fight", Codec(unchanged), get=lambda it: it.fight and fight.write(it.fight, it.characters)),
    SaveKey("requests", REQUESTS),
    SaveKey("calls", CALLS),
    SaveKey("pause", PAUSE.codec),
    SaveKey("ids", references.IDS, default=(), get=references.ids_needed),
    Tables("character", CHARACTER, "characters", "character", limits.CHARACTERS),
    Tables("encounter", ENCOUNTER, "encounters", "encounter", limits.ENCOUNTERS),
    Tables("visited", PLACE, "visited", "visited place", limits.VISITED),
    Tables("journal", JOURNAL_LINE, "journal", "journal line", limits.JOURNAL_LINES),
    build=dict,
    keeps_defaults=True,
)


class ReadResult(NamedTuple):
    campaign: Campaign
    written: Campaign  # before it was made consistent
    notices: list[str]


def read(data: Data) -> ReadResult:
    if not data:
        raise Refusal("It is empty.")
    if (found := format_of(data)) > FORMAT:
        raise Refusal(
            f"It is in format {found}, and this Emberwatch reads up to {FORMAT}. Upgrade Emberwatch."
        )
    values: Any = CAMPAIGN.read(data)
    check_names_differ(names(values["characters"]), "character")
    check_names_differ(names(values["encounters"]), "encounter")
    journal.check_size(values["journal"])
    roster = references.NameFinder(values["characters"], values["ids"])
    campaign, written, notices = _read_campaign_fields(values, roster)
    characters = (references.with_turns_resolved(_clamped(it, notices), roster) for it in written.characters)
    encounters = (_checked_encounter(it, notices) for it in written.encounters)
    return ReadResult(
        campaign.but(characters=tuple(characters), encounters=tuple(encounters)), written, notices
    )


def reads_as(data: Data, campaign: Campaign) -> bool:
    """Returns whether a save without its lists says all the rest of this campaign."""
    values: Any = CAMPAIGN.read(data)
    values |= {it.field: getattr(campaign, it.field) for it in CAMPAIGN.lists}
    return _read_campaign_fields(values, references.NameFinder(campaign.characters, ())).campaign == campaign


def format_of(data: Data) -> int:
    with concerning("format"):
        return TALLY_FROM_1.read(lower_keys(data).get("format", 1))


def old_keys(data: Data, written: Campaign, campaign: Campaign) -> Data:
    """Returns what the keys outside the lists now hold, for an edit that is to make them say `campaign`.

    Whatever the save leaves implied is marked to be rewritten, if it could come to mean something else.
    """
    data, old = lower_keys(data), CAMPAIGN.write(written)
    old["format"], old["ids"] = format_of(data), data.get("ids")
    if old["agenda"]:
        old["agenda"] = agenda.with_dates_stale(old["agenda"], data["agenda"])
    if "fight" in data and campaign.fight is None:
        old["fight"] = STALE
    elif "fight" in data and _fight_needs_restating(old["ids"], written, campaign):
        old["fight"] = dict.fromkeys(fight.FIGHT.names) | lower_keys(data["fight"])
    return old


def _fight_needs_restating(ids: Data | None, written: Campaign, campaign: Campaign) -> bool:
    def facts(it: Campaign) -> object:
        return it.fight, [(each.name, each.group, each.fights, each.away is None) for each in it.characters]

    return facts(written) != facts(campaign) or (ids or {}) != dict(references.ids_needed(campaign))


def _read_campaign_fields(values: Data, roster: references.NameFinder) -> ReadResult:
    """Finishes reading all but the lists."""
    notices: list[str] = []
    events, order = values.pop("agenda", {}), values.pop("fight", None)
    del values["format"], values["ids"]
    written = Campaign(**values)
    with concerning("agenda"):
        written = written.but(agenda=agenda.read(events, written.clock, written.calendar))
    with concerning("fight"):
        written = written.but(fight=None if order is None else fight.read(order, roster, notices))
    calls = {roster.find(it.name) or it.name: it for it in written.calls}
    campaign = upkeep.drop_missing(
        written.but(
            requests=tuple(it.but(who=roster.find(it.who) or it.who) for it in written.requests),
            calls=tuple(it.but(name=name) for name, it in calls.items()),
        )
    )
    validation.check_campaign_fields(campaign)
    _check_groups_differ(campaign)
    return ReadResult(places.tidied(campaign), written, notices)


def _clamped(character: Character, notices: list[str]) -> Character:
    if (lowered := clamped(character)) is not character:
        for key in "hp", "stamina":
            if (value := getattr(character.health, key)) != (most := getattr(lowered.health, key)):
                notices.append(
                    f"{character.name}'s {key} of {value} is above the maximum: clamped to {most}."
                )
    return lowered


def _checked_encounter(written: Encounter, notices: list[str]) -> Encounter:
    troops = tuple(it.but(creature=_clamped(it.creature, notices)) for it in written.troops)
    with concerning(f"encounter {quoted(written.name)}"):
        validation.check_encounter(encounter := written.but(troops=troops))
    return encounter


def _check_groups_differ(campaign: Campaign) -> None:
    spelled: dict[str, str] = {}
    for group in campaign.groups:
        if (first := spelled.setdefault(fold(group), group)) != group:
            raise Refusal(f"A group is spelled both {quoted(first)} and {quoted(group)}. Keep to one.")
