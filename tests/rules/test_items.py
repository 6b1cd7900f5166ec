"""Items that are described, used, given and shared (S2, S3)."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emberwatch.model.value import find
from emberwatch.rules.creatures import roster
from tests.playing import MARA, TAM, SavedTable, Table

POTION = 'counter Mara potion 2 note="Red and fizzy" use="heal 2d4+2"'
FOUR = "; ".join(f"add {name} CON=d8" for name in ("Ann", "Bo", "Cy", "Di"))


def left(table, name):
    """Returns how many each holder has, with the store as `party`."""
    held = {"party": table.campaign.supplies} | {it.name: it.counters for it in table.campaign.characters}
    return {who: it.left for who, counters in held.items() if (it := find(counters, name))}


def test_using_spends_one_and_deals_its_roll():
    table = Table(MARA, TAM, POTION, "damage party 12")
    table.rolling(3, 4).do("use Mara potion").reads("hp=21").reads("hp=4", "Tam")
    table.rolling(1, 1).do("use Mara potion on=Tam").reads("hp=21").reads("hp=8", "Tam")
    assert left(table, "potion") == {"Mara": 0}
    assert "Mara potion 1 → 0: used potion on Tam" in table.said
    assert "has 0 potion" in table.refusal("use Mara potion")


@pytest.mark.parametrize(
    ("use", "after"),
    [
        ("heal 2 VIT", "hp=14 vit=4"),
        ("heal 3", "hp=17 vit=2"),
        ("1 Wound", "hp=14 vit=1"),
        ("4 damage", "hp=10"),
    ],
)
def test_its_use_is_read_as_a_conditions_each_is(use, after):
    table = Table(MARA, "damage Mara 10; wound Mara 3", f'counter Mara vial 1 use="{use}"')
    table.do("use Mara vial").reads(after)


def test_real_dice_and_several_targets():
    table = Table(MARA, TAM, "add Orc max_hp=9 side=foe count=2", 'counter Mara bomb 2 use="2d6 fire"')
    table.rolling(2, 3).do("use Mara bomb on=foes").reads("hp=4", "Orc1").reads("hp=4", "Orc2")
    table.do("use Mara bomb on=Orc1 rolled=3").reads("hp=1", "Orc1").reads("hp=24")


def test_what_is_no_amount_is_only_told():
    table = Table(MARA, 'counter Mara scroll 1 use="the reader turns invisible"; counter Mara chalk 2')
    assert "scroll: the reader turns invisible" in table.do("use Mara scroll").said
    assert left(table.do("use Mara chalk").reads("hp=24"), "chalk") == {"Mara": 1}


def test_the_store_serves_a_member_who_has_none_and_never_a_foe():
    table = Table(MARA, TAM, "add Orc max_hp=9 side=foe; damage Tam 9", 'supply salve 3 use="heal 2"')
    table.do("give party Tam salve 1", "use Tam salve", "use Tam salve", "use party salve on=Tam")
    assert left(table.reads("hp=13", "Tam"), "salve") == {"party": 0, "Tam": 0}
    assert "anything that Orc has" in table.refusal("use Orc salve")
    assert "on whom" in table.refusal("use party salve")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("use Mara potoin", "potion"),
        ("use Mara potion on=Tam", "Tam is dead"),
        ('counter Mara potion use="cures 2d4"', "not clear"),
        ('supply oil 1 use="half of 2d6"', "not clear"),
        ("counter Mara rope note=hemp", "how many rope"),
        (f"counter Mara potion note={'x' * 201}", "limit is 200"),
    ],
)
def test_what_is_refused(line, cause):
    assert cause in Table(MARA, TAM, POTION, "set Tam dead=yes").refusal(line)


def test_an_item_keeps_its_note_and_use(tmp_path):
    described = {"note": "Red and fizzy", "use": "heal 2d4+2"}
    with SavedTable(tmp_path / "save.toml", MARA, TAM, POTION, "counter Mara potion +1") as table:
        assert roster.as_template(table["Mara"]).counters[0].description == "Red and fizzy · heal 2d4+2"
        table.do("give Mara party potion 2", "give party Tam potion 1").reopened()
        assert table.shown["characters"][1]["counters"]["potion"].items() >= described.items()
        assert table.shown["supply_descriptions"] == {"potion": described}
        table.do('counter Tam potion note=""')
        assert table["Tam"].counters[0].description == "heal 2d4+2"


def test_an_unlike_item_of_the_same_name_is_kept_apart():
    table = Table(MARA, POTION, "add Orc max_hp=9 side=foe count=2", 'counter foes potion 1 use="1d6 poison"')
    table.do("damage foes 9", "give foes Mara")
    assert [(it.name, it.left, it.use) for it in table["Mara"].counters] == [
        ("potion", 2, "heal 2d4+2"),
        ("potion (2)", 2, "1d6 poison"),
    ]


@pytest.mark.parametrize("own", ["counter Tam potion 1", 'counter Tam potion 0 use="1 damage"'])
def test_a_plain_or_empty_counter_takes_the_description_of_a_gift(own):
    table = Table(MARA, TAM, POTION, own, "give Mara Tam potion")
    assert [it.description for it in table["Tam"].counters] == ["Red and fizzy · heal 2d4+2"]


def test_adding_to_what_is_not_there_starts_it():
    table = Table(MARA, TAM, "counter Mara gold 1", "counter party gold +5", "supply gold +7")
    assert left(table, "gold") == {"party": 7, "Mara": 6, "Tam": 5}
    assert "not one of Mara's counters" in table.refusal("counter Mara gems -1")
    assert "not one of the party's supplies" in table.refusal("supply gems -1")


@pytest.mark.parametrize(
    ("before", "line", "after"),
    [
        ("supply gold 11", "party Ann,Bo,Cy gold", {"party": 2, "Ann": 3, "Bo": 3, "Cy": 3}),
        ("supply gold 11", "party Ann,Bo,Cy gold 7", {"party": 5, "Ann": 2, "Bo": 2, "Cy": 2}),
        ("counter Ann gold 11", "Ann Ann,Bo,Cy gold", {"Ann": 5, "Bo": 3, "Cy": 3}),
        ("counter Ann,Bo gold 2", "Ann,Bo Cy,Di,Bo gold", {"Ann": 0, "Bo": 2, "Cy": 1, "Di": 1}),
        ("counter Ann gold 5; counter Ann gem 1", "Ann Bo,Cy", {"Ann": 1, "Bo": 2, "Cy": 2}),
    ],
)
def test_treasure_is_shared_evenly(before, line, after):
    assert left(Table(FOUR, before, f"give {line}"), "gold") == after


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("give party Ann,Bo,Cy gem", "not enough gem for 3"),
        ("give party Ann,Bo gold 12", "11 gold to share, not 12"),
        ("give party Ann,Bo pearls", "pearls"),
        ("give party Ann,Di gold", "room for 1 more"),
    ],
)
def test_a_share_that_cannot_be_made_is_refused(line, cause):
    assert cause in Table(FOUR, "supply gold 11; supply gem 2; counter Di gold 1/2").refusal(line)


@given(st.lists(st.integers(1, 30), min_size=3, max_size=3))
def test_sharing_loot_loses_nothing(purses):
    table = Table(FOUR, "add Orc max_hp=1 side=foe count=3")
    table.do(*(f"counter Orc{n} gold {purse}" for n, purse in enumerate(purses, 1)), "damage foes 1")
    after = left(table.do("give foes Ann,Bo,Cy gold"), "gold")
    assert [after[name] for name in ("Ann", "Bo", "Cy")] == [sum(purses) // 3] * 3
    assert sum(after.values()) == sum(purses)
    assert table.said.count("Ann gold") == 1


def test_a_use_is_one_step_and_a_revert_keeps_its_dice(tmp_path):
    with SavedTable(tmp_path / "save.toml", MARA, POTION, "damage Mara 15", "damage Mara 5") as table:
        mistake = table.store.timeline.head
        healed = table.do("use Mara potion")["Mara"].health.hp - 4
        assert left(table.do("undo").reads("hp=4"), "potion") == {"Mara": 2}
        table.do("redo", f"revert {mistake}").reads(f"hp={9 + healed}")
