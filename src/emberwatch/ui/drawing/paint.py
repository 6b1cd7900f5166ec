"""Drawing the parts of a sheet, for the referee's screen and the players' alike."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from math import ceil

from rich.cells import cell_len
from textual.content import Content

from emberwatch.model.character import Character, Sheet
from emberwatch.model.health_sheet import Ability
from emberwatch.model.rest_rules import RestRules
from emberwatch.model.vitality_sheet import Vitality
from emberwatch.reports import sheets
from emberwatch.reports.narration import Sentence
from emberwatch.reports.sheets import Tag, TagKind
from emberwatch.ui.base.text import GAP, NOTHING, joined, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.drawing.parts import Use, usable

DICE = {
    "ready": ("■", Tone.ACCENT),
    "used": ("□", Tone.DIM),
    "magic": ("◇", Tone.MAGIC),
    "committed": ("◆", Tone.MAGIC),
    "wounded": ("✕", Tone.DANGER),
}
TAG_TONES = {
    TagKind.EMERGENCY: Tone.ALARM,
    TagKind.ALARM: Tone.ALARM,
    TagKind.WARNING: Tone.GRAVE,
    TagKind.CONDITION: Tone.CONDITION,
    TagKind.SPELL: Tone.MAGIC,
    TagKind.BELONGING: Tone.DIM,
    TagKind.ASIDE: Tone.ASIDE,
    TagKind.GONE: Tone.DEAD,
}
# A committed die is released by its effect's tag: freeing it would slide a Magic Die under the pointer.
PILE_USES = {"ready": Use.SPEND, "magic": Use.SPEND_MAGIC}
TAG_USES = {TagKind.CONDITION: Use.CLEAR, TagKind.SPELL: Use.RELEASE, TagKind.BELONGING: Use.COUNT_DOWN}
VIT_FIGURES = len("VIT -2/10 ")


def figures(most: int) -> int:
    """Returns the width of the figures after a bar, such as ` 24/24`."""
    return len(" /") + 2 * max(2, len(str(most)))


def bar(label: str, value: int, most: int, width: int, tone: Tone, flash: bool = False) -> Content:
    """Draws a labelled bar, which never looks full or empty unless it is."""
    room = max(0, width - len(label) - 1 - figures(most))
    full = room if value == most else max(0, min(room - 1, ceil(room * value / most)))
    figure = Tone.GRAVE if value * 4 <= most else Tone.STRONG
    return text(
        (f"{label} ", Tone.DIM),
        ("━" * full, tone),
        ("─" * (room - full), Tone.FAINT),
        " " if room else "",
        (f"{value:>{max(2, len(str(most)))}}", Tone.FLASH if flash else figure),
        (f"/{most:<2}", Tone.DIM),
    )


def ability_width(it: Ability) -> int:
    """Returns the width of its widest reading, so that nothing moves when it is injured."""
    return cell_len(it.name) + len(" d10/12 ")


def ability(owner: Character, it: Ability, flash: bool = False) -> Content:
    if flash:
        tone = Tone.FLASH
    elif it.is_wound:
        tone = Tone.GRAVE
    else:
        tone = Tone.ACCENT if it.injuries else Tone.PLAIN
    warning = ("!", Tone.GRAVE) if owner.health_sheet().would_kill(it, owner.is_foe) else ""
    return text((f"{it.name} ", Tone.DIM), (sheets.die(it), tone), warning)


def abilities(owner: Character) -> list[Content]:
    return [ability(owner, each) for each in owner.abilities]


def tray_width(dice: int, spaced: bool = True) -> int:
    return VIT_FIGURES + (2 * dice - 1 if spaced else dice)


def tray(sheet: Vitality, spaced: bool = True, flash: bool = False) -> Content:
    figure = Tone.STRONG if sheet.vit > 0 else Tone.GRAVE
    if flash:
        figure = Tone.FLASH
    figures = ("VIT ", Tone.DIM), (f"{sheet.vit:>2}", figure), (f"/{sheet.max_vit:<2} ", Tone.DIM)
    return text(*figures, dice(sheet, " " if spaced else "", to_click=True))


def dice(sheet: Vitality, gap: str = "", to_click: bool = False) -> Content:
    piles = []
    for pile, (glyph, tone) in DICE.items():
        if count := getattr(sheet, pile):
            drawn = text((gap.join(glyph * count), tone))
            piles.append(usable(drawn, PILE_USES[pile]) if to_click and pile in PILE_USES else drawn)
    return joined(piles, gap)


def gauges(character: Character, hp_width: int, stamina_width: int, spaced: bool = True) -> list[Content]:
    """Returns whichever of the HP bar, the Stamina bar and the dice tray the character has."""
    parts = []
    if sheet := character.health:
        parts.append(bar("HP", sheet.hp, sheet.max_hp, hp_width, Tone.HP))
        if not sheet.is_hp_alone:
            parts.append(bar("STA", sheet.stamina, sheet.max_stamina, stamina_width, Tone.STAMINA))
    if character.vitality:
        parts.append(tray(character.vitality, spaced))
    return parts


def legend(played: Collection[Sheet], deadly: bool = True) -> Content:
    parts = []
    if Sheet.VITALITY in played:
        parts += [text(die, (f" {pile.title()}", Tone.DIM)) for pile, die in DICE.items()]
    if Sheet.HEALTH in played and deadly:
        parts.append(text(("!", Tone.GRAVE), (" an Injury kills", Tone.DIM)))
    return joined(parts, GAP)


def name(character: Character, shortened: str = "") -> Content:
    if character.is_out:
        tone = Tone.DEAD if character.dead else Tone.DIM
    else:
        tone = Tone.FOE if character.is_foe else Tone.STRONG
    return text((shortened or character.name, tone))


def name_width(characters: Iterable[Character], width: int) -> int:
    """Returns the width of a column of names and its gap. The names get at most a quarter of the line."""
    return min(width // 4, max((cell_len(each.name) for each in characters), default=0)) + len(GAP)


def tag(it: Tag) -> Content:
    """Draws a tag. An alarm is a block of colour, and an emergency has exclamation marks too."""
    shape = {TagKind.EMERGENCY: " !! {} !! ", TagKind.ALARM: " {} "}.get(it.kind, "{}")
    drawn = text((shape.format(it.text), TAG_TONES[it.kind]))
    return usable(drawn, TAG_USES[it.kind], it.name) if it.name else drawn


def sentence(it: Sentence) -> Content:
    who = message(it.subject, Tone.FOE if it.foe else Tone.STRONG)
    return text(who, message(it.deed), message(it.alarm, Tone.GRAVE))


def in_ranges(labels: Sequence[str]) -> str:
    """Joins the labels, with numbers as ranges: `1-4,7`."""
    if not all(label.isdecimal() for label in labels):
        return ",".join(labels)
    runs = (
        [label for _, label in run] for _, run in groupby(enumerate(labels), lambda it: int(it[1]) - it[0])
    )
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ",".join(run) for run in runs)


def rule(title: str, width: int) -> Content:
    return text(("─── ", Tone.FAINT), (title, Tone.DIM), (" " + "─" * width, Tone.FAINT)).truncate(width)


def rests(character: Character, clock: int, rules: RestRules) -> Content:
    """Says when each kind of rest would next count."""
    if character.health is None or character.is_foe or character.dead or character.away:
        return NOTHING
    short, long = sheets.rests_left(character.health, clock, rules)
    return text(("Short ", Tone.DIM), short, (" · Long ", Tone.DIM), long)
