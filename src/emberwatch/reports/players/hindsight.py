"""What later steps take back of earlier ones.

Hiding someone withdraws the lines that told of them, and an alias takes the place of their name there.
A told line that is no longer in the journal is withdrawn too, and so is the arrival of a foe who left
without having fought or acted.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.events import Change, Event, Seen
from emberwatch.model.reason import Reason
from emberwatch.model.text import fold
from emberwatch.rules.secrets import public_events
from emberwatch.rules.secrets.hidden_names import HiddenNames, secret_names, visible_in

ENGAGED = why.Fought, why.TurnBegan, why.Struck, why.Defeated, why.Died


@dataclass
class _Fate:
    """What became of one character, later in the story."""

    foe: bool = False
    unknown: bool = False  # the players are not to have heard this name
    alias: str = ""  # stands for this name, which is still a secret
    hidden_later: bool = False
    aliased_later: bool = False
    left_unmet: bool = False  # a foe who leaves, and does nothing between now and then
    withdrawn_labels: set[str] = field(default_factory=set)
    withdrawn_names: list[str] = field(default_factory=list)


class Hindsight:
    """Corrects a story's steps by what came later. It takes them newest first, and needs nothing older."""

    def __init__(self, campaign: Campaign) -> None:
        self._visible = visible_in(campaign)
        self._fates = defaultdict[str, _Fate](_Fate)
        self._fates.update({it.id: _Fate(it.is_foe, it.hidden, it.alias) for it in campaign.characters})
        self._ever_unknown = {name for each in campaign.characters for name in secret_names(each)}
        self._withdrawn_names: HiddenNames | None = None  # worked out when a label needs it
        self._told = Counter(line.text for line in campaign.journal if line.told)

    def step_back(self, events: Sequence[Event], seen: Seen) -> tuple[Event, ...]:
        """Returns what still stands of all that the players saw of this step, under the names they know."""
        aliases = dict(seen.aliases)
        for event in events:
            if event.who and event.has(why.Removed):
                self._set_fate(event, event.who, _Fate(event.foe, event.hidden, aliases.get(event.who, "")))
        self._note_engagements([*events, *seen.events])
        known = public_events.without_secret_labels(
            self._of_the_known(self._still_told(seen.events)), self._is_secret
        )
        standing = tuple(self._under_aliases(known, aliases))
        for id_, label in seen.withdrawn:
            self._fates[id_].withdrawn_labels.add(fold(label))
        revealed = {event.who_id for event in events if event.has(why.Revealed)}
        for event in reversed(events):
            if event.who:
                self._undo(event, event.who, revealed, aliases)
        return standing

    def every_hidden_name(self) -> HiddenNames:
        """Returns each name, in the steps so far, whose bearer was never revealed under it."""
        return HiddenNames(self._ever_unknown, self._visible)

    def _note_engagements(self, events: Sequence[Event]) -> None:
        for event in events:
            if event.foe and event.has(why.Removed, why.Away, why.AwayResting):
                self._fates[event.who_id].left_unmet = True
        for event in events:
            if event.foe and event.has(*ENGAGED):
                self._fates[event.who_id].left_unmet = False

    def _still_told(self, events: Iterable[Event]) -> Iterator[Event]:
        for event in events:
            if told := event.reason(why.Told):
                if not self._told[text := told.text]:
                    continue
                self._told[text] -= 1
            yield event

    def _of_the_known(self, events: Iterable[Event]) -> Iterator[Event]:
        for event in events:
            fate = self._fates[event.who_id] if event.who else _Fate()
            # Whoever is revealed arrives then, and only then. A party member also gets their deeds back.
            if fate.unknown or (fate.hidden_later and (fate.foe or event.has(why.Added))):
                continue
            if fate.left_unmet:
                continue
            if told := public_events.of_public_kinds(event.but(foe=event.foe or fate.foe)):
                yield told

    def _under_aliases(self, events: Iterable[Event], then: dict[str, str]) -> Iterator[Event]:
        for event in events:
            alias = event.who and (then.get(event.who) or self._fates[event.who_id].alias)
            if told := public_events.under_alias(event, alias) if alias else event:
                yield told

    def _is_secret(self, id_: str, part: Reason | Change) -> bool:
        label = part.label or ""
        if self._withdrawn_names is None:
            names = (name for fate in self._fates.values() for name in fate.withdrawn_names)
            self._withdrawn_names = HiddenNames(names, self._visible)
        return fold(label) in self._fates[id_].withdrawn_labels or bool(self._withdrawn_names.used_in(label))

    def _undo(self, event: Event, who: str, revealed: set[str], aliases: dict[str, str]) -> None:
        if event.has(why.Added):
            self._set_fate(event, who, _Fate())
            return
        fate = self._fates[event.who_id]
        if renamed := event.reason(why.Renamed):
            who = renamed.old_name
            fate.unknown |= event.hidden or event.who_id in revealed
            fate.alias = aliases.get(who, fate.alias)
            self._set_fate(event, who, fate)
        if event.has(why.Hidden):
            fate.hidden_later = True
        if event.has(why.Aliased):
            fate.aliased_later = True
        if fate.unknown and fate.hidden_later:
            self._withdraw(fate, who)
            self._withdraw(fate, aliases.get(who, who))
        elif fate.alias and fate.aliased_later:
            self._withdraw(fate, who)

    def _withdraw(self, fate: _Fate, name: str) -> None:
        if name not in fate.withdrawn_names:
            fate.withdrawn_names.append(name)
            self._withdrawn_names = None

    def _set_fate(self, event: Event, name: str, fate: _Fate) -> None:
        if self._fates[event.who_id].withdrawn_names:
            self._withdrawn_names = None
        self._fates[event.who_id] = fate
        if fate.unknown or fate.alias:
            self._ever_unknown.add(name)
