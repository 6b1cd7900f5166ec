"""`emberwatch show`: the campaign as text, or as data for scripts."""

from collections.abc import Iterator

from emberwatch.model import clock
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Counter, Sheet
from emberwatch.model.encounter import Encounter
from emberwatch.model.fight import Fight
from emberwatch.model.health_sheet import Health
from emberwatch.model.vitality_sheet import PILES, Vitality
from emberwatch.notation import numbers
from emberwatch.reports import agenda, sheets, stat_block, supplies
from emberwatch.rules import due
from emberwatch.rules.creatures import encounters
from emberwatch.rules.fights import fight, places
from emberwatch.rules.secrets import labels
from emberwatch.rules.sheets import attacks

Json = dict[str, object]
SAMPLE_SHEETS = {Sheet.HEALTH: "CON=d12 PRE=d8", Sheet.VITALITY: "max_vit=5"}


def as_text(campaign: Campaign) -> Iterator[str]:
    yield f"{campaign.name} · {sheets.now(campaign.clock, campaign.calendar)}"
    if house_rules := sheets.house_rules(campaign.setup.rest_rules):
        yield house_rules
    if campaign.place:
        yield f"Place: {campaign.place.heading}"
    if battle := campaign.fight:
        yield f"Round {battle.round} · {battle.turn}'s turn · next {fight.up_next(campaign) or 'nobody'}"
        if battle.initiative:
            yield f"Initiative: {', '.join(_numbered_places(campaign, battle))}"
    if not campaign.characters:
        sheet_words = " ".join(SAMPLE_SHEETS[sheet] for sheet in campaign.sheets)
        yield f"Nobody is here yet. Add a character with a command such as: add Mara {sheet_words}"
    for character in labels.marked(campaign).characters:
        yield ""
        yield from _character_text(character, campaign)
    footer = [
        f"Timer: {timer.name} {clock.span(timer.minutes)}" for timer in campaign.timers if timer.minutes
    ]
    footer += [
        f"Event: {it.name}, {campaign.calendar.moment(it.at)}, {agenda.standing(it, campaign)}"
        for it in agenda.listed(campaign)
        if it.event and it.at > campaign.clock
    ]
    footer += [f"Supply: {each}" for each in supplies.in_store(labels.marked(campaign))]
    footer += _described(campaign.supplies)
    footer += [f"Prepared: {each.name} ({each.outline})" for each in campaign.encounters]
    footer += [*(f"Due: {it}" for it in _due(campaign)), *sheets.awaited(campaign)]
    yield from ["", *footer] if footer else []


def _numbered_places(campaign: Campaign, battle: Fight) -> Iterator[str]:
    scores = battle.scores
    for place in places.of(campaign, battle.order):
        score = f" {numbers.plain(scores[place[0]])}" if place[0] in scores else ""
        yield places.title(campaign, place) + score


def _name_line(character: Character) -> str:
    tags = ["foe"] if character.is_foe else []
    if character.hidden:
        tags.append("hidden")
    if character.alias:
        tags.append(f'as "{character.alias}"')
    if character.group:
        tags.append(f"in {character.group}")
    if character.away:
        tags.append(sheets.absence(character))
    if not character.fights:
        tags.append("does not fight")
    tags += sheets.alarms(character)
    return character.name + (f" ({', '.join(tags)})" if tags else "")


def _character_text(character: Character, campaign: Campaign) -> Iterator[str]:
    yield _name_line(character)
    if health := character.health:
        dice = (
            f"{each.name} {sheets.die(each)}{'!' if health.would_kill(each, character.is_foe) else ''}"
            for each in health.abilities
        )
        short, long = sheets.rests_left(health, campaign.clock, campaign.setup.rest_rules)
        hp = f"HP {health.hp}/{health.max_hp}"
        if health.is_hp_alone:
            yield f"  {hp}"
        else:
            yield "  ".join(["", hp, f"Stamina {health.stamina}/{health.max_stamina}", *dice])
            rests = "" if character.away else f"  Short Rest {short}  Long Rest {long}"
            yield f"  Rank {health.rank}{rests}"
    if vitality := character.vitality:
        piles = (f"{dice} {pile.title()}" for pile, dice in _piles(vitality).items() if dice)
        yield f"  VIT {vitality.vit}/{vitality.max_vit}  {', '.join(piles)}"
    if extras := sheets.extras(character):
        yield f"  {' · '.join(extras)}"
    if character.stats:
        yield f"  {' · '.join(map(stat_block.fact, character.stats))}"
    for attack in character.attacks:
        yield f"  Attack: {attack.name} {attack.dice}  {stat_block.terms(attack, character)}".rstrip()
    yield from (f"  {it}" for it in _described(character.counters))
    yield from (f"  Cue {it}" for it in character.cues)
    for number, line in enumerate(character.note.splitlines()):
        yield f"  {'' if number else 'Note:':5} {line}"


def _described(items: tuple[Counter, ...]) -> list[str]:
    return [f"Item: {it.name}: {it.description}" for it in items if it.description]


def as_data(campaign: Campaign) -> Json:
    battle, rules = campaign.fight, campaign.setup.rest_rules
    return {
        "name": campaign.name,
        "day": clock.day(campaign.clock),
        "time": clock.time(campaign.clock),
        "date": agenda.date(campaign.calendar, campaign.clock),
        "phase": clock.phase(campaign.clock),
        "round": battle.round if battle else 0,
        "turn": battle.turn if battle else None,
        "order": battle.order if battle else [],
        "initiative": _initiative(campaign),
        "groups": campaign.groups,
        "characters": [_character_data(each) for each in labels.marked(campaign).characters],
        "timers": {timer.name: timer.minutes for timer in campaign.timers},
        "events": agenda.as_data(campaign),
        "supplies": {each.name: each.left for each in campaign.supplies},
        "supply_descriptions": {it.name: _description(it) for it in campaign.supplies if it.description},
        "encounters": {each.name: encounters.member_names(each) for each in campaign.encounters},
        "encounter_dice": {each.name: dice for each in campaign.encounters if (dice := _dice_in(each))},
        "place": campaign.place and campaign.place.heading,
        "visited": [it.heading for it in campaign.visited],
        "house_rules": {rule: rules.text(rule) for rule in rules.changed()},
        "due": _due(campaign),
    }


def _dice_in(encounter: Encounter) -> dict[str, dict[str, str]]:
    """Returns, by creature, what is left to be rolled as it is deployed."""
    found: dict[str, dict[str, str]] = {}
    for troop in encounter.troops:
        if isinstance(troop.count, str):
            found[troop.name] = {"count": troop.count}
        if (sheet := troop.creature.health) and sheet.hp_dice:
            found.setdefault(troop.name, {})["max_hp"] = sheet.hp_dice
    return found


def _initiative(campaign: Campaign) -> Json:
    order, scores = (campaign.fight.order, campaign.fight.scores) if campaign.fight else ((), {})
    return {name: numbers.plain(scores[name]) for name in order if name in scores}


def _character_data(character: Character) -> Json:
    return {
        "name": character.name,
        "side": character.side,
        "dead": character.dead,
        "hidden": character.hidden,
        "away": character.away is not None,
        "fights": character.fights,
        "alias": character.alias or None,
        "note": character.note,
        "stats": {each.name: each.text for each in character.stats},
        "attacks": {
            each.name: {
                "dice": each.dice,
                "ad": each.ad,
                "stamina": each.stamina,
                "deals": attacks.harm(each, character),
            }
            for each in character.attacks
        },
        "cues": [{"text": each.text, "at": each.at, "round": each.round} for each in character.cues],
        "secret_labels": [each.name for each in labels.labels_of(character) if each.secret],
        "health": character.health and _health_data(character.health),
        "vitality": character.vitality and _vitality_data(character.vitality, character.dead),
        "conditions": [
            {
                "name": each.name,
                "rounds": each.rounds,
                "turn": each.turn,
                "minutes": each.minutes,
                "until": each.until,
                "value": each.value,
                "each": each.each or None,
            }
            for each in character.running_conditions
        ],
        "counters": {
            each.name: {"left": each.left, "max": each.most, "refill": each.refill}
            | ({"daily": each.daily} if each.daily else {})
            | _description(each)
            for each in character.counters
        },
    }


def _description(item: Counter) -> Json:
    return {key: text for key, text in (("note", item.note), ("use", item.use)) if text}


def _health_data(sheet: Health) -> Json:
    return {
        "hp": sheet.hp,
        "max_hp": sheet.max_hp,
        "stamina": sheet.stamina,
        "max_stamina": sheet.max_stamina,
        "wounded": sheet.wound is not None,
        "abilities": {each.name: {"die": each.die, "healthy": each.healthy} for each in sheet.abilities},
        "short_rests": sheet.short_rests,
        "fatigue": sheet.fatigue,
        "rank": sheet.rank,
    }


def _vitality_data(sheet: Vitality, dead: bool) -> Json:
    return {
        "vit": sheet.vit,
        "max_vit": sheet.max_vit,
        "state": "deceased" if dead else sheet.state,
        "pool": sheet.pool,
        **_piles(sheet),
        "effects": {effect.name: effect.dice for effect in sheet.effects},
    }


def _piles(sheet: Vitality) -> dict[str, int]:
    return {pile: getattr(sheet, pile) for pile in PILES}


def _due(campaign: Campaign) -> list[str]:
    return [
        sheets.due(item, campaign) + (f" (request {item.request.number})" if item.request else "")
        for item in due.due_list(campaign)
    ]
