"""The advice that goes with all keys, in the help and the docs."""

ADVICE = {
    "Finding anything": (
        "`ctrl+p` finds actions, characters, encounters, templates, commands and rules, in your own words. "
        "`;` is a short menu for the selection. "
        "A name or a command typed with no prompt open, and then `enter`, changes nothing: "
        "it selects the character, or goes to the search."
    ),
    "Using keys": (
        "Keys go to whoever is marked, or with no marks, to whoever is selected. "
        "A number typed first is the key's amount, and may be a sum such as `15/2`. "
        "Without one, a key asks or takes 1. "
        "`esc` clears the number and the marks. `enter` settles what is due for the selected character. "
        "The arrows follow the grid of cards."
    ),
    "The mouse": (
        "A click selects, a double click shows the character in full, a right click opens a menu, "
        "and ctrl+click marks. A right click on no one, or on the top bar, opens the table's menu. "
        "A click on a line of the log corrects it. Hints, tabs, fields and Due items can be clicked too. "
        "Drag over any text to select it, and `ctrl+c` copies it."
    ),
    "The players' screen": (
        "Share the game with phones and a TV, or run `emberwatch watch` in a second terminal. "
        "Both follow the game live, "
        "without your notes, your foes' numbers or anyone hidden. "
        "For paper, `emberwatch print --output sheets.html` writes the party's sheets."
    ),
}
