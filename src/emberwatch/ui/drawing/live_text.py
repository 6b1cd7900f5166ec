"""Drawing the referee's text, with whatever is live in it underlined and ready to click."""

from collections.abc import Sequence

from textual.content import Content

from emberwatch.notation.notes import live, markdown
from emberwatch.notation.notes.live import Link, Meaning, Span
from emberwatch.notation.notes.markdown import Prose
from emberwatch.rules.due import Owed
from emberwatch.ui.base.text import clickable, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.state.reading import Reading

ACTION = "screen.live"
OWN_WORDS = Owed.EVENT, Owed.CUE  # the Due items that the referee worded
VISITED = text((" ✓", Tone.DIM))
TONES = {"strong": Tone.STRONG, "em": Tone.EMPHASIS, "s": Tone.DEAD, "code": Tone.DIM, "label": Tone.KEY}


def marked(drawn: Content, reading: Reading) -> Content:
    """Marks text that is already drawn, such as a creature's note or a Due item."""
    return _with_spans(drawn, live.spans(markdown.verbatim(drawn.plain), reading.known()), reading)


def paragraph(prose: Prose, spans: Sequence[Span], reading: Reading, action: str = "") -> Content:
    """Draws Markdown. `action` is for a click on any part of it that is not live."""
    drawn = clickable(text(prose.text), action) if action else text(prose.text)
    for mark in prose.marks:
        if mark.kind in TONES:
            drawn = drawn.stylize(TONES[mark.kind], mark.start, mark.end)
    return _with_spans(drawn, spans, reading)


def meaning_of(kind: str, fields: Sequence[str], reading: Reading) -> Meaning:
    """Returns what a click was on, from the arguments of its action."""
    if kind == Link.__name__:
        return Link(reading.notebook.find(fields[0]))
    meaning: Meaning = getattr(live, kind)(*fields)
    return meaning


def _with_spans(drawn: Content, spans: Sequence[Span], reading: Reading) -> Content:
    for start, end, meaning in reversed(spans):
        is_visited = isinstance(meaning, Link) and reading.is_visited(meaning.note)
        span = clickable(drawn[start:end].stylize(Tone.LIVE), _action(meaning))
        drawn = text(drawn[:start], span, VISITED if is_visited else "", drawn[end:])
    return drawn


def _action(meaning: Meaning) -> str:
    fields = [meaning.note.address] if isinstance(meaning, Link) else list(meaning)
    return f"{ACTION}({type(meaning).__name__!r}, {fields!r})"
