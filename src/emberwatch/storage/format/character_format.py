"""One `[[character]]` of a save, in both directions."""

import re
from typing import Any

from emberwatch import notation
from emberwatch.model import clock, limits
from emberwatch.model.character import Character, Condition, Counter, Side
from emberwatch.model.health_sheet import DICE, Ability, Health
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import TRIGGERS
from emberwatch.model.secrecy import Secrecy
from emberwatch.model.text import fold, quoted
from emberwatch.model.value import put
from emberwatch.model.vitality_sheet import MOST_DICE, SIZES, Effect, Vitality
from emberwatch.rules import validation
from emberwatch.storage.format.reading import Table, named, recurring, text, texts, typed
from emberwatch.storage.toml.merge import Data, Implied, unless

HEALTH_KEYS = (
    *("injuries", "hp", "stamina", "rank", "had_respite", "short_rests", "last_short_rest"),
    *("awake", "since_long_rest", "check_due", "reduced"),
)
VITALITY_KEYS = ("size", "wounds", "extra_dice", "used", "magic", "effects", "pool", "gasp_due", "rolled")
KEYS = (
    *("name", "side", "dead", "hidden", "note", "conditions", "counters"),
    *("abilities", *HEALTH_KEYS, "vitals", "max_vit", *VITALITY_KEYS),
)

flag = recurring(notation.yes_or_no)
tally = recurring(notation.number, 0, limits.TALLY)
tally_from_1 = recurring(notation.number, 1, limits.TALLY)
dice = typed(notation.number, 0, MOST_DICE)
length = recurring(notation.duration, 0, clock.END)
trigger = recurring(notation.one_of, "a kind of rest", TRIGGERS)
whose_turn = recurring(notation.name)
edge = recurring(notation.one_of, "an edge of a turn", ("start", "end"))
time_left = recurring(notation.duration)


def read(data: object, notices: list[str]) -> Character:
    table = Table(data, KEYS)
    character = Character(
        table.need("name", typed(notation.name)),
        table.get("side", typed(notation.one_of, "a side", Side), Side.PARTY),
        _read_health(table),
        _read_vitality(table),
        table.get("dead", flag, False),
        table.get("hidden", flag, False),
        table.get("note", typed(notation.note), ""),
        table.get("conditions", _read_conditions, ()),
        table.get("counters", named(_read_counter), ()),
    )
    if (health := character.health) and health != (clamped := health.clamped()):
        for key in "hp", "stamina":
            if (written := getattr(health, key)) != (most := getattr(clamped, key)):
                notices.append(
                    f"{character.name}'s {key} of {written} is above the maximum: clamped to {most}."
                )
        character = character.but(health=clamped)
    validation.check(character)
    return character


def write(character: Character) -> Data:
    return {
        "name": character.name,
        "side": unless(Side.PARTY.value, character.side.value),
        **dict.fromkeys(("abilities", *HEALTH_KEYS, "vitals", "max_vit", *VITALITY_KEYS)),
        **(_write_health(character.health) if character.health else {}),
        **(_write_vitality(character.vitality) if character.vitality else {}),
        "conditions": {each.name: _write_condition(each) for each in character.conditions} or None,
        "counters": {each.name: _write_counter(each) for each in character.counters} or None,
        "dead": unless(False, character.dead),
        "hidden": unless(False, character.hidden),
        "note": unless("", character.note),
    }


def _read_health(table: Table) -> Health | None:
    if "abilities" not in table:
        _refuse_strays(table, HEALTH_KEYS, 'abilities = { CON = "d10" }')
        return None
    healthy = table.need("abilities", named(_read_ability, notation.ability_name, limits.ABILITIES))
    sheet = Health(healthy, 0, 0)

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


def _write_health(sheet: Health) -> Data:
    last = sheet.last_short_rest
    return {
        "abilities": {each.name: f"d{each.healthy}" for each in sheet.abilities},
        "injuries": {each.name: unless(0, each.injuries) for each in sheet.abilities},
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


def _read_vitality(table: Table) -> Vitality | None:
    vitals = table.get("vitals", lambda value: notation.vitals(texts(value)), None)
    given = table.get("max_vit", typed(notation.number, 1, MOST_DICE), None)
    if not (basis := vitals or given):
        _refuse_strays(table, VITALITY_KEYS, "vitals or max_vit")
        return None
    wounds, extra = table.get("wounds", tally, 0), table.get("extra_dice", dice, 0)
    if wounds and extra:
        raise Refusal("wounds and extra_dice cannot both be above 0: a Wound takes an extra die for good.")
    sheet = Vitality(
        basis,
        table.get("size", typed(notation.one_of, "a Size", SIZES), "medium"),
        wounds - extra,
        table.get("used", dice, 0),
        table.get("magic", dice, 0),
        table.get("effects", named(_read_effect), ()),
        table.get("pool", typed(notation.number), None),
        table.get("gasp_due", flag, False),
        table.get("rolled", flag, False),
    )
    if given and given != sheet.max_vit:
        raise Refusal(f"vitals give a Maximum VIT of {sheet.max_vit}, but max_vit says {given}. Keep one.")
    return sheet


def _write_vitality(sheet: Vitality) -> Data:
    return {
        "vitals": None if isinstance(sheet.basis, int) else list(sheet.basis),
        "max_vit": sheet.basis if isinstance(sheet.basis, int) else Implied(sheet.max_vit),
        "size": unless("medium", sheet.size),
        "wounds": unless(0, max(0, sheet.wounds)),
        "extra_dice": unless(0, max(0, -sheet.wounds)),
        "used": unless(0, sheet.used),
        "magic": unless(0, sheet.magic),
        "effects": {effect.name: _write_effect(effect) for effect in sheet.effects} or None,
        "pool": sheet.pool,
        "gasp_due": unless(False, sheet.gasp_due),
        "rolled": sheet.rolled or None,  # taken out again, so that the save returns to format 1
    }


def _read_effect(name: str, data: object) -> Effect:
    held = typed(notation.number, 1, MOST_DICE)
    if not isinstance(data, dict):
        return Effect(name, held(data))
    table = Table(data, ("dice", "secret"))
    return Effect(name, table.need("dice", held), table.get("secret", _read_secrecy, None))


def _write_effect(effect: Effect) -> Data | int:
    if effect.secret is None:
        return effect.dice
    return {"dice": effect.dice, "secret": _write_secrecy(effect.secret)}


def _read_secrecy(value: object) -> Secrecy:
    if isinstance(value, list):
        return tuple(sorted({fold(notation.label(word)) for word in texts(value)})) or None
    return bool(flag(value))


def _write_secrecy(mark: Secrecy) -> object:
    return list(mark) if isinstance(mark, tuple) else mark


def _refuse_strays(table: Table, keys: tuple[str, ...], needed: str) -> None:
    if stray := next((key for key in keys if key in table), None):
        raise Refusal(f"{stray} belongs to a sheet that this character lacks. Add {needed}, or take it out.")


def _read_conditions(value: object) -> tuple[Condition, ...]:
    return named(_read_condition)(value if isinstance(value, dict) else {name: {} for name in texts(value)})


def _read_condition(name: str, data: object) -> Condition:
    table = Table(data, ("rounds", "turn", "ends", "time", "until", "ended", "secret", "elapsed"))
    return Condition(
        name,
        table.get("rounds", tally, None),
        table.get("turn", whose_turn, None),
        table.get("ends", edge, "start") == "end",
        table.get("time", time_left, None),
        table.get("until", trigger, None),
        table.get("ended", flag, False),
        secret=table.get("secret", _read_secrecy, None),
        elapsed=table.get("elapsed", length, 0),
    )


def _write_condition(condition: Condition) -> Data:
    return {
        "rounds": condition.rounds,
        "turn": condition.turn,
        "ends": "end" if condition.through_turn else None,
        "time": condition.minutes and clock.span(condition.minutes),
        "until": condition.until,
        "ended": condition.ended or None,
        "secret": _write_secrecy(condition.secret),
        "elapsed": clock.span(condition.elapsed) if condition.elapsed else None,
    }


def _read_counter(name: str, data: Any) -> Counter:
    if not isinstance(data, dict):
        return Counter(name, tally(data))
    table = Table(data, ("left", "max", "refill", "secret"))
    return Counter(
        name,
        table.need("left", tally),
        table.get("max", tally_from_1, None),
        table.get("refill", trigger, None),
        secret=table.get("secret", _read_secrecy, None),
    )


def _write_counter(counter: Counter) -> Data | int:
    if counter.most is None and counter.secret is None:
        return counter.left
    return {
        "left": counter.left,
        "max": counter.most,
        "refill": counter.refill,
        "secret": _write_secrecy(counter.secret),
    }
