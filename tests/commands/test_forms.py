"""A form's fields become options, and a refusal names the field at fault."""

import pytest

from emberwatch.commands import forms
from emberwatch.commands.topics.roster import set_
from emberwatch.model.refusal import Refusal
from tests.playing import MARA, TAM, Table


def with_more(typed):
    field = forms.MORE_ABILITIES
    return forms.with_character_changes(set_("Mara"), {field: ""}, {field: typed})


def refused(line):
    with pytest.raises(Refusal) as caught:
        Table(MARA, TAM, "add Wisp max_vit=2; add Frail CON=d8 PRE=d6").do(line)
    return caught.value


@pytest.mark.parametrize(
    ("line", "field"),
    [
        ("add", "name"),
        ("add party CON=d8", "name"),
        ("add mara CON=d8", "name"),
        ("add Ilse", "name"),
        (f"add {'n' * 200} CON=d8 count=2", "name"),
        ("add Ilse CON=d7", "CON"),
        ("add Ilse PRE=d8", "CON"),
        ("add Ilse CON=d6 PRE=d6", "PRE"),
        ("add Ilse CON=d8 hp=17", "hp"),
        ("add Ilse CON=d8 count=0", "count"),
        ("add Ilse CON=d8 count=999", "count"),
        ("add Ilse max_vit=3 stamina=1", "stamina"),
        ("add Ilse vitals=1,2", "vitals"),
        ("add Ilse vitals=1,1,1,1,1 max_vit=3", "max_vit"),
        ("add Ilse from=Nothing", "from"),
        ("set Nobody hp=1", "who"),
        ("set Frail CON=d6", "CON"),
        ("set Frail vit=1", "vit"),
        ("set Mara name=tam", "name"),
        ("set Mara HP=x", "hp"),
        ("set Mara hp=-25", "hp"),
        ("set Mara stamina=13", "stamina"),
        ("set Mara rank=+999999", "rank"),
        ("set Mara awake=soon", "awake"),
        ("set Mara STR=d12/10", "STR"),
        ("injure Mara STR; set Mara STR=d6", "STR"),
        ("set Wisp max_vit=none", "max_vit"),
        ("set Frail CON=none PRE=none", "CON"),
        ("setup vitals=Grit,Wits", "vitals"),
        ("setup pool=0", "pool"),
        ('setup name=""', "name"),
    ],
    ids=lambda value: value[:40],
)
def test_the_field_at_fault(line, field):
    assert refused(line).field == field


@pytest.mark.parametrize(
    ("line", "prefix", "cause"),
    [
        ("set Mara hp=25", "Mara: ", "HP 25 is above the maximum of 24, which comes from CON."),
        ("set Mara dead=maybe", "dead: ", '"maybe" is not yes or no.'),
        ("set Mara name=Tam", "", "There is already a Tam. Choose another name."),
    ],
)
def test_the_bare_cause(line, prefix, cause):
    assert (str(refused(line)), refused(line).cause) == (prefix + cause, cause)


@pytest.mark.parametrize("typed", ["STR=d10 DEX=d8/12", "Str d10, Dex 8/12", "STR: 10,DEX = d8/d12"])
def test_more_abilities(typed):
    assert with_more(typed).line == "set Mara STR=d10 DEX=d8/d12"


@pytest.mark.parametrize("typed", ["STR", "STR=d7", "dead=yes"])
def test_more_abilities_takes_nothing_else(typed):
    with pytest.raises(Refusal) as caught:
        with_more(typed)
    assert caught.value.field == forms.MORE_ABILITIES


@pytest.mark.parametrize("between", [" ", ",", ", "])
def test_lists_take_spaces_or_commas(between):
    abilities, vitals = between.join(["CON", "STR"]), between.join("ABCDE")
    setup = Table(f"setup abilities={abilities} vitals={vitals} pool=3").campaign.setup
    assert (setup.abilities, setup.vitals, setup.pool) == (("CON", "STR"), tuple("ABCDE"), 3)
