"""The form for the table's own setup."""

import re

from emberwatch.commands.language.syntax import quote
from emberwatch.commands.topics.setup import SHEETS
from emberwatch.ui.desk import Desk
from emberwatch.ui.modes.form import Field, Form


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
        changed = {field.word: field.value for field in filled if field.changed}
        if "abilities" in changed:
            changed["abilities"] = re.sub(r"[\s,]+", ",", changed["abilities"])
        if changed.get("rest_healing") == "":
            changed["rest_healing"] = "0"
        if changed:
            desk.do("setup " + " ".join(f"{word}={quote(value)}" for word, value in changed.items()))

    return Form(f"The table's setup, saved in {desk.store.path}", fields, submit)
