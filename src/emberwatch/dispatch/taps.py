"""Taking each tap from a phone once, however often it is sent."""

from emberwatch.commands import player_actions
from emberwatch.dispatch import player_steps
from emberwatch.model import limits
from emberwatch.model.entry import TapStep
from emberwatch.model.events import Event
from emberwatch.model.refusal import Refusal
from emberwatch.model.requests import PlayerAction
from emberwatch.rules.players import asking
from emberwatch.storage.history.timeline import Timeline


class NotAdmitted(Refusal):
    """A refused tap, with a message for the player."""


class Taps:
    """The taps taken so far, read from the log, which outlasts a restart and keeps what was undone."""

    def __init__(self) -> None:
        self._taken: set[tuple[str, str]] = set()  # each character's id, and the tap's
        self._read_to = 0

    def take(self, timeline: Timeline, who: str, tap: str, action: PlayerAction) -> tuple[Event, ...]:
        """Plays a tap and returns its events, or none if it has been taken before."""
        if self._has(timeline, who, tap):
            return ()
        try:
            tap = player_actions.read_tap(tap)
            request = asking.admit(timeline.campaign, who, action, tap, timeline.cursor.last + 1)
        except Refusal as refusal:
            raise NotAdmitted(str(refusal)) from None
        return player_steps.add(TapStep(request, timeline.campaign.named[who].id), timeline)

    def _has(self, timeline: Timeline, who: str, tap: str) -> bool:
        self._catch_up(timeline)
        campaign = timeline.campaign
        if not tap or who not in campaign.named:
            return False
        steps = (pending.entry.step for pending in timeline.pending.values())
        unsaved = {(it.player_id, it.request.tap) for it in steps if isinstance(it, TapStep)}
        sent = campaign.named[who].id, tap
        # The campaign's own requests count too, in case its history has been lost.
        is_held = any((it.who, it.tap) == (who, tap) for it in campaign.requests)
        return is_held or sent in unsaved or sent in self._taken

    def _catch_up(self, timeline: Timeline) -> None:
        last = timeline.base.last
        first = max(self._read_to if self._read_to <= last else 0, last - limits.TAPS_SEARCHED) + 1
        for entry, *_ in timeline.log_forwards(first):
            if isinstance(entry.step, TapStep) and entry.id <= last:
                self._taken.add((entry.step.player_id, entry.step.request.tap))
        self._read_to = last
