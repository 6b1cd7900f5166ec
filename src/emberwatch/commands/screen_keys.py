"""The keys that steer the screen and type no command, and the advice that goes with all keys."""

from emberwatch.commands.language.spec import Key
from emberwatch.model.character import Character
from emberwatch.rules.fights import fight

ADVICE = {
    "Using keys": (
        "Keys go to whoever is marked, or with no marks, to whoever is selected. "
        "A number typed first is the key's amount, and may be a sum such as `15/2`. "
        "Without one, a key asks or takes 1. "
        "`esc` clears the number and the marks. `enter` settles what is due for the selected character. "
        "The arrows follow the grid of cards."
    ),
    "The mouse": (
        "A click selects, a double click shows the character in full, a right click opens the menu, "
        "and ctrl+click marks. Hints, tabs, fields and Due items can be clicked too. "
        "Drag over any text to select it, and `ctrl+c` copies it."
    ),
    "The players' screen": (
        "Share the game with phones and a TV, or run `emberwatch watch` in a second terminal. "
        "Both follow the game live, "
        "without your notes, your foes' numbers or anyone hidden. "
        "For paper, `emberwatch print --output sheets.html` writes the party's sheets."
    ),
}


def _anyone(_: Character) -> None:
    """Applies to whoever is there."""


SCREEN_KEYS = (
    Key(";", "menu", "A menu of what applies to the selection"),
    Key("j", "down", "Select the next character"),
    Key("k", "up", "Select the one before"),
    Key("space", "mark", "Mark, to act on several at once", tries=_anyone),
    Key("ctrl+g", "mark_group", "Mark the whole group, or all like foes", tries=_anyone),
    Key("/", "jump", "Jump to a name"),
    Key("N", "current", "Back to whoever is up now", when=fight.current),
    Key("l", "details", "Look at the selection, and whoever is up, in full", tries=_anyone),
    Key(".", "repeat", "Repeat the last amount, until the clock moves"),
    Key("ctrl+z", "take_back", "Take back the last quick run of keys, whole", also="after a slip"),
    Key("tab", "due", "The Due list; Enter settles an item"),
    Key("L", "log", "The full log: search, filter, rewind, revert"),
    Key("ctrl+r", "recap", "The evening's recap, to copy for the players"),
    Key(":", "command", "The command line, with completion", footer="command"),
    Key("ctrl+p", "palette", "The command line, listing every command"),
    Key("ctrl+l", "share", "Share the game with phones and a TV"),
    Key("ctrl+o", "open", "Open a recent campaign"),
    Key("ctrl+s", "save_as", "Save somewhere else, and play on there"),
    Key("ctrl+t", "theme", "Change the theme"),
    Key("?", "help", "Keys, commands and rules"),
    Key("q", "quit", "Quit; everything is already saved"),
)
