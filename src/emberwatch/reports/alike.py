"""Gathering like events, so that the log pane, the status line, the pages and the recap tell them once."""

from collections.abc import Callable, Iterable

from emberwatch.model.events import Event


def gathered(events: Iterable[Event], may_share: Callable[[Event], bool] = bool) -> list[list[Event]]:
    """Returns the events in groups, each where its first one stood."""
    groups: dict[object, list[Event]] = {}
    for index, event in enumerate(events):
        groups.setdefault(likeness(event) if event.who and may_share(event) else index, []).append(event)
    return list(groups.values())


def likeness(event: Event) -> object:
    """Returns what two events must share to be told as one: all but who it was, and where it left them."""
    return event.reasons or event.changes, event.foe, event.at
