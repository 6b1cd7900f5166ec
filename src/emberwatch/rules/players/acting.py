"""What a player's action does to their own sheet."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from typing import TypeVar

from emberwatch.model import limits, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Counter
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal
from emberwatch.model.requests import ActionKind, PlayerAction
from emberwatch.model.value import find, put
from emberwatch.model.vitality_sheet import Effect
from emberwatch.rules.inventory import counters
from emberwatch.rules.outcomes.result import Result, result
from emberwatch.rules.secrets.hidden_names import HiddenNames, hidden_in
from emberwatch.rules.secrets.labels import is_secret
from emberwatch.rules.sheets import checks, health, vitality

L = TypeVar("L", Counter, Effect)


def apply(character: Character, action: PlayerAction, hidden: HiddenNames) -> Result:
    amount, name = action.amount, action.name
    match action.kind:
        case ActionKind.SPEND | ActionKind.SPEND_MAGIC:
            return vitality.spend(character, amount, action.kind is ActionKind.SPEND_MAGIC, name)
        case ActionKind.TRANCE:
            return vitality.trance(character, amount)
        case ActionKind.COMMIT:
            return _commit_openly(character, amount, name, hidden)
        case ActionKind.RELEASE:
            return vitality.release(character, name)
        case ActionKind.STAMINA:
            return _spend_stamina(character, amount)
        case ActionKind.COUNTER | ActionKind.USE:  # what an item does is rolled only as it is granted
            return counters.count(character, name, -amount if action.has_amount else -1)
        case ActionKind.DAMAGE:
            return health.damage(character, amount)
        case ActionKind.HEAL:
            return health.heal(character, amount)
        case ActionKind.WOUND:
            return vitality.wound(character, amount)
        case ActionKind.RESTORE:
            return vitality.restore(character, amount)
        case ActionKind.CHECK | ActionKind.INITIATIVE:
            return result(character, _roll(character, action))


def expected(campaign: Campaign, character: Character) -> Character:
    """Returns them with all their requests granted, so that a commit can follow a Trance."""
    hidden = hidden_in(campaign)
    for request in campaign.requests:
        if request.who == character.name and request.is_waiting:
            with suppress(Refusal):
                character = apply(character, request.action, hidden).character
    return character


def known(labels: Iterable[L], hidden: HiddenNames) -> list[L]:
    """Returns those that their player knows of."""
    return [it for it in labels if not is_secret(it, hidden)]


def _spend_stamina(character: Character, amount: int) -> Result:
    if amount > (left := character.sheet_with_abilities().stamina):
        raise Refusal(f"{character.name} has {left} Stamina, not {amount}.")
    return health.change_stamina(character, -amount)


def _roll(character: Character, action: PlayerAction) -> Reason:
    """Returns the reason for a player's roll.

    A Check under the referee's own name for it stays out of recaps.
    """
    if action.kind is ActionKind.INITIATIVE:
        return why.Initiative(str(action.score), "")
    if checks.dice_for(character, action.name):
        return why.Checked(action.name, int(action.score))
    return why.Answered(action.name, str(action.score))


def _commit_openly(character: Character, dice: int, name: str, hidden: HiddenNames) -> Result:
    """Commits dice to an effect that stays in the player's sight, lest its vanishing confirm a secret."""
    sheet = character.vitality_sheet()
    namesake = find(sheet.effects, name)
    was_secret = namesake is not None and is_secret(namesake, hidden)
    if namesake and was_secret:
        spare = (f"{namesake.name[: limits.LABEL - 3]} {n}" for n in count(2))
        moved = namesake.but(name=next(it for it in spare if not find(sheet.effects, it)))
        moved = moved.but(secret=namesake.secret or True)
        sheet = sheet.but(effects=tuple(moved if it is namesake else it for it in sheet.effects))
    character, reasons = vitality.commit(character.but(vitality=sheet), dice, name)
    sheet = character.vitality_sheet()
    if (effect := find(sheet.effects, name)) and (was_secret or is_secret(effect, hidden)):
        character = character.but(vitality=sheet.but(effects=put(sheet.effects, effect.but(secret=False))))
    return Result(character, reasons)
