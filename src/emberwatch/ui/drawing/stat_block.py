"""Drawing a character's facts and attacks."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content

from emberwatch.model.character import Character
from emberwatch.notation.notes.markdown import prose
from emberwatch.reports import stat_block
from emberwatch.ui.base.text import GAP, fitted, hanging, joined, text
from emberwatch.ui.base.theme import Tone


def facts(character: Character, vitals: Sequence[str]) -> list[Content]:
    """Draws their Rank, Size and Core Vitals, by the table's names, and their facts, items and cues."""
    found = [("Appearing", str(character.count))] if character.count else []
    if character.health and character.health.hp_dice:
        found.append(("HP for each", character.health.hp_dice))
    if (health := character.health) and (health.rank > 1 or character.tires):
        found.append(("Rank", str(health.rank)))
    if (vitality := character.vitality) and not isinstance(vitality.basis, int):
        scores = list(map(str, vitality.basis))
        found += zip(vitals, scores, strict=True) if vitals else [("Vitals", " ".join(scores))]
        found.append(("", vitality.size.title()))
    found += [(each.name, each.text) for each in character.stats]
    found += [
        (f"{each.name}:", each.description) for each in character.counters if each.description and each.left
    ]
    found += [(f"Cue {each.when}:", prose(each.text).text) for each in character.cues]
    return [text((name and f"{name} ", Tone.DIM), value) for name, value in found]


def attacks(character: Character, width: int) -> list[Content]:
    """Draws the attacks in columns, each after the key that picks it."""
    if not character.attacks:
        return []
    names = min(width // 2, max(cell_len(each.name) for each in character.attacks))
    dice = min(width // 4, max(cell_len(each.dice) for each in character.attacks))
    rows = []
    for place, each in enumerate(character.attacks):
        lead = text((f"{stat_block.key(place):1} ", Tone.KEY), fitted(text(each.name), names), GAP)
        rest = text(each.dice.ljust(dice), GAP, (stat_block.terms(each, character), Tone.DIM))
        rows.append(hanging(lead, rest.rstrip(), width))
    return rows


def attacks_in_brief(character: Character) -> list[Content]:
    """Draws each attack briefly, to be run together where rows are scarce."""
    parts = (
        [
            text((stat_block.key(place), Tone.KEY)),
            text(f"{it.name} {it.dice}"),
            text((stat_block.terms(it, character), Tone.DIM)),
        ]
        for place, it in enumerate(character.attacks)
    )
    return [joined(each, " ") for each in parts]
