"""The keys for the referee's notes, and their rows in the search."""

import time
from collections.abc import Iterable
from functools import partial

from emberwatch.commands.action import Action
from emberwatch.commands.language.arguments import Arguments
from emberwatch.commands.language.call import Call
from emberwatch.commands.topics import journal, notes, setup
from emberwatch.model.entry import EditStep
from emberwatch.model.note import Note
from emberwatch.model.refusal import Refusal
from emberwatch.notation.notes import live
from emberwatch.notation.notes.notebook import Notebook
from emberwatch.notation.notes.random_tables import is_table
from emberwatch.reports.log import BETWEEN_EVENINGS
from emberwatch.ui.base import editor
from emberwatch.ui.prompts.asking import Asking
from emberwatch.ui.state.key import Key
from emberwatch.ui.state.session import Session
from emberwatch.ui.widgets.note_pane import NotePane
from emberwatch.ui.widgets.prompt.question import Choice
from emberwatch.ui.widgets.session_screen import Flow, SessionScreen

MOST_FOUND = 40
MOST_OFFERED = 200  # a name that is none of these is searched for


@Key("", "choose_notes", "Use your own notes: a Markdown file or folder", notes.notes, also="Obsidian vault")
async def choose_notes(asking: Asking) -> None:
    """Asks where the notes are, and shows the first of them."""
    session, now = asking.session, asking.campaign.setup.notes
    remark = f"A whole path, or one from {session.store.path.parent}. They are read, and never changed."
    session.do(await asking.call("Your notes", lambda it: setup.setup(notes=it), now, remark))
    if not session.store.note_files.is_off:
        show(session, _first(_notebook(session, session.store.note_files.read_again())))


@Key("O", "go", "Go to a place in your notes", notes.go, also="room, travel, location, pin", with_notes=True)
async def go(asking: Asking) -> Call:
    reading = asking.session.reading
    notebook = _notebook(asking.session)
    if asking.amount:
        if len(rooms := notebook.matching(asking.amount, *reading.nearby)) > 1:
            choices = (Choice(it, it.heading, _detail(asking.session, it)) for it in rooms[:MOST_OFFERED])
            rooms = [await asking.ask.pick("Go to", choices)]
        return notes.go(notebook.name_of(rooms[0]) if rooms else asking.amount)
    spans = (span for it in reading.blocks for span in live.in_block(it, reading.known(it.note)))
    onward = (it.meaning.note for it in spans if isinstance(it.meaning, live.Link))
    likely = sorted((it for it in onward if not is_table(it)), key=reading.is_visited)
    here = [reading.note] if reading.note and not reading.is_here else []
    return notes.go(notebook.name_of(await _pick(asking, "Go to", [*here, *likely])))


@Key("", "leave_place", "Unpin the party's place", notes.go, also="go off", with_notes=True)
def leave_place(asking: Asking) -> Call:
    return notes.go(notes.OFF)


@Key("", "read", "Read one of your notes", notes.read, also="adventure, room key, vault", with_notes=True)
async def read(asking: Asking) -> None:
    show(asking.session, await _pick(asking, "Read", []))


@Key("]", "next_paragraph", "Mark the note's next paragraph", notes.read, also="scroll", with_notes=True)
def next_paragraph(asking: Asking) -> None:
    _pane(asking).step(1)


@Key("[", "previous_paragraph", "Mark the paragraph before", notes.read, with_notes=True)
def previous_paragraph(asking: Asking) -> None:
    _pane(asking).step(-1)


@Key(
    "Q",
    "tell_paragraph",
    "Tell the players the marked paragraph",
    notes.read,
    also="read aloud, quote",
    with_notes=True,
)
def tell_paragraph(asking: Asking) -> Call:
    reading, key = asking.session.reading, asking.session.keymap.key(next_paragraph.name)
    if reading.marked is None:
        raise Refusal(f"No paragraph of a note is marked. {key} marks one, as does a click.")
    if not (words := reading.blocks[reading.marked].prose.aloud):
        raise Refusal(f"There is nothing to tell in that. {key} marks the next paragraph.")
    if any(it.told and it.text == words for it in asking.campaign.journal[-1:]):
        raise Refusal(f"They have just been told that. {key} marks the next paragraph.")
    return journal.tell(words)


@Key("ctrl+e", "edit_note", "Write your notes, in your own editor", notes.notes, also="adventure, markdown")
async def edit_note(asking: Asking) -> None:
    """Opens the nearest note, or else the first. With no notes, it starts a file and shows that."""
    session, files = asking.session, asking.session.store.note_files
    if files.is_off:
        raise Refusal(f"Notes are turned off. The setup ({session.keymap.key('setup')}) can name them.")
    if not files.read_again().files:
        files.start()
    notebook = _notebook(session, files.read_again())
    if (note := session.reading.nearest) is None:
        show(session, note := _first(notebook))
    await editor.edit(asking.screen.app, files.path_of(note.file), note.line)
    files.read_again()


@Key("", "left_off", "Where we left off", notes.go, also="last time, last session, previously")
def left_off(asking: Asking) -> None:
    from emberwatch.ui.dialogs.history.left_off import left_off

    asking.open(left_off)


def after_a_break(screen: SessionScreen) -> None:
    """Shows a referee who has notes where they left off, if the last evening is over."""
    session = screen.session
    if session.reading.is_in_use:
        played = (it for it in session.recent.story() if it.parent and not isinstance(it.step, EditStep))
        if (last := next(played, None)) and time.time() - last.played_at >= BETWEEN_EVENINGS:
            left_off.flow(Asking(screen, left_off, ()))


def shows_in_the_pane(session: Session, typed: Action) -> bool:
    """Opens the note if this is a `read` command, and returns whether it was."""
    if typed.command is not notes.read.command:
        return False
    name, *_ = Arguments(typed.command, typed.line, session.store.context()).given
    notebook = _notebook(session, session.store.note_files.read_again())
    show(session, notebook.find(name or "", *session.reading.nearby))
    return True


def show(session: Session, note: Note) -> None:
    session.reading.open(note)
    session.notify()


def found(session: Session, typed: str) -> list[Choice[Flow]]:
    """Returns the search's rows for the notes that hold these words."""
    notebook = session.reading.loaded()
    return [
        Choice(partial(show, session, it), it.heading, _detail(session, it), also=typed, group="Your notes")
        for it in notebook.search(typed, MOST_FOUND)
    ]


async def _pick(asking: Asking, title: str, first: Iterable[Note]) -> Note:
    session = asking.session
    notebook, near = _notebook(session), session.reading.nearest
    rest = list(notebook.files[near.file].walk()) if near else []
    offered = {it.address: it for it in (*first, *rest[:MOST_OFFERED], *notebook.notes[:MOST_OFFERED])}

    def choice(note: Note) -> Choice[Note | str]:
        return Choice(note, note.heading, _detail(session, note))

    def searched(typed: str) -> Choice[Note | str]:
        return next(map(choice, notebook.search(typed, 1)), Choice(typed, typed, "not in the notes"))

    chosen = await asking.ask.pick(title, map(choice, offered.values()), otherwise=searched)
    return notebook.find(chosen, *session.reading.nearby) if isinstance(chosen, str) else chosen


def _first(notebook: Notebook) -> Note:
    file = next(iter(notebook.files.values()))
    return file if file.text.strip() or not file.parts else file.parts[0]


def _detail(session: Session, note: Note) -> str:
    visited = "visited" if session.reading.is_visited(note) else ""
    return " · ".join(filter(None, (visited, note.under, note.file)))


def _notebook(session: Session, notebook: Notebook | None = None) -> Notebook:
    notebook = notebook or session.reading.loaded()
    if not (notebook.files or notebook.troubles):
        session.runs.note_unknown_key()
        edit, form = (session.keymap.key(it) for it in (edit_note.name, "setup"))
        raise Refusal(f"There are no notes yet. {edit} starts a file, and the setup ({form}) can name yours.")
    return notes.require_notes(notebook)


def _pane(asking: Asking) -> NotePane:
    """Returns the pane, with the party's place in it if that has stepped aside for a fight."""
    reading = asking.session.reading
    _notebook(asking.session)
    if reading.shown is None:
        reading.opened = asking.campaign.place
        asking.session.notify()
    if reading.shown is None:
        raise Refusal(f"No note is open. {asking.session.keymap.key('palette')} finds one.")
    return asking.screen.query_one(NotePane)
