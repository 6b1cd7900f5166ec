"""Whose turn the players take it to be.

While someone hidden acts, the marker stays where it was: moving or blanking it would betray them.
"""

from emberwatch.model.campaign import Campaign
from emberwatch.model.fight import Fight, Marker
from emberwatch.rules import identity
from emberwatch.rules.outcomes.outcome import Outcome


def as_seen(campaign: Campaign) -> Marker | None:
    """Returns the players' turn marker, or None if, for all that they know, there is no fight."""
    fight = campaign.fight
    if fight is None:
        return None
    if seen := _seen_to_act(campaign, fight):
        return Marker(
            fight.round, seen, frozenset(_visible(campaign, fight)).intersection(fight.acting) - {seen}
        )
    if fight.shown and fight.shown.turn in (visible := _visible(campaign, fight)):
        return fight.shown.but(sharing=fight.shown.sharing.intersection(visible))
    return _implied(campaign, fight)


def freeze_public_turn(before: Campaign, outcome: Outcome) -> Outcome:
    """Notes in the fight where the marker stands after a command, unless that goes without saying."""
    after, fight = outcome.campaign, outcome.campaign.fight
    if fight is None:
        return outcome
    shown = None
    if not _seen_to_act(after, fight) and (marker := as_seen(before)):
        holder = identity.name_now(marker.turn, before, after)
        if holder is None or holder not in fight.order:
            shown = _upcoming(after, fight)
        elif not after.named[holder].hidden:
            others = (identity.name_now(name, before, after) for name in marker.sharing)
            shown = Marker(marker.round, holder, frozenset(fight.order).intersection(others))
        if shown == _implied(after, fight):
            shown = None
    return outcome if shown == fight.shown else outcome.set(fight=fight.but(shown=shown))


def _seen_to_act(campaign: Campaign, fight: Fight) -> str | None:
    """Returns who is seen to hold the turn: in a group, its first visible member who can act."""
    if not campaign.named[fight.turn].hidden:
        return fight.turn
    return next((name for name in _able(campaign, fight) if name in fight.sharing), None)


def _implied(campaign: Campaign, fight: Fight) -> Marker | None:
    """Returns a marker on the last visible character to have acted or, if none has yet, on the first."""
    able = _able(campaign, fight) or _visible(campaign, fight)
    for started in fight.done, fight.delayed:
        if acted := [name for name in able if name in started]:
            return _on_group(campaign, fight.round, acted[-1], acted)
    if not able:
        return None
    if fight.round > 1:
        return _on_group(campaign, fight.round - 1, able[-1], able)
    return _on_group(campaign, 1, able[0], able)


def _upcoming(campaign: Campaign, fight: Fight) -> Marker | None:
    """Returns the marker after its holder leaves: on whoever would be next with nobody hidden."""
    able = _able(campaign, fight)
    if waiting := [name for name in able if name not in fight.done]:
        return _on_group(campaign, fight.round, waiting[0], waiting)
    return _on_group(campaign, fight.round + 1, able[0], able) if able else None


def _on_group(campaign: Campaign, round_: int, name: str, among: list[str]) -> Marker:
    """Returns the marker for someone's turn, shared with those of their group who are among these."""
    group = campaign.named[name].group
    first, *others = [it for it in among if it == name or (group and campaign.named[it].group == group)]
    return Marker(round_, first, frozenset(others))


def _visible(campaign: Campaign, fight: Fight) -> list[str]:
    return [name for name in fight.order if not campaign.named[name].hidden]


def _able(campaign: Campaign, fight: Fight) -> list[str]:
    return [name for name in _visible(campaign, fight) if not campaign.named[name].is_out]
