"""The one table of commands. Help, completion and docs are all read from it."""

from emberwatch.commands.language.spec import Command
from emberwatch.commands.topics import (
    agenda,
    attacks,
    bestiary,
    conditions,
    cues,
    dice,
    encounters,
    fights,
    health,
    history,
    journal,
    notes,
    players,
    random_tables,
    rests,
    roster,
    setup,
    supplies,
    tracking,
    vitality,
)
from emberwatch.model.campaign import Campaign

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
        cues,
        tracking,
        supplies,
        bestiary,
        encounters,
        notes,
        random_tables,
        players,
        setup,
        journal,
        history,
    )
]
COMMANDS = {command.word: command for topic in TOPICS for command in topic.commands}


def topics_for(campaign: Campaign) -> dict[str, list[Command]]:
    """Returns the commands of this table's games, by topic, with nothing in them of another game."""
    played = (None, *campaign.sheets_in_play)
    topics = {
        topic.title: [it.for_table(campaign) for it in topic.commands if it.game in played]
        for topic in TOPICS
    }
    return {title: commands for title, commands in topics.items() if commands}


def commands_for(campaign: Campaign) -> list[Command]:
    return [command for commands in topics_for(campaign).values() for command in commands]
