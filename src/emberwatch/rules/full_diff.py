"""Everything in which two states of a campaign differ, for a change that the referee cannot foresee."""

from collections.abc import Collection, Iterator

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.events import Event
from emberwatch.model.reason import Reason
from emberwatch.model.text import listed
from emberwatch.model.value import Value, find
from emberwatch.rules import conditions, diff, places
from emberwatch.rules.changes import measure

# A field that has no words of its own is just named, so that none is passed over. These need no naming.
OF_A_CAMPAIGN = "clock", "characters", "fight", "last_rest", "pause", "seen_names"
OF_A_CHARACTER = (
    "name",
    "health",
    "vitality",
    "counters",
    "conditions",
    "dead",
    "hidden",
    "alias",
    "group",
    "stretch",
)
IN_DETAIL = (why.Differs("a detail of their sheet"),)


def compare(before: Campaign, after: Campaign) -> list[Event]:
    changed = {
        new.name: _of_a_character(old, new)
        for new in after.characters
        if (old := before.by_id.get(new.id)) and old != new
    }
    rest = [it for it in diff.compare(before, after) if it.who not in changed or it.has(why.TurnBegan)]
    worded = [*OF_A_CAMPAIGN, *_told_by_diff(before, after)]
    overall = [*_of_the_fight(before, after), *_other_fields(before, after, worded, "The campaign's ")]
    # Time awake follows the clock, and would fill the list with everyone's name.
    told = (it for it in changed.values() if before.clock == after.clock or it.reasons != IN_DETAIL)
    return [*told, *rest, *(Event((reason,)) for reason in overall)]


def _told_by_diff(before: Campaign, after: Campaign) -> Iterator[str]:
    for field in after.__struct_fields__:
        if field not in OF_A_CAMPAIGN and diff.compare(before, before.but(**{field: getattr(after, field)})):
            yield field


def _of_a_character(old: Character, new: Character) -> Event:
    given = (it for it in new.running_conditions if it != find(old.conditions, it.name))
    event = measure(
        old,
        new,
        *(conditions.announced(it, new) for it in given),
        *(why.Cleared(it.name) for it in old.conditions if not find(new.conditions, it.name)),
        *_other_fields(old, new, OF_A_CHARACTER, "their "),
    )
    return event if event.reasons or event.changes else event.but(reasons=IN_DETAIL)


def _of_the_fight(before: Campaign, after: Campaign) -> Iterator[Reason]:
    old, new = before.fight, after.fight
    if old and not new:
        yield why.NoFight()
    if new and (not old or old.round != new.round):
        yield why.RoundBegan(new.round)
    if new and (not old or old.order != new.order):
        yield why.OrderSet(places.told(after, new.order))
    if old and new and old.initiative != new.initiative:
        yield why.Differs("Initiative")


def _other_fields(old: Value, new: Value, told: Collection[str], whose: str) -> Iterator[Reason]:
    fields = (it for it in new.__struct_fields__ if it not in told and getattr(old, it) != getattr(new, it))
    if differing := [field.replace("_", " ") for field in fields]:
        yield why.Differs(whose + listed(differing, "and"))
