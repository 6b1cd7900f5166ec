"""Reading what people type, the same way in a command, a prompt, a form and a save."""

from emberwatch.notation.choices import one_of, yes_or_no
from emberwatch.notation.durations import duration, time_of_day
from emberwatch.notation.names import (
    ability_name,
    ability_names,
    alias,
    group_name,
    journal_line,
    label,
    name,
    note,
    phrase,
    title,
    vital_names,
    without_control_codes,
)
from emberwatch.notation.numbers import cap, die, number, vitals
from emberwatch.notation.paths import path

__all__ = [
    "ability_name",
    "ability_names",
    "alias",
    "cap",
    "die",
    "duration",
    "group_name",
    "journal_line",
    "label",
    "name",
    "note",
    "number",
    "one_of",
    "path",
    "phrase",
    "time_of_day",
    "title",
    "vital_names",
    "vitals",
    "without_control_codes",
    "yes_or_no",
]
