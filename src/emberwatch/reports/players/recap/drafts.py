"""An evening in one message: ever shorter drafts are written, until one fits."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from emberwatch.model import clock, limits, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry
from emberwatch.model.text import capitalised, counted
from emberwatch.reports.players import players_view, story
from emberwatch.reports.players.players_view import PlayerView
from emberwatch.reports.players.recap import chat
from emberwatch.reports.players.recap.chat import as_text, bullet
from emberwatch.reports.players.recap.happenings import RESTING, Deed, Evening, FightSummary, evenings
from emberwatch.reports.players.recap.wording import RecapWriter, clipped

MORTAL = why.Died, why.Revived
HUNGER = why.RanOut, why.WentShort
GRAVE = (
    MORTAL,
    (why.Gasp,),
    (why.Wounded,),
    (why.Wounds,),
    (why.Rank,),
    HUNGER,
    (why.Took,),
)  # each is summed up in a line
SHORTEST_TOLD = 100  # letters; any shorter, and the earliest lines are left out instead
MOST_TOLD = chat.LIMIT // len('- "a"\n')


class Length(NamedTuple):
    name: int
    listed: int
    minor_deeds: bool = False
    by_day: bool = False
    each_fight: bool = True
    brief_standing: bool = False
    told: int = limits.NOTE
    last_told: int = MOST_TOLD


def tell(campaign: Campaign, newest_first: Iterable[Entry], every_evening: bool = False) -> list[str]:
    view = players_view.view(campaign)
    found = evenings(view, story.backwards(campaign, newest_first, last_evening=not every_evening))
    messages = [_message(view, evening) for evening in islice(found, None if every_evening else 1)]
    return [line for message in reversed(messages) for line in ("", "---", "", *message)][3:]


def each_evening(campaign: Campaign, newest_first: Iterable[Entry]) -> Iterator[list[str]]:
    """Yields each evening's message, newest first, and reads the history only as far as it is asked to."""
    view = players_view.view(campaign)
    return (_message(view, evening) for evening in evenings(view, story.backwards(campaign, newest_first)))


def _message(view: PlayerView, evening: Evening) -> list[str]:
    drafts = (chat.one_message(_Draft(view, evening, length).lines()) for length in _lengths(evening))
    return next(filter(None, drafts))


def _lengths(evening: Evening) -> Iterator[Length]:
    yield Length(60, 12, minor_deeds=True, by_day=True)
    yield Length(24, 8, minor_deeds=True, by_day=True)
    yield Length(24, 8, by_day=True)
    yield Length(24, 12)
    yield Length(16, 12, brief_standing=True)
    yield (short := Length(16, 12, brief_standing=True, each_fight=False))
    told = [len(deed.told) for deed in evening.deeds if deed.told]
    yield from (short._replace(told=it) for it in range(max(told, default=0), SHORTEST_TOLD, -10))
    for length in short, short._replace(name=10, listed=6), short._replace(name=8, listed=2):
        for last in range(min(len(told), MOST_TOLD), 0, -1) if told else [0]:
            yield length._replace(told=SHORTEST_TOLD, last_told=last)


class _Draft:
    def __init__(self, view: PlayerView, evening: Evening, length: Length) -> None:
        self._view, self._evening, self._length = view, evening, length
        self._wording = RecapWriter(view, length.name, length.listed)

    def lines(self) -> Iterator[str]:
        yield as_text(f"{clipped(self._view.name, 3 * self._length.name)}: {self._days()}")
        if lead := self._lead():
            yield from ("", as_text(lead))
        yield from self._by_day() if self._length.by_day else self._summed_up()
        if self._evening.is_last and self._view.party:
            yield from self._standing()

    def _day(self, minutes: int) -> str:
        return clipped(self._view.calendar.day(minutes), 4 * self._length.name)

    def _days(self) -> str:
        return " to ".join(dict.fromkeys(map(self._day, (self._evening.began, self._evening.ended))))

    def _lead(self) -> str:
        """Returns the opening line: any deaths, and then the days that passed."""
        evening = self._evening
        days, fights = clock.day(evening.ended) - clock.day(evening.began), len(evening.fights)
        lead: list[str] = []
        if self._length.by_day:
            lead += self._wording.sentences([it for it in evening.deeds if it.has(*MORTAL)])
        if days > 0:
            fought = f", with {counted(fights, 'fight')}" if fights and self._length.each_fight else ""
            lead.append(f"{counted(days, 'day')} passed{fought}.")
        return " ".join(lead) if lead or evening.happenings else "There is nothing to tell yet."

    def _by_day(self) -> Iterator[str]:
        kept = (it for it in self._evening.happenings if isinstance(it, FightSummary) or self._is_kept(it))
        for day, happenings in groupby(kept, lambda it: self._day(it.clock)):
            yield from ("", as_text(capitalised(day)))
            for _, run in groupby(happenings, _shares_a_line):
                yield bullet(self._line(list(run)))

    def _is_kept(self, deed: Deed) -> bool:
        return self._length.minor_deeds or deed.has(why.Told) or any(deed.has(*it) for it in GRAVE)

    def _line(self, run: Sequence[Deed | FightSummary]) -> str:
        if isinstance(first := run[0], FightSummary):
            deeds = list(filter(self._is_kept, first.deeds))
            return " ".join([self._wording.fight(first), *self._wording.sentences(deeds)])
        if first.told:
            return self._told(first)
        return " ".join(self._wording.sentences([it for it in run if isinstance(it, Deed)]))

    def _told(self, deed: Deed) -> str:
        return f"“{clipped(deed.told, self._length.told)}”"

    def _summed_up(self) -> Iterator[str]:
        deeds, fights, wording = self._evening.deeds, self._evening.fights, self._wording
        grave = (list(wording.sentences([it for it in deeds if it.has(*kinds)])) for kinds in GRAVE)
        yield from _section("The party", (self._some(it, " ") for it in grave if it))
        if self._length.each_fight:
            yield from _section("Fights", map(wording.fight, fights))
        elif fights:
            met = sum((it.met for it in fights), Counter[str]())
            against = f", against {RecapWriter(self._view, self._length.name, 4).foes(met)}" if met else ""
            yield from ("", as_text(f"{counted(len(fights), 'fight')}{against}."))
        told = [it for it in deeds if it.told]
        left_out = max(0, len(told) - self._length.last_told)
        heading = f"Told (the last {len(told) - left_out} of {len(told)})" if left_out else "Told"
        yield from _section(heading, map(self._told, told[left_out:]))

    def _standing(self) -> Iterator[str]:
        lines = list(self._wording.standing(self._view.party, self._length.brief_standing))
        heading = "How everyone stands"
        yield from _section(heading, [self._some(lines, "; ")] if self._length.brief_standing else lines)

    def _some(self, parts: list[str], between: str) -> str:
        most = self._length.listed
        return between.join([*parts[:most], "…"] if len(parts) > most else parts)


def _shares_a_line(it: Deed | FightSummary) -> object:
    """Returns a key that is equal for neighbouring deeds of like weight.

    A fight or a told line stands alone.
    """
    if isinstance(it, FightSummary) or it.told:
        return id(it)
    return it.has(why.Rank), it.has(why.TimePassed, *RESTING, *HUNGER)


def _section(heading: str, lines: Iterable[str]) -> Iterator[str]:
    for at, line in enumerate(lines):
        if not at:
            yield from ("", heading)
        yield bullet(line)
