"""The form for the table's own setup."""

from emberwatch.commands import forms
from emberwatch.commands.topics.setup import SHEETS
from emberwatch.ui.desk import Desk
from emberwatch.ui.modes.form import Field, Form, texts


def editing(desk: Desk) -> Form:
    setup = desk.campaign.setup
    sheets = next(word for word, chosen in SHEETS.items() if chosen == setup.sheets)
    limits = ("strict", "advisory")
    fields = [
        Field("name", "Campaign", desk.campaign.name),
        Field(
            "sheets", "Sheets", sheets, "For new characters; auto follows those already here.", list(SHEETS)
        ),
        Field("abilities", "Abilities", ", ".join(setup.abilities), "Such as: CON, PRE, STR, DEX"),
        Field("vitals", "Core Vitals", ", ".join(setup.vitals), "Their five names, with commas between."),
        Field("pool", "Usual pool", setup.pool or "", "Prefilled as the Critical Recovery Pool."),
        Field(
            "rest_healing",
            "Rest healing",
            setup.rest_healing,
            "Prefilled as the Wounds that a rest of 8h heals.",
        ),
        Field(
            "limits",
            "Rest limits",
            limits[setup.advisory_limits],
            "Advisory notes a limit, but allows the rest.",
            limits,
        ),
    ]

    def submit(filled: list[Field]) -> None:
        if options := forms.setup_options(*texts(filled)):
            desk.do(f"setup {options}")

    return Form(f"The table's setup, saved in {desk.store.path}", fields, submit)
