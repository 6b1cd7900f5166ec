"""Taking back or correcting one entry alone, by playing all that followed it again."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, takewhile
from time import thread_time

from emberwatch.commands import action as actions
from emberwatch.commands.corrections import Mistake
from emberwatch.commands.language.context import Context, Revert, World
from emberwatch.dispatch import meaning
from emberwatch.dispatch.apply import apply, run_command
from emberwatch.dispatch.dice import RecordingRoller
from emberwatch.model import limits, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import CommandStep, Entry, RevertStep, RewindStep
from emberwatch.model.events import Event
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed, quoted
from emberwatch.reports.players import exposure
from emberwatch.rules import diff
from emberwatch.storage.history.played import Played, recorded
from emberwatch.storage.history.timeline import Timeline

Retold = tuple[Entry, Entry]  # one step as the story has it, and as it would be
# Given the mistake and the campaign before it, returns the line to play instead and what that does.
Correction = Callable[[Entry, Campaign], tuple[str, Played]]


def play(asked: Revert, timeline: Timeline, world: World, seed: int) -> Played:
    """Returns what a revert or a correction does. It changes nothing."""
    if asked.instead is None:
        return _rewritten(timeline, asked.entry, None)
    typed = actions.parse(asked.instead, timeline.campaign)

    def correction(mistake: Entry, campaign: Campaign) -> tuple[str, Played]:
        action, step = typed, CommandStep(mistake.id)
        if isinstance(mistake.step, CommandStep):
            action = Mistake(mistake, Context(campaign, world, RecordingRoller(seed))).with_its_roll(typed)
            step = CommandStep(mistake.step.number, mistake.step.dice)
        if action.line == mistake.line:
            raise Refusal("That is what it says already.")
        played = run_command(action, step, campaign, world, seed)
        if not isinstance(played, Played):
            raise Refusal("Only a command that changes the campaign can take an entry's place.")
        return action.line, played

    return _rewritten(timeline, asked.entry, correction)


def play_again(step: RevertStep, id_: int, timeline: Timeline) -> Played:
    """Returns what a stored revert or correction does on another timeline, where its entry is `id_`."""
    if (instead := step.instead) is None:
        return _rewritten(timeline, id_, None)
    return _rewritten(timeline, id_, lambda _, campaign: (instead.line, apply(instead, campaign, timeline)))


def as_it_stands(timeline: Timeline, id_: int) -> tuple[Entry, Campaign]:
    """Returns an entry as the story now has it, and the campaign just before it. Refuses as a revert does."""
    campaign, steps = _since(timeline, id_)
    for step in takewhile(lambda it: it.id < id_, steps):
        campaign = apply(step, campaign, timeline).campaign
    return next(it for it in steps if it.id == id_), campaign


def _rewritten(timeline: Timeline, id_: int, correction: Correction | None) -> Played:
    """Returns what the campaign would be had that entry never been played, or been played as corrected."""
    deadline = thread_time() + limits.REPLAY_SECONDS
    campaign, steps = _since(timeline, id_)
    mistake = next(it for it in steps if it.id == id_)
    supposing = f"With entry {id_} corrected" if correction else f"Without entry {id_}"
    instead: Entry | None = None
    retold: list[Retold] = []
    slowest = 0.0
    for step in steps:
        if step is mistake:
            if correction:
                campaign, instead = _corrected(mistake, campaign, correction)
            continue
        if (start := thread_time()) + slowest > deadline:
            raise _too_far_back(id_, f"what followed it takes more than {limits.REPLAY_SECONDS} s to replay")
        _require_replayable(step, id_)
        campaign, new = _replayed(timeline, step, campaign, supposing)
        slowest = max(slowest, thread_time() - start)
        retold.append((step, new))
    secrets = exposure.exposed(mistake, instead, retold, timeline.campaign, campaign)
    shown = listed(secrets, "and", most=4)
    if secrets and not exposure.only_hides(mistake):
        doing = "Correcting" if instead else "Reverting"
        raise Refusal(f"{doing} entry {id_} would show the players {shown}, which they have not been shown.")
    heading = why.Corrected if instead else why.Reverted
    events = (
        Event((heading(id_, quoted((instead or mistake).line)),)),
        *(diff.compare(timeline.campaign, campaign) or [Event((why.SamePresent(),))]),
        *([Event((why.NowShown(shown),))] if secrets else []),
        *_newly_reached(retold),
    )
    changed = tuple(new.but(replayed=False) for old, new in retold if new != old)
    return Played(campaign, events, RevertStep(id_, changed, instead))


def _corrected(mistake: Entry, campaign: Campaign, correction: Correction) -> tuple[Campaign, Entry]:
    try:
        line, played = correction(mistake, campaign)
    except Refusal as refusal:
        raise Refusal(f"That does not fit in place of {_named(mistake)}. {refusal}") from None
    return played.campaign, recorded(mistake.but(line=line, replayed=False), campaign, played)


def _require_revertible(entry: Entry) -> None:
    if entry.parent is None:
        raise Refusal(f"Entry {entry.id} is where the log starts, so there is nothing to take back.")
    if instead := entry.correction:
        raise Refusal(f"Entry {entry.id} is itself a correction. Undo it, or correct entry {instead.id}.")
    if isinstance(entry.step, RevertStep | RewindStep):
        kind = "revert" if isinstance(entry.step, RevertStep) else "rewind"
        raise Refusal(f"Entry {entry.id} is itself a {kind}. Undo it, or rewind to entry {entry.parent}.")
    if entry.template_changes:
        raise Refusal(
            f"Entry {entry.id} changed only the bestiary. Use keep, forget or template to mend that."
        )


def _since(timeline: Timeline, id_: int) -> tuple[Campaign, list[Entry]]:
    """Returns where to start, and the steps from there on, oldest first and with the mistake among them.

    The snapshots of steps that an earlier revert replayed hold its mistake, so the start is before them.
    """
    mistake = timeline.numbered(id_)
    _require_revertible(mistake)
    steps: list[Entry] = []
    for step in islice(timeline.story_backwards(), limits.REPLAYED + 2):
        if step.id < mistake.id and not any(it.id == mistake.id for it in steps):
            raise Refusal(f"Entry {mistake.id} has already been undone, rewound over or reverted.")
        if step.id < mistake.id and not step.replayed:
            return timeline.campaign_at(step.id), steps[::-1]
        steps.append(step)
        if step.id == mistake.id and step.parent and not step.replayed and len(steps) <= limits.REPLAYED + 1:
            return timeline.campaign_at(step.parent), steps[::-1]
    raise _too_far_back(mistake.id, f"a revert replays at most {limits.REPLAYED} steps")


def _too_far_back(id_: int, cause: str) -> Refusal:
    return Refusal(f"Entry {id_} is too far back: {cause}. Mend it with set, or rewind.")


def _require_replayable(entry: Entry, mistake: int) -> None:
    if entry.step is None:
        lack = "Release 1 did not record" if entry.seen is None else "The log does not hold"
        raise Refusal(
            f"Entry {mistake} stays, as {_named(entry)} cannot be replayed. {lack} what that takes."
        )


def _replayed(timeline: Timeline, entry: Entry, campaign: Campaign, supposing: str) -> tuple[Campaign, Entry]:
    try:
        played = apply(entry, campaign, timeline)
        new = recorded(entry, campaign, played)
        meaning.require_the_same(entry, new)
    except Refusal as refusal:
        raise Refusal(f"{supposing}, {_named(entry)} would no longer fit. {refusal}") from None
    return played.campaign, new


def _named(step: Entry) -> str:
    return f"entry {step.id} ({quoted(step.line)})"


def _newly_reached(retold: Sequence[Retold]) -> Iterator[Event]:
    entries: dict[str, list[int]] = {}
    for old, new in retold:
        if names := meaning.newly_reached(old, new):
            entries.setdefault(listed(dict.fromkeys(names), "and", most=4), []).append(old.id)
    for who, ids in entries.items():
        numbers = f"{'entry' if len(ids) == 1 else 'entries'} {listed(ids, 'and', most=6)}"
        yield Event((why.NowIncluded(numbers, who),))
