"""Adding a character for each row of a spreadsheet. A row becomes a call of `add`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from emberwatch import notation
from emberwatch.commands.language.call import Call
from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.running import run_line
from emberwatch.commands.topics import off_roster
from emberwatch.commands.topics.roster import add
from emberwatch.model import limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.refusal import Refusal, error_field
from emberwatch.model.stat_block import Stat
from emberwatch.model.text import fold
from emberwatch.notation import spreadsheet, stat_block
from emberwatch.notation.spreadsheet import Column, Row, Table
from emberwatch.rules import validation
from emberwatch.rules.outcomes.outcome import Outcome

OPTIONS = {it.word for it in add.command.options}
SYNONYMS = {
    **dict.fromkeys(("maximum_hp", "hp_max", "maxhp"), "max_hp"),
    **dict.fromkeys(("maximum_vit", "vit_max", "maxvit"), "max_vit"),
    **dict.fromkeys(("hit_points", "current_hp"), "hp"),
    "core_vitals": "vitals",
    "how_many": "count",
    "notes": "note",
    "facts": "stats",
    "cue": "cues",
}
USUAL_ABILITIES = "STR", "DEX", "INT", "WIS", "CHA", "PRE"
DIE = re.compile(r"1?d\d+(/d?\d+)?", re.IGNORECASE)


class Addition(NamedTuple):
    """What one row adds, and the column from which each option came."""

    row: Row
    call: Call
    columns: dict[str, Column]


def read(campaign: Campaign, text: str, **unless_given: str | None) -> list[Addition]:
    table = spreadsheet.read(text)
    if len(table.rows) > limits.CHARACTERS:
        raise Refusal(f"There are {len(table.rows)} rows, and the limit is {limits.CHARACTERS}.")
    words = _words(campaign, table)
    return [_addition(campaign, row, table.names, words, unless_given) for row in table.rows]


def added(context: Context, additions: list[Addition]) -> Outcome:
    """Returns the outcome of adding them all, to the roster or to the encounters that they name."""
    outcome = context.outcome
    for row, call, columns in additions:
        so_far = replace(context, campaign=outcome.campaign, rolls=[])
        with _in_row(row, columns):
            one = run_line(add.command, call.line_for(so_far), so_far)
            assert isinstance(one, Outcome)
            validation.check_change(outcome.campaign, one.campaign)
        outcome = outcome.but(campaign=one.campaign).log(*one.events)
    return outcome


def as_templates(context: Context, additions: list[Addition]) -> Characters:
    """Returns a new template for each."""
    before = templates = context.world.templates()
    for row, call, columns in additions:
        with _in_row(row, columns):
            templates = off_roster.run(context, templates, call.line_for(context), ["add"]).creatures
    return templates[len(before) :]


@contextmanager
def _in_row(row: Row, columns: dict[str, Column]) -> Iterator[None]:
    """Prefixes a refusal with its row, and with the column of the option at fault."""
    try:
        yield
    except Refusal as refusal:
        raise row.refusal(columns.get(refusal.field or ""), refusal.cause) from None


def _words(campaign: Campaign, table: Table) -> dict[Column, str]:
    """Returns the option or Ability that each column gives. Any other is a fact."""
    has_abilities = any(it.heading.upper() == "CON" for it in table.columns)
    words: dict[Column, str] = {}
    for column in table.columns:
        word = re.sub(r"[\s._-]+", "_", fold(column.heading))
        word = SYNONYMS.get(word, word)
        # Out of a fight, a column headed Init holds a bonus.
        if word in OPTIONS and (word != "init" or campaign.fight):
            if other := next((it for it in words if words[it] == word), None):
                raise Refusal(f"Both {other} and {column} give {word}. Change one heading.")
            words[column] = word
        elif has_abilities and column != table.names and _is_an_ability(campaign, column, table):
            words[column] = column.heading.upper()
    return words


def _is_an_ability(campaign: Campaign, column: Column, table: Table) -> bool:
    """Returns whether it is headed as a known Ability is, or in three letters with a die beneath them."""
    if column.heading.upper() in (*campaign.ability_names, *USUAL_ABILITIES):
        return True
    has_a_die = any(DIE.fullmatch(row.cells.get(column, "")) for row in table.rows)
    return has_a_die and len(column.heading) == len("CON") and column.heading.isalpha()


def _addition(
    campaign: Campaign, row: Row, names: Column, words: dict[Column, str], unless_given: dict[str, str | None]
) -> Addition:
    if names not in row.cells:
        raise row.refusal(names, "The name is missing.")
    columns = {word: column for column, word in words.items()}
    given = {word: row.cells[column] for word, column in columns.items() if column in row.cells}
    facts = [it for it in row.cells if it != names and it not in words]
    if scores := _core_vitals(campaign, facts):
        given["vitals"], columns["vitals"] = " ".join(row.cells[it] for it in scores), scores[0]
    for now, most, source in ("hp", "max_hp", "CON"), ("vit", "max_vit", "vitals"):
        if now in given and given.keys().isdisjoint((most, source)):  # a lone HP is their maximum
            given[most], columns[most] = given.pop(now), columns[now]
    if "size" in given and given.keys().isdisjoint(("vitals", "max_vit")):
        del given["size"]
        facts.append(columns["size"])
    if stats := stat_block.stat_lines(_fact(row, it) for it in facts if it not in scores):
        given["stats"] = f"{given.get('stats', '')}\n{stats}"
    with _in_row(row, columns), error_field("together"):
        together = notation.yes_or_no(given.pop("together", "no"))
    call = add(row.cells[names], together=together, **(unless_given | given))
    return Addition(row, call, columns | {"name": names})


def _core_vitals(campaign: Campaign, columns: list[Column]) -> list[Column]:
    """Returns the five columns that have the table's own names for the Core Vitals, or else none."""
    by_heading = {fold(it.heading): it for it in columns}
    wanted = [fold(it) for it in campaign.setup.vitals]
    return [by_heading[it] for it in wanted] if by_heading.keys() >= set(wanted) else []


def _fact(row: Row, column: Column) -> Stat:
    with _in_row(row, {"": column}):
        text = " ".join(row.cells[column].split())
        return Stat(stat_block.name(column.heading.removesuffix(":")), stat_block.stat_text(text))
