"""The one table of commands and keys. Footer, help, completion and docs are all read from it."""

from collections.abc import Sequence

from emberwatch.commands.language.spec import Command, Key, Param
from emberwatch.commands.language.targets import require
from emberwatch.commands.screen_keys import SCREEN_KEYS
from emberwatch.commands.topics import (
    agenda,
    attacks,
    bestiary,
    conditions,
    dice,
    encounters,
    fights,
    health,
    history,
    journal,
    players,
    rests,
    roster,
    setup,
    supplies,
    tracking,
    vitality,
)
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal

TOPICS = [
    each.topic
    for each in (
        roster,
        health,
        vitality,
        rests,
        agenda,
        fights,
        attacks,
        dice,
        conditions,
        tracking,
        supplies,
        bestiary,
        encounters,
        players,
        setup,
        journal,
        history,
    )
]
COMMANDS = {command.word: command for topic in TOPICS for command in topic.commands}

KEY_GROUPS = {
    "The screen": SCREEN_KEYS,
    **{topic.title: tuple(key for command in topic.commands for key in command.keys) for topic in TOPICS},
}
KEYS: dict[str, Key] = {key.name: key for keys in KEY_GROUPS.values() for key in keys}
COMMAND_OF = {key.name: command for command in COMMANDS.values() for key in command.keys}
# What a referee who presses one game's key at the other's table is likely to want.
COUNTERPARTS = {"damage": "wound", "wound": "damage", "heal": "restore", "restore": "heal"}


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


def is_played(key: Key, campaign: Campaign) -> bool:
    return key.name not in COMMAND_OF or COMMAND_OF[key.name].game in (None, *campaign.sheets_in_play)


def spending_key(who: Sequence[Character]) -> Key:
    """What pays for a parry or the like: Action Dice, or Stamina for those who have none."""
    return KEYS["spend_for" if any(each.vitality for each in who) else "stamina_for"]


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
    if key.name not in COMMAND_OF:
        return
    param = _who_param(COMMAND_OF[key.name])
    for character in who:
        require(character, param.sheet, param.dead)
        if key.tries:
            key.tries(character)


def _who_param(command: Command) -> Param[object]:
    return next(param for param in command.params if param.targets)
