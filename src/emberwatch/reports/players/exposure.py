"""Which secrets a revert or a correction would show the players, in the present or in the story."""

from collections.abc import Iterable, Iterator, Sequence

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.entry import Entry
from emberwatch.model.events import Event, Seen
from emberwatch.model.text import quoted
from emberwatch.reports.players import players_view
from emberwatch.rules.secrets import labels, public_events
from emberwatch.rules.secrets.hidden_names import hidden_in

Labels = set[tuple[str, str]]  # each with its bearer's id, which is empty for a supply


def exposed(
    mistake: Entry,
    instead: Entry | None,
    retold: Sequence[tuple[Entry, Entry]],
    now: Campaign,
    then: Campaign,
) -> list[str]:
    """Returns the names, and the labels in quotes. `retold` has each later step as it is and would be."""
    steps = mistake, *(old for old, _ in retold)
    marked = {(it.who_id, secret.name) for step in steps for it in step.events for secret in _marks(it)}
    hidden = list(_hidden_by(mistake, now))
    if instead:
        retold = [(mistake, instead), *retold]
        still_hidden = set(_hidden_by(instead, now))
        hidden = [it for it in hidden if it not in still_hidden]
    in_the_story = (secret for old, new in retold if old != new for secret in _in_a_step(old, new, marked))
    return list(dict.fromkeys([*hidden, *_in_the_present(now, then), *in_the_story]))


def only_hides(entry: Entry) -> bool:
    """Returns whether a step did nothing but hide. To revert one is to ask for what it hid to be shown."""
    return all(
        isinstance(reason, why.Hidden | why.Aliased | why.Secret) or reason == why.Overruled(("hidden",))
        for event in entry.events
        for reason in event.reasons
    )


def _marks(event: Event) -> Iterator[why.Secret]:
    return (reason for reason in event.reasons if isinstance(reason, why.Secret))


def _hidden_by(mistake: Entry, now: Campaign) -> Iterator[str]:
    for event in mistake.events:
        if event.who and event.has(why.Hidden, why.Aliased):
            character = now.by_id.get(event.who_id)
            if character is None or character.hidden or character.alias:
                yield event.who
    yield from (quoted(label) for _, label in (mistake.seen or Seen()).withdrawn)


def _in_the_present(now: Campaign, then: Campaign) -> Iterator[str]:
    """Yields what is secret now, and would be in the players' view then."""
    view, hidden = players_view.view(then), hidden_in(now)
    shown: Labels = {("", it.name) for it in view.supplies}
    in_view: list[Character | players_view.Foe] = [*view.party, *view.foes]
    for character, seen in zip(players_view.visible(then), in_view, strict=True):
        old = now.by_id.get(character.id)
        if old and (old.hidden or (old.alias and seen.name == character.name)):
            yield character.name
        borne = seen.conditions if isinstance(seen, players_view.Foe) else labels.labels_of(seen)
        shown |= {(character.id, it.name) for it in borne}
    bearers: list[tuple[str, tuple[labels.Label, ...]]] = [
        ("", now.supplies),
        *((each.id, labels.labels_of(each)) for each in now.characters),
    ]
    for id_, borne in bearers:
        in_sight = {it.name for it in borne if not labels.is_secret(it, hidden)}
        yield from (quoted(it.name) for it in borne if it.name not in in_sight and (id_, it.name) in shown)


def _in_a_step(old: Entry, new: Entry, marked: Labels) -> Iterator[str]:
    saw, sees = old.seen or Seen(), new.seen or Seen()
    unnamed = {event.who for event in old.events if event.hidden} | dict(saw.aliases).keys()
    unnamed -= {event.who for event in new.events if event.hidden} | dict(sees.aliases).keys()
    yield from (event.who for event in new.events if event.who and event.who in unnamed)
    withheld = (marked | _labels(public_events.public(old.events))) - _labels(saw.events)
    yield from (quoted(label) for _, label in sorted(withheld & _labels(sees.events)))


def _labels(events: Iterable[Event]) -> Labels:
    return {(event.who_id, label) for event in events for label in public_events.labels_in(event)}
