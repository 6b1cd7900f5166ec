"""Groups (G8) and kept initiative (G3)."""

import pytest

from emberwatch.reports.players.players_view import view
from emberwatch.rules.fights.grouping import plural
from tests.playing import MARA, TAM, SavedTable, Table

CAST = MARA, TAM, "add Wolf CON=d8 max_vit=3 side=foe count=3"
NUMBERED = "group Wolf*; fight all init=Mara:20 init=Wolves:10 init=Tam:5"


def turns(table, count=5):
    taken = [table.shown, *(table.do("next").shown for _ in range(count - 1))]
    return " ".join(f"{each['round']}:{each['turn']}" for each in taken)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        pytest.param(NUMBERED, "1:Mara 1:Wolf1 1:Tam 2:Mara 2:Wolf1", id="one turn for all"),
        pytest.param(
            "group Wolf*; fight Wolf3,party,Wolf1", "1:Wolf1 1:Mara 1:Tam 2:Wolf1 2:Mara", id="gathered"
        ),
        pytest.param(
            f"{NUMBERED}; next; wound Wolf1 3", "1:Wolf2 1:Tam 2:Mara 2:Wolf2 2:Tam", id="first falls"
        ),
        pytest.param(f"{NUMBERED}; wound foes 3", "1:Mara 1:Tam 2:Mara 2:Tam 3:Mara", id="all fall"),
        pytest.param(
            f"{NUMBERED}; next; remove Wolf1", "1:Wolf2 1:Tam 2:Mara 2:Wolf2 2:Tam", id="first goes"
        ),
        pytest.param(f"{NUMBERED}; next; delay", "1:Tam 1:Wolf1 2:Mara 2:Tam 2:Wolf1", id="all delay"),
        pytest.param(
            f"{NUMBERED}; delay after=Wolves", "1:Wolf1 1:Mara 1:Tam 2:Wolf1 2:Mara", id="after them"
        ),
        pytest.param(f"{NUMBERED}; order Wolf2", "1:Mara 1:Wolf1 1:Tam 2:Wolf1 2:Mara", id="one moves all"),
        pytest.param(f"{NUMBERED}; ungroup Wolf1", "1:Mara 1:Wolf1 1:Wolf2 1:Tam 2:Mara", id="one leaves it"),
        pytest.param(
            f"{NUMBERED}; next; ungroup all", "1:Wolf1 1:Tam 2:Mara 2:Wolf1 2:Wolf2", id="split mid-turn"
        ),
        pytest.param(
            "fight foes,party; next; group foes", "1:Wolf2 1:Mara 1:Tam 2:Wolf1 2:Mara", id="made mid-turn"
        ),
        pytest.param(
            f"{NUMBERED}; add Korr CON=d8 init=10", "1:Mara 1:Wolf1 1:Korr 1:Tam 2:Mara", id="a tie"
        ),
        pytest.param(
            f"{NUMBERED}; next; add Korr CON=d8 init=15",
            "1:Wolf1 1:Tam 2:Mara 2:Korr 2:Wolf1",
            id="place passed",
        ),
        pytest.param(
            f"{NUMBERED}; leave Tam; join Tam init=12.5", "1:Mara 1:Tam 1:Wolf1 2:Mara 2:Tam", id="joins"
        ),
        pytest.param(
            f"{NUMBERED}; initiative Tam 30", "1:Mara 1:Tam 1:Wolf1 2:Tam 2:Mara", id="a new number"
        ),
        pytest.param(
            f"{NUMBERED}; order Tam; add Korr CON=d8 init=8",
            "1:Mara 1:Tam 1:Wolf1 1:Korr 2:Tam",
            id="unsorted",
        ),
        pytest.param(
            "fight party; join Wolf1 init=9", "1:Mara 1:Tam 1:Wolf1 2:Mara 2:Tam", id="no other numbers"
        ),
    ],
)
def test_who_takes_the_turns(script, expected):
    assert turns(Table(*CAST, script)) == expected


def test_a_groups_turn_refreshes_every_member_and_counts_their_conditions_once():
    table = Table(*CAST, NUMBERED, "spend foes 2; condition Mara Slow for=3r turn=Wolf3; next")
    assert [table[f"Wolf{n}"].vitality.used for n in (1, 2, 3)] == [0, 0, 0]
    assert table["Mara"].conditions[0].rounds == 2
    table.do("spend Wolf2 1; delay; next").reads("used=1 turn=Wolf1", "Wolf2")
    assert table["Mara"].conditions[0].rounds == 2


def test_a_group_rolls_once_and_the_numbers_last_as_long_as_the_fight():
    table = Table(*CAST, "group Wolf1-2").rolling(3, 17, 9).do("fight all init=Mara:15.25 roll=d20")
    assert table.shown["initiative"] == {"Wolf1": 17, "Wolf2": 17, "Mara": 15.25, "Wolf3": 9, "Tam": 3}
    assert table.do("rename Mara Ilse; group Wolf3 as=wolves").shown["initiative"] == {
        "Wolf1": 17,
        "Wolf2": 17,
        "Wolf3": 17,
        "Ilse": 15.25,
        "Tam": 3,
    }
    table.do("end")
    assert (table.shown["initiative"], table.shown["groups"]) == ({}, {"Wolves": ["Wolf1", "Wolf2", "Wolf3"]})


@pytest.mark.parametrize(
    ("script", "names"),
    [
        pytest.param("add Harpy CON=d8 count=2; group Harpy*", ["Harpies"], id="a plural"),
        pytest.param("add Spearman CON=d8 count=2; group Spear*", ["Spearmen"], id="an odd plural"),
        pytest.param("group Mara,Wolf1", ["Group"], id="mixed"),
        pytest.param("add wolf count=1; group Wolf1-2; group Wolf3-4", ["Wolves", "Wolves 2"], id="taken"),
        pytest.param("group Wolf1-2 as=Pack; group Pack,Wolf3", ["Pack"], id="grown"),
        pytest.param("group foes; group Wolves as=Pack", ["Pack"], id="renamed"),
    ],
)
def test_what_a_group_is_called(script, names):
    assert list(Table(*CAST, script).shown["groups"]) == names


@pytest.mark.parametrize(
    ("who", "hit"),
    [
        pytest.param("wolf*", "Wolf1 Wolf2 Wolf3", id="a star"),
        pytest.param("*3,Tam", "Tam Wolf3", id="a star first"),
        pytest.param("Wolf2-9", "Wolf2 Wolf3", id="a range with gaps"),
        pytest.param("w1-2", "Wolf1 Wolf2", id="a shortened range"),
        pytest.param("the old pack", "Wolf1 Wolf3", id="a group with spaces"),
        pytest.param("Tam1-2", "Tam1-2", id="an exact name wins"),
    ],
)
def test_naming_several(who, hit):
    table = Table(*CAST, 'group Wolf1,Wolf3 as="The Old Pack"; add Tam1-2 max_vit=3', f"wound {who} 1")
    assert [name for name in table.names if table[name].vitality.wounds] == hit.split()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("group Mara", "two or more"),
        ("group foes as=tam", "Tam is a character"),
        ("group foes as=party", "cannot be a name"),
        (f"group foes as={'x' * 61}", "limit is 60"),
        ("ungroup Mara", "not in a group"),
        ("damage Rat* 1", "matches nobody"),
        ("damage Wolf7-9 1", "matches nobody"),
        ("add Korr CON=d8 init=3", "a fight that is on"),
    ],
)
def test_refusals(line, cause):
    assert cause in Table(*CAST).refusal(line)


def test_the_players_see_no_trace_of_a_hidden_member_a_groups_name_or_initiative():
    secret = Table(
        *CAST, "hide Wolf1; group foes as=Lurkers; fight all init=Mara:77 init=foes:66 init=Tam:55"
    )
    plain = Table(*CAST, "remove Wolf1; group foes; fight Mara,foes,Tam")
    for line in "next", "wound Wolf2 3", "wound Wolf3 3", "next", "restore Wolf3 3", "next", "next", "delay":
        assert view(secret.do(line).campaign) == view(plain.do(line).campaign)


def test_the_save_keeps_initiative_and_takes_groups_by_hand(tmp_path):
    with SavedTable(tmp_path / "save.toml", *CAST, "fight Wolf1,party,Wolf2,Wolf3") as table:
        table.edit('name = "Wolf1"', 'name = "Wolf1"\ngroup = "Pack"')
        table.edit('name = "Wolf3"', 'name = "Wolf3"\ngroup = "Pack"')
        assert turns(table) == "1:Wolf1 1:Mara 1:Tam 1:Wolf2 2:Wolf1"
        table.do("ungroup all; initiative Tam -1.5")
        assert table.reopened().do("next").shown["turn"] == "Mara"
        assert table.shown["initiative"] == {"Tam": -1.5}
        assert "[fight]" not in table.do("end").store.path.read_text()


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("Hooded man", "Hooded men"),
        ("Man", "Men"),
        ("Old Woman", "Old Women"),
        ("Human", "Humans"),
        ("Bog shaman", "Bog shamans"),
        ("Lost child", "Lost children"),
        ("Café", "Cafés"),
        ("ذئب", "ذئب"),
    ],
)
def test_plurals(one, many):
    assert plural(one) == many
