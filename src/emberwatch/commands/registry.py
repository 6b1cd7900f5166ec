"""The one table of commands and keys. Footer, help, completion and docs are all read from it."""

from collections.abc import Sequence

from emberwatch.commands.language.spec import Command, Key, Param
from emberwatch.commands.language.targets import require
from emberwatch.commands.topics import (
    bestiary,
    dice,
    fights,
    health,
    history,
    rests,
    roster,
    setup,
    tracking,
    vitality,
)
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal

TOPICS = [
    each.topic for each in (roster, health, vitality, rests, fights, dice, tracking, bestiary, setup, history)
]
COMMANDS = {command.word: command for topic in TOPICS for command in topic.commands}

USING_KEYS = (
    "Keys go to whoever is marked, or with no marks, to whoever is selected. "
    "A number typed first is its amount: "
    "`7d` deals 7 damage, and `15/2d` half of 15. "
    "Without one, damage and healing ask, and the others take 1. "
    "`esc` clears the number and the marks. `enter` settles what is due for the selected character."
)
# These steer the screen and type no command.
SCREEN_KEYS = (
    Key("j", "down", "Select the next character; so does the down arrow"),
    Key("k", "up", "Select the one before; so does the up arrow"),
    Key("space", "mark", "Mark, to act on several at once"),
    Key("/", "jump", "Jump to a name"),
    Key(".", "repeat", "Repeat the last amount, until the clock moves"),
    Key("tab", "due", "The Due list; Enter settles an item"),
    Key("L", "log", "The full log: search, filter, rewind"),
    Key(":", "command", "The command line, with completion", footer="command"),
    Key("ctrl+p", "palette", "The command line, listing every command"),
    Key("ctrl+o", "open", "Open a recent campaign"),
    Key("ctrl+s", "save_as", "Save somewhere else, and play on there"),
    Key("ctrl+t", "theme", "Change the theme"),
    Key("?", "help", "Keys, commands and rules"),
    Key("q", "quit", "Quit; everything is already saved"),
)
KEY_GROUPS = {
    "The screen": SCREEN_KEYS,
    **{topic.title: tuple(key for command in topic.commands for key in command.keys) for topic in TOPICS},
}
KEYS = {key.name: key for keys in KEY_GROUPS.values() for key in keys}
COMMAND_OF = {key.name: command for command in COMMANDS.values() for key in command.keys}


def topics_for(campaign: Campaign) -> dict[str, list[Command]]:
    """The commands of the games that this table plays, by topic, with nothing in them of another game."""
    played = (None, *campaign.sheets_in_play)
    topics = {
        topic.title: [it.for_table(campaign) for it in topic.commands if it.game in played]
        for topic in TOPICS
    }
    return {title: commands for title, commands in topics.items() if commands}


def commands_for(campaign: Campaign) -> list[Command]:
    return [command for commands in topics_for(campaign).values() for command in commands]


def keys_for(campaign: Campaign) -> dict[str, Sequence[Key]]:
    topics = {title: [key for it in some for key in it.keys] for title, some in topics_for(campaign).items()}
    return {"The screen": SCREEN_KEYS, **topics}


def check_applies(key: Key, campaign: Campaign, who: list[Character]) -> None:
    """Raises the reason why this key can do nothing with these characters."""
    if key.when:
        key.when(campaign)
    check_targets(key, who)


def check_targets(key: Key, who: Sequence[Character]) -> None:
    if not key.has_targets:
        return
    if not who:
        raise Refusal("There is nobody here yet. Add a character first.")
    param = _who_param(COMMAND_OF[key.name])
    for character in who:
        require(character, param.sheet, param.dead)
        if key.tries:
            key.tries(character)


def _who_param(command: Command) -> Param[object]:
    return next(param for param in command.params if param.targets)
