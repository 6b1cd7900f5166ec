"""Parts of a character in a few words, the same on every screen and in `show`."""

from math import ceil

from emberwatch.model import clock
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Condition
from emberwatch.model.health_sheet import Ability, Health
from emberwatch.model.reasons import Why
from emberwatch.model.rest_kinds import LONG_REST, SHORT_RESTS
from emberwatch.model.text import listed
from emberwatch.model.vitality_sheet import State
from emberwatch.rules import conditions
from emberwatch.rules.due import Due, Owed
from emberwatch.rules.rests.spacing import short_rest_bar, too_early_by


def now(minutes: int) -> str:
    return f"Day {clock.day(minutes)} · {clock.time(minutes)} · {clock.phase(minutes).title()}"


def die(ability: Ability) -> str:
    """`d10`, or `d8/12` when injured."""
    return f"d{ability.die}/{ability.healthy}" if ability.injuries else f"d{ability.die}"


def alarms(character: Character) -> list[str]:
    """What is gravely wrong, worst first."""
    if character.dead:
        return ["DEAD"]
    found = [] if character.state is State.ACTIVE else [character.state.upper()]
    if health := character.health:
        found += ["0 HP"] * (health.hp == 0) + ["WOUNDED"] * bool(health.wound)
    return found


def rests_left(sheet: Health, minutes: int) -> tuple[str, str]:
    """When a Short Rest and a Long Rest would next count."""
    bar = short_rest_bar(sheet, minutes)
    if bar is None:
        short = f"×{SHORT_RESTS - sheet.short_rests}"
    else:
        short = (
            "none" if bar.why is Why.THREE_SHORT else clock.time(minutes + clock.until_next_phase(minutes))
        )
    early = too_early_by(sheet, minutes, LONG_REST)
    wait = f"{ceil(early / clock.HOUR)}h" if early > clock.HOUR else clock.span(early)
    return short, f"in {wait}" if early else "now"


def extras(character: Character, brief: bool = False) -> list[str]:
    """Whatever else is being tracked on them."""
    found = [_condition(each, brief) for each in character.running_conditions]
    if vitality := character.vitality:
        found += [f"pool {vitality.pool}"] * (vitality.pool is not None)
        found += [f"{effect.name} {'◆' * effect.dice}" for effect in vitality.effects]
    if health := character.health:
        found += [f"Fatigue {health.fatigue}"] * (health.fatigue > 0 and not character.is_foe)
        found += [f"next rest at most {health.reduced}"] * (health.reduced is not None)
    return found + [f"{counter.name} {counter}" for counter in character.counters]


def due(item: Due, campaign: Campaign) -> str:
    if item.owed is Owed.TIMER:
        return f"{item.name} has run out"
    if item.owed is Owed.CHECK:
        return f"Fatigue Check: {listed(item.who, 'and', most=6)}"
    who = item.who[0]
    if item.owed is Owed.CONDITION:
        return f"{who}: {item.name} has ended"
    if item.owed is Owed.POOL:
        return f"{who}: enter the {item.owed.value}"
    pool = f", pool {campaign.named[who].vitality_sheet().pool}" * (item.owed is Owed.CRITICAL_ROLL)
    return f"{who}: {item.owed.value}{pool}"


def _condition(condition: Condition, brief: bool) -> str:
    if condition == Condition(condition.name):
        return condition.name
    if not brief:
        return f"{condition.name} {conditions.lasting(condition)}"
    if condition.minutes:
        return f"{condition.name} {clock.span(condition.minutes)}"
    return f"{condition.name} {condition.rounds}r" if condition.rounds else condition.name
