"""The `[requests]` and `[calls]` tables, in both directions."""

from decimal import Decimal

from emberwatch import notation
from emberwatch.model import limits
from emberwatch.model.requests import ROLLS, Call, Kind, PlayerAction, PlayerRequest, Status
from emberwatch.notation import numbers
from emberwatch.storage.format.reading import Table, flag, named, typed
from emberwatch.storage.toml.merge import Data

REQUEST_KEYS = ("who", "action", "amount", "name", "roll", "status", "given", "tap")
CALL_KEYS = ("check", "wants_initiative", "initiative")
MOST_REQUESTS = limits.CHARACTERS * (limits.REQUESTS + limits.ANSWERS_KEPT + 1)
HIGHEST_NUMBER = 10**12 - 1


def _read_request(number: str, data: object) -> PlayerRequest:
    table = Table(data, REQUEST_KEYS)
    action = PlayerAction(
        table.need("action", typed(notation.one_of, "something that a player can do", Kind)),
        table.get("amount", typed(notation.number), 0),
        table.get("name", typed(notation.label), ""),
        table.get("roll", typed(numbers.initiative), Decimal(0)),
    )
    if action.kind is Kind.COMMIT:
        table.need("name", typed(notation.label))
    return PlayerRequest(
        notation.number(number, 1, HIGHEST_NUMBER),
        table.need("who", typed(notation.name)),
        action,
        table.get("tap", typed(notation.label, limits.TAP), ""),
        table.get("status", typed(notation.one_of, "a request's status", Status), Status.WAITING),
        table.get("given", typed(notation.number), None),
    )


def _read_call(name: str, data: object) -> Call:
    table = Table(data, CALL_KEYS)
    return Call(
        name,
        table.get("check", typed(notation.label), ""),
        table.get("wants_initiative", flag, False),
        table.get("initiative", typed(numbers.initiative), None),
    )


read_requests = named(_read_request, most=MOST_REQUESTS)
read_calls = named(_read_call, notation.name, limits.CHARACTERS)


def write_requests(requests: tuple[PlayerRequest, ...]) -> Data | None:
    return {str(it.number): _write_request(it) for it in requests} or None


def write_calls(calls: tuple[Call, ...]) -> Data | None:
    return {it.name: _write_call(it) for it in calls} or None


def _write_request(request: PlayerRequest) -> Data:
    action = request.action
    return {
        "who": request.who,
        "action": action.kind.value,
        "amount": action.amount or None,
        "name": action.name or None,
        "roll": _exact(action.score) if action.kind in ROLLS else None,
        "tap": request.tap or None,
        "status": None if request.is_waiting else request.status.value,
        "given": request.given,
    }


def _write_call(call: Call) -> Data:
    return {
        "check": call.check or None,
        "wants_initiative": call.wants_initiative or None,
        "initiative": None if call.initiative is None else _exact(call.initiative),
    }


def _exact(score: Decimal) -> int | str:
    return int(score) if score == int(score) else str(score)
