"""The last things that happened, or were told."""

from collections.abc import Sequence

from textual.content import Content

from emberwatch.reports.players.lately import Happening
from emberwatch.ui.base.text import GAP, hanging, message, text
from emberwatch.ui.base.theme import Tone
from emberwatch.ui.widgets import paint


def newest_first(lately: Sequence[Happening], height: int, width: int) -> list[Content]:
    if not lately or height < 2:
        return []
    rows = [paint.rule("Lately", width)]
    for age, it in enumerate(lately):
        more = hanging(text(("· ", Tone.DIM)), _words(it, age == 0), width).split()
        room = height - len(rows)
        if len(more) > room:
            cut = [*more[: room - 1], more[room - 1].truncate(width - len(GAP)) + " …"] if room else []
            return rows + cut
        rows += more
    return rows


def _words(it: Happening, is_newest: bool) -> Content:
    if it.told:
        return message(f'"{it.text}"', Tone.ACCENT)
    if it.headline:
        return message(it.text, Tone.ALARM)
    return message(it.text, Tone.STRONG if is_newest else Tone.DIM)
