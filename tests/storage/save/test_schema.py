"""Whatever the model holds has a key in the save."""

import pkgutil
from importlib import import_module

import pytest
from msgspec import inspect, structs

from emberwatch.model.appointment import Appointment, Chance
from emberwatch.model.calendar import Calendar, Date
from emberwatch.model.campaign import Campaign, Timer
from emberwatch.model.character import Counter
from emberwatch.model.cue import Cue
from emberwatch.model.health_sheet import Ability, Cap, Health
from emberwatch.model.requests import PlayerRequest
from emberwatch.model.rest_rules import Gain
from emberwatch.model.resting import Rester, Schedule, Sleep
from emberwatch.model.stat_block import Stat
from emberwatch.model.value import Value
from emberwatch.model.years import Leap, Month
from emberwatch.storage.save import schema
from emberwatch.storage.save.schema.agenda import event_record
from emberwatch.storage.save.schema.codecs import TALLY
from emberwatch.storage.save.schema.records import Record, SaveKey

# These are saved by a codec rather than by a key. Whoever adds a field to one must widen that codec.
IN_A_CODEC = {
    Ability: {"healthy", "injuries"},
    Cap: {"hp", "stamina"},
    Chance: {"hits", "sides"},
    Cue: {"text", "at", "round"},
    Date: {"day", "month", "year", "weekday"},
    Health: {"hp_dice"},
    Leap: {"years"},
    Gain: {"amount", "out_of"},
    Month: {"days", "is_festival"},
    Stat: {"text"},
    Timer: {"minutes"},
    PlayerRequest: {"number"},
    Appointment: {"monthly", "yearly", "period"},
    Schedule: {"resters"},
    Rester: {"id", "terms"},
    Sleep: {"start"},
}


def records():
    modules = [import_module(f"{schema.__name__}.{it.name}") for it in pkgutil.iter_modules(schema.__path__)]
    found = [it for module in modules for it in vars(module).values() if isinstance(it, Record)]
    return [*found, event_record(1, Calendar())]


def models_in(info):
    if isinstance(info, inspect.StructType):
        yield info.cls
        inner = [field.type for field in info.fields]
    else:
        inner = [*getattr(info, "types", ()), *getattr(info, "item_types", ())]
        inner += [getattr(info, name) for name in ("item_type", "value_type") if hasattr(info, name)]
    for each in inner:
        yield from models_in(each)


def fields_with_no_key(model, records):
    members = [member for record in records if record.model is model for member in record.members]
    saved = {member.stored_as if isinstance(member, SaveKey) else member.field for member in members}
    # A name is the key that a value stands under, where it is not a key of its own.
    return {field.name for field in structs.fields(model)} - saved - {"name"} - IN_A_CODEC.get(model, set())


@pytest.mark.parametrize("model", dict.fromkeys(models_in(inspect.type_info(Campaign))))
def test_every_field_has_a_key(model):
    assert not fields_with_no_key(model, records()), "Declare a key in storage/save/schema/."


class Lantern(Value, frozen=True):
    name: str
    oil: int = 4
    wick: int = 1


def test_a_forgotten_field_is_found():
    assert fields_with_no_key(Lantern, [Record(Lantern, SaveKey("oil", TALLY))]) == {"wick"}
    assert Counter in models_in(inspect.type_info(Campaign))


def test_one_declaration_reads_writes_and_gives_the_default():
    lanterns = Record(Lantern, SaveKey("oil", TALLY), SaveKey("wick", TALLY)).by_name()
    assert lanterns.read({"Brass": {"OIL": "2"}}) == (Lantern("Brass", oil=2, wick=1),)
    assert lanterns.write((Lantern("Brass", wick=3),)) == {"Brass": {"oil": None, "wick": 3}}
