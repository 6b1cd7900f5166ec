"""Which secrets would come out if an entry were reverted, in the present or in the story."""

from collections.abc import Iterable, Iterator

from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry
from emberwatch.model.events import Event, Seen
from emberwatch.model.reasons import Why
from emberwatch.model.text import quoted
from emberwatch.rules.secrets import labels, public_events
from emberwatch.rules.secrets.hidden_names import hidden_in

HIDING = Why.HIDDEN, Why.ALIASED, Why.SECRET


def exposed(
    mistake: Entry, retold: Iterable[tuple[Entry, Entry]], now: Campaign, then: Campaign
) -> list[str]:
    """Names, and labels in quotes. `retold` has each later step as it is, and as it would be."""
    in_the_story = (secret for old, new in retold if old != new for secret in _in_a_step(old, new))
    return list(dict.fromkeys([*_hidden_by(mistake, now), *_in_the_present(now, then), *in_the_story]))


def only_hides(entry: Entry) -> bool:
    """To revert such a step is to ask for what it hid to be shown."""
    return all(
        reason.why in HIDING or (reason.why is Why.OVERRULED and reason.facts[0] in ("alias", "hidden"))
        for event in entry.events
        for reason in event.reasons
    )


def _hidden_by(mistake: Entry, now: Campaign) -> Iterator[str]:
    for event in mistake.events:
        if event.who and (event.reason(Why.HIDDEN) or event.reason(Why.ALIASED)):
            character = now.named.get(event.who)
            if character is None or character.hidden or character.alias:
                yield event.who
    yield from (quoted(label) for _, label in (mistake.seen or Seen()).withdrawn)


def _in_the_present(now: Campaign, then: Campaign) -> Iterator[str]:
    hidden_now, hidden_then = hidden_in(now), hidden_in(then)
    for new in then.characters:
        if new.hidden or (old := now.named.get(new.name)) is None:
            continue
        if old.hidden or (old.alias and not new.alias):
            yield new.name
        elif hidden_now.words or labels.any_marked(old):
            for earlier, label in labels.counterparts(old, new):
                if (
                    earlier
                    and labels.is_secret(earlier, hidden_now)
                    and not labels.is_secret(label, hidden_then)
                ):
                    yield quoted(label.name)


def _in_a_step(old: Entry, new: Entry) -> Iterator[str]:
    saw, sees = old.seen or Seen(), new.seen or Seen()
    unnamed = {event.who for event in old.events if event.hidden} | dict(saw.aliases).keys()
    unnamed -= {event.who for event in new.events if event.hidden} | dict(sees.aliases).keys()
    yield from (event.who for event in new.events if event.who and event.who in unnamed)
    withheld = _labels(public_events.public(old.events)) - _labels(saw.events)
    yield from (quoted(label) for _, label in sorted(withheld & _labels(sees.events)))


def _labels(events: Iterable[Event]) -> set[tuple[str, str]]:
    return {(event.who or "", label) for event in events for label in public_events.labels_in(event)}
