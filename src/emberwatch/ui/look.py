"""Themes. Colour only ever repeats what a glyph or a word already says."""

from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from emberwatch.ui.lines import Line, Span, fit

# Orange against blue, not red against green, so that the pairs hold for colour-blind eyes.
# The dark greys stay near neutral, which keeps them apart on a terminal of 256 colours.
COLOURS = {
    "ember": {
        "paper": "#171412",
        "raised": "#27221f",
        "chosen": "#3d342e",
        "text": "#e4dfda",
        "dim": "#b0a498",
        "faint": "#5a514a",
        "accent": "#ffb454",
        "danger": "#ff8470",
        "hp": "#f08a4b",
        "stamina": "#6fb8d6",
        "magic": "#c3a6ff",
        "foe": "#9db4c8",
    },
    "light": {
        "paper": "#fdfaf3",
        "raised": "#ebe9e6",
        "chosen": "#fbdfa8",
        "text": "#2b2622",
        "dim": "#635a52",
        "faint": "#b5aca2",
        "accent": "#914500",
        "danger": "#b01c0b",
        "hp": "#c8570f",
        "stamina": "#1b668c",
        "magic": "#6740b8",
        "foe": "#3f5d78",
    },
}
INKS = {
    "": "{text} on {paper}",
    **{name: f"{{{name}}}" for name in ("dim", "faint", "accent", "danger", "hp", "stamina", "magic", "foe")},
    "raised": "on {raised}",
    "chosen": "on {chosen}",
    "key": "bold {accent}",
    "alarm": "bold {paper} on {danger}",
    "flash": "bold {paper} on {accent}",
}
COLOURLESS = {
    **dict.fromkeys(INKS, "none"),
    "faint": "dim",
    "danger": "bold",
    "key": "bold",
    "chosen": "bold",
    "alarm": "bold reverse",
    "flash": "reverse",
}
ASCII = str.maketrans("■□◇◆✕█░●►▹▌→←↑↓·…×─━│┃╭╮╰╯┏┓┗┛", "#o+*x#.*>-|><^v-~x-=|#++++####")


class Look(NamedTuple):
    theme: str
    ascii: bool = False
    colour: bool = True

    def strip(self, line: Line, width: int, ground: str = "") -> Strip:
        return _strip(self, tuple(line), width, ground)


@lru_cache(maxsize=256)  # a line that has only moved, as in the log, is not rendered again
def _strip(look: Look, line: tuple[Span, ...], width: int, ground: str) -> Strip:
    spans = ((text.translate(ASCII) if look.ascii else text, ink) for text, ink in fit(list(line), width))
    return Strip([Segment(text, _style(look, ground, ink)) for text, ink in spans], width)


@lru_cache(maxsize=512)
def _style(look: Look, ground: str, ink: str) -> Style:
    inks = INKS if look.colour else COLOURLESS
    names = ["", *ground.split(), *ink.split()]  # any other name is an attribute, such as bold
    return Style.combine(Style.parse(inks.get(name, name).format(**COLOURS[look.theme])) for name in names)
