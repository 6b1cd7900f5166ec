import pytest

from emberwatch.model.campaign import Setup
from emberwatch.model.character import Sheet
from tests.playing import MARA, TAM, Table


def test_abilities_give_one_sheet_and_vitals_the_other():
    table = Table("add Mara CON=10 pre=D8; add Tam vitals=3,2,4,1,2 size=large side=foe")
    table.reads("hp=20 PRE=d8 vitality=None side=party").reads("max_vit=8 health=None side=foe", "Tam")


def test_a_bare_die_is_an_ability_even_when_its_name_is_like_an_option():
    Table("add Mara CON=8 INT=10 WIT=12 dex=8").reads("INT=d10 WIT=d12 DEX=d8 vitality=None")


def test_someone_can_arrive_already_hurt():
    Table("add Mara CON=d10/12 hp=3 max_vit=5 vit=2").reads("hp=3 max_hp=20 stamina=10 vit=2 wounded=3")


def test_count_numbers_on_from_the_highest():
    table = Table("add Rat max_vit=1 count=3; remove Rat1; add Ratling9 max_vit=1; add Rat max_vit=1 count=2")
    assert table.names == ["Rat2", "Rat3", "Ratling9", "Rat4", "Rat5"]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("set Mara hp=0 stamina=3 rank=4 short_rests=2", "hp=0 stamina=3 rank=4 short_rests=2"),
        ("set Mara awake=20h; time +4h", "fatigue=1"),
        ("set Mara vit=-2", "wounded=5 state=critical"),
        ("set Mara max_vit=7", "vit=7"),
        ("set Mara vitals=3,2,4,1,2 size=small", "max_vit=6"),
        ("set Mara side=foe dead=yes", "side=foe dead=True"),
        ("set Mara dead=yes; set Mara dead=no; damage Mara 1", "hp=23"),
        ("injure Mara CON; set Mara CON=d10", "CON=d8 hp=16"),
        ("set Mara STR=d8/12; mend Mara; mend Mara", "STR=d12"),
        ("set Mara max_vit=none", "vitality=None"),
        ("set Mara CON=none PRE=none STR=none; set Mara CON=d8", "hp=16 stamina=8"),
        ("set Mara hp=0; rest short; set Mara short_rests=0; rest short", "hp=24"),
    ],
)
def test_set_is_the_referees_last_word(script, expected):
    Table(MARA, script).reads(expected)


def test_set_gives_a_sheet_only_to_those_named():
    table = Table(MARA, "add Wisp max_vit=2; set all CON=d8").reads("CON=d8").reads("health=None", "Wisp")
    table.do("set Wisp CON=d8").reads("hp=16", "Wisp")


@pytest.mark.parametrize("line", ["rename Tam Old Tam", 'rename t "Old Tam"', 'set Tam name="Old Tam"'])
def test_rename(line):
    table = Table(TAM, MARA, line)
    assert (table.names, table.said) == (["Old Tam", "Mara"], "Old Tam: was called Tam")


def test_renaming_may_change_only_the_case_or_nothing():
    assert Table(TAM, "rename Tam TAM").names == ["TAM"]
    assert Table(TAM, "rename Tam Tam").events == ()


@pytest.mark.parametrize(
    ("typed", "note"),
    [('owes 3, debt=5 "soon', 'owes 3, debt=5 "soon'), ('"says ""no"""', 'says "no"'), ('""', "")],
)
def test_a_note_is_the_rest_of_the_line(typed, note):
    assert Table(MARA, "note Mara old", f"note Mara {typed}")["Mara"].note == note


def test_the_tables_setup():
    campaign = Table(
        'setup name="Salt Road" sheets=health abilities=str,Dex vitals=Grit,Wits,Will,Luck,Pace',
        "setup pool=3 rest_healing=2 limits=advisory",
    ).campaign
    vitals = "Grit", "Wits", "Will", "Luck", "Pace"
    assert campaign.setup == Setup((Sheet.HEALTH,), ("STR", "DEX"), vitals, 3, 2, advisory_limits=True)
    assert (campaign.name, campaign.ability_names) == ("Salt Road", ("CON", "STR", "DEX"))


def test_the_usual_pool_and_healing_only_prefill():
    Table(MARA, "setup pool=3 rest_healing=2; wound Mara 6; rest respite").reads("vit=-1 pool=None")


@pytest.mark.parametrize("field", ["pool=6", "wounds=6", "fatigue=8", "used=10"])
def test_a_mistaken_field_never_becomes_an_ability(field):
    assert "not an option of set" in Table(MARA).refusal(f"set Mara {field}")


def test_more_of_a_kind_are_spelled_like_those_already_there():
    assert Table("add Rat max_vit=1 count=1; add rat max_vit=2 count=1").names == ["Rat1", "Rat2"]
