"""The keys of `[fight]`, and how a fight written by hand is fitted to the roster."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from emberwatch.model import limits
from emberwatch.model.character import Character
from emberwatch.model.fight import Fight, Marker
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import fold, listed, quoted
from emberwatch.notation import numbers
from emberwatch.storage.save.data import Data
from emberwatch.storage.save.schema.codecs import TALLY_FROM_1, Codec, named, text, texts
from emberwatch.storage.save.schema.records import Record, SaveKey
from emberwatch.storage.save.schema.references import NameFinder


def _read_score(name: str, value: object) -> tuple[str, Decimal]:
    written = f"{value:.{numbers.PLACES}f}" if isinstance(value, float) else text(value)
    return name, numbers.initiative(written)


def _had_their_turn(fight: Fight) -> frozenset[str]:
    return frozenset(fight.order[: fight.order.index(fight.turn)])


NAMES: Codec[Any] = Codec(texts, sorted)
SCORES = named(_read_score, lambda it: (it[0], numbers.plain(it[1])), str.strip, 2 * limits.CHARACTERS)
MARKER = Record(
    Marker, SaveKey("round", TALLY_FROM_1), SaveKey("turn", Codec(text)), SaveKey("sharing", NAMES)
)
FIGHT = Record(
    Fight,
    SaveKey("round", TALLY_FROM_1, always=True),
    SaveKey("turn", Codec(text), default=None),
    SaveKey("order", Codec(texts, list), default=None),
    SaveKey("out", NAMES, default=None, get=lambda _: None),  # it takes the roster: see `write`
    SaveKey("done", NAMES, default=_had_their_turn),
    SaveKey("delayed", NAMES),
    SaveKey("shown", MARKER.codec),
    SaveKey("sharing", NAMES, always=True),
    SaveKey("initiative", SCORES),
    build=dict,
)


def write(fight: Fight, characters: Sequence[Character]) -> Data:
    fighting = set(fight.order)
    data = FIGHT.write(fight) | {"out": [each.name for each in characters if each.name not in fighting]}
    return data | {"sharing": None} if fight.sharing == _rest_of_group(fight, characters) else data


def read(data: object, roster: NameFinder, notices: list[str]) -> Fight | None:
    """Reads a fight and fits it to the roster.

    By hand as by command, a newcomer joins last and a deleted character passes the turn on (G3).
    """
    written: Any = FIGHT.read(data)
    whole_order = _whole_order(written.pop("order", None), written.pop("out", None), roster)
    if lost := [quoted(name) for name in whole_order if not roster.find(name)]:
        notices.append(f"Left out of the fight, as no character has the name: {listed(lost, 'and')}.")
    away = {each.name for each in roster.characters if each.away}
    order = [name for name in roster.find_all(whole_order) if name not in away]
    if not order:
        return None
    named_turn = written.pop("turn", whole_order[0])
    places = [roster.find(name) or name for name in whole_order]
    if (turn := roster.find(named_turn) or named_turn) not in places:
        raise unknown(turn, "in the order, so cannot hold the turn", order)
    done = frozenset(roster.find_all(written.pop("done", whole_order[: places.index(turn)])))
    round_ = written.pop("round", 1)
    if turn not in order:
        if not (waiting := [name for name in order if name not in done]):
            waiting, done, round_ = order, frozenset(), round_ + 1
        turn = waiting[0]
    fight = Fight(tuple(order), turn, round_, done - {turn})
    if (shown := written.pop("shown", None)) and (marked := roster.find(shown.turn)) in order:
        fight = fight.but(shown=Marker(shown.round, marked, frozenset(roster.find_all(shown.sharing))))
    sharing = _rest_of_group(fight, roster.characters)
    if "sharing" in written:
        sharing = frozenset(roster.find_all(written.pop("sharing"))).intersection(fight.waiting)
    delayed = frozenset(roster.find_all(written.pop("delayed", ()))) - sharing - {turn}
    scores = {roster.find(name) or "": score for name, score in written.pop("initiative", ())}
    return fight.but(sharing=sharing, delayed=delayed, **written).with_scores(scores)


def _whole_order(order: list[str] | None, out: list[str] | None, roster: NameFinder) -> list[str]:
    """Returns the order as it is written or implied, followed by anyone who is in neither list."""
    left_out = set(roster.find_all(out or ()))
    if order is None:
        order = [it.name for it in roster.characters if it.fights and it.name not in left_out]
    if len({fold(name.strip()) for name in order}) < len(order):
        raise Refusal("order names someone twice.")
    if out is None:
        return order
    placed = left_out.union(roster.find_all(order))
    return [*order, *(it.name for it in roster.characters if it.joins_fights and it.name not in placed)]


def _rest_of_group(fight: Fight, characters: Sequence[Character]) -> frozenset[str]:
    """Returns those who share the turn, unless the save says otherwise."""
    group = next(each.group for each in characters if each.name == fight.turn)
    members = (each.name for each in characters if each.group == group) if group else ()
    return frozenset(members).intersection(fight.order) - fight.done - {fight.turn}
