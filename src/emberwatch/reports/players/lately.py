"""The last things that the players saw happen, or were told."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry
from emberwatch.model.events import Event
from emberwatch.model.value import Value
from emberwatch.reports import alike
from emberwatch.reports.players import story
from emberwatch.reports.players.board import together
from emberwatch.reports.words import filled, sentence

MOST = 10


class Happening(Value, frozen=True):
    text: str
    who: str = ""
    told: bool = False  # the text is the referee's own
    headline: str = ""  # follows their name, if one of the party has collapsed, died or made a Last Gasp
    # What a page announces a fall or a told line by, once: the time at which its step was played. An entry's
    # number or a count would betray secret steps.
    id: float | None = None

    @property
    def is_announced(self) -> bool:
        return self.told or bool(self.headline)


def happenings(campaign: Campaign, newest_first: Iterable[Entry], most: int = MOST) -> tuple[Happening, ...]:
    """Returns the `most` newest, newest first, and then any other fall or told line of as many steps."""
    steps = filter(None, (_identified(it, campaign) for it in story.backwards(campaign, newest_first)))
    found = chain.from_iterable(islice(steps, most))
    return tuple(it for place, it in enumerate(found) if place < most or it.is_announced)


def _identified(step: story.Moment, campaign: Campaign) -> list[Happening]:
    """Returns a step's happenings, with an id on each that is to be announced.

    An edit's have none, and nor has a player's spending. Those steps are recorded afresh after a secret edit
    or undo, so their times would betray it.
    """
    found = _of_step(step.events, campaign)
    return [it.but(id=step.played_at) if it.is_announced and not step.is_edit else it for it in found]


def _of_step(events: Sequence[Event], campaign: Campaign) -> Iterator[Happening]:
    """Yields a line for each group of like events, or one step would push all else out."""
    for first, *others in reversed(alike.gathered(events, lambda it: it.foe or not _headline(it))):
        who = together([it.who or "" for it in (first, *others)])
        if not others:
            yield _happening(first, campaign)
        elif first.has(why.Added):
            yield Happening(f"{who} arrive")
        else:
            yield Happening(sentence(Event(first.reasons, who), campaign.calendar))


def _happening(event: Event, campaign: Campaign) -> Happening:
    if told := event.reason(why.Told):
        return Happening(told.text, told=True)
    headline = "" if event.foe else _headline(event)
    text = sentence(event.but(changes=()), campaign.calendar)  # the gauges show the figures
    return Happening(text, event.who or "", headline=headline)


def _headline(event: Event) -> str:
    if event.has(why.Gasp) and event.has(why.Died):
        return "dies on the Last Gasp"
    return next((filled(it.headline, it) for it in event.reasons if it.headline), "")
