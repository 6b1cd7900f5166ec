"""The keys of `[place]` and of each `[[visited]]`."""

from emberwatch import notation
from emberwatch.model.note import Place
from emberwatch.storage.save.schema.codecs import TALLY, typed
from emberwatch.storage.save.schema.records import Record, SaveKey

TEXT = typed(notation.without_control_codes)
PLACE = Record(
    Place,
    SaveKey("heading", TEXT),
    SaveKey("file", TEXT),
    SaveKey("under", TEXT),
    SaveKey("twins_above", TALLY),
)
