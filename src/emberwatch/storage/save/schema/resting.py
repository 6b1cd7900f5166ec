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
from emberwatch.storage.save.schema.records import Embedded, Key, Record

KIND = choice("a kind of rest", RestKind)
CAP = typed(notation.cap, write=str)
TEXTS: Codec[Any] = Codec(lambda value: tuple(texts(value)), list)

TERMS = Record(
    Terms,
    Key("aid", FLAG),
    Key("unsafe", FLAG),
    Key("broken", DURATION),
    Key("recover", TEXTS),
    Key("cap", CAP),
    Key("halved", FLAG),
    Key("denied", FLAG),
    Key("forced", FLAG),
    Key("restore", TALLY),
)
MEAL = Record(Meal, Key("name", LABEL), Key("taken", TALLY), Key("lacked", TALLY), Key("sharers", TALLY))
MEALS: Codec[tuple[Meal, ...]] = Codec(  # under numbers, as two may have one name
    lambda table: tuple(map(MEAL.read, entries(table).values())),
    lambda meals: {str(number): MEAL.write(it) for number, it in enumerate(meals, start=1)},
)
STRETCH = Record(
    Stretch,
    Key("until", MOMENT),
    Key("length", DURATION, "minutes"),
    Key("asleep", DURATION),
    Key("safe", DURATION),
    Key("left", DURATION),
    Key("kind", KIND),
    Key("hp", TALLY),
    Key("stamina", TALLY),
    Key("mended", TEXTS),
    Key("healed", TALLY),
    Key("refilled", TEXTS),
    Key("meals", MEALS),
    Key("reduced", CAP),
    Key("terms", TERMS.codec),
    Key("checksum", Codec(text)),
)

SLEEP = Record(Sleep, Key("kind", KIND), Key("length", DURATION, "minutes"))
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
    Key("command", choice("a command that rests", Routine), "routine"),
    Key("kind", KIND),
    Key("until", MOMENT),
    Key("who", TEXTS, default=(), get=lambda it: tuple(each.id for each in it.resters)),
    Key("terms", EXCEPTIONS, default=(), get=lambda it: tuple(e for e in it.resters if e.terms != Terms())),
    Key("sleeps", SLEEPS),
    Key("eat", FLAG),
    build=_build_schedule,
)
PAUSE = Record(Pause, Key("at", MOMENT), Embedded("schedule", SCHEDULE), Key("tired", TEXTS))
