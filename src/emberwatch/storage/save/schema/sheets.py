"""The keys of the Health and Vitality sheets."""

import re
from typing import Any

from emberwatch import notation
from emberwatch.model import clock, limits
from emberwatch.model.dice import NumberOrDice
from emberwatch.model.health_sheet import DICE, Ability, Health
from emberwatch.model.refusal import Refusal, concerning
from emberwatch.model.text import quoted
from emberwatch.model.value import put
from emberwatch.model.vitality_sheet import MOST_DICE, SIZES, Effect, Vitality
from emberwatch.notation import kept_dice
from emberwatch.rules import validation
from emberwatch.storage.save.data import Default
from emberwatch.storage.save.schema.codecs import (
    DURATION,
    FLAG,
    MOMENT,
    TALLY,
    TALLY_FROM_1,
    Codec,
    choice,
    named,
    number,
    text,
    texts,
    typed,
)
from emberwatch.storage.save.schema.labels import SECRET
from emberwatch.storage.save.schema.records import Record, SaveKey


def _build_health(
    abilities: tuple[Ability, ...] | None = None, given_max_hp: NumberOrDice | None = None, **details: Any
) -> Health | None:
    if abilities is None and given_max_hp is None:
        likely = details["hp"] if 1 <= details.get("hp", 0) <= limits.AMOUNT else 5
        _refuse_details(details, f'abilities = {{ CON = "d10" }} or max_hp = {likely}')
        return None
    if isinstance(given_max_hp, str):
        given_max_hp, details["hp_dice"] = kept_dice.middle(given_max_hp), given_max_hp
    sheet = Health(abilities or (), 0, 0, given_max_hp=given_max_hp)
    for injured in details.pop("injuries", ()):
        with concerning("injuries"):
            ability = sheet.ability(injured.name).but(injuries=injured.injuries)
        sheet = sheet.but(abilities=put(sheet.abilities, ability))
    validation.check_abilities(sheet)
    return sheet.filled().but(**details)


def _build_vitality(
    basis: tuple[int, ...] | None = None, max_vit: int | None = None, **details: Any
) -> Vitality | None:
    if not (given := basis or max_vit):
        _refuse_details(details, "vitals or max_vit")
        return None
    wounds, extra = details.pop("wounds", 0), details.pop("extra_dice", 0)
    if wounds and extra:
        raise Refusal("wounds and extra_dice cannot both be above 0: a Wound takes an extra die for good.")
    sheet = Vitality(given, wounds=wounds - extra, **details)
    if max_vit and max_vit != sheet.max_vit:
        raise Refusal(f"vitals give a Maximum VIT of {sheet.max_vit}, but max_vit says {max_vit}. Keep one.")
    return sheet


def _refuse_details(details: dict[str, Any], needed: str) -> None:
    if stray := next(iter(details), None):
        raise Refusal(f"{stray} belongs to a sheet that this character lacks. Add {needed}, or take it out.")


def _read_phase(written: str) -> int:
    found = re.fullmatch(rf"day (\d+),? ({'|'.join(clock.PHASES)})", written.strip().lower())
    if not found:
        raise Refusal(f'{quoted(written)} is not a day and a phase, as in "day 3 afternoon".')
    return clock.at(notation.number(found[1], 1, limits.TALLY), clock.PHASES.index(found[2]) * clock.PHASE)


def _vitals(sheet: Vitality) -> tuple[int, ...] | None:
    return None if isinstance(sheet.basis, int) else sheet.basis


ABILITIES: Codec[tuple[Ability, ...]] = named(
    lambda name, die: Ability(name, notation.die(text(die))),
    lambda ability: (ability.name, f"d{ability.healthy}"),
    notation.ability_name,
    limits.ABILITIES,
)
INJURIES: Codec[tuple[Ability, ...]] = named(
    lambda name, steps: Ability(name, 0, notation.number(text(steps), 0, len(DICE))),
    lambda ability: (ability.name, ability.injuries or Default(0)),
)
PHASE = typed(_read_phase, write=lambda start: f"day {clock.day(start)} {clock.phase(start)}")
UP_TO_A_DAY = Codec(lambda value: min(DURATION.read(value), clock.DAY), clock.span)

HEALTH = Record(
    Health,
    SaveKey("abilities", ABILITIES, default=None),
    SaveKey(
        "max_hp",
        typed(kept_dice.read, limits.AMOUNT),
        "given_max_hp",
        get=lambda sheet: sheet.hp_dice or sheet.given_max_hp,
    ),
    SaveKey("injuries", INJURIES, default=None, get=lambda sheet: sheet.abilities),
    SaveKey("hp", TALLY, default=lambda sheet: sheet.max_hp),
    SaveKey("stamina", TALLY, default=lambda sheet: sheet.max_stamina),
    SaveKey("rank", TALLY_FROM_1),
    SaveKey("had_respite", FLAG),
    SaveKey("short_rests", TALLY),
    SaveKey("last_short_rest", PHASE),
    SaveKey("awake", DURATION),
    SaveKey("asleep", DURATION),
    SaveKey("since_long_rest", UP_TO_A_DAY),
    SaveKey("last_long_rest", MOMENT),
    SaveKey("check_due", FLAG),
    SaveKey("reduced", typed(notation.cap, write=str)),
    build=_build_health,
    keeps_defaults=True,
)

EFFECT = Record(Effect, SaveKey("dice", number(1, MOST_DICE)), SECRET, shorthand="dice")
VITALITY = Record(
    Vitality,
    SaveKey("vitals", Codec(lambda it: notation.vitals(texts(it)), list), "basis", default=None, get=_vitals),
    SaveKey("max_vit", number(1, MOST_DICE), default=lambda sheet: _vitals(sheet) and sheet.max_vit),
    SaveKey("size", choice("a Size", SIZES)),
    SaveKey("wounds", TALLY, get=lambda sheet: max(0, sheet.wounds)),
    SaveKey("extra_dice", number(0, MOST_DICE), default=lambda _: 0, get=lambda sheet: max(0, -sheet.wounds)),
    SaveKey("used", number(0, MOST_DICE)),
    SaveKey("magic", number(0, MOST_DICE)),
    SaveKey("effects", EFFECT.by_name()),
    SaveKey("pool", number()),
    SaveKey("gasp_due", FLAG),
    SaveKey("rolled", FLAG),
    build=_build_vitality,
    keeps_defaults=True,
)
