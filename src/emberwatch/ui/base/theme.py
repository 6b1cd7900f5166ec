"""Themes and text styles. Colour only ever repeats what a glyph or a word already says."""

from enum import StrEnum

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme


class Tone(StrEnum):
    """Every style that text may have. The loud ones are reversed, so that they stay loud with NO_COLOR."""

    PLAIN = ""
    STRONG = "bold"
    DIM = "$dim"
    FAINT = "$faint"
    ASIDE = "italic $dim"
    EMPHASIS = "italic"
    LIVE = "underline $accent"
    DEAD = "strike $dim"
    ACCENT = "$accent"
    KEY = "bold $accent"
    FLASH = "bold reverse $accent"
    DANGER = "$error"
    GRAVE = "bold $error"
    ALARM = "bold reverse $error"
    HP = "$hp"
    STAMINA = "$stamina"
    MAGIC = "$magic"
    CONDITION = "$condition"
    FOE = "$foe"
    CHOSEN = "on $chosen"


def _theme(name: str, dark: bool, colours: dict[str, str]) -> Theme:
    paper, raised, chosen, accent = (colours[each] for each in ("paper", "raised", "chosen", "accent"))
    stock_widgets = {
        "border": accent,
        "border-blurred": colours["faint"],
        "block-cursor-background": chosen,
        "block-cursor-foreground": colours["plain"],
        "block-cursor-text-style": "none",
        "block-cursor-blurred-background": chosen,
        "input-selection-background": accent,
        "input-selection-foreground": paper,
        "scrollbar": colours["faint"],
        "scrollbar-background": raised,
    }
    return Theme(
        name,
        primary=accent,
        accent=accent,
        warning=accent,
        error=colours["danger"],
        foreground=colours["plain"],
        background=paper,
        surface=raised,
        panel=chosen,
        dark=dark,
        variables=colours | stock_widgets,
    )


# Orange against blue, not red against green, so that the pairs hold for colour-blind eyes.
# The dark greys stay near neutral, which keeps them apart on a terminal of 256 colours.
EMBER = {
    "paper": "#171412",
    "raised": "#27221f",
    "chosen": "#3d342e",
    "plain": "#e4dfda",
    "dim": "#b0a498",
    "faint": "#6b6158",
    "accent": "#ffb454",
    "danger": "#ff8470",
    "hp": "#f08a4b",
    "stamina": "#6fb8d6",
    "magic": "#c3a6ff",
    "condition": "#e6d36a",
    "foe": "#9db4c8",
}
LIGHT = {
    "paper": "#fdfaf3",
    "raised": "#f0ece4",
    "chosen": "#fbdfa8",
    "plain": "#2b2622",
    "dim": "#635a52",
    "faint": "#a89f95",
    "accent": "#914500",
    "danger": "#b01c0b",
    "hp": "#c8570f",
    "stamina": "#1b668c",
    "magic": "#6740b8",
    "condition": "#5f5a00",
    "foe": "#3f5d78",
}
THEMES = (_theme("ember", True, EMBER), _theme("light", False, LIGHT))

# Each ASCII character, and the glyphs that it stands in for: ours, and those of Textual's widgets.
STAND_INS = {
    "#": "■█┏┓┗┛",
    "o": "□",
    "+": "✓◇╭╮╰╯┌┐└┘├┤┬┴┼",
    "*": "◆●•▪",
    "x": "✕×",
    ".": "░",
    ">": "›►→▹▶",
    "<": "←",
    "^": "↑▲",
    "v": "↓▼",
    "~": "…",
    "-": "·─▔▁",
    "=": "━╸╺",
    "|": "│┃▌▐▎▊▏▕▍▋▉",
    " ": "▂▃▄▅▆▇▀",
}
ASCII = {ord(glyph): plain for plain, glyphs in STAND_INS.items() for glyph in glyphs}


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(ASCII), style, control) for text, style, control in segments]
