"""mypy checks the facts that a reason is given, but not the fields that its wording names."""

from typing import get_type_hints

import msgspec
import pytest

from emberwatch.model import why
from emberwatch.model.events import REASONS, Event
from emberwatch.model.rest_kinds import RestKind
from emberwatch.reports.words import filled


def example(kind):
    samples = {
        int: 7,
        int | None: 7,
        int | str: 7,
        str: "Ward",
        bool: True,
        RestKind: RestKind.SAFE,
        tuple[str, ...]: ("hp",),
    }
    hints = get_type_hints(kind)
    return kind(*(samples[hints[field]] for field in kind.__struct_fields__))


def test_every_wording_can_be_filled_in():
    for kind in REASONS:
        short = kind.brief, kind.headline, kind.step_name
        for wording in kind.words, *(kind.verb or ()), *(kind.recap or ()), *short:
            assert "{" not in filled(wording, example(kind))
        assert kind.adds_up in ("", *kind.__struct_fields__)


def test_wording_that_names_no_field_is_found():
    with pytest.raises(AttributeError):
        filled("{amount} to {target}", why.Damage(7))


def test_every_reason_is_read_back_from_history_as_its_own_kind():
    event = Event(tuple(map(example, REASONS)))
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(event), type=Event) == event


def test_a_label_is_found_by_its_type():
    assert [it.label for it in (why.Committed(1, "Ward"), why.Took("gold", 3), why.Injury("CON"))] == [
        "Ward",
        "gold",
        None,
    ]
