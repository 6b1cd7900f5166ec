"""A character's Health sheet, in both directions."""

import re

from emberwatch import notation
from emberwatch.model import clock, limits
from emberwatch.model.health_sheet import DICE, Ability, Health
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import quoted
from emberwatch.model.value import put
from emberwatch.rules import validation
from emberwatch.storage.format.reading import (
    Table,
    as_written,
    flag,
    length,
    named,
    tally,
    tally_from_1,
    text,
    typed,
)
from emberwatch.storage.toml.merge import Data, unless

DETAILS = (
    *("injuries", "hp", "stamina", "rank", "had_respite", "short_rests", "last_short_rest"),
    *("awake", "since_long_rest", "check_due", "reduced"),
)
KEYS = ("abilities", "max_hp", *DETAILS)


def read(table: Table) -> Health | None:
    if "abilities" not in table and "max_hp" not in table:
        hp = table.get("hp", as_written, None)
        likely = hp if type(hp) is int and 1 <= hp <= limits.AMOUNT else 5
        table.refuse_strays(DETAILS, f'abilities = {{ CON = "d10" }} or max_hp = {likely}')
        return None
    healthy = table.get("abilities", named(_read_ability, notation.ability_name, limits.ABILITIES), ())
    sheet = Health(healthy, 0, 0, given_max_hp=table.get("max_hp", typed(notation.number, 1), None))

    def injured(name: str, steps: object) -> Ability:
        return sheet.ability(name).but(injuries=notation.number(text(steps), 0, len(DICE) - 1))

    for ability in table.get("injuries", named(injured), ()):
        sheet = sheet.but(abilities=put(sheet.abilities, ability))
    validation.check_abilities(sheet)
    return sheet.but(
        hp=table.get("hp", tally, sheet.max_hp),
        stamina=table.get("stamina", tally, sheet.max_stamina),
        rank=table.get("rank", tally_from_1, 1),
        had_respite=table.get("had_respite", flag, False),
        short_rests=table.get("short_rests", tally, 0),
        last_short_rest=table.get("last_short_rest", typed(_read_phase), None),
        awake=table.get("awake", length, 0),
        since_long_rest=min(table.get("since_long_rest", length, clock.DAY), clock.DAY),
        check_due=table.get("check_due", flag, False),
        reduced=table.get("reduced", typed(notation.cap), None),
    )


def write(sheet: Health) -> Data:
    last = sheet.last_short_rest
    return {
        "abilities": {each.name: f"d{each.healthy}" for each in sheet.abilities} or None,
        "max_hp": sheet.given_max_hp,
        "injuries": {each.name: unless(0, each.injuries) for each in sheet.abilities} or None,
        "hp": unless(sheet.max_hp, sheet.hp),
        "stamina": unless(sheet.max_stamina, sheet.stamina),
        "rank": unless(1, sheet.rank),
        "had_respite": unless(False, sheet.had_respite),
        "short_rests": unless(0, sheet.short_rests),
        "last_short_rest": None if last is None else f"day {clock.day(last)} {clock.phase(last)}",
        "awake": unless("0m", clock.span(sheet.awake)),
        "since_long_rest": unless(clock.span(clock.DAY), clock.span(sheet.since_long_rest)),
        "check_due": unless(False, sheet.check_due),
        "reduced": sheet.reduced and str(sheet.reduced),
    }


def _read_ability(name: str, die: object) -> Ability:
    return Ability(name, notation.die(text(die)))


def _read_phase(written: str) -> int:
    found = re.fullmatch(rf"day (\d+),? ({'|'.join(clock.PHASES)})", written.strip().lower())
    if not found:
        raise Refusal(f'{quoted(written)} is not a day and a phase, as in "day 3 afternoon".')
    return clock.at(notation.number(found[1], 1, limits.TALLY), clock.PHASES.index(found[2]) * clock.PHASE)
