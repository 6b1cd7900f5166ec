"""The players' view, arranged for a page or `watch`: members' tags, crowds of foes and names for turns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from emberwatch.model import clock
from emberwatch.model.character import Character
from emberwatch.model.health_sheet import Health
from emberwatch.model.text import capitalised, listed
from emberwatch.model.vitality_sheet import PILES, Vitality
from emberwatch.notation.numbering import number_after, unnumbered
from emberwatch.reports import sheets
from emberwatch.reports.players.players_view import Foe, PlayerView
from emberwatch.reports.sheets import Tag, TagKind
from emberwatch.rules.due import Owed, roll_owed
from emberwatch.rules.fights.grouping import plural
from emberwatch.rules.rests.spacing import short_rest_bar
from emberwatch.rules.sheets.conditions import with_value

OUT = "down", "dead"
CROWD = 4  # so many foes whose names differ only by a number are shown as one
GASP_DUE = "Last Gasp due"
TOLD_LASTS = clock.PHASE  # of game time, for which the last told line is kept in sight


class Member(NamedTuple):
    sheet: Character
    is_up: bool
    standing: str  # well, down, absent, or dead and absent
    states: list[Tag]  # beside their name
    tags: list[Tag]


class Numbered(NamedTuple):
    name: str
    number: int | None
    is_up: bool


class LookAlikes(NamedTuple):
    """Foes of one kind who look the same."""

    looks: str
    conditions: tuple[str, ...]
    is_out: bool
    foes: list[Numbered]


class FoeKind(NamedTuple):
    name: str
    is_crowd: bool
    alike: list[LookAlikes]


class NamedTurn(NamedTuple):
    name: str
    places: tuple[int, ...]
    is_foe: bool
    round: int
    opens_round: bool
    fallen: str = ""  # dead or down, if nobody is left to take it
    owed: str = ""  # a roll that the whole table waits on


class Board:
    def __init__(self, view: PlayerView) -> None:
        up = acting(view)
        self._clock, self._rules = view.clock, view.rest_rules
        self.house_rules = sheets.house_rules(view.rest_rules)
        self.name = view.name
        self.day = capitalised(view.calendar.day(view.clock))
        self.time, self.phase = clock.time(view.clock), clock.phase(view.clock).title()
        self.party = [_member(each, place in up) for place, each in enumerate(view.party)]
        self.foes = _kinds([(each, place in up) for place, each in enumerate(view.foes, len(view.party))])
        self.order = list(_turns(view))
        self.told = [line.text for line in view.told]
        is_fresh = view.told and abs(view.clock - view.told[-1].clock) < TOLD_LASTS
        self.last_told = self.told[-1] if is_fresh else ""
        living = [each for each in view.party if not each.dead]
        present = len([each for each in living if not each.away])
        self.supplies = [(it.name, sheets.stock(it, present)) for it in view.supplies]
        self.described_supplies = [it for it in view.supplies if it.description]
        self.has_dice = any(each.vitality for each in living)
        self.has_deadly = any(each.health_sheet().would_kill(it) for each in living for it in each.abilities)

    def short_rests(self, sheet: Health) -> str:
        if short_rest_bar(sheet, self._clock, self._rules) is None:
            return f"now, {self._rules.short_rests - sheet.short_rests} left"
        return sheets.rests_left(sheet, self._clock, self._rules)[0]


def dice(sheet: Vitality) -> list[str]:
    """Returns the pile of each die."""
    return [pile for pile in PILES for _ in range(getattr(sheet, pile))]


def acting(view: PlayerView) -> tuple[int, ...]:
    """Returns the places of those whose turn it is, less any who have fallen."""
    return tuple(place for turn in view.order[:1] for place in turn.places if not _fallen(view, place))


def tags(member: Character) -> list[Tag]:
    """Returns a member's tags, the loudest first. The dice and the pool of the dead no longer matter."""
    if member.dead:
        return sheets.tags(member.but(vitality=None), brief=True)
    gasp = [Tag(GASP_DUE, TagKind.EMERGENCY)] if _owes_a_gasp(member) else []
    return [*gasp, *sheets.tags(member, brief=True)]


def _owes_a_gasp(member: Character) -> bool:
    return roll_owed(member) is Owed.GASP


def _fallen(view: PlayerView, place: int) -> str:
    if place < len(view.party):
        return "dead" if view.party[place].dead else ""
    looks = view.foes[place - len(view.party)].looks
    return looks if looks in OUT else ""


def _member(sheet: Character, is_up: bool) -> Member:
    every, alarms = tags(sheet), list(sheets.alarm_tags(sheet))
    leading = TagKind.EMERGENCY, TagKind.ASIDE, TagKind.CONDITION
    first = [it for it in every if it in alarms or it.kind in leading]
    return Member(sheet, is_up, _standing(sheet), first, [it for it in every if it not in first])


def _standing(sheet: Character) -> str:
    if sheet.dead:
        return "dead absent"
    if sheet.away:
        return "absent"
    return "down" if sheet.is_down else "well"


def _kinds(foes: Sequence[tuple[Foe, bool]]) -> list[FoeKind]:
    stems = Counter(unnumbered(foe.name) for foe, _ in foes if unnumbered(foe.name) != foe.name)
    kinds: dict[str | int, FoeKind] = {}
    for place, (foe, is_up) in enumerate(foes):
        stem = unnumbered(foe.name)
        if stem != foe.name and stems[stem] >= CROWD:
            kind = kinds.setdefault(stem, FoeKind(plural(stem), True, []))
        else:
            kind = kinds[place] = FoeKind(foe.name, False, [])
        look = foe.looks, tuple(map(with_value, foe.conditions))
        alike = next((it for it in kind.alike if (it.looks, it.conditions) == look), None)
        if alike is None:
            kind.alike.append(alike := LookAlikes(*look, foe.looks in OUT, []))
        alike.foes.append(Numbered(foe.name, number_after(stem, foe.name), is_up))
    for kind in kinds.values():
        kind.alike.sort(key=lambda it: it.is_out)
    return list(kinds.values())


def _turns(view: PlayerView) -> Iterator[NamedTurn]:
    names = [*(each.name for each in view.party), *(each.name for each in view.foes)]
    last_round = view.round
    for turn in view.order:
        name = together([names[place] for place in turn.places])
        members = [view.party[place] for place in turn.places if place < len(view.party)]
        fallen = [_fallen(view, place) for place in turn.places]
        yield NamedTurn(
            name,
            turn.places,
            is_foe=not members,
            round=turn.round,
            opens_round=turn.round > last_round,
            fallen=fallen[0] if all(fallen) else "",
            owed=GASP_DUE if any(map(_owes_a_gasp, members)) else "",
        )
        last_round = turn.round


def together(names: list[str]) -> str:
    """Names several at once, as in `Captain and Wolves ×3`."""
    kinds: dict[str, list[str]] = {}
    for name in names:
        kinds.setdefault(unnumbered(name), []).append(name)
    parts = [each[0] if len(each) == 1 else f"{plural(stem)} ×{len(each)}" for stem, each in kinds.items()]
    return listed(parts, "and", most=3)
