"""Each field of the model reaches the JSON, the log and templates, or is left out on purpose.

Its key in the save is checked in `storage/save/test_schema.py`.
"""

import pytest
from msgspec import NODEFAULT, inspect

from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Side
from emberwatch.model.health_sheet import Ability, Health
from emberwatch.model.vitality_sheet import Vitality
from emberwatch.reports import show
from emberwatch.rules import diff
from emberwatch.rules.creatures import roster
from emberwatch.rules.sheets.overrule import Die, Edit, overrule

MARA = Character("Mara", health=Health((Ability("CON", 12),), 24, 12), vitality=Vitality((1, 2, 2, 2, 2)))
CAMPAIGN = Campaign("Test", characters=(MARA.but(id="mara"),))

NOT_IN_JSON = {
    Campaign: "last_rest setup journal calls seen_names pause",
    Character: "encounter id stretch cue_progress count",
    Health: "hp_dice had_respite last_short_rest since_long_rest reduced last_long_rest asleep",
    Vitality: "gasp_due rolled",
}
NOT_IN_THE_LOG = {Campaign: "last_rest seen_names pause"}
NOT_IN_A_TEMPLATE = {
    Character: "dead hidden conditions group away encounter id stretch cue_progress",
    Health: "hp stamina had_respite short_rests last_short_rest awake since_long_rest check_due reduced"
    " last_long_rest asleep",
    Vitality: "wounds used magic effects pool gasp_due rolled",
}
# For the fields where not just any value of their type will do.
OTHER_VALUES = {
    "name": "Tam",
    "abilities": (Ability("CON", 10),),
    "dice": (Die("CON", 10),),
    "basis": 3,
    "size": "tiny",
    "awake": 2000,
    "side": Side.FOE,
    "fights": False,
}


def sample(info, unlike=None):
    """Makes a value of a type, other than `unlike`."""
    match info:
        case inspect.UnionType():
            return None if unlike is not None else sample(info.types[0])
        case inspect.StructType():
            needed = [it for it in info.fields if it.default is NODEFAULT] or info.fields[:1]
            return info.cls(**{it.name: sample(it.type) for it in needed})
        case inspect.VarTupleType():
            return () if unlike else (sample(info.item_type),)
        case inspect.FrozenSetType():
            return frozenset([sample(info.item_type)])
        case inspect.EnumType():
            return next(it for it in info.cls if it is not unlike)
        case inspect.BoolType():
            return not unlike
        case inspect.IntType():
            return 2
        case inspect.StrType():
            return "Mara"
    raise AssertionError(f"Teach `sample` to make a {info}.")


def variants(value):
    """Yields each field's name, and the value with only that field changed."""
    for field in inspect.type_info(type(value)).fields:
        other = OTHER_VALUES.get(field.name, sample(field.type, unlike=getattr(value, field.name)))
        yield field.name, value.but(**{field.name: other})


def campaigns(model):
    """Yields each field of a model, and a campaign that differs only in that."""
    (mara,) = CAMPAIGN.characters
    if model is Campaign:
        yield from variants(CAMPAIGN)
    elif model is Character:
        yield from ((field, CAMPAIGN.but(characters=(it,))) for field, it in variants(mara))
    else:
        sheet = model.__name__.lower()
        for field, it in variants(getattr(mara, sheet)):
            yield field, CAMPAIGN.but(characters=(mara.but(**{sheet: it}),))


def left_out(model, output):
    return {field for field, campaign in campaigns(model) if output(campaign) == output(CAMPAIGN)}


@pytest.mark.parametrize("model", NOT_IN_JSON)
def test_every_field_reaches_the_json(model):
    assert left_out(model, show.as_data) == set(NOT_IN_JSON[model].split()), "See reports/show.py."


@pytest.mark.parametrize("model", NOT_IN_JSON)
def test_every_field_reaches_the_log(model):
    found = left_out(model, lambda campaign: diff.compare(CAMPAIGN, campaign))
    assert found == set(NOT_IN_THE_LOG.get(model, "").split()), "See rules/diff.py."


@pytest.mark.parametrize("model", NOT_IN_A_TEMPLATE)
def test_every_field_reaches_a_template(model):
    found = left_out(model, lambda campaign: roster.as_template(campaign.characters[0]))
    assert found == set(NOT_IN_A_TEMPLATE[model].split()), "See as_template."


@pytest.mark.parametrize("field", Edit.__struct_fields__)
def test_all_that_set_takes_is_applied_and_logged(field):
    edit = dict(variants(Edit()))[field]
    assert overrule(MARA, edit) != MARA
    assert edit.fields
