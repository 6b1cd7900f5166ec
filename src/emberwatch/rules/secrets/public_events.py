"""Which kinds of event the players hear of, and which parts of an event are the referee's own text."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from emberwatch.model.events import Change, Event, former_names
from emberwatch.model.reasons import Reason, Why, because
from emberwatch.rules.changes import is_of_a_counter

PROVISIONS = Why.TOOK, Why.GAINED, Why.RAN_OUT, Why.WENT_SHORT
# A reason is secret unless it is listed here.
OF_THE_WORLD = {Why.TIME, Why.FIGHT, Why.FIGHT_OVER, Why.TOLD, *PROVISIONS}
OF_FOES = {Why.ADDED, Why.DEFEATED, Why.DIED, Why.UNMASKED, Why.FOUGHT}
OF_THE_PARTY = {
    *(Why.ADDED, Why.REMOVED, Why.DIED, Why.REVIVED, Why.RANK, Why.RANK_APPROVED, Why.CHECK),
    *(Why.DAMAGE, Why.HEALING, Why.STAMINA_SPENT, Why.STAMINA_REGAINED, Why.ZERO_HP),
    *(Why.INJURY, Why.WOUNDED, Why.BELOW_D6, Why.SECOND_D6, Why.MENDED),
    *(Why.COMMITTED, Why.RELEASED, Why.EFFECT_LOST, Why.WOUNDS, Why.RESTORED, Why.GASP, Why.COLLAPSED),
    *(Why.RESTED, Why.NO_REST, Why.BROKEN, Why.AIDED, Why.NO_AID, Why.HEALED_BY_REST),
    *(Why.NIGHTS, Why.DOWNTIME, Why.RECOVERED, Why.CONDITION, Why.CONDITION_VALUE, Why.EXPIRED),
    *(Why.UNMASKED, Why.AWAY, Why.AWAY_RESTING, Why.BACK, Why.WHILE_AWAY, *PROVISIONS),
}
GIVING = Why.CONDITION, Why.CONDITION_VALUE
# Which of a reason's facts is a label. Every other fact is an alias, was told, or is in our own words.
LABEL_AT = {Why.COMMITTED: 1} | dict.fromkeys((*GIVING, Why.EXPIRED, Why.RELEASED, Why.EFFECT_LOST), 0)
LABEL_AT |= dict.fromkeys(PROVISIONS, 0)

IsSecret = Callable[[str, str], bool]  # of a bearer's name and a label


def public(step: Sequence[Event]) -> Iterator[Event]:
    """A step's events with nobody hidden in them, and each character under the name that they end with."""
    now = {old: new for new, old in former_names(step).items()}
    for event in step:
        who = event.who and now.get(event.who, event.who)
        if event.hidden:
            continue
        if event.reason(Why.REVEALED):
            yield Event((because(Why.ADDED),), who, foe=event.foe)  # and nothing of how they were before
        elif told := of_public_kinds(event.but(who=who)):
            yield told


def of_public_kinds(event: Event) -> Event | None:
    allowed = OF_THE_WORLD if event.who is None else OF_FOES if event.foe else OF_THE_PARTY
    reasons = tuple(_as_told(reason) for reason in event.reasons if reason.why in allowed)
    return event.but(reasons=reasons, changes=() if event.foe else event.changes) if reasons else None


def without_secret_labels(events: Iterable[Event], is_secret: IsSecret) -> Iterator[Event]:
    for event in events:

        def is_open(part: Reason | Change, who: str = event.who or "") -> bool:
            label = _label_in(part)
            return label is None or not is_secret(who, label)

        if reasons := tuple(filter(is_open, event.reasons)):
            yield event.but(reasons=reasons, changes=tuple(filter(is_open, event.changes)))


def under_alias(event: Event, alias: str) -> Event | None:
    """That an earlier alias was dropped is not told of someone who now has another."""
    reasons = tuple(reason for reason in event.reasons if reason.why is not Why.UNMASKED)
    return event.but(who=alias, reasons=reasons) if reasons else None


def has_labels(event: Event) -> bool:
    return any(map(_label_in, event.reasons)) or any(map(_label_in, event.changes))


def labels_in(event: Event) -> list[str]:
    return list(filter(None, [*map(_label_in, event.reasons), *map(_label_in, event.changes)]))


def _label_in(part: Reason | Change) -> str | None:
    if isinstance(part, Change):
        return part.what if is_of_a_counter(part) else None
    return str(part.facts[LABEL_AT[part.why]]) if part.why in LABEL_AT else None


def _as_told(reason: Reason) -> Reason:
    if reason.why in GIVING:
        return reason.but(facts=(*reason.facts[:-1], ""))  # how long it lasts names whose turn ends it
    return reason
