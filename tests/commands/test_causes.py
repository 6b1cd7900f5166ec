"""What a form shows of a refusal, after the label of the field at fault."""

import re

import pytest

from emberwatch.model.campaign import Campaign
from emberwatch.model.refusal import Refusal
from emberwatch.notation.setup_fields import FIELDS
from tests.playing import MARA, Table

COMMAND_SYNTAX = re.compile(r"\w=|\w_\w|\b(hp|vit|vitals|rank|awake|restore)\b")


@pytest.mark.parametrize(
    ("line", "field", "advice"),
    [
        ("add Nobody", "name", "CON=d10"),
        ("add Mara CON=d8", "name", "count=1"),
        ("add Ann max_vit=3 hp=4", "hp", "CON=d10"),
        ("add Ann CON=d8 vit=2", "vit", "max_vit=5"),
        ("add Ann CON=d8 size=tiny", "size", "max_vit=5"),
        ("add Ann max_vit=3 vitals=1,1,1,1,1", "max_vit", "vitals or max_vit"),
        ("add Ann vitals=1,1", "vitals", "five Core Vitals"),
        ("add Ann PRE=d8", "CON", "needs CON"),
        ("add Ann CON=d7", "CON", "d12"),
        ("add Ann CON=d8 count=many", "count", "many"),
        ("set Mara hp=-30", "hp", "hp is 24"),
        ("set Mara hp=30", "hp", "maximum of 24"),
        ("set Mara short_rests=-1", "short_rests", "short_rests is 0"),
        ("set Mara awake=-1h", "awake", "cannot lose 1h"),
        ("set Mara vit=+1", "vit", "use restore"),
        ("set Mara CON=none PRE=none STR=none max_vit=none", "max_vit", "needs a sheet"),
        ("setup pool=d6", "pool", "Give a number"),
        ("setup rest_healing=-1", "rest_healing", "from 0"),
        ("setup vitals=A,B", "vitals", "five Core Vitals"),
        ("setup abilities=1st", "abilities", "one word"),
        ('setup name=""', "name", "blank"),
    ],
)
def test_a_cause_has_no_command_syntax_and_the_message_keeps_its_advice(line, field, advice):
    with pytest.raises(Refusal) as refused:
        Table(MARA).run(line)
    assert refused.value.field == field
    assert advice in str(refused.value)
    assert not COMMAND_SYNTAX.search(refused.value.cause)


@pytest.mark.parametrize("word", FIELDS)
def test_a_setup_field_reads_back_what_it_shows(word):
    habits = 'setup sheets=both abilities=CON,WIT vitals="A a,B,C,D,E" pool=3 rest_healing=2 limits=advisory'
    field = FIELDS[word]
    for campaign in Campaign("Plain"), Table(habits).campaign:
        assert field.read(field.text(campaign)) == field.value(campaign)
