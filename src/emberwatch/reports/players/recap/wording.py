"""The sentences of a recap. They are plain text, with names cut as short as there is need."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from emberwatch.model import why
from emberwatch.model.character import Character
from emberwatch.model.events import Event
from emberwatch.model.reason import Reason
from emberwatch.model.text import counted, listed
from emberwatch.model.value import names
from emberwatch.model.vitality_sheet import State
from emberwatch.notation.numbering import unnumbered
from emberwatch.reports import alike, words
from emberwatch.reports.players.players_view import PlayerView
from emberwatch.reports.players.recap.happenings import RESTING, Deed, FightSummary
from emberwatch.rules.fights.grouping import plural
from emberwatch.rules.sheets import conditions

DANGLING = {"a", "an", "the", "of", "from", "in", "to", "and"}
ONLY_THE_LAST = why.Rank, why.Collapsed


def clipped(text: str, most: int) -> str:
    """Shortens text at the end of a word, if one is near, and not after one such as `the`."""
    if len(text) <= most:
        return text
    start = text[:most].rpartition(" ")[0]
    kept = (start if len(start) > most // 2 else text[: most - 1]).split(" ")
    while len(kept) > 1 and kept[-1] in DANGLING:
        kept.pop()
    return f"{' '.join(kept).rstrip(' ,;:.')}…"


class RecapWriter:
    def __init__(self, view: PlayerView, longest_name: int, most_listed: int) -> None:
        self._longest, self._most = longest_name, most_listed
        self._clipped = Counter(clipped(name, longest_name) for name in set(names(view.party)))

    def name(self, name: str) -> str:
        """Shortens a name. Two that start alike keep their ends."""
        if len(name) <= self._longest or self._clipped[clipped(name, self._longest)] < 2:
            return clipped(name, self._longest)
        half = self._longest // 2
        return f"{name[: half - 1].rstrip()}…{name[-half:].lstrip()}"

    def list_of(self, items: Iterable[str]) -> str:
        return listed(items, "and", self._most)

    def foes(self, foes: Counter[str]) -> str:
        """Lists foes by kind, as in `4 Wolves and Vesper`."""
        kinds: dict[str, list[str]] = {}
        for name in foes.elements():
            kinds.setdefault(unnumbered(name), []).append(name)
        return self.list_of(
            f"{len(them)} {self.name(plural(kind))}" if len(them) > 1 else self.name(_lone(them[0]))
            for kind, them in kinds.items()
        )

    def fight(self, fight: FightSummary) -> str:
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
        """Yields a sentence for each set of doers, holding all the things that they did alike."""
        done: dict[str, dict[str, list[str]]] = {}
        for events in alike.gathered(Event((it.reason,), it.who) for it in _added_up(deeds)):
            (reason,), who = events[0].reasons, [it.who for it in events if it.who]
            assert reason.recap
            verb, rest = reason.recap
            verbs = done.setdefault(self._subject(reason, who), {})
            ends = verbs.setdefault("were" if verb == "was" and len(who) > 1 else verb, [])
            ends.append(words.filled(rest, reason, shorten=self.name))
        for subject, verbs in done.items():
            clauses = (f"{verb} {self.list_of(ends)}".strip() for verb, ends in verbs.items())
            yield f"{subject} {self.list_of(clauses)}.".lstrip()

    def _subject(self, reason: Reason, who: list[str]) -> str:
        if who:
            return self.foes(Counter(who)) if reason == why.Defeated() else self.list_of(map(self.name, who))
        if type(reason) is why.TimePassed:
            return ""
        return "Everyone" if isinstance(reason, RESTING) else "The party"

    def standing(self, party: Sequence[Character], brief: bool) -> Iterator[str]:
        """Returns a line for each set of members in the same state: the hurt, the unhurt, then the dead."""
        by_state: dict[str, list[str]] = {}
        for each in sorted(party, key=lambda it: (it.dead, not any(_hurts(it, brief)))):
            troubles = () if brief or each.dead else self._troubles(each)
            state = ", ".join([*_hurts(each, brief), *troubles]) or "unhurt"
            by_state.setdefault(state, []).append(self.name(each.name))
        return (f"{self.list_of(who)}: {state}" for state, who in by_state.items())

    def _troubles(self, member: Character) -> Iterator[str]:
        if member.health and member.health.fatigue:
            yield f"Fatigue {member.health.fatigue}"
        yield from (clipped(conditions.with_value(it), self._longest) for it in member.conditions)


def _lone(name: str) -> str:
    """Returns `Skeleton` for the copy `Skeleton1`. A name such as `Number 7` or `Z9` keeps its number."""
    kind = unnumbered(name)
    return kind if name.removeprefix(kind).isdigit() and not kind.isupper() else name


def _added_up(deeds: Sequence[Deed]) -> Iterator[Deed]:
    """Tells each deed once, where it last happened, with the total of its amounts."""
    kept: dict[tuple[str, object], Deed] = {}
    for deed in deeds:
        reason, field = deed.reason, deed.reason.adds_up
        kind: object = replace(reason, **{field: 0}) if field else reason
        key = deed.who, next((it for it in ONLY_THE_LAST if deed.has(it)), kind)
        if (earlier := kept.pop(key, None)) and field:
            total = getattr(earlier.reason, field) + getattr(reason, field)
            deed = deed._replace(reason=replace(reason, **{field: total}))
        if isinstance(reason, why.Wounded):  # which says more than the Injuries that led to it
            kept.pop((deed.who, why.Injury(reason.ability)), None)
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
