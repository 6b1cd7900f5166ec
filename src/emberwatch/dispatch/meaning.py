"""Whether a step that is replayed still means what it did.

It may reach more characters or fewer, as `party` does once a death is taken back. It may not reach someone
in place of another.
"""

from collections.abc import Collection, Iterable

from emberwatch.model import why
from emberwatch.model.entry import CommandStep, Entry
from emberwatch.model.events import Event
from emberwatch.model.random_table import DrawKey
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed, quoted

OTHER_DICE = "It would roll other dice than those that fell."
ROLES = {
    "It would give the turn to": (why.TurnBegan, why.TurnResumed),
    "It would delay": (why.Delayed,),
    "It would bring in": (why.Added,),
}
# Whose dice were whose. An attack's also names its dice, which matters when the line holds only `rolled=`.
ROLLS = why.Checked, why.Initiative, why.Struck, why.Ticked


def require_the_same(old: Entry, new: Entry) -> None:
    if _sides(old) != _sides(new):
        raise Refusal(OTHER_DICE)
    if undrawn := sorted(_draws(new) - _draws(old)):
        raise Refusal(f"It would need a draw from {undrawn[0][0]} that was never made.")
    meant, means = _meant(old), _meant(new)
    if meant.keys() != means.keys():
        raise Refusal("Its words would be read in another way.")
    for words, names in meant.items():
        _require_no_swap(f"{quoted(words)} would mean", names, means[words])
    for role, reasons in ROLES.items():
        _require_no_swap(role, _who(old.events, reasons), _who(new.events, reasons))
    _require_the_same_copies(old, new)
    rolled, rolls = _rolls(old.events), _rolls(new.events)
    if rolled - rolls and rolls - rolled:
        raise Refusal(OTHER_DICE)


def newly_reached(old: Entry, new: Entry) -> list[str]:
    meant = _meant(old)
    return [name for words, names in _meant(new).items() for name in _beyond(names, meant[words])]


def _require_the_same_copies(old: Entry, new: Entry) -> None:
    """Refuses a replay that reaches another copy of the same name, as numbers can change hands (N1)."""
    _require_no_swap("It would show the players", _first_seen(old), _first_seen(new))
    reached, reaches = ({it.who: it.who_id for it in reversed(step.events)} for step in (old, new))
    if swapped := [name for name, id_ in reaches.items() if name and reached.get(name, id_) != id_]:
        raise Refusal(f"It would reach a different {swapped[0]}.")


def _first_seen(entry: Entry) -> list[str]:
    return _who(entry.seen.events if entry.seen else (), (why.Added, why.Unmasked))


def _require_no_swap(would: str, old: Collection[str], new: Collection[str]) -> None:
    if (lost := _beyond(old, new)) and (gained := _beyond(new, old)):
        raise Refusal(f"{would} {listed(gained, 'and', most=4)}, not {listed(lost, most=4)}.")


def _beyond(names: Iterable[str], others: Iterable[str]) -> list[str]:
    known = set(others)
    return [name for name in names if name not in known]


def _meant(entry: Entry) -> dict[str, tuple[str, ...]]:
    return dict(entry.step.meant if isinstance(entry.step, CommandStep) else ())


def _sides(entry: Entry) -> list[int]:
    return [sides for sides, _ in entry.step.dice] if isinstance(entry.step, CommandStep) else []


def _draws(entry: Entry) -> set[DrawKey]:
    return {key for key, _ in entry.step.drawn} if isinstance(entry.step, CommandStep) else set()


def _who(events: Iterable[Event], kinds: Iterable[type[Reason]]) -> list[str]:
    return [event.who for event in events if event.who and event.has(*kinds)]


def _rolls(events: Iterable[Event]) -> set[tuple[str | None, Reason]]:
    return {(event.who, reason) for event in events for reason in event.reasons if isinstance(reason, ROLLS)}
