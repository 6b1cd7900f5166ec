"""Names that refer to characters, and the `[ids]` by which they follow a rename made by hand."""

from collections import Counter
from collections.abc import Iterable

from emberwatch.model import limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.text import fold
from emberwatch.storage.save.schema.codecs import named, text, unchanged

NamedIds = tuple[tuple[str, str], ...]  # each name with its id

IDS = named(lambda name, id_: (name, text(id_).strip()), unchanged, str.strip, 2 * limits.CHARACTERS)


class NameFinder:
    """Finds who is meant by a name in a fight, a request, a call or a condition."""

    def __init__(self, characters: tuple[Character, ...], ids: NamedIds) -> None:
        self.characters = characters
        self._names = {fold(each.name): each.name for each in characters}
        carriers = Counter(each.id for each in characters)
        by_id = {each.id: each.name for each in characters if each.id and carriers[each.id] == 1}
        for name, id_ in ids:
            if id_ in by_id and fold(name) not in self._names:
                self._names[fold(name)] = by_id[id_]

    def find(self, name: str) -> str | None:
        return self._names.get(fold(name.strip()))

    def find_all(self, names: Iterable[str]) -> list[str]:
        """Returns each who is found, once."""
        return list(dict.fromkeys(filter(None, map(self.find, names))))


def ids_needed(campaign: Campaign) -> NamedIds:
    """Returns the id of each character whom something refers to by name."""
    referred_to = {it.who for it in campaign.requests} | {it.name for it in campaign.calls}
    if campaign.fight:
        referred_to.update(campaign.named)  # those who are out of it are listed too
    else:
        for bearer in campaign.characters:
            referred_to.update(it.turn for it in bearer.conditions if it.turn and it.turn != bearer.name)
    return tuple((each.name, each.id) for each in campaign.characters if each.id and each.name in referred_to)


def with_turns_resolved(bearer: Character, roster: NameFinder) -> Character:
    """Points each count of rounds at a real character's turn: the bearer's, if the one named has gone."""
    conditions = tuple(
        it if it.rounds is None else it.but(turn=roster.find(it.turn or "") or bearer.name)
        for it in bearer.conditions
    )
    return bearer if conditions == bearer.conditions else bearer.but(conditions=conditions)
