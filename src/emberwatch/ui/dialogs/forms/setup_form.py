"""The form for the table's own setup."""

from collections.abc import Collection

from emberwatch.commands.topics.setup import setup
from emberwatch.notation.setup_fields import FIELDS, SOAK, fields_for
from emberwatch.ui.base.text import message
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.dialogs.forms.fields import Field
from emberwatch.ui.dialogs.forms.form import Form
from emberwatch.ui.state.session import Session

TABLE, HOUSE_RULES = "Table", "House rules"


class SetupForm(Form):
    def __init__(self, session: Session, only: Collection[str] = FIELDS) -> None:
        campaign = session.campaign
        fields = [
            Field(
                it.word,
                it.label,
                it.text(campaign),
                it.hint,
                it.choices,
                tab=HOUSE_RULES if it.is_house_rule or it is SOAK else TABLE,
            )
            for it in fields_for(campaign)
            if it.word in only
        ]
        super().__init__(session, "The table's setup", fields)
        self.box.border_subtitle = message(f"saved in {session.store.path}", Tone.DIM)

    def accept(self) -> None:
        self.do_if_changed(setup())


class CalendarForm(SetupForm):
    WIDEST = 70  # so that its fields take a row each

    def __init__(self, session: Session) -> None:
        super().__init__(session, only=("months", "weekdays", "start", "leap", "calendar"))
