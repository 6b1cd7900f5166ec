"""Who attacks, and whom, when the referee has said only "attack"."""

from collections.abc import Collection, Iterable, Sequence

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.entry import Entry
from emberwatch.model.refusal import Refusal
from emberwatch.model.stat_block import Harm
from emberwatch.rules.sheets import attacks


def up(campaign: Campaign) -> list[Character]:
    """Returns those whose turn it is: one character, or a group (G8)."""
    return [campaign.named[name] for name in campaign.fight.acting] if campaign.fight else []


def armed_and_up(campaign: Campaign) -> list[Character]:
    return [each for each in up(campaign) if each.attacks and not each.is_out]


def require_any(campaign: Campaign) -> None:
    if not any(each.attacks for each in campaign.characters):
        raise Refusal("Nobody here has an attack yet. Give them one under Facts and attacks.")


def attacker(armed: Sequence[Character], selected: Character, struck: Collection[str]) -> Character:
    """Picks one of those who are up and `armed`, or with none the selected character, out of turn.

    Several take it in turns, starting from any of them who is selected.
    """
    if not armed:
        attacks.require_able(selected)
        return selected
    start = armed.index(selected) if selected in armed else 0
    in_turn = [*armed[start:], *armed[:start]]
    return next((each for each in in_turn if each.name not in struck), in_turn[0])


def struck_this_turn(story: Iterable[Entry]) -> set[str]:
    """Returns who has attacked since the turn began. The story comes newest first."""
    struck: set[str] = set()
    for entry in story:
        if any(event.has(why.TurnBegan) for event in entry.events):
            break
        struck |= {event.who for event in entry.events if event.who and event.has(why.Struck)}
    return struck


def likely_targets(campaign: Campaign, attacker: Character, harm: Harm) -> list[Character]:
    """Returns all who could take it.

    The other side comes first, and of them whoever is up, then those standing.
    """
    acting = {each.name for each in up(campaign)}
    fighting = set(campaign.fight.order if campaign.fight else ())
    able = (
        each
        for each in campaign.characters
        if each.name != attacker.name and not each.is_out and each.has(attacks.TAKEN_ON[harm])
    )
    return sorted(
        able,
        key=lambda it: (it.side is attacker.side, it.name not in acting, it.name not in fighting, it.is_down),
    )
