"""The command for the table's own habits."""

from typing import Any

from emberwatch import notation
from emberwatch.commands.language import quantities
from emberwatch.commands.language.context import Context
from emberwatch.commands.language.params import choice, plain
from emberwatch.commands.language.spec import Key, Option, Param
from emberwatch.commands.language.topic import Topic
from emberwatch.model import limits
from emberwatch.model.character import Sheet
from emberwatch.model.reasons import Why, because
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import quoted
from emberwatch.notation import amounts, symbols
from emberwatch.rules.outcome import Outcome

topic = Topic("Setup")


def _vital_names(_: Context, text: str) -> tuple[str, ...]:
    """Commas allow a name of several words."""
    return notation.vital_names([it for it in text.split(",") if it.strip()] if "," in text else text.split())


def _usual(context: Context, text: str, least: int) -> int | None:
    """Nothing, or `none`, takes it away."""
    if text.strip().lower() in ("", "none"):
        return None
    if amounts.read(text).dice:
        raise Refusal(f"{quoted(text)} would be rolled once and kept. Give a number.")
    return quantities.value(context, text, least, limits.AMOUNT)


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
            Param(
                "CON,PRE,...", lambda context, text: notation.ability_names(symbols.items(text)), spaced=True
            ),
            "The Abilities.",
        ),
        Option(
            "vitals",
            Param("A,B,C,D,E", _vital_names, spaced=True),
            "The Core Vitals' names.",
        ),
        Option(
            "pool",
            quantities.numeric("N|none", lambda context, text: _usual(context, text, 1)),
            "The usual Critical Recovery Pool, to prefill.",
        ),
        Option(
            "rest_healing",
            quantities.numeric("N", lambda context, text: _usual(context, text, 0) or 0),
            "The Wounds that a rest of 8 h heals, unless `restore=` says otherwise.",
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
    if way := given.pop("limits", None):
        given["advisory_limits"] = way == "advisory"
    return outcome.set(name=name, setup=context.campaign.setup.but(**given))
