"""The command for the table's own habits."""

from typing import Any

from emberwatch import notation
from emberwatch.commands.language.context import Context
from emberwatch.commands.language.params import choice, plain
from emberwatch.commands.language.spec import Key, Option, Topic
from emberwatch.model.character import Sheet
from emberwatch.model.reasons import Why, because
from emberwatch.model.refusal import Refusal
from emberwatch.rules.outcome import Outcome

topic = Topic("Setup")


def _list(text: str) -> list[str]:
    return [word for word in text.split(",") if word.strip()]


def _sheets(text: str) -> tuple[Sheet, ...]:
    word = notation.one_of(text, "a choice of sheets", SHEETS)
    return SHEETS[word]


SHEETS = {"health": (Sheet.HEALTH,), "vitality": (Sheet.VITALITY,), "both": tuple(Sheet), "auto": ()}


@topic.command(
    "setup abilities=CON,PRE,STR,DEX pool=3",
    options=[
        Option("name", plain("TEXT", notation.title), "The campaign's name."),
        Option(
            "sheets",
            plain("|".join(SHEETS), _sheets, *SHEETS),
            "The sheets that new characters get; `auto` follows those already here.",
        ),
        Option(
            "abilities",
            plain("CON,PRE,...", lambda text: notation.ability_names(_list(text))),
            "The Abilities.",
        ),
        Option(
            "vitals",
            plain("A,B,C,D,E", lambda text: notation.vital_names(_list(text))),
            "The Core Vitals' names.",
        ),
        Option(
            "pool",
            plain("N|none", lambda text: None if text.lower() in ("", "none") else notation.number(text, 1)),
            "The usual Critical Recovery Pool, to prefill.",
        ),
        Option(
            "rest_healing",
            plain("N", notation.number),
            "The Wounds that an 8 h rest usually heals, to prefill.",
        ),
        Option(
            "limits",
            choice("a way to treat the limits", ["strict", "advisory"]),
            "`advisory` notes a rest that comes too soon, and allows it.",
        ),
    ],
    keys=[Key(",", "setup", "The table's setup, in a form")],
)
def setup(context: Context, **given: Any) -> Outcome:
    """Sets the table's own habits."""
    if not given:
        raise Refusal("Say what to set up, as in: setup pool=3")
    outcome = context.outcome.say(because(Why.SET_UP, ", ".join(given).replace("_", " ")))
    name = given.pop("name", context.campaign.name)
    if limits := given.pop("limits", None):
        given["advisory_limits"] = limits == "advisory"
    return outcome.set(name=name, setup=context.campaign.setup.but(**given))
