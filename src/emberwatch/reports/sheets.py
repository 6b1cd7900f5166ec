"""Parts of a character in a few words, the same on every screen and in `show`."""

from collections.abc import Iterator
from enum import Enum, auto
from math import ceil
from typing import NamedTuple

from emberwatch.model import clock, why
from emberwatch.model.calendar import Calendar
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Condition, Counter
from emberwatch.model.health_sheet import Ability, Health
from emberwatch.model.rest_rules import RestRules
from emberwatch.model.resting import Routine
from emberwatch.model.text import capitalised, counted, listed
from emberwatch.model.value import find
from emberwatch.model.vitality_sheet import State
from emberwatch.notation.notes.markdown import prose
from emberwatch.reports.agenda import with_result
from emberwatch.rules.due import Due, Owed
from emberwatch.rules.inventory import supplies
from emberwatch.rules.players import calls
from emberwatch.rules.rests.spacing import short_rest_bar, too_early_by
from emberwatch.rules.secrets.labels import Label
from emberwatch.rules.sheets import conditions, each_turn
from emberwatch.rules.time import agenda


class TagKind(Enum):
    EMERGENCY = auto()
    ALARM = auto()
    WARNING = auto()
    CONDITION = auto()
    SPELL = auto()
    BELONGING = auto()
    ASIDE = auto()
    GONE = auto()  # just cleared by a click, and keeping its place


class Tag(NamedTuple):
    text: str
    kind: TagKind
    name: str = ""  # of the condition, effect or counter, if it is one


LOUDNESS = {State.DYING: TagKind.EMERGENCY, State.CRITICAL: TagKind.ALARM, State.UNCONSCIOUS: TagKind.WARNING}


def now(minutes: int, calendar: Calendar) -> str:
    return f"{capitalised(calendar.day(minutes))} · {clock.time(minutes)} · {clock.phase(minutes).title()}"


def die(ability: Ability) -> str:
    """Words an Ability's die: `d10`, or `d8/12` when injured."""
    return f"d{ability.die}/{ability.healthy}" if ability.injuries else f"d{ability.die}"


def tags(character: Character, brief: bool = False) -> list[Tag]:
    """Returns all that is to be said beside their numbers, the loudest first."""
    hidden = [Tag("hidden", TagKind.ASIDE)] if character.hidden else []
    alias = [Tag(f'as "{character.alias}"', TagKind.ASIDE)] if character.alias else []
    if character.away and not character.dead:
        hidden.append(Tag(absence(character), TagKind.ASIDE))
    if character.is_out:
        return [
            Tag("DEAD" if character.dead else "down", TagKind.ASIDE),
            *hidden,
            *_tracked(character, brief),
            *alias,
        ]
    return [*alarm_tags(character), *hidden, *_tracked(character, brief), *alias]


def absence(character: Character) -> str:
    """Returns `away`, with any rest that they take there."""
    rest = character.away.rest if character.away else None
    return f"away, {rest.named(vitality_only=character.health is None)}s" if rest else "away"


def stock(counter: Counter, members: int = 1) -> str:
    """Words a counter: `12`, or `12 (3 days)` of something that is used daily."""
    days = supplies.days_left(counter, members)
    return str(counter) if days is None else f"{counter} ({counted(days, 'day')})"


def alarms(character: Character) -> list[str]:
    """Returns what is gravely wrong, worst first."""
    return ["DEAD"] if character.dead else [tag.text for tag in alarm_tags(character)]


def house_rules(rules: RestRules) -> str:
    """Words how a table's rests differ from the book's, if they do."""
    differences = rules.differences()
    return differences and f"House rules: {differences}"


def rests_left(sheet: Health, minutes: int, rules: RestRules) -> tuple[str, str]:
    """Returns when a Short Rest and a Long Rest would next count."""
    bar = short_rest_bar(sheet, minutes, rules)
    if bar is None:
        short = f"×{rules.short_rests - sheet.short_rests}"
    elif isinstance(bar, why.SamePhase):
        short = f"at {clock.time(minutes + clock.until_next_phase(minutes))}"
    else:
        short = "none"
    early = too_early_by(sheet, minutes, rules.long_rest)
    wait = f"{ceil(early / clock.HOUR)}h" if early > clock.HOUR else clock.span(early)
    return short, f"in {wait}" if early else "now"


def extras(character: Character, brief: bool = False) -> list[str]:
    """Returns whatever else is being tracked on them."""
    return [tag.text for tag in _tracked(character, brief)]


def label(it: Label) -> str:
    """Returns the name of a condition, counter or effect, marked if it is secret."""
    name = conditions.with_value(it) if isinstance(it, Condition) else it.name
    return f"{name} (secret)" if it.secret else name


def awaited(campaign: Campaign) -> list[str]:
    """Returns each roll that has been called for, and whose phones have yet to answer."""
    rolls: dict[str, list[str]] = {}
    for call in calls.unanswered(campaign):
        for roll in filter(None, ["initiative" if call.wants_initiative else "", call.check]):
            rolls.setdefault(roll, []).append(call.name)
    return [f"Waiting for {roll}: {listed(who, 'and', most=6)}" for roll, who in rolls.items()]


def due(item: Due, campaign: Campaign) -> str:
    if item.request:
        return str(item.request)
    if item.owed is Owed.REST and campaign.pause:
        schedule = campaign.pause.schedule
        what = "Journey" if schedule.routine is Routine.NIGHTLY else schedule.routine.title()
        return f"{what} paused: resume until {campaign.calendar.moment(schedule.until)}"
    if item.owed is Owed.TIMER:
        return f"{item.name} has run out"
    if item.owed is Owed.SUPPLY:
        return _shortage(item, campaign)
    if item.owed is Owed.EVENT:
        return f"Event: {with_result(agenda.named(campaign, item.name))}"
    if item.owed is Owed.CHECK:
        return f"Fatigue Check: {listed(item.who, 'and', most=6)}"
    if item.cue:
        return f"{listed(item.who, 'and', most=3)}, {item.cue.when}: {prose(item.cue.text).text}"
    who = item.who[0]
    if item.owed is Owed.EACH_TURN:
        return f"{listed(item.who, 'and', most=3)}: {_each_turn(campaign.named[who], item.name)}"
    if item.owed is Owed.CONDITION:
        return f"{who}: {item.name} has ended"
    if item.owed is Owed.POOL:
        return f"{who}: enter the {item.owed.value}"
    if item.owed is Owed.CRITICAL_ROLL:
        return f"{who}: {item.owed.value}, pool {campaign.named[who].vitality_sheet().pool}"
    return f"{who}: {item.owed.value}"


def _shortage(item: Due, campaign: Campaign) -> str:
    held = [campaign.named[name].counters for name in item.who] or [campaign.supplies]
    lack = sum(it.short for counters in held for it in counters if it.name == item.name)
    whose = f"{listed(item.who, 'and', most=3)}: " if item.who else ""
    return f"{whose}{item.name} ran short by {lack}"


def _each_turn(bearer: Character, name: str) -> str:
    """Returns the referee's own words, and what settling them will deal where they do not say just that."""
    condition, brings = find(bearer.conditions, name), each_turn.amount_for(bearer, name)
    assert condition
    if not brings.amount:
        told = condition.each
    elif condition.each.lower() in (brings.amount, str(brings).lower()) and not brings.in_doubt:
        told = str(brings)
    else:
        told = f"{condition.each} ({'you decide' if brings.in_doubt else brings})"
    return f"{name}, {each_turn.for_turns_owed(bearer, name, told)}"


def alarm_tags(character: Character) -> Iterator[Tag]:
    if character.state is not State.ACTIVE:
        yield Tag(character.state.upper(), LOUDNESS[character.state])
    if character.health and character.health.hp == 0:
        yield Tag("0 HP", TagKind.WARNING)
    if character.health and character.health.wound:
        yield Tag("WOUNDED", TagKind.WARNING)


def _tracked(character: Character, brief: bool) -> Iterator[Tag]:
    for condition in character.running_conditions:
        yield Tag(_condition(condition, character, brief), TagKind.CONDITION, condition.name)
    if vitality := character.vitality:
        if vitality.pool is not None:
            yield Tag(f"pool {vitality.pool}", TagKind.WARNING)
        for effect in vitality.effects:
            yield Tag(f"{label(effect)} {'◆' * effect.dice}", TagKind.SPELL, effect.name)
    if health := character.health:
        if health.fatigue and not character.is_foe:
            yield Tag(f"Fatigue {health.fatigue}", TagKind.CONDITION)
        if health.reduced:
            yield Tag(f"next rest at most {health.reduced}", TagKind.CONDITION)
    for counter in character.counters:
        yield Tag(f"{label(counter)} {stock(counter)}", TagKind.BELONGING, counter.name)


def _condition(condition: Condition, bearer: Character, brief: bool) -> str:
    if not brief:
        runs_out = condition.rounds is not None or condition.minutes or condition.until
        length = f" {conditions.lasting(condition, bearer)}" if runs_out else ""
        each = f", each turn {condition.each}" if condition.each else ""
        return f"{label(condition)}{length}{each}"
    if condition.minutes:
        return f"{label(condition)} {clock.span(condition.minutes)}"
    return f"{label(condition)} {condition.rounds}r" if condition.rounds else label(condition)
