"""The form for an event on the agenda."""

from contextlib import suppress

from textual.content import Content

from emberwatch.commands.topics import agenda as commands
from emberwatch.model import clock
from emberwatch.model.appointment import Appointment
from emberwatch.model.refusal import Refusal
from emberwatch.model.value import find
from emberwatch.notation import moments
from emberwatch.reports.agenda import how_soon
from emberwatch.rules.time import agenda
from emberwatch.ui.base.text import lines, message
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.forms.fields import Field
from emberwatch.ui.dialogs.forms.form import Form
from emberwatch.ui.state.session import Session


class EventForm(Form):
    WIDEST = 64  # so that its fields take a row each

    def __init__(self, session: Session, event: Appointment | None = None, when: str = "") -> None:
        calendar = session.campaign.calendar
        dated = calendar.day(session.campaign.clock + 2 * clock.DAY, weekday=False)
        lengths = "day, week, month, 3 months, year" if calendar.months else "day, week"
        fields = [
            Field("name", "Event", event.name if event else "", "Only you will see it."),
            Field(
                "at",
                "When",
                calendar.moment(event.at) if event else when,
                f"Such as: in five days at dusk, 3h, tomorrow noon, or {dated} 18:00.",
            ),
            Field(
                "every",
                "Again every",
                agenda.interval(event, calendar) if event else "",
                f"Such as {lengths} or 28d. With nothing, it comes once.",
            ),
            Field(
                "chance",
                "Chance",
                str(event.chance) if event and event.chance else "",
                "Such as 1 in 6. It is rolled each time, and you hear only of a hit.",
            ),
        ]
        if (event and event.draw) or session.store.notes().files:
            hint = "A random table in your notes. If it recurs with no chance, it stays in sight, as weather."
            fields.append(Field("draw", "Draw from", event.draw if event else "", hint))
        super().__init__(
            session, "Change an event" if event else "A new event", fields, "at" if event else ""
        )
        self._event = event

    def remark(self, width: int) -> Content:
        """Returns the field's hint, and under it the moment that has been typed so far."""
        campaign, hint = self.session.campaign, super().remark(width)
        with suppress(Refusal):
            if typed := self._name_and_time()[1]:
                at = moments.moment(typed, campaign.clock, campaign.calendar)
                meant = f"{campaign.calendar.day(at)} at {clock.time(at)}, {how_soon(at - campaign.clock)}"
                return lines([hint, message(f"→ {meant}", Tone.ACCENT)])
        return hint

    def _name_and_time(self) -> tuple[str, str]:
        """Returns the event's name and time. With When left empty, a new event may end in its time."""
        campaign, name, when = self.session.campaign, self.values["name"].strip(), self.values["at"].strip()
        if when or self._event:
            return name, when
        return moments.split_off(name, campaign.clock, campaign.calendar)

    def field_at_fault(self, refusal: Refusal) -> str | None:
        return "name" if refusal.field == "title" else refusal.field

    def accept(self) -> None:
        if self._event:
            self.do_if_changed(commands.event(self._event.name))
            return
        (name, when), every = self._name_and_time(), self.values["every"].strip()
        if not name:
            raise Refusal("Give the event a name.", "name")
        if find(self.session.campaign.agenda, name):
            raise Refusal(f"{name} is already on the agenda. Give this one another name.", "name")
        if not (when or every):
            raise Refusal("Say when, such as: in five days at dusk.", "at")
        chance, draw = (self.values.get(word, "").strip() or None for word in ("chance", "draw"))
        self.session.do(commands.event(name, at=when or None, every=every or None, chance=chance, draw=draw))
