"""Applying a stored step to a campaign. Undo past a tap, a revert and a retried save all come here."""

from emberwatch.commands import action as actions
from emberwatch.commands import player_actions
from emberwatch.commands.action import Action
from emberwatch.commands.language.context import Characters, CommandResult, Context, World
from emberwatch.dispatch.dice import RecordingRoller
from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import BestiaryStep, CommandStep, EditStep, Entry, RewindStep, TapStep
from emberwatch.model.refusal import Refusal
from emberwatch.notation.notes.notebook import Notebook
from emberwatch.rules import diff, merge, validation
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.storage.history.played import Played
from emberwatch.storage.history.timeline import Timeline


def apply(entry: Entry, campaign: Campaign, source: Timeline) -> Played:
    """Plays an entry's step on another campaign than it was first played on. `source` holds the entry."""
    match entry.step:
        case CommandStep() as step:
            action = actions.parse(f"{entry.line} {step.implied}")
            played = run_command(action, step, campaign, _Copies(step.copied, step.spreadsheet), step.number)
            if not isinstance(played, Played):
                raise Refusal("It would have nothing left to do.")
            return played
        case TapStep() as step:
            return run_tap(step, campaign)
        case EditStep() | RewindStep():
            before, after = source.campaign_at(entry.parent or entry.id), source.campaign_at(entry.id)
            heading = [it for it in entry.events[:1] if it.has(why.Edited)]
            return run_edit(before, after, Outcome(campaign).log(*heading))
        case BestiaryStep() as step:
            return Played(campaign, entry.events, step)
    raise Refusal("The log does not hold what that takes.")


def run_command(
    action: Action, step: CommandStep, campaign: Campaign, world: World, seed: int
) -> CommandResult:
    """Runs a command with whatever dice its step already holds, and records all that it takes in."""
    roller = RecordingRoller(seed, step.dice)
    context = Context(campaign, world, roller, step.number, step.days_in_week, notes_read=dict(step.notes))
    context.drawn_before = dict(step.drawn)
    result = actions.run(action, context)
    if not isinstance(result, Outcome):
        return result
    copied, meant = tuple(context.copied.values()), tuple(context.meant.items())
    step = step.but(dice=tuple(roller.fallen), copied=copied, meant=meant, used=tuple(context.used))
    step = step.but(notes=tuple(context.notes_read.items()), drawn=tuple(context.drawn.items()))
    return Played.of(result, step.but(spreadsheet=context.spreadsheet))


def run_tap(step: TapStep, campaign: Campaign) -> Played:
    """Plays a request for its character, whatever they are called by now."""
    if (character := campaign.by_id.get(step.player_id)) is None:
        raise Refusal(f"{step.request.who} would not be here.")
    step = step.but(request=step.request.but(who=character.name))
    return Played.of(player_actions.run(step.request, campaign), step)


def run_edit(before: Campaign, after: Campaign, onto: Outcome) -> Played:
    """Makes the change from one campaign to another on a third."""
    campaign = merge.merged(before, after, onto.campaign)
    validation.check_change(onto.campaign, campaign)
    return Played(campaign, (*onto.events, *diff.compare(onto.campaign, campaign)), EditStep())


class _Copies:
    """A bestiary, another save and a spreadsheet that hold only what a command once copied from them."""

    def __init__(self, copied: Characters, spreadsheet: str) -> None:
        self._copied, self._spreadsheet = copied, spreadsheet

    def templates(self) -> Characters:
        return self._copied

    def samples(self) -> Characters:
        return ()

    def notes(self) -> Notebook:
        return Notebook()

    def checkpoints(self) -> dict[str, int]:
        return {}

    def campaign_at(self, path: str) -> Campaign:
        return Campaign(path, characters=self._copied)

    def spreadsheet_at(self, path: str) -> str:
        return self._spreadsheet
