"""The keys of a character, and of a prepared encounter and its creatures."""

import re
from collections.abc import Callable
from typing import Any

from emberwatch import notation
from emberwatch.model import limits
from emberwatch.model.character import Absence, Character, Condition, Side
from emberwatch.model.dice import NumberOrDice
from emberwatch.model.encounter import Encounter, Troop
from emberwatch.model.rest_kinds import RESTS_ELSEWHERE
from emberwatch.model.stat_block import Attack, Stat
from emberwatch.model.value import names
from emberwatch.notation import kept_dice, stat_block
from emberwatch.rules import validation
from emberwatch.storage.save.data import Shorthand
from emberwatch.storage.save.schema.codecs import (
    DURATION,
    FLAG,
    LABEL,
    NAME,
    NOTE,
    Codec,
    choice,
    named,
    number,
    text,
    typed,
)
from emberwatch.storage.save.schema.cues import CUE_PROGRESS, CUES
from emberwatch.storage.save.schema.labels import CONDITIONS, COUNTER
from emberwatch.storage.save.schema.records import Embedded, Record, SaveKey, Tables, check_names_differ
from emberwatch.storage.save.schema.resting import STRETCH
from emberwatch.storage.save.schema.sheets import HEALTH, VITALITY


def clamped(character: Character) -> Character:
    """Returns the character with HP and Stamina lowered to their maxima."""
    sheet = character.health
    return character.but(health=sheet.clamped()) if sheet and sheet != sheet.clamped() else character


def _read_stat(name: str, value: object) -> Stat:
    if isinstance(value, bool):
        value = "yes" if value else "no"
    return Stat(name, stat_block.stat_text(text(value)))


def _write_stat(stat: Stat) -> tuple[str, object]:
    """Writes a plain number without quotes."""
    return stat.name, int(stat.text) if re.fullmatch("0|[1-9][0-9]{0,8}", stat.text) else stat.text


def _read_absence(value: object) -> Absence | None:
    """Reads `away`. `true`, or a table with no rest, means away with no rest."""
    away = ABSENCE.read(value) if isinstance(value, dict) else Absence() if FLAG.read(value) else None
    return away if away is None or away.rest else Absence()


def _write_absence(away: Absence | None) -> object:
    table = ABSENCE.write(away or Absence())
    return table if away and away.rest else Shorthand(table, True)


def _build_creature(**values: Any) -> Character:
    creature = Character(**values)
    validation.check(clamped(creature))
    return creature


def _build_character(name: str, conditions: tuple[Condition, ...] = (), **others: Any) -> Character:
    """Builds a character. Rounds are counted on the bearer's own turns, unless another's are named."""
    counted = tuple(it if it.rounds is None or it.turn else it.but(turn=name) for it in conditions)
    return _build_creature(name=name, conditions=counted, **others)


def _build_troop(name: str, creature: Character, count: NumberOrDice = 1) -> Troop:
    return Troop(creature.but(id="", encounter="", stretch=None), count)  # these mean nothing here


def _build_encounter(**values: Any) -> Encounter:
    encounter = Encounter(**values)
    check_names_differ(names(encounter.troops), "creature")
    return encounter


ABSENCE = Record(
    Absence, SaveKey("rest", choice("a kind of rest", RESTS_ELSEWHERE)), SaveKey("elapsed", DURATION)
)
ATTACK = Record(
    Attack,
    SaveKey("dice", typed(stat_block.dice)),
    SaveKey("ad", typed(stat_block.ad)),
    SaveKey("stamina", number()),
    SaveKey("deals", typed(stat_block.harm, write=str)),
    shorthand="dice",
)


def _character(usual_side: Side, build: Callable[..., Character], *more: SaveKey) -> Record[Character]:
    return Record(
        Character,
        SaveKey("name", NAME),
        SaveKey("id", typed(lambda it: it.strip() and notation.label(it))),
        SaveKey("side", choice("a side", Side), default=usual_side),
        Embedded("health", HEALTH),
        Embedded("vitality", VITALITY),
        SaveKey("stats", named(_read_stat, _write_stat, stat_block.name, limits.STATS)),
        SaveKey("attacks", ATTACK.by_name(read_name=stat_block.name, most=limits.ATTACKS)),
        SaveKey("cues", CUES),
        Embedded("cue_progress", CUE_PROGRESS),
        SaveKey("conditions", CONDITIONS),
        SaveKey("counters", COUNTER.by_name()),
        SaveKey("dead", FLAG),
        SaveKey("hidden", FLAG),
        SaveKey("away", Codec(_read_absence, _write_absence)),
        SaveKey("fights", FLAG),
        SaveKey("alias", typed(notation.alias)),
        SaveKey("group", typed(lambda it: it.strip() and notation.group_name(it))),
        SaveKey("encounter", typed(lambda it: it.strip() and notation.label(it))),
        SaveKey("note", NOTE),
        SaveKey("stretch", STRETCH.codec),
        *more,
        build=build,
        keeps_defaults=True,
    )


CHARACTER = _character(
    Side.PARTY, _build_character, SaveKey("count", typed(kept_dice.read, limits.CHARACTERS))
)
TROOP = Record(
    Troop,
    SaveKey("name", NAME),  # the creature's, listed here so that it comes before the count
    SaveKey("count", typed(kept_dice.read, limits.ENCOUNTER_SIZE)),
    Embedded("creature", _character(Side.FOE, _build_creature)),
    build=_build_troop,
    keeps_defaults=True,
)
ENCOUNTER = Record(
    Encounter,
    SaveKey("name", LABEL),
    SaveKey("note", NOTE),
    Tables("creature", TROOP, "troops", "creature", limits.TROOPS),
    build=_build_encounter,
)
