"""Commands for the referee's own notes."""

from collections.abc import Iterable, Iterator

from emberwatch.commands.language.context import Characters, Context, Listing
from emberwatch.commands.language.spec import Param
from emberwatch.commands.language.topic import Topic
from emberwatch.model import why
from emberwatch.model.events import Event
from emberwatch.model.note import Note
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold, quoted
from emberwatch.notation.notes.notebook import Notebook
from emberwatch.notation.notes.random_tables import is_table, likely_tables
from emberwatch.rules import whereabouts
from emberwatch.rules.outcomes.outcome import Outcome

topic = Topic("Notes")
OFF = "off"
NO_NOTES = "There are no notes. Name a Markdown file or a folder of them, as in: setup notes=adventure.md"


def _headings(context: Context, _: Characters) -> list[str]:
    return [it.heading for it in context.world.notes().notes]


def require_notes(notebook: Notebook) -> Notebook:
    if not notebook.files:
        raise Refusal(notebook.troubles[0] if notebook.troubles else NO_NOTES)
    return notebook


NOTE_NAME = Param("NAME", lambda context, text: text, _headings, greedy=True)


@topic.command("notes well", Param("WORDS", lambda context, text: text, greedy=True).or_else(""))
def notes(context: Context, words: str) -> Listing:
    """Lists the notes and tables, or those that hold these words."""
    notebook = require_notes(context.world.notes())
    found = notebook.search(words) if words else notebook.notes
    tables = {id(it) for it in likely_tables(found) if is_table(it)}
    lines = [f"{it.heading}{', a table' if id(it) in tables else ''} ({it.where})" for it in found]
    lines = lines or [f"No note holds {quoted(words)}"]
    return _listing([*lines, *notebook.troubles])


@topic.command("read The Well", NOTE_NAME)
def read(context: Context, name: str) -> Listing:
    """Prints a note. NAME is a heading, a file's name, a unique start of one, or a room's number.
    `File#Heading` tells two apart."""
    return _listing(_lines(_find(context, context.world.notes(), name)))


@topic.command("go 7", NOTE_NAME)
def go(context: Context, name: str) -> Outcome:
    """Pins the note of the place where the party is, and marks it visited. `off` unpins it."""
    if fold(name) == OFF:
        return whereabouts.leave(context.outcome)
    note = context.from_notes(name, lambda it: _find(context, it, name).but(text="", parts=()))
    return whereabouts.go(context.outcome, note.place)


def _find(context: Context, notebook: Notebook, name: str) -> Note:
    return require_notes(notebook).find(name, notebook.in_file_of(context.campaign.place))


def _lines(note: Note) -> Iterator[str]:
    for part in note.walk():
        yield from [part.heading] if part is note else ["", f"{'#' * part.level} {part.heading}"]
        yield from part.text.strip("\n").split("\n") if part.text.strip() else ()


def _listing(lines: Iterable[str]) -> Listing:
    return Listing(tuple(Event((why.FromNotes(it),)) for it in lines))
