"""Players' steps on the timeline. When the referee goes back or forward past one, it is played again."""

from collections.abc import Iterable, Sequence
from functools import partial

from emberwatch.commands import player_actions
from emberwatch.commands.language.context import Undo
from emberwatch.model.campaign import Campaign
from emberwatch.model.entry import Entry
from emberwatch.model.events import Event
from emberwatch.model.reasons import Why, because
from emberwatch.model.refusal import Refusal
from emberwatch.model.requests import PlayerRequest
from emberwatch.rules import diff
from emberwatch.storage.history.played import Played
from emberwatch.storage.history.timeline import Timeline


class PlayerActed(Refusal):
    """An undo that must say whose step it means."""


def play(request: PlayerRequest, campaign: Campaign) -> Played:
    outcome = player_actions.run(request, campaign)
    return Played(outcome.campaign, outcome.events, request=request)


def add(request: PlayerRequest, timeline: Timeline) -> tuple[Event, ...]:
    return timeline.add(
        player_actions.heading(request), play(request, timeline.campaign), partial(play, request)
    )


def latest(timeline: Timeline) -> tuple[list[Entry], Entry]:
    """The players' steps since the referee's last, newest first, and that one."""
    theirs, entry = [], timeline.entry(timeline.head)
    while entry.request and entry.parent:
        theirs.append(entry)
        entry = timeline.entry(entry.parent)
    return theirs, entry


def applied(steps: Iterable[Entry]) -> list[Entry]:
    """Those that changed a sheet, and did not only ask."""
    return [it for it in steps if it.request and not it.request.is_waiting]


def to_undo(asked: Undo, timeline: Timeline) -> tuple[Entry, list[Entry]]:
    """The step that is meant, and the players' steps after it, newest first."""
    theirs, own = latest(timeline)
    steps, acted = [*theirs, own], applied(theirs)
    if asked.entry is not None:
        if (step := next((it for it in steps if it.id == asked.entry), None)) is None:
            raise Refusal(f"Entry {asked.entry} is neither your last step nor a player's since. Try revert.")
    elif asked.whose == "theirs":
        if not theirs:
            raise Refusal("No player has taken a step since your last.")
        step = (acted or theirs)[0]
    elif acted and asked.whose != "mine":
        raise PlayerActed(
            f"A player has acted since your last step: {acted[0].line}. "
            "To take that back: undo theirs. To keep it, and take back your own: undo mine."
        )
    else:
        step = own
    return step, steps[: steps.index(step)]


def to_redo(timeline: Timeline) -> tuple[Entry, list[Entry]]:
    """The step that was undone last, and the players' steps that now stand in its place, newest first."""
    theirs, own = latest(timeline)
    for at, fork in enumerate([*theirs, own]):
        for child in timeline.children(fork.id):
            if not is_among(child, theirs):
                return child, theirs[:at]
    raise Refusal("There is nothing to redo.")


def is_among(step: Entry, others: Iterable[Entry]) -> bool:
    """Whether it is a player's step that one of these repeats."""
    if (request := step.request) is None:
        return False
    return any(
        it.request and (it.request.number, it.request.tap) == (request.number, request.tap) for it in others
    )


def keep(newest_first: Sequence[Entry], before: Campaign, timeline: Timeline) -> list[Event]:
    """Plays them again at the head. `before` is the campaign in which they last stood."""
    now = {old: new for new, old in diff.renames(before, timeline.campaign).items()} if newest_first else {}
    told = []
    for step in reversed(newest_first):
        assert step.request
        try:
            _again(step, step.request.but(who=now.get(step.request.who, step.request.who)), timeline)
        except Refusal as refusal:
            if not step.request.is_waiting:
                raise Refusal(
                    f"A player's step would no longer fit: {step.line}. {refusal} "
                    "To take it back first: undo theirs."
                ) from None
            told.append(Event((because(Why.REQUEST_DROPPED, step.line),)))
        else:
            told += [Event((because(Why.STEP_KEPT, it.line),)) for it in applied([step])]
    return told


def _again(step: Entry, request: PlayerRequest, timeline: Timeline) -> None:
    """Going to and fro adds no more to the log than going once."""
    if same := next((it for it in timeline.children(timeline.head) if is_among(it, [step])), None):
        timeline.move_to(same.id)
    else:
        add(request, timeline)
