"""Taking back one entry alone, by playing all that followed it again without it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from time import thread_time

from emberwatch.dispatch import meaning
from emberwatch.dispatch.apply import apply
from emberwatch.model import limits, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry, RevertStep, RewindStep
from emberwatch.model.events import Event
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import listed, quoted
from emberwatch.reports.players import exposure
from emberwatch.rules import diff
from emberwatch.storage.history.played import Played, recorded
from emberwatch.storage.history.timeline import Timeline

Retold = tuple[Entry, Entry]  # one step as the story has it, and as it would be


def add(timeline: Timeline, id_: int) -> tuple[Event, ...]:
    return timeline.add(f"revert {id_}", without(timeline, id_))


def without(timeline: Timeline, id_: int) -> Played:
    """Returns what the campaign would be had that entry never been played. It changes nothing."""
    deadline = thread_time() + limits.REPLAY_SECONDS
    mistake = timeline.numbered(id_)
    _require_revertible(mistake)
    campaign, steps = _since(timeline, mistake)
    retold: list[Retold] = []
    slowest = 0.0
    for step in steps:
        if step.id == id_:
            mistake = step
            continue
        if (start := thread_time()) + slowest > deadline:
            raise _too_far_back(id_, f"what followed it takes more than {limits.REPLAY_SECONDS} s to replay")
        campaign, new = _replayed(timeline, step, campaign, id_)
        slowest = max(slowest, thread_time() - start)
        retold.append((step, new))
    secrets = exposure.exposed(mistake, retold, timeline.campaign, campaign)
    shown = listed(secrets, "and", most=4)
    if secrets and not exposure.only_hides(mistake):
        raise Refusal(
            f"Reverting entry {id_} would show the players {shown}, which they have not been shown."
        )
    events = (
        Event((why.Reverted(id_, quoted(mistake.line)),)),
        *(diff.compare(timeline.campaign, campaign) or [Event((why.SamePresent(),))]),
        *([Event((why.NowShown(shown),))] if secrets else []),
        *_newly_reached(retold),
    )
    changed = tuple(new.but(replayed=False) for old, new in retold if new != old)
    return Played(campaign, events, RevertStep(id_, changed))


def _require_revertible(entry: Entry) -> None:
    if entry.parent is None:
        raise Refusal(f"Entry {entry.id} is where the log starts, so there is nothing to take back.")
    if isinstance(entry.step, RevertStep | RewindStep):
        kind = "revert" if isinstance(entry.step, RevertStep) else "rewind"
        raise Refusal(f"Entry {entry.id} is itself a {kind}. Undo it, or rewind to entry {entry.parent}.")
    if entry.template_changes:
        raise Refusal(
            f"Entry {entry.id} changed only the bestiary. Use keep, forget or template to mend that."
        )


def _since(timeline: Timeline, mistake: Entry) -> tuple[Campaign, list[Entry]]:
    """Returns where to start, and the steps from there on, oldest first and with the mistake among them.

    The snapshots of steps that an earlier revert replayed hold its mistake, so the start is before them.
    """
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


def _replayed(timeline: Timeline, entry: Entry, campaign: Campaign, mistake: int) -> tuple[Campaign, Entry]:
    if entry.step is None:
        lack = "Release 1 did not record" if entry.seen is None else "The log does not hold"
        raise Refusal(
            f"Entry {mistake} stays, as {_named(entry)} cannot be replayed. {lack} what that takes."
        )
    try:
        played = apply(entry, campaign, timeline)
        new = recorded(entry, campaign, played)
        meaning.require_the_same(entry, new)
    except Refusal as refusal:
        raise Refusal(f"Without entry {mistake}, {_named(entry)} would no longer fit. {refusal}") from None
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
