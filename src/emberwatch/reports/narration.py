"""The log as a referee would tell it: what happened, without the ledger of every die that moved."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from emberwatch.model.calendar import Calendar
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry
from emberwatch.model.events import Change, Event
from emberwatch.model.reasons import Reason, Why
from emberwatch.model.text import capitalised, listed
from emberwatch.reports import words
from emberwatch.rules.changes import DICE_READINGS

GRAVE = {
    *(Why.DIED, Why.ZERO_HP, Why.WOUNDED, Why.COLLAPSED, Why.ROLL_DUE, Why.STILL_DOWN, Why.HEALTHY_D6),
    *(
        Why.FATIGUE,
        Why.TIMER_OUT,
        Why.EVENT_CAME,
        Why.AGAIN,
        Why.NO_REST,
        Why.NO_AID,
        Why.RAN_SHORT,
        Why.STAYED_SHORT,
        Why.TOLD_OF_HIDDEN,
    ),
}
# The screen already shows these, and the full log keeps them.
LEDGER = {
    *(Why.ASKED, Why.GRANTED, Why.ROLL_ACCEPTED),
    *(Why.TURN, Why.RESUMED, Why.ROUND, Why.ORDER, Why.INITIATIVE, Why.REFRESH, Why.ROLL_DUE, Why.COUNTED),
    *(Why.EXCESS, Why.SHORTFALL, Why.IDLE, Why.FORCE_IT, Why.UNSAFE_FOR_INJURIES, Why.COULD_BE),
    *(Why.SETTLED, Why.CAME_DUE, Why.NOTHING, Why.PLAN, Why.PLAN_STEP, Why.PLAN_EARLY),
}
# What one does, and what several do. Any other reason follows a colon, in the words of the full log.
VERBS = {
    Why.ADDED: ("arrives", "arrive", ""),
    Why.REMOVED: ("is", "are", "removed"),
    Why.HIDDEN: ("is", "are", "hidden"),
    Why.REVEALED: ("is", "are", "revealed"),
    Why.UNMASKED: ("is", "are", "unmasked, no longer known as {0}"),
    Why.STRUCK: ("attacks", "attack", "with {0}, {1}"),
    Why.DAMAGE: ("takes", "take", "{0} damage"),
    Why.HEALING: ("heals", "heal", "{0}"),
    Why.STAMINA_SPENT: ("spends", "spend", "{0} Stamina"),
    Why.STAMINA_REGAINED: ("regains", "regain", "{0} Stamina"),
    Why.INJURY: ("takes", "take", "an Injury to {0}"),
    Why.MENDED: ("recovers", "recover", "an Injury to {0}"),
    Why.SPENT: ("spends", "spend", "{0} {1}"),
    Why.SPENT_ON: ("spends", "spend", "{0} {1} on {2}"),
    Why.TRANCE: ("Trances", "Trance", "{0}"),
    Why.COMMITTED: ("commits", "commit", "{0} to {1}"),
    Why.RELEASED: ("releases", "release", "{0}"),
    Why.WOUNDS: ("takes", "take", "{0:#Wound}"),
    Why.RESTORED: ("regains", "regain", "{0} VIT"),
    Why.CONDITION: ("is", "are", "{0}"),
    Why.CONDITION_VALUE: ("is", "are", "{0} {1}"),
    Why.CLEARED: ("is", "are", "no longer {0}"),
    Why.EXPIRED: ("is", "are", "no longer {0}"),
    Why.GROUPED: ("joins", "join", "the group {0}"),
    Why.UNGROUPED: ("leaves", "leave", "the group {0}"),
    Why.AWAY: ("is", "are", "away"),
    Why.AWAY_RESTING: ("is", "are", "away, with {0}"),
    Why.BACK: ("is", "are", "back"),
    Why.GAVE: ("gives", "give", "{0} {1} to {2}"),
    Why.CALLED: ("is", "are", "called on to roll {0}"),
    Why.REFUSED: ("may not", "may not", "{0}"),
    Why.JOINED: ("joins", "join", "the fight"),
    Why.LEFT: ("leaves", "leave", "the fight"),
    Why.DELAYED: ("delays", "delay", "until after {0}"),
}
MOST_NAMED = 4


class Line(NamedTuple):
    heading: str  # the round, or outside a fight the time
    subject: str
    deed: str  # follows the subject directly, so it starts with its own space or colon
    alarm: str
    foe: bool


class Deed(NamedTuple):
    """One thing that happened, to one character or alike to several."""

    reasons: tuple[Reason, ...]
    events: tuple[Event, ...]

    def is_like(self, other: "Deed") -> bool:
        who = {event.who for event in self.events}
        if not self.reasons or self.reasons != other.reasons or None in who:
            return False
        return who.isdisjoint(event.who for event in other.events)


def lines(campaign: Campaign, story: Iterable[Entry]) -> Iterator[Line]:
    """The story and its lines both come newest first. Like lines that follow one another become one."""
    held: tuple[str, Deed] | None = None
    for heading, deed in _under_headings(campaign, story):
        if held and held[0] == heading and held[1].is_like(deed):
            held = heading, Deed(deed.reasons, deed.events + held[1].events)
            continue
        if held:
            yield _line(*held, campaign.calendar)
        held = heading, deed
    if held:
        yield _line(*held, campaign.calendar)


def _under_headings(campaign: Campaign, story: Iterable[Entry]) -> Iterator[tuple[str, Deed]]:
    round_ = campaign.fight.round if campaign.fight else 0
    for entry in story:
        for deed in _deeds(entry):
            at = deed.events[0].at
            moment = capitalised(campaign.calendar.moment(entry.clock if at is None else at))
            yield f"Round {round_}" if round_ and at is None else moment, deed
        for reason in (reason for event in reversed(entry.events) for reason in event.reasons):
            if reason.why is Why.FIGHT:
                round_ = 0
            elif reason.why is Why.ROUND:
                round_ = int(reason.facts[0]) - 1
            elif reason.why is Why.FIGHT_OVER:
                round_ = int(reason.facts[0])


@lru_cache(maxsize=256)
def _deeds(entry: Entry) -> list[Deed]:
    alike: dict[object, tuple[tuple[Reason, ...], list[Event]]] = {}
    for event in entry.events:
        reasons = tuple(reason for reason in event.reasons if reason.why not in LEDGER)
        if reasons or _outcomes(event):
            key = (reasons, event.foe) if event.who and reasons else (reasons, tuple(_outcomes(event)))
            alike.setdefault((key, event.at) if event.who else id(event), (reasons, []))[1].append(event)
    deeds = (Deed(reasons, tuple(events)) for reasons, events in alike.values())
    return sorted(deeds, key=lambda it: it.events[0].at or 0, reverse=True)  # newest first, as entries are


def _outcomes(event: Event) -> list[Change]:
    return [change for change in event.changes if change.what not in DICE_READINGS]


@lru_cache(maxsize=256)
def _line(heading: str, deed: Deed, calendar: Calendar) -> Line:
    first = deed.events[0]
    plain = tuple(reason for reason in deed.reasons if reason.why not in GRAVE)
    alarm = words.reasons(tuple(reason for reason in deed.reasons if reason.why in GRAVE), calendar)
    if first.who is None:
        told = ": ".join(filter(None, [words.changes(first), words.reasons(plain, calendar)]))
        return Line(heading, "", told, f", {alarm}" if told and alarm else alarm, foe=False)
    told = _told(plain, deed.events)
    subject = listed((event.who for event in deed.events), "and", MOST_NAMED)
    return Line(heading, subject, told, f": {alarm}" if alarm else "", first.foe)


def _told(reasons: tuple[Reason, ...], events: tuple[Event, ...]) -> str:
    """Where it leaves them is told only if that is the same for all."""
    endings = {tuple(f"{it.what} {it.after}" for it in _outcomes(event)) for event in events}
    ending = endings.pop() if len(endings) == 1 else ()
    if not (reasons and reasons[0].why in VERBS):
        parts = [*(words.reasons((it,)) for it in reasons), *ending]
        return f": {', '.join(parts)}" if parts else ""
    singular, plural, rest = VERBS[reasons[0].why]
    verb = f"{plural if len(events) > 1 else singular} {words.filled(rest, reasons[0])}".strip()
    return ", ".join([f" {verb}", *ending, *(words.reasons((it,)) for it in reasons[1:])])
