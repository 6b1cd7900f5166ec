"""Adding a character for each row of a spreadsheet. A row becomes a call of `add`."""

import re
from collections.abc import Callable, Iterator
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
from emberwatch.model.character import Side
from emberwatch.model.refusal import Refusal, error_field
from emberwatch.model.stat_block import Stat
from emberwatch.model.text import counted, fold, quoted
from emberwatch.model.value import find
from emberwatch.notation import ability_dice, spreadsheet, stat_block, symbols
from emberwatch.notation.spreadsheet import Column, Row, Table
from emberwatch.rules import validation
from emberwatch.rules.outcomes.outcome import Outcome

OPTIONS = {it.word for it in add.command.options}
SYNONYMS = {
    **dict.fromkeys(("maximum_hp", "hp_max", "maxhp"), "max_hp"),
    **dict.fromkeys(("maximum_vit", "vit_max", "maxvit"), "max_vit"),
    **dict.fromkeys(("hit_points", "current_hp"), "hp"),
    "core_vitals": "vitals",
    **dict.fromkeys(("how_many", "no_appearing", "number_appearing", "number", "qty", "quantity"), "count"),
    "notes": "note",
    "facts": "stats",
    "cue": "cues",
}
FOE_HEADINGS = "monster", "creature"
BAD_ROWS_NAMED = 5
DIE = re.compile(r"1?d\d+(/d?\d+)?", re.IGNORECASE)


class Rows(NamedTuple):
    """A spreadsheet's rows, and how each is to be read."""

    table: Table
    words: dict[Column, str]
    side: Side | None  # for the rows that give none
    to: str | None

    def add_each(self, campaign: Campaign, add_one: Callable[[Call], None], usual_side: Side) -> None:
        """Passes on each row's call of `add`, and then refuses if any was bad, naming the first few."""
        faults = []
        for row in self.table.rows:
            try:
                call, columns = _addition(campaign, self, row, usual_side)
                with _in_row(row, columns):
                    add_one(call)
            except Refusal as refusal:
                faults.append(str(refusal))
        if more := faults[BAD_ROWS_NAMED:]:
            faults[BAD_ROWS_NAMED:] = [f"And {counted(len(more), 'more row')}."]
        if faults:
            raise Refusal("\n".join(faults))


def read(campaign: Campaign, text: str, side: Side | None, to: str | None) -> Rows:
    table = spreadsheet.read(text)
    if len(table.rows) > limits.CHARACTERS:
        raise Refusal(f"There are {len(table.rows)} rows, and the limit is {limits.CHARACTERS}.")
    if fold(table.names.heading) in FOE_HEADINGS:
        side = side or Side.FOE
    return Rows(table, _words(campaign, table), side, to)


def added(context: Context, rows: Rows) -> Outcome:
    """Returns the outcome of adding them all, to the roster or to the encounters that they name."""
    outcome = context.outcome

    def add_one(call: Call) -> None:
        nonlocal outcome
        so_far = replace(context, campaign=outcome.campaign, rolls=[])
        one = run_line(add.command, call.line_for(so_far), so_far)
        assert isinstance(one, Outcome)
        validation.check_change(outcome.campaign, one.campaign)
        outcome = outcome.but(campaign=one.campaign).log(*one.events)

    rows.add_each(context.campaign, add_one, Side.PARTY)
    return outcome


def as_templates(context: Context, rows: Rows) -> Characters:
    """Returns a new template for each. It may have the name of a sample, but not of the referee's own."""
    samples = context.world.samples()
    own = templates = tuple(it for it in context.world.templates() if it != find(samples, it.name))

    def add_one(call: Call) -> None:
        nonlocal templates
        templates = off_roster.run(context, templates, call.line_for(context), ["add"]).creatures

    rows.add_each(context.campaign, add_one, Side.FOE)
    return templates[len(own) :]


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
    if column.heading.upper() in (*campaign.ability_names, *ability_dice.USUAL):
        return True
    has_a_die = any(DIE.fullmatch(row.cells.get(column, "")) for row in table.rows)
    return has_a_die and len(column.heading) == len("CON") and column.heading.isalpha()


def _addition(campaign: Campaign, rows: Rows, row: Row, usual_side: Side) -> tuple[Call, dict[str, Column]]:
    """Returns what one row adds, and the column from which each option came."""
    names, words = rows.table.names, rows.words
    for column, cell in row.cells.items():
        if not column.heading:
            raise row.refusal(column, f"{quoted(cell)} is under no heading. Give the column one.")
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
    stats = symbols.one_to_a_line(given.get("stats", ""), stat_block.STARTS_WITH_A_NAME)
    others = stat_block.stat_lines(_fact(row, it) for it in facts if it not in scores)
    if stats or others:
        given["stats"] = f"{stats}\n{others}"
    with _in_row(row, columns), error_field("together"):
        together = notation.yes_or_no(given.pop("together", "no"))
    unless_given: dict[str, str | None] = {"side": rows.side, "to": rows.to}
    if "max_hp" in given and "from" not in given:
        # With no side, `add` would take HP alone for a change to the template of that name.
        unless_given["side"] = rows.side or (Side.FOE if rows.to or "to" in given else usual_side)
    return add(row.cells[names], together=together, **(unless_given | given)), columns | {"name": names}


def _core_vitals(campaign: Campaign, columns: list[Column]) -> list[Column]:
    """Returns the five columns that have the table's own names for the Core Vitals, or else none."""
    by_heading = {fold(it.heading): it for it in columns}
    wanted = [fold(it) for it in campaign.setup.vitals]
    return [by_heading[it] for it in wanted] if by_heading.keys() >= set(wanted) else []


def _fact(row: Row, column: Column) -> Stat:
    with _in_row(row, {"": column}):
        text = " ".join(row.cells[column].split())
        return Stat(stat_block.name(column.heading.removesuffix(":")), stat_block.stat_text(text))
