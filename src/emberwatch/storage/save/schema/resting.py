"""The keys of a character's stretch of rest, and of `[pause]`."""

from typing import Any

from emberwatch import notation
from emberwatch.model import clock, limits
from emberwatch.model.rest_kinds import RestKind
from emberwatch.model.resting import Meal, Pause, Rester, Routine, Schedule, Sleep, Stretch, Terms
from emberwatch.storage.save.schema.codecs import (
    DURATION,
    FLAG,
    LABEL,
    MOMENT,
    TALLY,
    Codec,
    choice,
    entries,
    named,
    text,
    texts,
    typed,
)
from emberwatch.storage.save.schema.records import Embedded, Record, SaveKey

KIND = choice("a kind of rest", RestKind)
CAP = typed(notation.cap, write=str)
TEXTS: Codec[Any] = Codec(lambda value: tuple(texts(value)), list)

TERMS = Record(
    Terms,
    SaveKey("aid", FLAG),
    SaveKey("unsafe", FLAG),
    SaveKey("broken", DURATION),
    SaveKey("recover", TEXTS),
    SaveKey("cap", CAP),
    SaveKey("halved", FLAG),
    SaveKey("denied", FLAG),
    SaveKey("forced", FLAG),
    SaveKey("restore", TALLY),
)
MEAL = Record(
    Meal, SaveKey("name", LABEL), SaveKey("taken", TALLY), SaveKey("lacked", TALLY), SaveKey("sharers", TALLY)
)
MEALS: Codec[tuple[Meal, ...]] = Codec(  # under numbers, as two may have one name
    lambda table: tuple(map(MEAL.read, entries(table).values())),
    lambda meals: {str(number): MEAL.write(it) for number, it in enumerate(meals, start=1)},
)
STRETCH = Record(
    Stretch,
    SaveKey("until", MOMENT),
    SaveKey("length", DURATION, "minutes"),
    SaveKey("asleep", DURATION),
    SaveKey("safe", DURATION),
    SaveKey("left", DURATION),
    SaveKey("kind", KIND),
    SaveKey("hp", TALLY),
    SaveKey("stamina", TALLY),
    SaveKey("mended", TEXTS),
    SaveKey("healed", TALLY),
    SaveKey("refilled", TEXTS),
    SaveKey("meals", MEALS),
    SaveKey("reduced", CAP),
    SaveKey("terms", TERMS.codec),
    SaveKey("checksum", Codec(text)),
)

SLEEP = Record(Sleep, SaveKey("kind", KIND), SaveKey("length", DURATION, "minutes"))
SLEEPS: Codec[tuple[Sleep, ...]] = named(
    lambda start, table: SLEEP.read(table, start=MOMENT.read(start)),
    lambda sleep: (clock.moment(sleep.start), SLEEP.write(sleep)),
    str.strip,
    limits.TALLY,
)
EXCEPTIONS: Codec[tuple[Rester, ...]] = named(
    lambda id_, table: Rester(id_, TERMS.read(table)),
    lambda rester: (rester.id, TERMS.write(rester.terms)),
    str.strip,
    limits.CHARACTERS,
)


def _build_schedule(who: tuple[str, ...], terms: tuple[Rester, ...], **others: Any) -> Schedule:
    with_terms = {it.id: it for it in terms}
    return Schedule(resters=tuple(with_terms.get(id_) or Rester(id_) for id_ in who), **others)


SCHEDULE = Record(
    Schedule,
    SaveKey("command", choice("a command that rests", Routine), "routine"),
    SaveKey("kind", KIND),
    SaveKey("until", MOMENT),
    SaveKey("who", TEXTS, default=(), get=lambda it: tuple(each.id for each in it.resters)),
    SaveKey(
        "terms", EXCEPTIONS, default=(), get=lambda it: tuple(e for e in it.resters if e.terms != Terms())
    ),
    SaveKey("sleeps", SLEEPS),
    SaveKey("eat", FLAG),
    build=_build_schedule,
)
PAUSE = Record(
    Pause,
    SaveKey("at", MOMENT),
    Embedded("schedule", SCHEDULE),
    SaveKey("tired", TEXTS),
    SaveKey("had_a_fight", FLAG),
)
