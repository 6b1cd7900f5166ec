"""The keys of `[requests]` and `[calls]`."""

from decimal import Decimal
from typing import Any

from emberwatch import notation
from emberwatch.model import limits
from emberwatch.model.refusal import Refusal
from emberwatch.model.requests import ROLLS, ActionKind, Lapse, PlayerAction, PlayerRequest, RollCall, Status
from emberwatch.notation import numbers
from emberwatch.storage.save.schema.codecs import FLAG, LABEL, NAME, Codec, choice, named, number, typed
from emberwatch.storage.save.schema.records import Embedded, Record, SaveKey

MOST_REQUESTS = limits.CHARACTERS * (limits.REQUESTS + limits.ANSWERS_KEPT + 1)
HIGHEST_NUMBER = 10**12 - 1


def _write_score(score: Decimal) -> int | str:
    return int(score) if score == int(score) else str(score)


def _build_action(**values: Any) -> PlayerAction:
    action = PlayerAction(**values)
    if action.kind is ActionKind.COMMIT and not action.name:
        raise Refusal("The key name is missing.")
    return action


SCORE = typed(numbers.initiative, write=_write_score)
ACTION = Record(
    PlayerAction,
    SaveKey("action", choice("something that a player can do", ActionKind), "kind"),
    SaveKey("amount", number()),
    SaveKey("name", LABEL),
    SaveKey("roll", SCORE, "score", default=lambda action: None if action.kind in ROLLS else 0),
    SaveKey("on", typed(notation.alias)),
    SaveKey("on_id", LABEL),
    build=_build_action,
)
REQUEST = Record(
    PlayerRequest,
    SaveKey("who", NAME),
    Embedded("action", ACTION),
    SaveKey("tap", typed(notation.label, limits.TAP)),
    SaveKey("status", choice("a request's status", Status)),
    SaveKey("given", number()),
    SaveKey("lapse", choice("a reason to lapse", Lapse)),
)
REQUESTS: Codec[tuple[PlayerRequest, ...]] = named(
    lambda key, data: REQUEST.read(data, number=notation.number(key, 1, HIGHEST_NUMBER)),
    lambda request: (str(request.number), REQUEST.write(request)),
    most=MOST_REQUESTS,
)

CALL = Record(
    RollCall,
    SaveKey("check", LABEL),
    SaveKey("vs", number()),
    SaveKey("wants_initiative", FLAG),
    SaveKey("initiative", SCORE),
)
CALLS = CALL.by_name(read_name=notation.name, most=limits.CHARACTERS)
