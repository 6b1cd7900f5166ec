"""What undo and redo call a step."""

from emberwatch.model import why
from emberwatch.model.entry import Entry
from emberwatch.model.requests import ROLLS, PlayerRequest, Status
from emberwatch.model.text import listed
from emberwatch.reports import words
from emberwatch.storage.history.timeline import Timeline

ANSWERS = {
    Status.GRANTED: "granting {0}",
    Status.HALVED: "halving {0}",
    Status.CHANGED: "granting {1} for {0}",
    Status.REFUSED: "refusing {0}",
}


def name_of(entry: Entry, timeline: Timeline) -> str:
    """Returns a step's name: its command, unless the screen writes that at length or by number."""
    attackers = [event.who for event in entry.events if event.who and event.has(why.Struck)]
    for reason in (reason for event in entry.events for reason in event.reasons):
        if reason.step_name:
            whose = f"{listed(attackers, 'and', most=4)}'s " if attackers else ""
            return whose + words.filled(reason.step_name, reason)
        if isinstance(reason, why.Answer) and (request := _answered(entry, timeline)):
            return ANSWERS[request.status].format(_whose(request), request.given)
    return entry.line


def _answered(entry: Entry, timeline: Timeline) -> PlayerRequest | None:
    before = timeline.campaign_at(entry.parent or entry.id).requests
    after = timeline.campaign_at(entry.id).requests
    return next((it for it in after if it not in before and it.status in ANSWERS), None)


def _whose(request: PlayerRequest) -> str:
    action = request.action
    if action.kind in ROLLS:
        return f"{request.who}'s roll of {action.score} for {action.rolled_for}"
    return f"{request.who}'s request to {action}"
