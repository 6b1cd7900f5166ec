"""The key that draws from a random table."""

from emberwatch.commands.language.call import Call
from emberwatch.commands.topics import random_tables
from emberwatch.commands.topics.notes import require_notes
from emberwatch.model.note import Note
from emberwatch.model.refusal import Refusal
from emberwatch.notation.notes.random_tables import likely_tables, tables_in
from emberwatch.rules.chance import draws
from emberwatch.ui.prompts.asking import Asking
from emberwatch.ui.state.key import Key
from emberwatch.ui.widgets.prompt.question import Choice


@Key(
    "",
    "draw",
    "Draw from a random table",
    random_tables.draw,
    also="roll on, loot, wandering",
    with_notes=True,
)
async def draw(asking: Asking) -> Call:
    notebook = require_notes(asking.session.reading.loaded())
    note = await _table(asking, likely_tables(notebook.notes))
    call = random_tables.draw(notebook.name_of(note))
    if len(columns := draws.columns(note)) > 1:
        each = (Choice(call.adding(column=it.name), it.name) for it in columns)
        call = await asking.ask.pick(note.heading, [Choice(call, "Every column"), *each])
    if asking.amount or not tables_in(note):
        return call.adding(rolled=asking.amount)
    dice = " and ".join(dict.fromkeys(it.dice or "dice" for it in tables_in(note)))
    remark = "Enter rolls for you. Or type what your own dice gave."

    def with_roll(typed: str) -> Call:
        return asking.session.tried(call.adding(rolled=typed or None))

    return await asking.ask.text(f"Your {dice}", with_roll, remark=remark, optional=True)


async def _table(asking: Asking, tables: list[Note]) -> Note:
    """Asks for a table, offering first the one on screen and the others in its file."""
    if not tables:
        raise Refusal("Your notes have no random table. One is a table or a list with numbered rows.")
    near = asking.session.reading.note
    tables.sort(key=lambda it: (it is not near, not (near and it.file == near.file)))
    return await asking.ask.pick("Draw from", (Choice(it, it.heading, it.file) for it in tables))
