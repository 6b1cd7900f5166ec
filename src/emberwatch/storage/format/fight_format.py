"""The `[fight]` table of a save, in both directions."""

from collections.abc import Sequence
from decimal import Decimal

from emberwatch.model import limits
from emberwatch.model.character import Character
from emberwatch.model.fight import Fight, Marker
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import fold, listed, quoted
from emberwatch.model.value import names
from emberwatch.notation import numbers
from emberwatch.storage.format.reading import Table, named, tally_from_1, text, texts
from emberwatch.storage.toml.merge import Data

KEYS = ("round", "turn", "order", "out", "done", "delayed", "shown", "sharing", "initiative")


def read(data: object, characters: Sequence[Character], notices: list[str]) -> Fight | None:
    """By hand as by command, a newcomer joins last and a deleted character passes the turn on (G3)."""
    table, roster = Table(data, KEYS), names(characters)
    spelled = {fold(name): name for name in roster}

    def who(value: object) -> list[str]:
        return [spelled.get(fold(name.strip()), name) for name in texts(value)]

    def here(written: list[str]) -> list[str]:
        return [name for name in written if fold(name) in spelled]

    out = table.get("out", who, None)
    order = table.get(
        "order", who, [it.name for it in characters if it.fights and it.name not in (out or ())]
    )
    out = roster if out is None else out
    accounted_for = {*order, *out}
    new = [name for name in roster if name not in accounted_for]
    gone = [name for name in (*order, *out) if fold(name) not in spelled]
    if len(gone) == len(new) == 1:  # renamed
        spelled[fold(gone[0])] = new.pop()
        order = who(order)
    away = {each.name for each in characters if each.away}
    staying_out = {each.name for each in characters if not each.joins_fights}
    order = [*order, *(name for name in new if name not in staying_out)]
    if len(set(order)) < len(order):
        raise Refusal("order names someone twice.")
    if lost := [quoted(name) for name in order if fold(name) not in spelled]:
        notices.append(f"Left out of the fight, as no character has the name: {listed(lost, 'and')}.")
    present = [name for name in here(order) if name not in away]
    if not present:
        return None
    turn = table.get("turn", lambda value: who([value])[0], order[0])
    if turn not in order:
        raise unknown(turn, "in the order, so cannot hold the turn", present)
    done = frozenset(here(table.get("done", who, order[: order.index(turn)])))
    round_ = table.get("round", tally_from_1, 1)
    if turn not in present:
        if not (waiting := [name for name in present if name not in done]):
            waiting, done, round_ = present, frozenset(), round_ + 1
        turn = waiting[0]
    delayed = frozenset(here(table.get("delayed", who, [])))
    shown = table.get("shown", lambda value: _read_marker(value, spelled), None)
    shown = shown if shown and shown.turn in present else None
    fight = Fight(tuple(present), turn, round_, done - {turn}, delayed - {turn}, shown)
    sharing = frozenset(table.get("sharing", who, _rest_of_group(fight, characters))) & set(fight.waiting)
    written = table.get("initiative", named(_read_initiative, str.strip, 2 * limits.CHARACTERS), ())
    scores = {spelled.get(fold(name), name): score for name, score in written}
    return fight.but(sharing=sharing, delayed=fight.delayed - sharing).with_scores(scores)


def _rest_of_group(fight: Fight, characters: Sequence[Character]) -> frozenset[str]:
    """Those who share the turn, unless the save says otherwise."""
    group = next(each.group for each in characters if each.name == fight.turn)
    members = (each.name for each in characters if each.group == group) if group else ()
    return frozenset(members).intersection(fight.order) - fight.done - {fight.turn}


def _read_initiative(name: str, value: object) -> tuple[str, Decimal]:
    return name, numbers.initiative(
        f"{value:.{numbers.PLACES}f}" if isinstance(value, float) else text(value)
    )


def _read_marker(data: object, spelled: dict[str, str]) -> Marker:
    table = Table(data, ("round", "turn"))
    turn = table.need("turn", text)
    return Marker(table.need("round", tally_from_1), spelled.get(fold(turn.strip()), turn))


def write(fight: Fight, characters: Sequence[Character]) -> Data:
    in_step, fighting = fight.done == set(fight.order[: fight.order.index(fight.turn)]), set(fight.order)
    return {
        "round": fight.round,
        "turn": fight.turn,
        "order": list(fight.order),
        "out": [each.name for each in characters if each.name not in fighting],
        "done": None if in_step else sorted(fight.done),
        "delayed": sorted(fight.delayed) or None,
        "shown": fight.shown and {"round": fight.shown.round, "turn": fight.shown.turn},
        "sharing": None if fight.sharing == _rest_of_group(fight, characters) else sorted(fight.sharing),
        "initiative": {name: numbers.plain(score) for name, score in fight.initiative} or None,
    }
