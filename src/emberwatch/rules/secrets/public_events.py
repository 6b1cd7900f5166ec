"""Cutting events down to what the players may hear. Each reason declares of whom it is `public`."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from emberwatch.model import why
from emberwatch.model.events import Change, Event
from emberwatch.model.reason import Public, Reason

IsSecret = Callable[[str, Reason | Change], bool]  # of a bearer's id, and something that names a label


def public(step: Sequence[Event]) -> Iterator[Event]:
    """Yields a step's events with nobody hidden in them, and each character under their last name in it."""
    last_names = {event.who_id: event.who for event in step}
    for event in step:
        if event.hidden:
            continue
        event = event.but(who=last_names[event.who_id]) if event.who_id else event
        if event.has(why.Revealed) or (event.foe and event.has(why.Back)):
            yield event.but(reasons=(why.Added(),), changes=())  # and nothing of how they were before
        elif told := of_public_kinds(event):
            yield told


def of_public_kinds(event: Event) -> Event | None:
    subject = Public.WORLD if event.who is None else Public.FOES if event.foe else Public.PARTY
    reasons = tuple(_as_told(reason) for reason in event.reasons if subject in reason.public)
    return event.but(reasons=reasons, changes=() if event.foe else event.changes) if reasons else None


def without_secret_labels(events: Iterable[Event], is_secret: IsSecret) -> Iterator[Event]:
    for event in events:

        def is_open(part: Reason | Change, bearer: str = event.who_id) -> bool:
            return part.label is None or not is_secret(bearer, part)

        if reasons := tuple(filter(is_open, event.reasons)):
            yield event.but(reasons=reasons, changes=tuple(filter(is_open, event.changes)))


def under_alias(event: Event, alias: str) -> Event | None:
    """Renames the event's subject. That an earlier alias was dropped is not told of one who has another."""
    reasons = tuple(reason for reason in event.reasons if not isinstance(reason, why.Unmasked))
    return event.but(who=alias, reasons=reasons) if reasons else None


def labels_in(event: Event) -> list[str]:
    parts: list[Reason | Change] = [*event.reasons, *event.changes]
    return [label for part in parts if (label := part.label)]


def _as_told(reason: Reason) -> Reason:
    """Leaves out how long a condition lasts, which names whose turn ends it."""
    return reason.but(lasting="") if isinstance(reason, why.ConditionGiven) else reason
