"""What the players could see of one step. History records it with the step."""

from collections.abc import Iterator
from functools import cache

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.events import Change, Event, Seen
from emberwatch.model.reason import Reason
from emberwatch.model.text import fold
from emberwatch.model.value import find
from emberwatch.model.vitality_sheet import Effect
from emberwatch.rules.outcomes.changes import about
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.secrets import labels, provisions, public_events, turn_marker
from emberwatch.rules.secrets.hidden_names import hidden_in
from emberwatch.rules.sheets import conditions


def witness(before: Campaign, outcome: Outcome) -> Seen:
    """Returns what the players could see of a step."""
    after = outcome.campaign
    step = [*_in_sight(before, outcome), *_conditions_made_known(outcome), *_recoveries(before, outcome)]
    events = list(public_events.public(step))
    if any(map(public_events.labels_in, events)):
        events = list(public_events.without_secret_labels(events, _secret_labels(before, after)))
    events = [*_with_the_fight_as_seen(events, before, outcome), *provisions.news(before, outcome)]
    aliases = _aliases(before, after, [*outcome.events, *events])
    return Seen(tuple(events), tuple(_withdrawn(before, outcome)), tuple(aliases.items()))


def _in_sight(before: Campaign, outcome: Outcome) -> Iterator[Event]:
    """Leaves out foes who are away, and the clearing of a condition that had already ended."""
    for event in outcome.events:
        old = before.by_id.get(event.who_id)
        now = outcome.campaign.by_id.get(event.who_id, old)
        if now and now.is_foe and now.away:
            continue
        cleared = event.reason(why.Cleared)
        if not (old and cleared) or find(old.running_conditions, cleared.name):
            yield event


def _recoveries(before: Campaign, outcome: Outcome) -> Iterator[Event]:
    """Tells of whoever is up again, unless the step has public words of its own for that."""
    for old, new in labels.changed_characters(before, outcome):
        if old and old.is_down and not (new.is_down or old.dead or new.dead or old.hidden or new.away):
            own = (it for it in outcome.events if it.who_id == new.id)
            if not any(map(public_events.of_public_kinds, own)):
                yield about(new, why.BackUp())


def _aliases(before: Campaign, after: Campaign, events: list[Event]) -> dict[str, str]:
    """Returns the alias that covers each name in a step. A name that the step ended keeps the one it had."""
    aliases: dict[str, str] = {}
    for id_ in dict.fromkeys(event.who_id for event in events if event.who_id):
        by_name = {it.name: it for it in (before.by_id.get(id_), after.by_id.get(id_)) if it}
        aliases |= {name: it.alias for name, it in by_name.items() if it.alias}
    # A name may pass from someone with an alias to a copy in plain sight (N1).
    return {name: it for name, it in aliases.items() if not _has_passed_on(name, before, after)}


def _has_passed_on(name: str, before: Campaign, after: Campaign) -> bool:
    old, new = before.named.get(name), after.named.get(name)
    return bool(old and new and old.id != new.id and not new.alias)


def _secret_labels(before: Campaign, after: Campaign) -> public_events.IsSecret:
    hidden_before, hidden_after = hidden_in(before), hidden_in(after)

    @cache
    def marks_on(id_: str) -> dict[str, dict[type, bool]]:
        """Tells which of someone's labels are secret. One that the step took away has the mark it had."""
        marks: dict[str, dict[type, bool]] = {}
        for bearer, hidden in (before.by_id.get(id_), hidden_before), (after.by_id.get(id_), hidden_after):
            for label in labels.labels_of(bearer) if bearer else ():
                marks.setdefault(fold(label.name), {})[type(label)] = labels.is_secret(label, hidden)
        return marks

    def is_secret(id_: str, part: Reason | Change) -> bool:
        name = part.label or ""
        marks = marks_on(id_).get(fold(name))
        # Silence over a secret namesake of an effect would tell a player who had guessed its name.
        if marks and Effect in marks and isinstance(part, why.Committed | why.Released):
            return marks[Effect]
        return any(marks.values()) if marks else bool(hidden_after.used_in(name))

    return is_secret


def _conditions_made_known(outcome: Outcome) -> Iterator[Event]:
    """Yields each condition that stops being secret, unless the step gives it afresh anyway."""
    reasons = [(event.who, reason) for event in outcome.events for reason in event.reasons if event.who]
    given = {(who, reason.name) for who, reason in reasons if isinstance(reason, why.ConditionGiven)}
    for who, reason in reasons:
        if isinstance(reason, why.NotSecret) and (who, reason.name) not in given:
            bearer = outcome.campaign.named[who]
            condition = find(bearer.running_conditions, reason.name)
            if condition and not labels.is_secret(condition, hidden_in(outcome.campaign)):
                yield about(bearer, conditions.announced(condition, bearer))


def _with_the_fight_as_seen(events: list[Event], before: Campaign, outcome: Outcome) -> list[Event]:
    """Replaces a fight's start and end with those of the turn marker that the players see."""
    old, new = turn_marker.as_seen(before), turn_marker.as_seen(outcome.campaign)
    news = []
    if new and not old:
        news = [Event((why.FightBegan(),)), *_foes_standing(outcome.campaign, outcome.campaign)]
    elif old and not new and not any(event.has(why.Hidden) for event in outcome.events):
        news = [Event((why.FightOver(old.round),)), *_foes_standing(before, outcome.campaign)]
    index = next((index for index, event in enumerate(events) if _is_of_the_fight(event)), len(events))
    others = [event for event in events if not _is_of_the_fight(event)]
    return [*others[:index], *news, *others[index:]]


def _foes_standing(fighting: Campaign, after: Campaign) -> Iterator[Event]:
    order = set(fighting.fight.order if fighting.fight else ())
    for each in after.characters:
        if each.name in order and each.is_foe and not (each.hidden or each.is_out):
            yield about(each, why.Fought())


def _is_of_the_fight(event: Event) -> bool:
    return bool(event.reason(why.FightBegan) or event.has(why.FightOver))


def _withdrawn(before: Campaign, outcome: Outcome) -> Iterator[tuple[str, str]]:
    yield from provisions.withdrawn(before, outcome.campaign)
    for old, new in labels.changed_characters(before, outcome):
        if labels.any_marked(new):
            for earlier, label in labels.counterparts(old, new):
                if earlier and label.secret and not earlier.secret:
                    yield new.id, label.name
