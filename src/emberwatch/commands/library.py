"""Commands for the bestiary, other saves and the table's setup."""

from typing import Any

from emberwatch.commands.declare import Key, Option, Param, Topic
from emberwatch.commands.params import NAME, choice, plain
from emberwatch.commands.roster import TEMPLATE
from emberwatch.commands.scene import Answer, Characters, Scene, Shelve
from emberwatch.commands.who import ANYONE, one, resolve
from emberwatch.rules import notation, roster
from emberwatch.rules.character import Character, Sheet
from emberwatch.rules.events import Why, because
from emberwatch.rules.outcome import Outcome
from emberwatch.rules.refusal import Refusal, concerning
from emberwatch.rules.text import listed
from emberwatch.rules.value import find

topic = Topic("Bestiary and setup")


@topic.command(
    "keep Korr as=Veteran",
    ANYONE,
    options=[Option("as", NAME, "The template's name. Otherwise theirs, less any number.")],
    keys=[Key("Y", "keep", "Keep in the bestiary", "keep {who}")],
)
def keep(scene: Scene, who: Characters, as_: str | None = None) -> Shelve:
    """Keeps characters, whole and rested, as templates in the bestiary that all campaigns share."""
    outcome, templates = scene.outcome, dict[str, Character | None]()
    for each in [one(who)] if as_ else who:
        name = as_ or notation.name(roster.unnumbered(each.name))
        templates[name] = roster.as_template(each).but(name=name)
        outcome = outcome.say(because(Why.KEPT, name), of=each)
    return Shelve(outcome, templates)


@topic.command("forget Veteran", TEMPLATE)
def forget(scene: Scene, template: Character) -> Shelve:
    """Takes a template out of the bestiary."""
    return Shelve(scene.outcome.say(because(Why.FORGOTTEN, template.name)), {template.name: None})


@topic.command("bestiary")
def bestiary(scene: Scene) -> Answer:
    """Lists the templates."""
    outcome = scene.outcome
    for template in scene.world.templates():
        outcome = outcome.say(because(Why.TEMPLATE, template.name, roster.outline(template)))
    return Answer(outcome.events)


@topic.command(
    "import other.toml Ilse",
    Param("SAVE", lambda scene, text: text),
    Param("WHO", lambda scene, text: text).or_else("party"),
    keys=[Key("A", "import", "Import characters from another save", "import {save} {imported}")],
)
def import_(scene: Scene, path: str, who: str) -> Outcome:
    """Copies characters, as they stand, from another save. Without WHO, its party."""
    other = scene.world.campaign_at(path)
    with concerning(path):
        newcomers = resolve(other, who, dead=True)
    if here := [each.name for each in newcomers if find(scene.campaign.characters, each.name)]:
        raise Refusal(f"{listed(here, 'and')}: already here. Rename ours first, or say whom to import.")
    return roster.add(scene.outcome, [roster.transplanted(each) for each in newcomers])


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
def setup(scene: Scene, **given: Any) -> Outcome:
    """Sets the table's own habits."""
    if not given:
        raise Refusal("Say what to set up, as in: setup pool=3")
    outcome = scene.outcome.say(because(Why.SET_UP, ", ".join(given).replace("_", " ")))
    name = given.pop("name", scene.campaign.name)
    if limits := given.pop("limits", None):
        given["advisory_limits"] = limits == "advisory"
    return outcome.set(name=name, setup=scene.campaign.setup.but(**given))
