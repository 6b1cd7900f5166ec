"""Characters' ids: making them, and telling who is who in a save that was edited by hand."""

from base64 import b32encode
from collections import Counter
from collections.abc import Container, Iterable
from hashlib import blake2b

from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.text import fold


def make_id(step: int, name: str, taken: Container[str] = ()) -> str:
    """Returns the id of whoever arrives under this name at this entry of history.

    No entry's number is used twice, so no id is, even after an undo. A step that is replayed makes the same.
    """
    made = b32encode(blake2b(f"{step} {name}".encode(), digest_size=5).digest()).decode().lower()
    return make_id(step, made, taken) if made in taken else made


def with_new_ids(newcomers: Iterable[Character], campaign: Campaign, step: int) -> list[Character]:
    return [each.but(id=make_id(step, each.name, campaign.by_id)) for each in newcomers]


def identified(edited: Campaign, known: Campaign | None, step: int) -> Campaign:
    """Gives everyone in a save that has just been read an id of their own. `known` is how it last stood.

    A table with no id is whoever had its name, unless another table has that character's id. Of tables that
    share an id, only one with its owner's name keeps it. Anyone else is new.
    """
    written = Counter(each.id for each in edited.characters)
    if "" not in written and len(written) == len(edited.characters):
        return edited
    last = known.by_folded_name if known else {}

    def with_id(character: Character) -> Character:
        if character.id and written[character.id] == 1:
            return character
        namesake = last.get(fold(character.name))
        if namesake and (namesake.id == character.id or namesake.id not in written):
            return character.but(id=namesake.id)
        return character.but(id=make_id(step, character.name, written))

    return edited.but(characters=tuple(map(with_id, edited.characters)))


def name_now(name: str, before: Campaign, after: Campaign) -> str | None:
    """Returns what someone is called in a later or an earlier state, or None if they are not in it."""
    old = before.named.get(name)
    new = old and after.by_id.get(old.id)
    return new.name if new else None
