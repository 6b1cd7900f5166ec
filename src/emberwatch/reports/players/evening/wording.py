"""The sentences of a recap. They are plain text, with names cut as short as there is need."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from emberwatch.model import clock
from emberwatch.model.character import Character
from emberwatch.model.reasons import Reason, Why
from emberwatch.model.text import counted, listed
from emberwatch.model.value import names
from emberwatch.model.vitality_sheet import State
from emberwatch.notation.numbering import unnumbered
from emberwatch.reports import words
from emberwatch.reports.players.evening.happenings import RESTING, Deed, Fight
from emberwatch.reports.players.players_view import PlayerView
from emberwatch.rules import conditions
from emberwatch.rules.grouping import plural
from emberwatch.rules.secrets.public_events import PROVISIONS

# The verb, and what follows it. {0} is the deed's detail, and {1} its amount.
VERBS = {
    Why.TIME: ("", "{0:#day} passed"),
    Why.ADDED: ("joined", "the party"),
    Why.REMOVED: ("left", "the party"),
    Why.AWAY: ("went", "away"),
    Why.BACK: ("came", "back"),
    Why.DIED: ("died", ""),
    Why.REVIVED: ("came", "back to life"),
    Why.UNMASKED: ("had", "been known as {0}"),
    Why.DEFEATED: ("was", "brought down"),
    Why.ZERO_HP: ("dropped", "to 0 HP"),
    Why.COLLAPSED: ("was", "left {0}"),
    Why.WOUNDED: ("was", "Wounded in {0}"),
    Why.WOUNDS: ("took", "{0:#Wound}"),
    Why.INJURY: ("took", "an Injury to {0}"),
    Why.RANK: ("reached", "Rank {0}"),
    Why.TOOK: ("took", "{1} {0}"),
    Why.GAINED: ("gained", "{1} {0}"),
    Why.RAN_OUT: ("ran out of", "{0}"),
    Why.WENT_SHORT: ("went short of", "{0} for {1:#day}"),
    Why.NIGHTS: ("spent", "{0:#day} on the road"),
    Why.DOWNTIME: ("spent", "{0:#day} in Respite"),
    Why.RECOVERED: ("rested", "for {0:time}"),
}
DANGLING = {"a", "an", "the", "of", "from", "in", "to", "and"}
ADDED_UP = Why.WOUNDS, Why.TIME, Why.NIGHTS, Why.DOWNTIME, Why.RECOVERED
ONLY_THE_LAST = Why.RANK, Why.COLLAPSED


def clipped(text: str, most: int) -> str:
    """At the end of a word, if one is near, and not after one such as `the`."""
    if len(text) <= most:
        return text
    start = text[:most].rpartition(" ")[0]
    kept = (start if len(start) > most // 2 else text[: most - 1]).split(" ")
    while len(kept) > 1 and kept[-1] in DANGLING:
        kept.pop()
    return f"{' '.join(kept).rstrip(' ,;:.')}…"


class Wording:
    def __init__(self, view: PlayerView, longest_name: int, most_listed: int) -> None:
        self._longest, self._most = longest_name, most_listed
        self._clipped = Counter(clipped(name, longest_name) for name in set(names(view.party)))

    def name(self, name: str) -> str:
        """Two that start alike keep their ends."""
        if len(name) <= self._longest or self._clipped[clipped(name, self._longest)] < 2:
            return clipped(name, self._longest)
        half = self._longest // 2
        return f"{name[: half - 1].rstrip()}…{name[-half:].lstrip()}"

    def list_of(self, items: Iterable[str]) -> str:
        return listed(items, "and", self._most)

    def foes(self, foes: Counter[str]) -> str:
        """`4 Wolves and Vesper`."""
        kinds: dict[str, list[str]] = {}
        for name in foes.elements():
            kinds.setdefault(unnumbered(name), []).append(name)
        return self.list_of(
            f"{len(them)} {self.name(plural(kind))}" if len(them) > 1 else self.name(them[0])
            for kind, them in kinds.items()
        )

    def fight(self, fight: Fight) -> str:
        against = f" {self.foes(fight.met)}" if fight.met else ""
        if not fight.is_over:
            so_far = f", with {fight.fallen.total()} down so far" if fight.fallen else ""
            return f"Still fighting{against}{so_far}."
        rounds = counted(fight.rounds, "round")
        if fight.met and fight.fallen == fight.met and fight.knows_every_foe:
            return f"Beat{against} in {rounds}." if fight.rounds else f"Beat{against}."
        fought = f"Fought{against} for {rounds}" if fight.rounds else f"Fought{against}"
        return f"{fought}, and brought down {self.foes(fight.fallen)}." if fight.fallen else f"{fought}."

    def sentences(self, deeds: Sequence[Deed]) -> Iterator[str]:
        """Those who did the same thing share one, and so do the things that they did."""
        doers: dict[tuple[Why, int | str, int], list[str]] = {}
        for deed in _added_up(deeds):
            doers.setdefault((deed.why, deed.detail, deed.amount), []).append(deed.who)
        done: dict[str, dict[str, list[str]]] = {}
        for (why, detail, amount), who in doers.items():
            verb = "were" if VERBS[why][0] == "was" and len(who) > 1 else VERBS[why][0]
            verbs = done.setdefault(self._subject(why, who), {})
            verbs.setdefault(verb, []).append(self._after_verb(why, detail, amount))
        for subject, verbs in done.items():
            clauses = (f"{verb} {self.list_of(ends)}".strip() for verb, ends in verbs.items())
            yield f"{subject} {self.list_of(clauses)}.".lstrip()

    def _subject(self, why: Why, who: list[str]) -> str:
        if why is Why.DEFEATED:
            return self.foes(Counter(who))
        if not all(who):
            return "" if why is Why.TIME else "Everyone" if why in RESTING else "The party"
        return self.list_of(map(self.name, who))

    def _after_verb(self, why: Why, detail: int | str, amount: int) -> str:
        if why is Why.WOUNDED and not detail:
            return "Wounded"
        if why in (Why.TIME, Why.NIGHTS):
            detail = int(detail) // clock.DAY
        elif why in (Why.UNMASKED, *PROVISIONS):
            detail = self.name(str(detail))
        return words.filled(VERBS[why][1], Reason(why, (detail, amount)))

    def standing(self, party: Sequence[Character], brief: bool) -> Iterator[str]:
        """Those who stand alike share a line: the hurt, then the unhurt, then the dead."""
        alike: dict[str, list[str]] = {}
        for each in sorted(party, key=lambda it: (it.dead, not any(_hurts(it, brief)))):
            troubles = () if brief or each.dead else self._troubles(each)
            state = ", ".join([*_hurts(each, brief), *troubles]) or "unhurt"
            alike.setdefault(state, []).append(self.name(each.name))
        return (f"{self.list_of(who)}: {state}" for state, who in alike.items())

    def _troubles(self, member: Character) -> Iterator[str]:
        if member.health and member.health.fatigue:
            yield f"Fatigue {member.health.fatigue}"
        yield from (clipped(conditions.with_value(it), self._longest) for it in member.conditions)


def _added_up(deeds: Sequence[Deed]) -> Iterator[Deed]:
    """Each is told once, where it last happened."""
    kept: dict[object, Deed] = {}
    for deed in deeds:
        key = deed.why, deed.who, None if deed.why in (*ADDED_UP, *ONLY_THE_LAST) else deed.detail
        if (earlier := kept.pop(key, None)) and deed.why in ADDED_UP:
            deed = deed._replace(detail=int(earlier.detail) + int(deed.detail))
        elif earlier:
            deed = deed._replace(amount=earlier.amount + deed.amount)
        if deed.why is Why.WOUNDED:  # which says more than the Injuries that led to it
            kept.pop((Why.INJURY, deed.who, deed.detail), None)
        kept[key] = deed
    return iter(kept.values())


def _hurts(member: Character, brief: bool) -> Iterator[str]:
    if member.dead:
        yield "dead"
        return
    if member.away:
        yield "away"
    if member.state is not State.ACTIVE:
        yield member.state.title()
    health, vitality = member.health, member.vitality
    if health and health.wound:
        yield "Wounded" if brief else f"Wounded in {health.wound.name}"
    if health and (injured := [it for it in health.injured if not it.is_wound]) and not brief:
        yield f"injured in {listed(names(injured), 'and')}"
    elif health and health.injured and not health.wound:
        yield "injured"
    if health and health.hp < health.max_hp:
        yield f"{health.hp}/{health.max_hp} HP"
    if vitality and vitality.wounds > 0:
        yield f"{vitality.vit}/{vitality.max_vit} VIT"
