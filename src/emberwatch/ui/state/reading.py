"""Which note is on screen, and which of its paragraphs is marked."""

from contextlib import suppress
from functools import partial

from emberwatch.dispatch import Store
from emberwatch.model.campaign import Campaign
from emberwatch.model.note import Note, Place
from emberwatch.model.refusal import Refusal
from emberwatch.model.value import names
from emberwatch.notation.notes import blocks
from emberwatch.notation.notes.blocks import Block
from emberwatch.notation.notes.live import Known
from emberwatch.notation.notes.notebook import Likely, Notebook
from emberwatch.rules.creatures.roster import offered

NOT_READ = Notebook()


class Reading:
    """The note that was opened or, outside a fight, that of the party's place."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.opened: Place | None = None
        self._marked: tuple[Note | None, int] | None = None
        self._blocks: tuple[Note | None, list[Block]] = None, []
        self._templates: tuple[str, ...] | None = None  # read only once some text could name one

    @property
    def notebook(self) -> Notebook:
        """Returns the notes as they were last read, so that drawing never waits for the disk."""
        return self._store.note_files.latest or NOT_READ

    def loaded(self) -> Notebook:
        """Returns the same, but waits if they have yet to be read."""
        return self._store.note_files.latest or self._store.notes()

    @property
    def is_in_use(self) -> bool:
        return self._store.note_files.is_in_use or self._store.campaign.place is not None

    @property
    def shown(self) -> Place | None:
        campaign = self._store.campaign
        return self.opened or (None if campaign.fight else campaign.place)

    @property
    def note(self) -> Note | None:
        return self.notebook.at(self.shown) if self.shown else None

    @property
    def nearest(self) -> Note | None:
        """Returns the note on screen or else the party's, or the file of one whose heading has gone."""
        return self.notebook.around(self.shown or self._store.campaign.place)

    @property
    def nearby(self) -> list[Likely]:
        """Returns the tests for a shared name: in the open note's file, and then in the party's."""
        return [self.notebook.in_file_of(it) for it in (self.shown, self._store.campaign.place)]

    @property
    def is_here(self) -> bool:
        """Returns whether the note on screen is that of the party's place."""
        place = self._store.campaign.place
        return place is not None and self.note is self.notebook.at(place)

    @property
    def blocks(self) -> list[Block]:
        if (note := self.note) is not self._blocks[0]:
            self._blocks = note, blocks.of(note) if note else []
        return self._blocks[1]

    @property
    def marked(self) -> int | None:
        """Returns the index of the marked paragraph. An edit unmarks it, or another would be told."""
        return self._marked[1] if self._marked and self._marked[0] is self.note else None

    def mark(self, at: int) -> None:
        self._marked = self.note, at

    def open(self, note: Note) -> None:
        self.opened, self._marked = note.place, None

    def close(self) -> None:
        self.opened = self._marked = None

    def follow(self, before: Campaign, now: Campaign) -> None:
        """Keeps up with a change. The opened note closes when the party moves on, or a fight starts."""
        if before.sheets_in_play != now.sheets_in_play:
            self.forget_templates()
        if before.place != now.place or (now.fight and not before.fight):
            self.close()

    def is_visited(self, note: Note) -> bool:
        visited = self._store.campaign.visited
        return any(it.heading == note.heading and self.notebook.at(it) is note for it in visited)

    def known(self, near: Note | None = None) -> Known:
        """Returns what a text can refer to. `near` is the note in which it stands."""
        encounters = tuple(names(self._store.campaign.encounters))
        return Known(self.templates, encounters, partial(self.notebook.linked, near=near))

    @property
    def templates(self) -> tuple[str, ...]:
        if self._templates is None:
            self._templates = ()
            with suppress(Refusal):  # the bestiary is unreadable, as its own actions will say
                self._templates = tuple(names(offered(self._store.templates(), self._store.campaign)))
        return self._templates

    @property
    def sources(self) -> object:
        """Returns all on which the marking of live text depends."""
        return self.notebook, self.templates, self._store.campaign.encounters, self._store.campaign.visited

    def forget_templates(self) -> None:
        self._templates = None
