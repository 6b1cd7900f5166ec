"""The keys of a character's cues. Each cue is written as in a form: `"at half: morale"`."""

from emberwatch.model import limits
from emberwatch.model.cue import Cue, CueProgress
from emberwatch.notation import cues
from emberwatch.storage.save.schema.codecs import Codec, number, text
from emberwatch.storage.save.schema.records import Record, SaveKey


def _read(value: object) -> tuple[Cue, ...]:
    """Reads a list of cues, or a text with one to a line."""
    return cues.cues("\n".join(map(text, value if isinstance(value, list) else [value])))


CUES = Codec(_read, lambda given: list(map(str, given)) or None)
_SOME_CUES = Codec(lambda value: frozenset(_read(value)), lambda some: sorted(map(str, some)))
CUE_PROGRESS = Record(
    CueProgress,
    SaveKey("cues_due", _SOME_CUES, "due"),
    SaveKey("cues_settled", _SOME_CUES, "settled"),
    SaveKey("fallen_removed", number(0, limits.TALLY), "removed"),
)
