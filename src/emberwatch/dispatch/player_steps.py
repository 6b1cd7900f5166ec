"""Players' steps on the timeline. When the referee goes back or forward past one, it is played again."""

from collections.abc import Iterable, Sequence

from emberwatch.commands import player_actions
from emberwatch.commands.language.context import Undo
from emberwatch.dispatch.apply import run_tap
from emberwatch.model import why
from emberwatch.model.entry import Entry, TapStep
from emberwatch.model.events import Event
from emberwatch.model.refusal import Refusal
from emberwatch.storage.history.timeline import Timeline


class PlayerActed(Refusal):
    """Refuses an undo that must say whose step it means."""


def add(step: TapStep, timeline: Timeline) -> tuple[Event, ...]:
    played = run_tap(step, timeline.campaign)
    assert isinstance(played.step, TapStep)
    return timeline.add(player_actions.heading(played.step.request), played)


def latest(timeline: Timeline) -> tuple[list[Entry], Entry]:
    """Returns the players' steps since the referee's last, newest first, and the referee's last."""
    theirs, entry = [], timeline.entry(timeline.head)
    while entry.request and entry.parent:
        theirs.append(entry)
        entry = timeline.entry(entry.parent)
    return theirs, entry


def applied(steps: Iterable[Entry]) -> list[Entry]:
    """Returns the players' steps that changed a sheet, rather than only asking."""
    return [it for it in steps if it.request and not it.request.is_waiting]


def to_undo(asked: Undo, timeline: Timeline) -> tuple[Entry, list[Entry]]:
    """Returns the step that is meant, and the players' steps after it, newest first."""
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
    """Returns the step that was undone last, and the players' steps now in its place, newest first."""
    theirs, own = latest(timeline)
    for at, fork in enumerate([*theirs, own]):
        for child in timeline.children(fork.id):
            if not is_among(child, theirs):
                return child, theirs[:at]
    raise Refusal("There is nothing to redo.")


def is_among(step: Entry, others: Iterable[Entry]) -> bool:
    """Returns whether it is a player's step that one of these repeats."""
    if (request := step.request) is None:
        return False
    return any(
        it.request and (it.request.number, it.request.tap) == (request.number, request.tap) for it in others
    )


def replay_all(newest_first: Sequence[Entry], timeline: Timeline) -> list[Event]:
    """Plays players' steps again at the head, and returns events that say which were kept."""
    told = []
    for step in reversed(newest_first):
        assert step.request
        try:
            _replay(step, timeline)
        except Refusal as refusal:
            if not step.request.is_waiting:
                raise Refusal(
                    f"A player's step would no longer fit: {step.line}. {refusal} "
                    "To take it back first: undo theirs."
                ) from None
            told.append(Event((why.RequestDropped(step.line),)))
        else:
            told += [Event((why.StepKept(it.line),)) for it in applied([step])]
    return told


def _replay(entry: Entry, timeline: Timeline) -> None:
    """Plays a player's step again, or moves to it if it is already in the log there."""
    if same := next((it for it in timeline.children(timeline.head) if is_among(it, [entry])), None):
        timeline.move_to(same.id)
    else:
        assert isinstance(entry.step, TapStep)
        add(entry.step, timeline)
