"""Reading the links of format 2, which named each holder as of one entry of history."""

from collections.abc import Callable, Mapping

from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry
from emberwatch.model.value import Value


class NamedHolder(Value, frozen=True):
    name: str
    lost_at: int | None = None  # the entry that took them away


def holder_ids(
    holders: Mapping[str, NamedHolder], campaign: Campaign, entry: Callable[[int], Entry]
) -> dict[str, str]:
    """Returns the id of each token's character. One who had gone keeps the link, in case of an undo."""

    def id_of(holder: NamedHolder) -> str | None:
        if holder.lost_at is None:
            character = campaign.named.get(holder.name)
            return character.id if character else None
        events = entry(holder.lost_at).events
        return next((it.who_id for it in events if it.who == holder.name), None)

    return {token: id_ for token, holder in holders.items() if (id_ := id_of(holder))}
