"""The sentences of a recap. They are plain text, with names cut as short as there is need."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from emberwatch.model import clock
from emberwatch.model.character import Character
from emberwatch.model.reasons import Why, because
from emberwatch.model.text import counted, listed
from emberwatch.model.value import names
from emberwatch.model.vitality_sheet import State
from emberwatch.notation.numbering import unnumbered
from emberwatch.reports import words
from emberwatch.reports.players.evening.happenings import Deed, Fight
from emberwatch.reports.players.players_view import PlayerView
from emberwatch.rules import conditions
from emberwatch.rules.grouping import plural

# What follows the names. {0} is the deed's detail, and "was" becomes "were" for several.
VERBS = {
    Why.ADDED: "joined the party",
    Why.REMOVED: "left the party",
    Why.DIED: "died",
    Why.REVIVED: "came back to life",
    Why.UNMASKED: "had been known as {0}",
    Why.DEFEATED: "was brought down",
    Why.ZERO_HP: "dropped to 0 HP",
    Why.COLLAPSED: "was left {0}",
    Why.WOUNDED: "was Wounded in {0}",
    Why.WOUNDS: "took {0:#Wound}",
    Why.INJURY: "took an Injury to {0}",
    Why.RANK: "reached Rank {0}",
    Why.RESTED: "took a {0}",
    Why.NIGHTS: "rested for {0:#night}",
    Why.DOWNTIME: "spent {0:#day} in Respite",
    Why.RECOVERED: "rested for {0:time}",
}


def clipped(text: str, most: int) -> str:
    """At the end of a word, if one is near."""
    if len(text) <= most:
        return text
    start = text[:most].rpartition(" ")[0]
    return f"{(start if len(start) > most // 2 else text[: most - 1]).rstrip(' ,;:.')}…"


class Wording:
    def __init__(self, view: PlayerView, longest_name: int, most_listed: int) -> None:
        self._longest, self._most = longest_name, most_listed
        self._living = {each.name for each in view.party if not each.dead}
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
        length = f" for {counted(fight.rounds, 'round')}" if fight.rounds else ""
        if not fight.fallen:
            return f"Fought{against}{length}."
        if fight.fallen == fight.met and fight.knows_every_foe:
            return f"Beat{against}{length.replace('for', 'in')}."
        return f"Fought{against}{length}, and brought down {self.foes(fight.fallen)}."

    def sentences(self, deeds: Sequence[Deed]) -> Iterator[str]:
        """Those who did the same thing share one."""
        doers: dict[tuple[Why, int | str], list[str]] = {}
        for deed in _added_up(deeds):
            doers.setdefault((deed.why, deed.detail), []).append(deed.who)
        for (why, detail), who in doers.items():
            yield self._sentence(why, detail, who)

    def _sentence(self, why: Why, detail: int | str, who: list[str]) -> str:
        if why is Why.TIME:
            return f"{counted(int(detail) // clock.DAY, 'day')} passed."
        detail = self.name(detail) if why is Why.UNMASKED and isinstance(detail, str) else detail
        verb = words.filled(VERBS[why], because(why, detail)).removesuffix(" in")
        verb = verb.replace("a Unsafe", "an Unsafe") if why is Why.RESTED else verb
        who = list(dict.fromkeys(who))
        if len(who) > 2 and set(who) == self._living and why not in (Why.ADDED, Why.DIED):
            return f"Everyone {verb}."
        subject = self.foes(Counter(who)) if why is Why.DEFEATED else self.list_of(map(self.name, who))
        if len(who) > 1 and verb.startswith("was "):
            verb = f"were {verb.removeprefix('was ')}"
        return f"{subject} {verb}."

    def standing(self, party: Sequence[Character], brief: bool) -> Iterator[str]:
        """Those who stand alike share a line: the hurt, then the unhurt, then the dead."""
        alike: dict[str, list[str]] = {}
        for each in sorted(party, key=lambda it: (it.dead, not any(_hurts(it, brief)))):
            state = ", ".join([*_hurts(each, brief)] or ["unhurt"])
            if not (brief or each.dead):
                state = ", ".join([state, *self._troubles(each)])
            alike.setdefault(state, []).append(self.name(each.name))
        return (f"{self.list_of(who)}: {state}" for state, who in alike.items())

    def _troubles(self, member: Character) -> Iterator[str]:
        if member.health and member.health.fatigue:
            yield f"Fatigue {member.health.fatigue}"
        yield from (clipped(conditions.with_value(it), self._longest) for it in member.conditions)


def _added_up(deeds: Sequence[Deed]) -> Iterator[Deed]:
    """One tally of Wounds for each, and only the last of their collapses or Ranks."""
    kept: dict[object, Deed] = {}
    for deed in deeds:
        is_one = deed.why in (Why.WOUNDS, Why.TIME, Why.RANK, Why.COLLAPSED, Why.NIGHTS, Why.DOWNTIME)
        key = (deed.why, deed.who) if is_one else (deed.why, deed.who, deed.detail)
        if key in kept and is_one and deed.why not in (Why.RANK, Why.COLLAPSED):
            deed = deed._replace(detail=int(kept[key].detail) + int(deed.detail))
        kept[key] = deed
    return iter(kept.values())


def _hurts(member: Character, brief: bool) -> Iterator[str]:
    if member.dead:
        yield "dead"
        return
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
