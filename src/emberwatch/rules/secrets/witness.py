"""What the players could see of one step. History records it with the step."""

from collections.abc import Iterable, Iterator
from functools import cache

from emberwatch.model.campaign import Campaign
from emberwatch.model.events import Event, Seen, former_names
from emberwatch.model.reasons import Why, because
from emberwatch.model.text import fold
from emberwatch.model.value import find
from emberwatch.model.vitality_sheet import Effect
from emberwatch.rules import conditions
from emberwatch.rules.changes import about
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.secrets import labels, provisions, public_events, turn_marker
from emberwatch.rules.secrets.hidden_names import hidden_in


def witness(before: Campaign, outcome: Outcome) -> Seen:
    after, was = outcome.campaign, former_names(outcome.events)
    events = list(public_events.public([*outcome.events, *_conditions_made_known(outcome)]))
    if any(map(public_events.has_labels, events)):
        events = list(public_events.without_secret_labels(events, _secret_labels(before, outcome, was)))
    events = [*_with_the_fight_as_seen(events, before, outcome), *provisions.news(before, outcome)]
    aliases = _aliases(before, after, [*outcome.events, *events], was)
    return Seen(tuple(events), tuple(_withdrawn(before, outcome)), tuple(aliases.items()))


def _aliases(before: Campaign, after: Campaign, events: list[Event], was: dict[str, str]) -> dict[str, str]:
    """A name that the step ended keeps the alias that covered it, as nothing can clear that now."""
    aliases = {}
    for name in (*(event.who for event in events if event.who), *was.values()):
        character = after.named.get(name) or before.named.get(name)
        if character and character.alias:
            aliases[name] = character.alias
    return aliases


def _secret_labels(before: Campaign, outcome: Outcome, was: dict[str, str]) -> public_events.IsSecret:
    after, effects = outcome.campaign, _effects_named(outcome.events)
    hidden_before, hidden_after = hidden_in(before), hidden_in(after)

    @cache
    def marks_on(who: str) -> dict[str, dict[type, bool]]:
        """For a label that the step took away, the mark that it had."""
        old, new = before.named.get(was.get(who, who)), after.named.get(who)
        marks: dict[str, dict[type, bool]] = {}
        for bearer, hidden in (old, hidden_before), (new, hidden_after):
            for label in labels.labels_of(bearer) if bearer else ():
                marks.setdefault(fold(label.name), {})[type(label)] = labels.is_secret(label, hidden)
        return marks

    @cache
    def has_marks(who: str) -> bool:
        return labels.any_marked(before.named.get(was.get(who, who)), after.named.get(who))

    def is_secret(who: str, name: str) -> bool:
        if not (hidden_before.words or hidden_after.words or has_marks(who)):
            return False
        marks = marks_on(who).get(fold(name))
        if marks and Effect in marks and (who, fold(name)) in effects:
            return marks[Effect]
        return any(marks.values()) if marks else bool(hidden_after.used_in(name))

    return is_secret


def _effects_named(events: Iterable[Event]) -> set[tuple[str | None, str]]:
    """Each is judged by its own mark. Silence over a secret namesake would tell a player who guessed it."""
    reasons = ((event.who, reason) for event in events for reason in event.reasons)
    return {(who, fold(str(it.facts[-1]))) for who, it in reasons if it.why in (Why.COMMITTED, Why.RELEASED)}


def _conditions_made_known(outcome: Outcome) -> Iterator[Event]:
    """The players hear of a condition that stops being secret, unless the step gives it afresh anyway."""
    reasons = [(event.who, reason) for event in outcome.events for reason in event.reasons if event.who]
    given = {(who, reason.facts[0]) for who, reason in reasons if reason.why in public_events.GIVING}
    for who, reason in reasons:
        if reason.why is Why.NOT_SECRET and (who, reason.facts[0]) not in given:
            bearer = outcome.campaign.named[who]
            condition = find(bearer.running_conditions, str(reason.facts[0]))
            if condition and not labels.is_secret(condition, hidden_in(outcome.campaign)):
                yield about(bearer, conditions.announced(condition, bearer))


def _with_the_fight_as_seen(events: list[Event], before: Campaign, outcome: Outcome) -> list[Event]:
    """For the players, a fight lasts for as long as they see a turn marker, and has the rounds it showed."""
    old, new = turn_marker.as_seen(before), turn_marker.as_seen(outcome.campaign)
    news = []
    if new and not old:
        news = [Event((because(Why.FIGHT),)), *_foes_standing(outcome.campaign, outcome.campaign)]
    elif old and not new and not any(event.reason(Why.HIDDEN) for event in outcome.events):
        news = [Event((because(Why.FIGHT_OVER, old.round),)), *_foes_standing(before, outcome.campaign)]
    index = next((index for index, event in enumerate(events) if _is_of_the_fight(event)), len(events))
    others = [event for event in events if not _is_of_the_fight(event)]
    return [*others[:index], *news, *others[index:]]


def _foes_standing(fighting: Campaign, after: Campaign) -> Iterator[Event]:
    order = set(fighting.fight.order if fighting.fight else ())
    for each in after.characters:
        if each.name in order and each.is_foe and not (each.hidden or each.is_out):
            yield about(each, because(Why.FOUGHT))


def _is_of_the_fight(event: Event) -> bool:
    return bool(event.reason(Why.FIGHT) or event.reason(Why.FIGHT_OVER))


def _withdrawn(before: Campaign, outcome: Outcome) -> Iterator[tuple[str, str]]:
    yield from provisions.withdrawn(before, outcome.campaign)
    for old, new in labels.changed_characters(before, outcome):
        if labels.any_marked(new):
            for earlier, label in labels.counterparts(old, new):
                if earlier and label.secret and not earlier.secret:
                    yield new.name, label.name
