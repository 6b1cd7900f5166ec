"""Changing creatures who are not on the roster, with the commands that change those who are."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from emberwatch.commands.language import syntax
from emberwatch.commands.language.context import Context
from emberwatch.commands.language.params import plain
from emberwatch.commands.language.running import run_line
from emberwatch.commands.language.spec import Param
from emberwatch.commands.topics import attacks, conditions, cues, roster, tracking
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Sheet
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import listed
from emberwatch.rules import validation
from emberwatch.rules.outcomes.outcome import Outcome

COMMANDS = {
    it.word: it
    for topic in (roster.topic, attacks.topic, conditions.topic, cues.topic, tracking.topic)
    for it in topic.commands
}
EDITS = (
    *("set", "stat", "attack", "rename", "note", "hide", "reveal", "remove"),
    *("counter", "condition", "clear", "secret", "cue"),
)


def command(allowed: Iterable[str]) -> Param[str]:
    return plain("COMMAND", str, *allowed, greedy=True)


class _Roster(Campaign, frozen=True, dict=True):
    """A campaign of only these creatures. It keeps the table's game, whatever sheets a template has."""

    game: Sheet | None = None

    @property
    def only_game(self) -> Sheet | None:
        return self.game


def _as_roster(campaign: Campaign, creatures: Iterable[Character]) -> Campaign:
    """Returns a campaign of the same games, that holds only these."""
    setup = campaign.setup.but(sheets=campaign.sheets, abilities=campaign.ability_names)
    with_ids = tuple(it.but(id=it.name) for it in creatures)  # only for as long as the command runs
    return _Roster(campaign.name, campaign.clock, with_ids, setup=setup, game=campaign.only_game)


class Revision(NamedTuple):
    """What a command made of some creatures."""

    creatures: tuple[Character, ...]
    old_names: dict[str, str]  # by new name, of those whom it renamed


def run(context: Context, creatures: Iterable[Character], line: str, allowed: Iterable[str]) -> Revision:
    """Returns what the command would do if these were the whole roster."""
    word = next((it.raw.lower() for it in syntax.words(line)), "")
    if word not in allowed:
        raise unknown(word, "a command for creatures off the roster", allowed)
    before = _as_roster(context.campaign, creatures)
    outcome = run_line(COMMANDS[word], line, replace(context, campaign=before, off_roster=True))
    assert isinstance(outcome, Outcome)
    if outcome.campaign.encounters:
        raise Refusal("A template belongs to no encounter. Leave out to=.", "to")
    validation.check_change(before, outcome.campaign)
    after = outcome.campaign.characters
    old_names = {it.name: it.id for it in after if it.id != it.name and it.id in before.by_id}
    return Revision(tuple(it.but(id="") for it in after), old_names)


def summary(creatures: Iterable[Character], revision: Revision) -> str:
    """Returns what `run` did to them, in words."""
    before, after = {it.name: it for it in creatures}, {it.name: it for it in revision.creatures}
    was = revision.old_names
    kinds = {
        "added": [name for name in after if name not in before and name not in was],
        "changed": [name for name, it in after.items() if before.get(name, it) != it],
        "taken out": [name for name in before if name not in after and name not in was.values()],
    }
    told = [f"{listed(who, 'and', most=4)} {what}" for what, who in kinds.items() if who]
    return ", ".join([*(f"{old} renamed {new}" for new, old in was.items()), *told])
