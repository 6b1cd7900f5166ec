"""What a prompt offers again, where events hold only its result: `1d4r` and `phase`, not 3 rounds and 2h."""

from emberwatch.model.value import Value


class Time(Value, frozen=True, tag="time"):
    length: str


class Timer(Value, frozen=True, tag="timer"):
    name: str
    length: str  # empty if it was only changed or stopped


class Light(Value, frozen=True, tag="light"):
    name: str
    length: str


class Check(Value, frozen=True, tag="check"):
    abilities: str


class Initiative(Value, frozen=True, tag="initiative"):
    dice: str


class Condition(Value, frozen=True, tag="condition"):
    name: str
    length: str = ""
    ends: str = "start"
    on_own_turn: bool = False
    value: str = ""
    each: str | None = None


Used = Time | Timer | Light | Check | Initiative | Condition
