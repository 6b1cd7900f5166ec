"""Making one change to a campaign that has since had another."""

from emberwatch.model import limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold
from emberwatch.rules.creatures.roster import drop_missing_references
from emberwatch.rules.players import upkeep


def merged(before: Campaign, after: Campaign, onto: Campaign) -> Campaign:
    """Makes the change from `before` to `after` on another state, unless that changed the same thing."""
    if _clash(before, after, onto):
        raise Refusal("It changed a character, or a part of the campaign, that would have changed already.")
    campaign = _with_change(before, after, onto)
    if len(campaign.characters) > limits.CHARACTERS:
        raise Refusal(f"The limit is {limits.CHARACTERS} characters.")
    if campaign.fight and not campaign.named.keys() >= set(campaign.fight.order):
        raise Refusal("Someone in the fight is no longer there.")
    return drop_missing_references(upkeep.drop_dead(campaign))


def _with_change(before: Campaign, after: Campaign, onto: Campaign) -> Campaign:
    """Applies the change to `onto`, which keeps whatever the change did not touch."""
    changed = [each for each in after.characters if before.named.get(each.name) != each]
    gone = before.named.keys() - after.named.keys()
    kept = (each for each in onto.with_characters(changed).characters if each.name not in gone)
    new = (each for each in changed if each.name not in onto.named)
    fields = {
        f: getattr(after, f) for f in after.__struct_fields__ if getattr(before, f) != getattr(after, f)
    }
    characters = [*kept, *new]
    staying = [name for name in before.named if name in after.named]
    if staying != list(after.named)[: len(staying)]:  # the change moved someone
        place = {name: at for at, name in enumerate(after.named)}
        characters.sort(key=lambda it: place.get(it.name, len(place)))
    return onto.but(**fields).but(characters=tuple(characters))


def _clash(*versions: Campaign) -> bool:
    """Returns whether a character, or another part of the campaign, differs in all three versions."""
    people = [{fold(each.name): each for each in version.characters} for version in versions]
    parts: list[set[object]] = [{each.get(name) for each in people} for name in people[1] | people[2]]
    parts += [{each.by_id.get(id_) for each in versions} for id_ in versions[1].by_id]
    fields = set(Campaign.__struct_fields__) - {"characters"}
    parts += [{getattr(version, field) for version in versions} for field in fields]
    return any(len(part) == len(versions) for part in parts)
