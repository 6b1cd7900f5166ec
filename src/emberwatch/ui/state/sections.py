"""The order in which the roster lists everyone."""

from typing import NamedTuple

from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.value import names
from emberwatch.rules.fights import places


class RosterSection(NamedTuple):
    title: str
    members: list[Character]


def sections_of(campaign: Campaign) -> list[RosterSection]:
    """Returns the roster's sections: the turn order, or else the party, the foes and their groups."""
    everyone = [each for each in campaign.characters if not each.away]
    if battle := campaign.fight:
        fighting = set(battle.order)
        sections = [
            RosterSection("", [campaign.named[name] for name in battle.order]),
            RosterSection("Not fighting", [each for each in everyone if each.name not in fighting]),
        ]
    else:
        sections = [
            RosterSection("", [each for each in everyone if not each.is_foe]),
            RosterSection(
                "Foes", sorted((each for each in everyone if each.is_foe), key=lambda it: bool(it.group))
            ),
        ]
    sections.append(RosterSection("Away", [each for each in campaign.characters if each.away]))
    return [RosterSection(title, _gathered(campaign, members)) for title, members in sections if members]


def _gathered(campaign: Campaign, members: list[Character]) -> list[Character]:
    if not campaign.groups:
        return members
    return [campaign.named[name] for name in places.gathered(campaign, names(members))]
