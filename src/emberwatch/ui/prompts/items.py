"""Making an item, describing one, and using one."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from emberwatch.commands.answers import has_a_maximum
from emberwatch.commands.language.call import Call
from emberwatch.commands.topics import supplies, tracking
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Counter, Sheet
from emberwatch.model.refusal import Refusal
from emberwatch.model.value import find
from emberwatch.notation import per_turn
from emberwatch.reports import sheets
from emberwatch.rules.inventory import using
from emberwatch.rules.inventory.giving import Holder
from emberwatch.ui.prompts.asking import Asking, spoken
from emberwatch.ui.prompts.counters import FollowUp, Keeper, ask_new, of_the_party, of_the_selection
from emberwatch.ui.state.key import Key
from emberwatch.ui.widgets.prompt.question import CharacterClicked, Choice


@Key(
    "",
    "new_item",
    "Make or describe an item",
    tracking.counter,
    also="new item, magic item, potions, scrolls",
    keeps_marks=True,
)
async def new_item(asking: Asking) -> Call:
    offered = new_items(asking)
    for keeper in of_the_selection(asking), of_the_party(asking):
        offered += (
            Choice(
                partial(_describe, asking, keeper.make(it.name), it),
                f"Describe {it.name}",
                it.description or keeper.whose,
            )
            for it in keeper.kept
        )
    follow_up = await asking.ask.pick("Items", offered)
    return await follow_up()


def new_items(asking: Asking) -> list[Choice[FollowUp]]:
    """Returns the choices of a new item for the selection, and of one for the store."""
    keepers = of_the_selection(asking), of_the_party(asking)
    return [Choice(partial(_make, asking, it), f"A new item for {it.whose}…") for it in keepers]


async def _make(asking: Asking, keeper: Keeper) -> Call:
    name, amount = await ask_new(asking, keeper, "item", "rope, potion 2, or gold 30")
    call = keeper.make(name, amount if has_a_maximum(amount) else f"+{amount or asking.amount or 1}")
    if find(keeper.kept, name):
        return call
    holders = (asking.campaign.supplies, *(each.counters for each in asking.campaign.party))
    like = next((it for held in holders if (it := find(held, name)) and not it.secret), Counter(name, 0))
    return await _describe(asking, call, like.but(note="", use=""), usual=like)


async def _describe(asking: Asking, call: Call, item: Counter, usual: Counter | None = None) -> Call:
    """Asks for an item's note and its use, and adds to the call whichever of them changes."""

    async def ask(call: Call, option: str, label: str, remark: str) -> Call:
        def read(typed: str) -> Call:
            is_new = typed != getattr(item, option)
            return asking.session.tried(call.adding(**{option: typed})) if is_new else call

        return await asking.ask.text(label, read, getattr(usual or item, option), remark, optional=True)

    call = await ask(call, "note", f"What {item.name} is", "Its holder's player reads this. It may be empty.")
    has_hp = Sheet.HEALTH in asking.campaign.sheets_in_play
    examples = "heal 2d4+2, or 2d6 fire" if has_hp else "heal 2 VIT, or 1d3 Wounds"
    return await ask(call, "use", "Using one", f"Such as: {examples}. It may be empty.")


def _require_usable(character: Character) -> None:
    if not using.usable(character.counters):
        raise Refusal(f"{character.name} has no item that does something.")


@Key("", "use", "Use an item", supplies.use, tries=_require_usable, also="drink, quaff, read a scroll")
async def use(asking: Asking) -> Call:
    held = ((each, it) for each in asking.who for it in using.usable(each.counters))
    offered = (Choice((each, it), sheets.label(it), summary(each, it)) for each, it in held)
    return await _use_one(asking, *await asking.pick(asking.title, offered))


def key_for(holder: Holder, item: Counter) -> Key:
    """Returns the action that uses this item, whoever is selected."""
    return replace(use, flow=partial(_use_one, holder=holder, item=item), on_selection=False)


def usable_at(campaign: Campaign) -> Iterable[tuple[Holder, Counter]]:
    """Yields each item that the party could use, with its holder."""
    yield from ((each, it) for each in campaign.party for it in using.usable(each.counters))
    yield from ((None, it) for it in using.usable(campaign.supplies))


def summary(holder: Holder, item: Counter) -> str:
    return f"{item} {f'with {holder.name}' if holder else 'in the store'} · {item.description}"


async def _use_one(asking: Asking, holder: Holder, item: Counter) -> Call:
    """Asks on whom it is used. A number typed first is what real dice came to."""
    call = supplies.use(holder.name if holder else "party", item.name, rolled=asking.amount)
    try:
        targets = await asking.ask.pick(
            f"Use {item.name} on", _targets(asking, holder, item), f"{item.description}. Or click them."
        )
    except CharacterClicked as click:
        targets = [asking.campaign.named[click.name]]
    return call if targets == [holder] else call.adding(on=targets)


def _targets(asking: Asking, holder: Holder, item: Counter) -> list[Choice[list[Character]]]:
    """Offers the marked, and then its holder and their side; or the other side first, if it does harm."""
    harms, is_a_foes = per_turn.read(item.use).harms, bool(holder and holder.is_foe)
    first = holder or asking.session.selected
    present = [each for each in asking.campaign.characters if not (each.dead or each.away)]
    present.sort(key=lambda it: ((it.is_foe == is_a_foes) == harms, not first or it.name != first.name))
    marked = [Choice(list(asking.who), spoken(asking.who), "marked")] if asking.session.marks else []
    return [*marked, *(Choice([each], each.name, _left(each)) for each in present)]


def _left(character: Character) -> str:
    health, vitality = character.health, character.vitality
    hp = [f"HP {health.hp}/{health.max_hp}"] if health else []
    return ", ".join([*hp, *([f"VIT {vitality.vit}/{vitality.max_vit}"] if vitality else [])])
