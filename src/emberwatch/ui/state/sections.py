"""The order in which the roster lists everyone."""

from typing import NamedTuple

from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character


class Section(NamedTuple):
    title: str
    members: list[Character]


def sections_of(campaign: Campaign) -> list[Section]:
    """In a fight, the turn order. Otherwise the party, and then the foes."""
    everyone = campaign.characters
    if battle := campaign.fight:
        fighting = set(battle.order)
        sections = [
            Section("", [campaign.named[name] for name in battle.order]),
            Section("Not fighting", [each for each in everyone if each.name not in fighting]),
        ]
    else:
        sections = [
            Section("", [each for each in everyone if not each.is_foe]),
            Section("Foes", [each for each in everyone if each.is_foe]),
        ]
    return [section for section in sections if section.members]
