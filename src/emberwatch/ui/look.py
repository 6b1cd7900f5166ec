"""Themes. Colour only ever repeats what a glyph or a word already says."""

from dataclasses import dataclass
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from emberwatch.ui.lines import Line, fit

# Orange against blue, not red against green, so that the pairs hold for colour-blind eyes.
COLOURS = {
    "ember": {
        "paper": "#181310",
        "raised": "#261e18",
        "chosen": "#40301f",
        "text": "#efe4d4",
        "dim": "#a89783",
        "faint": "#5c4d40",
        "accent": "#ffb454",
        "danger": "#ff7a66",
        "hp": "#f08a4b",
        "stamina": "#6fb8d6",
        "magic": "#c3a6ff",
        "foe": "#9db4c8",
    },
    "light": {
        "paper": "#fbf6ec",
        "raised": "#efe5d2",
        "chosen": "#f5d9a6",
        "text": "#2e241b",
        "dim": "#6b5c4b",
        "faint": "#b9aa94",
        "accent": "#9a4d00",
        "danger": "#b3200e",
        "hp": "#bf5213",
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


@dataclass(frozen=True)
class Look:
    theme: str
    ascii: bool = False
    colour: bool = True

    def strip(self, line: Line, width: int, ground: str = "") -> Strip:
        spans = fit(line, width)
        return Strip(
            [
                Segment(text.translate(ASCII) if self.ascii else text, _style(self, ground, ink))
                for text, ink in spans
            ],
            width,
        )


@lru_cache(maxsize=512)
def _style(look: Look, ground: str, ink: str) -> Style:
    inks = INKS if look.colour else COLOURLESS
    names = ["", *ground.split(), *ink.split()]  # any other name is an attribute, such as bold
    return Style.combine(Style.parse(inks.get(name, name).format(**COLOURS[look.theme])) for name in names)
