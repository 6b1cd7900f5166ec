"""Drawing the parts of a sheet, for the referee's screen and the players' alike."""

from collections.abc import Iterable
from math import ceil

from rich.cells import cell_len

from emberwatch.commands.language.spec import Command
from emberwatch.model.character import Character
from emberwatch.model.events import Event
from emberwatch.model.health_sheet import Ability, Health
from emberwatch.model.reasons import Why
from emberwatch.model.vitality_sheet import Vitality
from emberwatch.reports import sheets, words
from emberwatch.ui.lines import Line, fit, joined, on, wrap

DICE = {
    "ready": ("■", "accent"),
    "used": ("□", "dim"),
    "magic": ("◇", "magic"),
    "committed": ("◆", "magic"),
    "wounded": ("✕", "danger"),
}
FIGURES = len(" 24/24")
GRAVE = {
    *(Why.DIED, Why.ZERO_HP, Why.WOUNDED, Why.COLLAPSED, Why.ROLL_DUE, Why.STILL_DOWN, Why.HEALTHY_D6),
    *(Why.FATIGUE, Why.EXPIRED, Why.TIMER_OUT, Why.NO_REST, Why.NO_AID),
}


def bar(label: str, value: int, most: int, width: int, ink: str, flash: bool = False) -> Line:
    """Never looks full unless it is, nor empty unless it is."""
    room = max(0, width - len(label) - 1 - FIGURES)
    full = room if value == most else min(room - 1, ceil(room * value / most))
    low = "alarm" if value == 0 and ink == "hp" else "danger bold" if value * 4 <= most else "bold"
    return [
        (f"{label} ", "dim"),
        ("━" * full, ink),
        ("─" * (room - max(full, 0)), "faint"),
        (" " * bool(room), ""),
        (f"{value:>2}", "flash" if flash else low),
        (f"/{most:<2}", "dim"),
    ]


def ability_width(ability: Ability) -> int:
    """Room for its widest reading, so that nothing moves when it is injured."""
    return cell_len(ability.name) + len(" d10/12 ")


def ability(sheet: Health, it: Ability, flash: bool = False) -> Line:
    ink = "danger bold" if it.is_wound else "accent" if it.injuries else ""
    return [
        (f"{it.name} ", "dim"),
        (sheets.die(it), "flash" if flash else ink),
        ("!" * sheet.would_kill(it), "danger bold"),
    ]


def abilities(sheet: Health) -> Line:
    return joined((ability(sheet, each) for each in sheet.abilities), ("  ", ""))


def tray_width(dice: int, spaced: bool = True) -> int:
    return len("VIT 10/10 ") + (2 * dice - 1 if spaced else dice)


def tray(sheet: Vitality, width: int, flash: bool = False) -> Line:
    spaced = width >= tray_width(max(sheet.vit, sheet.max_vit))
    figure = "flash" if flash else "bold" if sheet.vit > 0 else "alarm"
    dice = [((glyph + " " * spaced) * getattr(sheet, pile), ink) for pile, (glyph, ink) in DICE.items()]
    *dice, (last, ink) = (span for span in dice if span[0])
    figures = [("VIT ", "dim"), (f"{sheet.vit:>2}", figure), (f"/{sheet.max_vit:<2} ", "dim")]
    return [*figures, *dice, (last.rstrip(), ink)]


def legend(health: bool, vitality: bool) -> Line:
    parts = [[(glyph, ink), (f" {pile.title()}", "dim")] for pile, (glyph, ink) in DICE.items() if vitality]
    return joined([*parts, [("!", "danger bold"), (" an Injury kills", "dim")] * health], ("  ", ""))


def name(character: Character) -> Line:
    return [(character.name, "dim strike" if character.dead else "foe" if character.is_foe else "bold")]


def name_width(characters: Iterable[Character], width: int) -> int:
    """For a column of names with a gap after it, in at most a fifth of the line."""
    return min(width // 5, max((cell_len(each.name) for each in characters), default=0)) + 2


def tabs(labels: Iterable[str], chosen: str | None) -> Line:
    return [(f" {label} ", "flash" if label == chosen else "dim") for label in labels]


def alarms(character: Character) -> Line:
    """A foe's fall is no alarm."""
    ink = "dim" if character.is_out else "alarm"
    return joined(
        ([(f" {word} " if ink == "alarm" else word, ink)] for word in sheets.alarms(character)), (" ", "")
    )


def extras(character: Character, brief: bool = True) -> Line:
    return joined([(text, "magic")] for text in sheets.extras(character, brief))


def event(it: Event) -> Line:
    """The same words as `words.sentence`, inked."""
    subject = joined(
        [[(it.who, "bold")] if it.who else [], [(words.changes(it), "")] * bool(it.changes)], (" ", "")
    )
    return joined([subject, reasons(it, "dim" if it.changes else "")], (": ", "dim"))


def reasons(it: Event, ink: str, skip: int = 0) -> Line:
    each = ([(words.reasons((why,)), "danger" if why.why in GRAVE else ink)] for why in it.reasons[skip:])
    return joined(each, (", ", ink))


def row(line: Line, chosen: bool, width: int) -> Line:
    """One row of a list, with the cursor on it or not."""
    return on(fit([("▌", "accent"), *line], width), "chosen") if chosen else [(" ", ""), *line]


def newsworthy(events: tuple[Event, ...]) -> list[Event]:
    """Initiative numbers are left to the full log: the order that they make is the news."""
    return [each for each in events if not each.reason(Why.INITIATIVE)]


def manual(command: Command, width: int) -> list[Line]:
    """A command's usage, help, options and example."""
    paragraphs: list[Line] = [[("  ", ""), (command.usage, "bold")], [(f"    {command.help}", "")]]
    paragraphs += [[(f"    {option}", "accent"), (f"  {option.help}", "dim")] for option in command.options]
    paragraphs.append([("    Example: ", "dim"), (command.example, "")])
    plain = ([(text.replace("`", ""), ink) for text, ink in line] for line in paragraphs)
    return [line for paragraph in plain for line in wrap(paragraph, width - 1, indent=4)]
