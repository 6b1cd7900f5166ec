"""WHO: names, starts of names, lists, patterns and groups."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from emberwatch.commands.language import patterns
from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.spec import Param
from emberwatch.model import limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Sheet
from emberwatch.model.groups import GROUPS
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import fold, listed, quoted
from emberwatch.model.value import N, find, names
from emberwatch.notation.numbering import shortened_to


def pick(items: Sequence[N], text: str, what: str, otherwise: str = "") -> N:
    """Returns the item with this name, or else the only one whose name starts so or is shortened so."""
    text = text.strip()
    if exact := find(items, text):
        return exact
    starting = [item for item in items if text and fold(item.name).startswith(fold(text))]
    if not starting:
        meant = set(shortened_to(text, names(items)))
        starting = [item for item in items if item.name in meant]
    if len(starting) > 1:
        raise Refusal(f"{quoted(text)} could be {listed(names(starting), most=6)}. Type more of the name.")
    if not starting:
        raise unknown(text, what, names(items), otherwise)
    return starting[0]


def resolve(
    campaign: Campaign,
    text: str,
    sheet: Sheet | None = None,
    dead: bool = False,
    dead_if_named: bool = False,
    away: bool = False,
) -> Characters:
    """Returns whom the text names.

    A group passes over those whom the command cannot touch; naming one is refused.
    """
    _limit_shortened(_count_shortened(campaign, text))
    found: dict[str, Character] = {}
    for part in _parts(text):
        if (several := patterns.several(campaign, part, away)) is not None:
            members = (each for each in several if dead or not each.dead)
            found |= {each.name: each for each in members if sheet is None or each.has(sheet)}
        else:
            character = _named(campaign, part)
            require(character, sheet, dead or dead_if_named)
            found[character.name] = character
    if not found:
        if not away and any(each.away for each in campaign.characters):
            resolve(campaign, text, sheet, dead, dead_if_named, away=True)  # refuses for any other cause
            raise Refusal(f"Everyone in {quoted(text)} is away. Name them, or bring them back.")
        having = f" with a {sheet.title()} sheet" if sheet else ""
        raise Refusal(f"There is nobody {'' if dead else 'alive '}in {quoted(text)}{having}.")
    return tuple(found.values())


def named_outright(campaign: Campaign, text: str) -> set[str]:
    """Returns those whom the text names, rather than reaches through a group."""
    return {_named(campaign, part).name for part in _parts(text) if patterns.several(campaign, part) is None}


def require(character: Character, sheet: Sheet | None, dead: bool = False) -> None:
    if not dead:
        character.require_living()
    if sheet is Sheet.HEALTH:
        character.health_sheet()
    elif sheet is Sheet.VITALITY:
        character.vitality_sheet()


def _parts(text: str) -> Iterable[str]:
    return {fold(part.strip()): part.strip() for part in text.split(",")}.values()


def _count_shortened(campaign: Campaign, text: str) -> int:
    folded = map(fold, _parts(text))
    return len([part for part in folded if part not in campaign.by_folded_name and part not in GROUPS])


def _limit_shortened(count: int) -> None:
    if count > limits.SHORTENED:
        raise Refusal(f"One command takes at most {limits.SHORTENED} names that are not given in full.")


def _named(campaign: Campaign, text: str) -> Character:
    advice = "" if campaign.characters else "Nobody is: add a character first."
    meant = campaign.by_folded_name.get(fold(text)) or _by_alias(campaign, text)
    return meant or pick(campaign.characters, text, "anyone here", advice)


def _by_alias(campaign: Campaign, text: str) -> Character | None:
    """Returns whose alias this is. Its start will do, if that could not be short for anyone's name."""
    wanted = fold(text)
    starting = [it for it in campaign.characters if wanted and it.alias and fold(it.alias).startswith(wanted)]
    exact = [each for each in starting if fold(each.alias) == wanted]
    if not starting or (not exact and _is_short_for_a_name(campaign, text)):
        return None
    if len(meant := exact or starting) > 1:
        raise Refusal(f"{quoted(text)} could be the alias of {listed(names(meant), most=6)}. Use their name.")
    return meant[0]


def _is_short_for_a_name(campaign: Campaign, text: str) -> bool:
    starts_one = any(name.startswith(fold(text)) for name in campaign.by_folded_name)
    return starts_one or bool(shortened_to(text, campaign.named))


def _ends_in_a_name(context: Context, text: str) -> bool:
    """Returns whether these words are one list of names. `party Ann,Bo` is not: it is `party`, and a list."""
    *earlier, last = (part.strip("“” ") for part in text.split(","))
    return _is_a_name(context, last) and all(
        _is_a_name(context, it) or any(name.startswith(fold(it)) for name in context.names)
        for it in earlier
        if " " in it
    )


def _is_a_name(context: Context, text: str) -> bool:
    if fold(text) in context.names or fold(text) in map(fold, context.campaign.groups):
        return True
    try:
        return patterns.looks_like_one(text) and bool(patterns.several(context.campaign, text))
    except Refusal:
        return False


def _who(
    sheet: Sheet | None = None, dead: bool = False, dead_if_named: bool = False, away: bool = False
) -> Param[Characters]:
    def suggest(context: Context, _: Characters) -> Iterable[str]:
        able = (each for each in context.campaign.characters if dead or dead_if_named or not each.dead)
        return [
            *(each.name for each in able if sheet is None or each.has(sheet)),
            *context.campaign.groups,
            *GROUPS,
        ]

    def read(context: Context, text: str) -> Characters:
        context.shortened += _count_shortened(context.campaign, text)
        _limit_shortened(context.shortened)
        found = resolve(context.campaign, text, sheet, dead, dead_if_named, away)
        context.mentions += len(found)
        if context.mentions > limits.MENTIONS:
            raise Refusal(f"One command names at most {limits.MENTIONS:,} characters, counting repeats.")
        context.note_meaning(text, found)
        context.singled_out |= named_outright(context.campaign, text)
        return found

    return Param(
        "WHO", read, suggest, fits=_ends_in_a_name, targets=True, sheet=sheet, dead=dead or dead_if_named
    )


def one(who: Characters) -> Character:
    if len(who) > 1:
        raise Refusal(f"That is {listed(names(who), 'and', most=4)}. Name one character.")
    return who[0]


def _present(context: Context, text: str) -> Characters:
    """Reads those who are present.

    A pattern or a group passes over those who are away; naming one of them is refused.
    """
    who = LIVING.read(context, text)
    present = tuple(each for each in who if not each.away)
    for each in who:
        if each.name in context.singled_out or not present:
            each.require_present()
    return present


def _fighters(context: Context, text: str) -> Characters:
    who = _present(context, text)
    if fighters := tuple(each for each in who if each.fights or each.name in context.singled_out):
        return fighters
    raise Refusal(f"{listed(names(who), 'and', most=4)}: kept out of fights, unless named.")


LIVING = _who()
PRESENT = replace(LIVING, read=_present)
FIGHTERS = replace(LIVING, read=_fighters)
EVEN_IF_AWAY = _who(dead=True, away=True)
ANYONE = _who(dead=True)
OWNERS = _who(dead_if_named=True)  # the dead keep their belongings
WITH_HEALTH = _who(Sheet.HEALTH)
WITH_VITALITY = _who(Sheet.VITALITY)
