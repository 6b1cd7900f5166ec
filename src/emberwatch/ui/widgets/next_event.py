"""A line under the top bar with the weather and the next event, for a table that has either."""

from functools import partial

from textual.content import Content

from emberwatch.model.appointment import Appointment
from emberwatch.reports.agenda import how_soon, result
from emberwatch.rules.time import agenda
from emberwatch.rules.time.agenda import Coming
from emberwatch.ui.base.text import DOT, GAP, Hint, clickable, hint, joined, message, spread, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.basic.text_view import TextView

KEYS = {"next_event": "go on", "agenda": "agenda"}


class NextEvent(TextView):
    def __init__(self, session: Session) -> None:
        super().__init__(classes="bar")
        self._session = session
        self._drawn_from: object = None

    def on_mount(self) -> None:
        self.watch(self.screen, "revision", self._update)

    def _update(self) -> None:
        campaign = self._session.campaign
        if self._drawn_from != (now := (campaign.agenda, campaign.clock, campaign.setup)):
            self._drawn_from = now
            ahead, in_sight = agenda.certain(campaign), agenda.in_sight(campaign)
            self.display = bool(ahead or in_sight)
            if self.display:
                self.show(partial(_with_weather, self._session, in_sight, ahead))


def _with_weather(session: Session, in_sight: list[Appointment], ahead: list[Coming], width: int) -> Content:
    """Draws what stays in sight, in at most half the line if an event is coming too."""
    if not in_sight:
        return _line(session, ahead, width)
    each = (message(f"{it.name}: ", Tone.DIM) + message(result(it)) for it in in_sight)
    weather = joined(each, DOT).truncate(width // 2 if ahead else width, ellipsis=True)
    weather = clickable(weather, "screen.key('agenda')")
    return weather + GAP + _line(session, ahead, width - weather.cell_length - len(GAP)) if ahead else weather


def _line(session: Session, ahead: list[Coming], width: int) -> Content:
    """Draws the next event. If narrow, it drops the event after, then the keys, and then cuts the name."""
    campaign, first, key = session.campaign, ahead[0], session.keymap.key
    when = text(
        f" {how_soon(first.at - campaign.clock)}", DOT, message(campaign.calendar.moment(first.at), Tone.DIM)
    )
    lead = text(("Next: ", Tone.DIM))
    name = message(first.name, Tone.ACCENT)
    line = (
        lead
        + name.truncate(max(width // 4, width - lead.cell_length - when.cell_length), ellipsis=True)
        + when
    )
    keys = joined((hint(Hint(key(it), label)) for it, label in KEYS.items() if key(it)), GAP)
    room = width - keys.cell_length - len(GAP)
    for then in ahead[1:2]:
        longer = line + DOT + message(f"then {then.name} {how_soon(then.at - campaign.clock)}", Tone.DIM)
        line = longer if longer.cell_length <= room else line
    line = clickable(line, "screen.key('agenda')")
    return spread(line, keys, width) if line.cell_length <= room else line
