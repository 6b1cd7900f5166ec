"""Finding a note: by the name that was typed, by a link, or by words in it."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Literal

from emberwatch.model.note import Note, Place
from emberwatch.model.refusal import Refusal, unknown
from emberwatch.model.text import fold, listed, quoted
from emberwatch.notation.notes.headings import stem

ROOM_NUMBER = re.compile(r"(?:(?:room|area|hex) )?#?([a-z]{0,2}\d+(?:\.\d+)*[a-z]?)(?!\w)")
AT_A_LINE = re.compile(r"(.+):(\d{1,9})")
NEAR_MISSES = 2000  # headings among which a misspelt name is looked for
Likely = Callable[[Note], object]  # tells a note from others of its name
Searched = tuple[str, str, Note]  # its heading and file, those with its text, and itself


class Notebook:
    """All of a campaign's notes, as they stood when they were read."""

    def __init__(self, files: Iterable[Note] = (), troubles: Iterable[str] = ()) -> None:
        self.files = {it.file: it for it in files}
        self.troubles = tuple(troubles)  # a sentence for each file that could not be read

    @cached_property
    def notes(self) -> list[Note]:
        return [note for file in self.files.values() for note in file.walk()]

    def matching(self, name: str, *likely: Likely) -> list[Note]:
        """Returns all that a typed name could mean, or the only one of them to pass one of these tests."""
        found = self._named(name.strip())
        passing = ([it for it in found if test(it)] for test in likely)
        return next((it for it in passing if len(it) == 1), found)

    def find(self, name: str, *likely: Likely) -> Note:
        """Returns the one note that a typed name means, or refuses."""
        found = self.matching(name, *likely)
        if len(found) > 1:
            names = [self.name_of(it) for it in found[:6]] + [""] * (len(found) - 6)
            raise Refusal(f"{quoted(name)} could be {listed(names, most=6)}. Say which.")
        if not found:
            if self.troubles and not self.files:
                raise Refusal(self.troubles[0])
            headings = (it.heading for it in self.notes[:NEAR_MISSES])
            refusal = unknown(name, "in the notes", headings, "`notes` lists them.")
            raise Refusal(" ".join([str(refusal), *self.troubles[:1]]))
        return found[0]

    def linked(self, target: str, near: Note | None = None) -> Note | None:
        """Returns the note to which a link leads from another, or from text that is in no file."""
        file, *anchors = (it.strip() for it in target.split("#"))
        headings = [it for it in anchors if not it.startswith("^")]  # which names a paragraph
        starts = self._linked_files(file, near)
        if not starts:
            headings = [file, *headings] if file else headings
            starts = [near, self.files.get(near.file, near)] if near and headings else []
            alike = self._by_heading.get(fold(file), [])
            starts += alike if len(alike) == 1 else []
        found = (note for start in starts for note in _beneath([start], headings, _linked_among))
        return next(found, None)

    def at(self, place: Place) -> Note | None:
        """Returns the note for a place, even if it has since been moved."""
        alike = self._by_heading.get(fold(place.heading), [])
        here = [it for it in alike if it.file == place.file]
        found = [it for it in here if it.place == place] or here
        return found[0] if found else alike[0] if len(alike) == 1 else None

    def around(self, place: Place | None) -> Note | None:
        """Returns the note for a place or, if its heading has gone, its file."""
        return (self.at(place) or self.files.get(place.file)) if place else None

    def in_file_of(self, place: Place | None) -> Likely:
        near = self.around(place)
        return lambda note: near and note.file == near.file

    def name_of(self, note: Note) -> str:
        """Returns the shortest name by which `find` gives this note."""
        path = stem(note.file)
        names = [note.heading, path] if note.level == 0 else [note.heading]
        names += [f"{it}#{note.heading}" for it in (path.rpartition("/")[2], path, f"{path}#{note.under}")]
        is_its_own = (
            it for it in names if [(n.file, n.line) for n in self._named(it)] == [(note.file, note.line)]
        )
        return next(is_its_own, note.address)

    def search(self, words: str, most: int | None = None) -> list[Note]:
        """Returns the notes that hold all these words: first by heading or file, and then by text."""
        whole, rows = fold(words).strip(), self._searched
        in_title: Iterable[Searched] = rows
        in_text: Iterable[Searched] = rows
        for word in whole.split():
            in_title, in_text = _holding(in_title, 0, word), _holding(in_text, 1, word)
        found: dict[int, Note] = {}
        for row in chain((it for it in rows if it[0].startswith(whole)), in_title, in_text):
            found[id(row)] = row[2]
            if len(found) == most:
                break
        return list(found.values())

    def index(self) -> None:
        """Does now the work that the first search or link would otherwise wait for."""
        _ = self._by_heading, self._by_path, self._searched

    def _linked_files(self, file: str, near: Note | None) -> list[Note]:
        if not file:
            return []
        folder = posixpath.dirname(near.file) if near else ""
        beside = posixpath.normpath(posixpath.join(folder, file))
        return self._by_path.get(fold(stem(beside))) or self._by_path.get(fold(stem(file.lstrip("/"))), [])

    def _named(self, name: str) -> list[Note]:
        if not (wanted := fold(name)):
            return []
        if exact := self._by_heading.get(wanted) or self._by_path.get(stem(wanted)):
            return exact
        if (at := AT_A_LINE.fullmatch(name)) and (file := self.files.get(at[1])):
            return [it for it in file.walk() if it.line <= int(at[2])][-1:]
        first, *headings = name.split("#")
        if first and headings:
            starts = self._by_path.get(fold(stem(first.strip()))) or self._named(first.strip())
            if found := _beneath(starts, headings, _named_among):
                return found
        by_file = [it for path, them in self._by_path.items() if path.startswith(wanted) for it in them]
        likely = [it for heading, them in self._by_heading.items() if wanted in heading for it in them]
        return _named_among(likely, name) or list({it.file: it for it in by_file}.values())

    @cached_property
    def _by_heading(self) -> dict[str, list[Note]]:
        found = defaultdict(list)
        for note in self.notes:
            is_repeated = note.level == 0 and any(fold(it.heading) == fold(note.heading) for it in note.parts)
            if not is_repeated:  # a file that is called after its heading is not a second note of that name
                found[fold(note.heading)].append(note)
        return dict(found)

    @cached_property
    def _by_path(self) -> dict[str, list[Note]]:
        """Returns the files by their path, and by every ending of it. A whole path means that file alone."""
        found = defaultdict(list)
        for file, note in self.files.items():
            folders = fold(stem(file)).split("/")
            for start in range(1, len(folders)):
                found["/".join(folders[start:])].append(note)
        return {**found, **{fold(stem(file)): [note] for file, note in self.files.items()}}

    @cached_property
    def _searched(self) -> list[Searched]:
        rows = []
        for note in self.notes:
            title = fold(f"{note.heading} {stem(note.file)}")
            rows.append((title, f"{title} {fold.__wrapped__(note.text)}", note))  # too long to cache
        return rows


def _holding(rows: Iterable[Searched], column: Literal[0, 1], word: str) -> Iterator[Searched]:
    return (row for row in rows if word in row[column])


def _beneath(
    starts: list[Note], headings: Sequence[str], among: Callable[[list[Note], str], list[Note]]
) -> list[Note]:
    """Follows `Room#Treasure` down from these notes, a heading at a time."""
    for heading in headings:
        starts = among([it for start in starts for it in start.walk() if it.level], heading.strip())
    return starts


def _named_among(notes: list[Note], name: str) -> list[Note]:
    """Returns those with this heading, or else this room's number, or else a heading that starts so."""
    wanted = fold(name)
    headings = [(fold(it.heading), it) for it in notes]
    return (
        [it for heading, it in headings if heading == wanted]
        or [it for heading, it in headings if _number_and_title(heading)[0] == wanted]
        or [it for heading, it in headings if _starts(heading, wanted)]
        or [it for heading, it in headings if _starts(_number_and_title(heading)[1], wanted)]
    )


def _starts(heading: str, wanted: str) -> bool:
    """Returns whether a heading starts so. Room 1 is not the start of room 12."""
    return heading.startswith(wanted) and not (wanted[-1:].isdigit() and heading[len(wanted) :][:1].isdigit())


def _number_and_title(heading: str) -> tuple[str, str]:
    found = ROOM_NUMBER.match(heading)
    return (found[1], heading[found.end() :].lstrip(" .:)-–—")) if found else ("", heading)


def _linked_among(notes: list[Note], anchor: str) -> list[Note]:
    """Returns those with this heading, which a link may spell as `7-the-well`."""
    exact = [it for it in notes if fold(it.heading) == fold(anchor)]
    return exact or [it for it in notes if _letters(it.heading) == _letters(anchor) != ""]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))
