"""The `[fight]` table of a save, in both directions."""

from emberwatch.model.fight import Fight, Marker
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import fold, listed, quoted
from emberwatch.storage.format.reading import Table, tally_from_1, text, texts
from emberwatch.storage.toml.merge import Data

KEYS = ("round", "turn", "order", "out", "done", "delayed", "shown")


def read(data: object, roster: list[str], notices: list[str]) -> Fight | None:
    """By hand as by command, a newcomer joins last and a deleted character passes the turn on (G3)."""
    table = Table(data, KEYS)
    spelled = {fold(name): name for name in roster}

    def who(value: object) -> list[str]:
        return [spelled.get(fold(name.strip()), name) for name in texts(value)]

    def here(written: list[str]) -> list[str]:
        return [name for name in written if fold(name) in spelled]

    out = table.get("out", who, None)
    order = table.get("order", who, [name for name in roster if name not in (out or ())])
    out = roster if out is None else out
    accounted_for = {*order, *out}
    new = [name for name in roster if name not in accounted_for]
    gone = [name for name in (*order, *out) if fold(name) not in spelled]
    if len(gone) == len(new) == 1:  # renamed
        spelled[fold(gone[0])] = new.pop()
        order = who(order)
    order = [*order, *new]
    if len(set(order)) < len(order):
        raise Refusal("order names someone twice.")
    if lost := [quoted(name) for name in order if fold(name) not in spelled]:
        notices.append(f"Left out of the fight, as no character has the name: {listed(lost, 'and')}.")
    if not here(order):
        return None
    turn = table.get("turn", lambda value: who([value])[0], order[0])
    if turn not in order:
        raise unknown(turn, "in the order, so cannot hold the turn", here(order))
    done = frozenset(here(table.get("done", who, order[: order.index(turn)])))
    round_ = table.get("round", tally_from_1, 1)
    if fold(turn) not in spelled:
        if not (waiting := [name for name in here(order) if name not in done]):
            waiting, done, round_ = here(order), frozenset(), round_ + 1
        turn = waiting[0]
    delayed = frozenset(here(table.get("delayed", who, [])))
    shown = table.get("shown", lambda value: _read_marker(value, spelled), None)
    shown = shown if shown and shown.turn in here(order) else None
    return Fight(tuple(here(order)), turn, round_, done - {turn}, delayed - {turn}, shown)


def _read_marker(data: object, spelled: dict[str, str]) -> Marker:
    table = Table(data, ("round", "turn"))
    turn = table.need("turn", text)
    return Marker(table.need("round", tally_from_1), spelled.get(fold(turn.strip()), turn))


def write(fight: Fight, roster: list[str]) -> Data:
    in_step, fighting = fight.done == set(fight.order[: fight.order.index(fight.turn)]), set(fight.order)
    return {
        "round": fight.round,
        "turn": fight.turn,
        "order": list(fight.order),
        "out": [name for name in roster if name not in fighting],
        "done": None if in_step else sorted(fight.done),
        "delayed": sorted(fight.delayed) or None,
        "shown": fight.shown and {"round": fight.shown.round, "turn": fight.shown.turn},
    }
