"""Changing creatures who are not on the roster, with the commands that change those who are."""

from collections.abc import Iterable
from dataclasses import replace

from emberwatch.commands.language import syntax
from emberwatch.commands.language.calling import call
from emberwatch.commands.language.context import Context
from emberwatch.commands.language.params import plain
from emberwatch.commands.language.spec import Param
from emberwatch.commands.topics import attacks, roster, tracking
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.rules import validation
from emberwatch.rules.outcome import Outcome

COMMANDS = {it.word: it for topic in (roster.topic, attacks.topic, tracking.topic) for it in topic.commands}
EDITS = (
    *("set", "stat", "attack", "rename", "note", "hide", "reveal", "remove"),
    *("counter", "condition", "clear", "secret"),
)


def command(allowed: Iterable[str]) -> Param[str]:
    return plain("COMMAND", str, *allowed, greedy=True)


def as_roster(campaign: Campaign, creatures: Iterable[Character]) -> Campaign:
    """A campaign of the same games, that holds only these."""
    setup = campaign.setup.but(sheets=campaign.sheets, abilities=campaign.ability_names)
    return Campaign(campaign.name, campaign.clock, tuple(creatures), setup=setup)


def run(context: Context, creatures: Iterable[Character], line: str, allowed: Iterable[str]) -> Outcome:
    """What the command would do if these were the whole roster."""
    word = next((it.raw.lower() for it in syntax.words(line)), "")
    if word not in allowed:
        raise unknown(word, "a command for creatures off the roster", allowed)
    before = as_roster(context.campaign, creatures)
    outcome = call(COMMANDS[word], line, replace(context, campaign=before, off_roster=True))
    assert isinstance(outcome, Outcome)
    if outcome.campaign.encounters:
        raise Refusal("A template belongs to no encounter. Leave out to=.", "to")
    validation.check_change(before, outcome.campaign)
    return outcome
