"""What a table is offered when it rests: which kinds, under what names, and for whom."""

from collections.abc import Collection
from typing import NamedTuple

from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Sheet
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import LADDER, TRIGGERS, VITALITY_KINDS, VITALITY_TRIGGERS, RestKind


class Night(NamedTuple):
    kind: RestKind
    label: str
    detail: str


def is_vitality_only(campaign: Campaign) -> bool:
    """Returns whether rests follow the Vitality book alone. The party decides, and foes do not."""
    if party := campaign.members:
        return not any(each.health for each in party)
    return Sheet.HEALTH not in campaign.sheets_in_play


def kinds(campaign: Campaign) -> dict[RestKind, str]:
    """Returns each kind on offer, with a one-word label (V5)."""
    if is_vitality_only(campaign):
        return {kind: kind.named(vitality_only=True) for kind in VITALITY_KINDS}
    return {kind: kind.title() for kind in LADDER}


def nights(campaign: Campaign) -> list[Night]:
    """Returns the ways to sleep through a journey."""
    if is_vitality_only(campaign):
        return [Night(RestKind.SAFE, "Sleeping", "a Rest each night")]
    return [
        Night(RestKind.UNSAFE, "Camping", "an Unsafe Long Rest each night"),
        Night(RestKind.SAFE, "Safe beds", "a Safe Long Rest each night"),
    ]


def elsewhere(kind: RestKind, vitality_only: bool) -> str:
    """Returns what someone who is away takes: `a Respite each day`."""
    title = kind.named(vitality_only)
    return f"{'an' if title.startswith('U') else 'a'} {title} each {'night' if kind.is_long else 'day'}"


def triggers(campaign: Campaign) -> dict[str, str]:
    """Returns the rests that a counter or a condition can wait for, each with its name."""
    if is_vitality_only(campaign):
        return {word: TRIGGERS[word].named(vitality_only=True) for word in VITALITY_TRIGGERS}
    return {word: kind.full_name for word, kind in TRIGGERS.items()} | {"long": "Long Rest"}


def downtime_hint(campaign: Campaign) -> str:
    return f"They take a {RestKind.RESPITE.named(is_vitality_only(campaign))} each day."


def resting(campaign: Campaign, marked: Collection[str]) -> list[Character]:
    """Returns the living among those marked or, with no marks, the party."""
    if not marked:
        return campaign.party
    living = [each for each in campaign.characters if each.name in marked and not each.dead]
    if present := [each for each in living if not each.away]:
        return present
    raise Refusal(f"Nobody who is marked is {'here' if living else 'alive'} to rest.")
