"""The whole state of a game, as one value."""

from collections.abc import Iterable
from functools import cached_property

from emberwatch.model import clock
from emberwatch.model.appointment import Appointment
from emberwatch.model.calendar import GREGORIAN, Calendar, Date
from emberwatch.model.character import Character, Counter, Sheet
from emberwatch.model.encounter import Encounter
from emberwatch.model.fight import Fight
from emberwatch.model.journal import JournalLine
from emberwatch.model.note import Place
from emberwatch.model.requests import PlayerRequest, Players, RollCall
from emberwatch.model.rest_kinds import RestKind
from emberwatch.model.rest_rules import BOOK, RestRules
from emberwatch.model.resting import Pause
from emberwatch.model.text import fold
from emberwatch.model.value import Value
from emberwatch.model.years import Leap, Month


class Timer(Value, frozen=True):
    name: str
    minutes: int  # at 0 it waits in the Due list


class Setup(Value, frozen=True):
    """The settings that a table chooses for its campaign."""

    sheets: tuple[Sheet, ...] = ()  # for new characters; with none, those that the table already uses
    abilities: tuple[str, ...] = ()
    vitals: tuple[str, ...] = ()
    pool: int | None = None
    rest_healing: int = 0
    advisory_limits: bool = False
    is_gregorian: bool = False  # and then it has no months, weekdays or leap of its own
    months: tuple[Month, ...] = ()
    weekdays: tuple[str, ...] = ()
    leap: Leap | None = None
    start: Date = Date()
    players: Players = Players.ASK
    notes: str = ""  # their path from the save, or "none"; left empty, the Markdown file named like the save
    rest_rules: RestRules = BOOK
    soak: str = ""  # the fact that comes off each attack on whoever has it (G13)

    @property
    def calendar(self) -> Calendar:
        if self.is_gregorian:
            return GREGORIAN.but(start=self.start)
        return Calendar(self.months, self.weekdays, self.start, self.leap)


class Campaign(Value, frozen=True, dict=True):
    name: str
    clock: int = clock.START
    characters: tuple[Character, ...] = ()
    fight: Fight | None = None
    timers: tuple[Timer, ...] = ()
    last_rest: RestKind = RestKind.SHORT
    setup: Setup = Setup()
    encounters: tuple[Encounter, ...] = ()
    journal: tuple[JournalLine, ...] = ()
    agenda: tuple[Appointment, ...] = ()
    supplies: tuple[Counter, ...] = ()  # the party's shared store
    requests: tuple[PlayerRequest, ...] = ()  # oldest first
    calls: tuple[RollCall, ...] = ()
    seen_names: frozenset[str] = frozenset()  # that the players have seen, and do not see now (N1)
    pause: Pause | None = None
    place: Place | None = None  # where the party is
    visited: tuple[Place, ...] = ()

    @cached_property
    def named(self) -> dict[str, Character]:
        return {character.name: character for character in self.characters}

    @cached_property
    def by_id(self) -> dict[str, Character]:
        return {character.id: character for character in self.characters}

    @cached_property
    def by_folded_name(self) -> dict[str, Character]:
        return {fold(character.name): character for character in self.characters}

    @cached_property
    def calendar(self) -> Calendar:
        return self.setup.calendar

    @cached_property
    def groups(self) -> dict[str, tuple[str, ...]]:
        """Returns the names of each group's members."""
        members: dict[str, list[str]] = {}
        for each in self.characters:
            if each.group:
                members.setdefault(each.group, []).append(each.name)
        return {group: tuple(them) for group, them in members.items()}

    @property
    def members(self) -> list[Character]:
        """Returns the party's living members, wherever they are."""
        return [each for each in self.characters if not each.is_foe and not each.dead]

    @property
    def party(self) -> list[Character]:
        """Returns the living members who are present (A1)."""
        return [each for each in self.members if not each.away]

    @property
    def resumable(self) -> Pause | None:
        """Returns the pause, unless a fight or the clock has ended it (R14)."""
        pause = self.pause
        return pause if pause and not self.fight and pause.at == self.clock < pause.schedule.until else None

    @cached_property
    def sheets_in_play(self) -> tuple[Sheet, ...]:
        """Returns the sheets that the setup names or a character has; with none, both."""
        used = (
            it for it in Sheet if it in self.setup.sheets or any(each.has(it) for each in self.characters)
        )
        return tuple(used) or tuple(Sheet)

    @property
    def only_game(self) -> Sheet | None:
        """Returns the game of a table that plays just one, and so is shown nothing of the other."""
        played = self.sheets_in_play
        return played[0] if len(played) == 1 else None

    @property
    def sheets(self) -> tuple[Sheet, ...]:
        """Returns the sheets that new characters get."""
        return self.setup.sheets or self.sheets_in_play

    @property
    def ability_names(self) -> tuple[str, ...]:
        """Returns the Abilities that new characters are asked for: the table's, or else a party member's."""
        sheet = next((each.health for each in self.members if each.abilities), None)
        usual = [ability.name for ability in sheet.abilities] if sheet else ["PRE"]
        return tuple(dict.fromkeys(["CON", *(self.setup.abilities or usual)]))

    def with_characters(self, changed: Iterable[Character]) -> "Campaign":
        new = {character.name: character for character in changed}
        return self.but(characters=tuple([new.get(each.name, each) for each in self.characters]))
