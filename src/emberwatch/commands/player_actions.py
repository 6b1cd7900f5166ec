"""The fixed list of what a player can do, read from a form's fields. None of it is ever a command line.

| `action`                                                | Other fields                        |
|---------------------------------------------------------|-------------------------------------|
| spend, spend_magic                                      | amount, and if they like a name     |
| trance, stamina, damage, heal, wound, restore           | amount                              |
| commit, counter                                         | amount, name                        |
| release                                                 | name                                |
| use                                                     | name, and `on` for someone else     |
| initiative                                              | amount                              |
| check                                                   | amount, and the Check's name        |
"""

import re
from collections.abc import Mapping
from decimal import Decimal

from emberwatch import notation
from emberwatch.model import limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.refusal import Refusal
from emberwatch.model.requests import ActionKind, PlayerAction, PlayerRequest
from emberwatch.notation import numbers
from emberwatch.rules import validation
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.players import asking
from emberwatch.rules.rests import stretches
from emberwatch.rules.secrets.upkeep import update_secrets

NEEDS_A_NAME = {
    ActionKind.COMMIT: "effect",
    ActionKind.RELEASE: "effect",
    ActionKind.COUNTER: "counter",
    ActionKind.USE: "item",
}
MAY_HAVE_A_NAME = ActionKind.SPEND, ActionKind.SPEND_MAGIC, ActionKind.CHECK


def read(fields: Mapping[str, object]) -> PlayerAction:
    """Reads a form's fields. It knows nothing of the campaign, so its refusals are safe for the player."""
    word, amount, name = (str(fields.get(field, "")).strip() for field in ("action", "amount", "name"))
    if word not in set(ActionKind):
        raise Refusal("That is not something that a player can do.")
    kind = ActionKind(word)
    if kind in NEEDS_A_NAME and not name:
        raise Refusal(f"Name the {NEEDS_A_NAME[kind]}.")
    is_named = kind in NEEDS_A_NAME or (name and kind in MAY_HAVE_A_NAME)
    action = PlayerAction(kind, name=notation.label(name) if is_named else "")
    if kind is ActionKind.RELEASE:
        return action
    if kind is ActionKind.USE:
        return action.but(on=notation.alias(str(fields.get("on", ""))))
    if not amount:
        raise Refusal("Give a number.")
    if kind is ActionKind.INITIATIVE:
        return action.but(score=numbers.initiative(_with_decimal_point(amount)))
    if kind is ActionKind.CHECK:
        return action.but(score=Decimal(numbers.number(amount, -limits.AMOUNT)))
    return action.but(amount=numbers.number(amount, least=1))


def _with_decimal_point(typed: str) -> str:
    """Returns `15.2` for `15,2`. A phone's keypad may offer only its own language's separator."""
    return re.sub(r"^([^.,]*)[,\N{ARABIC DECIMAL SEPARATOR}](\d+)$", r"\1.\2", typed)


def read_tap(text: str) -> str:
    """Checks the id that a phone gives a tap, and gives again when it retries."""
    if not re.fullmatch(rf"[\w-]{{1,{limits.TAP}}}", text, re.ASCII):
        raise Refusal("That tap has no usable id. Reload the page.")
    return text


def run(request: PlayerRequest, campaign: Campaign) -> Outcome:
    outcome = update_secrets(campaign, asking.receive(Outcome(campaign), request))
    outcome = stretches.end_broken(campaign, outcome)
    validation.check_change(campaign, outcome.campaign)
    return outcome


def heading(request: PlayerRequest) -> str:
    """Returns what the log shows where a command would stand. No command starts with a bracket."""
    return f"({request.who}{' asks' if request.is_waiting else ''}) {request.action}"
