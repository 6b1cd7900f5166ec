"""The order in which the roster lists everyone."""

from typing import NamedTuple

from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.value import names
from emberwatch.rules.fights import places


class Section(NamedTuple):
    title: str
    members: list[Character]


def sections_of(campaign: Campaign) -> list[Section]:
    """Returns the roster's sections: the turn order, or else the party, the foes and their groups."""
    everyone = [each for each in campaign.characters if not each.away]
    if battle := campaign.fight:
        fighting = set(battle.order)
        sections = [
            Section("", [campaign.named[name] for name in battle.order]),
            Section("Not fighting", [each for each in everyone if each.name not in fighting]),
        ]
    else:
        sections = [
            Section("", [each for each in everyone if not each.is_foe]),
            Section(
                "Foes", sorted((each for each in everyone if each.is_foe), key=lambda it: bool(it.group))
            ),
        ]
    sections.append(Section("Away", [each for each in campaign.characters if each.away]))
    return [Section(title, _gathered(campaign, members)) for title, members in sections if members]


def _gathered(campaign: Campaign, members: list[Character]) -> list[Character]:
    if not campaign.groups:
        return members
    return [campaign.named[name] for name in places.gathered(campaign, names(members))]
