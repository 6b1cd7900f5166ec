import pytest

from emberwatch.model.refusal import Refusal
from tests.playing import CREATURES, MARA, TAM, SavedTable, Table


@pytest.fixture
def table(tmp_path):
    with SavedTable(tmp_path / "here.toml", MARA) as saved:
        yield saved


def test_the_samples_say_that_they_are_samples():
    listing = Table("bestiary").said.splitlines()
    assert len(listing) == len(CREATURES) > 2
    assert all("Sample" in line for line in listing)


@pytest.mark.parametrize(
    ("script", "names"),
    [
        ("add wolf count=4", ["Wolf1", "Wolf2", "Wolf3", "Wolf4"]),
        ("add wolf; add wolf; add WOLF", ["Wolf", "Wolf1", "Wolf2"]),
        ("add Greyback from=wo", ["Greyback"]),
    ],
)
def test_creatures_come_by_name(script, names):
    table = Table(script).reads("side=foe CON=d8 max_vit=4", names[-1])
    assert table.names == names


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("add Mara CON=d8", "hp=16 vitality=None"),
        ("add Mara max_vit=3", "health=None vit=4"),
        (f"{MARA}; setup sheets=vitality", "health=None vit=4"),
        ("add Mara CON=d8; setup sheets=both", "hp=16 vit=4"),
    ],
)
def test_c1_a_creature_brings_only_the_sheets_that_the_table_plays(script, expected):
    Table(script, "add wolf").reads(expected, "Wolf")


def test_a_template_can_be_adjusted_as_it_arrives():
    Table("add Alpha from=Wolf CON=d12 hidden=yes").reads("hp=24 PRE=d8 hidden=True", "Alpha")


def test_a_template_is_kept_whole_and_shared_between_campaigns(table, tmp_path):
    table.do("injure Mara CON; wound Mara 2; counter Mara arrows 1 max=9; hide Mara; keep Mara as=Veteran")
    with SavedTable(tmp_path / "there.toml", "add veteran") as there:
        there.reads("CON=d12 hp=24 vit=5 hidden=False", "Veteran")
        assert str(there["Veteran"].counters[0]) == "9/9"


def test_keeping_and_forgetting_can_be_undone(table):
    def shelf():
        return [line.split(":")[0] for line in table.do("bestiary").said.splitlines()]

    samples = shelf()
    table.do("add Rat max_vit=1 count=2; keep Rat2; forget wolf")
    assert shelf() == ["Rat", *samples[1:]]
    table.do("undo; undo")
    assert sorted(shelf()) == sorted(samples)


def test_import_copies_characters_as_they_stand(table, tmp_path):
    other = tmp_path / "other one.toml"
    script = "add wolf; damage Tam 12; rest short; condition Tam Cursed; fight; condition Tam Dazed turn=Wolf"
    with SavedTable(other, TAM, script):
        before = other.read_bytes()
    table.do(f'import "{other}"').reads("hp=12 short_rests=1", "Tam")
    assert [each.name for each in table["Tam"].conditions] == ["Cursed"]
    table.do("rest short").reads("hp=16", "Tam")
    assert table.do(f'import "{other}" wo').names == ["Mara", "Tam", "Wolf"]
    assert "Tam: already here. Rename" in table.refusal(f'import "{other}"')
    assert "no save" in table.refusal(f'import "{tmp_path / "missing.toml"}"')
    assert other.read_bytes() == before


def test_templates_are_made_and_changed_with_nobody_on_the_roster(table):
    table.do("template add Ghoul max_hp=9; template attack Ghoul Claw d6; template stat gh Armour 2")
    table.do("template rename Ghoul Ash Ghoul")
    assert table.said == "In the bestiary: Ghoul renamed Ash Ghoul"
    assert table.names == ["Mara"]
    ghoul = table.store.templates()[0]
    assert (ghoul.name, ghoul.is_foe, ghoul.health.max_hp) == ("Ash Ghoul", True, 9)
    assert (ghoul.attacks[0].name, ghoul.stats[0].name) == ("Claw", "Armour")
    assert table.do("undo").store.templates()[0].name == "Ghoul"
    assert set(table.do("undo; undo; undo").store.templates()) == set(CREATURES)


def test_a_template_can_be_renamed_in_another_case(table):
    table.do("template rename Wolf WOLF")
    assert table.store.templates()[0].name == "WOLF"
    assert set(table.do("undo").store.templates()) == set(CREATURES)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("template damage Wolf 3", "not a command for creatures off the roster"),
        ("template add Wolf max_vit=3", "There is already a Wolf"),
        ("template set Mara hp=1", '"Mara" is not anyone here'),
        ("template add Rat max_vit=1 to=Cellar", "Leave out to="),
        ("template set Wolf hp=99", "above the maximum"),
    ],
)
def test_a_bad_change_leaves_the_bestiary_alone(table, line, reason):
    assert reason in table.refusal(line)
    assert table.store.templates() == CREATURES


@pytest.mark.parametrize(
    ("top", "sheet", "side"),
    [
        ("", "max_hp = 9", "foe"),
        ("", 'abilities = { CON = "d8" }', "foe"),
        ("format = 2", "max_vit = 4", "foe"),
        ("format = 1", "max_hp = 9", "foe"),
        ("format = 2", 'max_hp = 9\nSide = "party"', "party"),
        ("format = 1", "max_vit = 4", "party"),  # as release 1 kept a party member
    ],
)
def test_a_template_with_no_side_is_a_foe_unless_release_1_kept_it(table, home, top, sheet, side):
    (home / "bestiary.toml").write_text(f'{top}\n[[character]]\nname = "Ogre"  # mine\n{sheet}\n')
    table.do("add Ogre").reads(f"side={side}", "Ogre")
    table.do("remove Ogre; keep Mara as=Veteran; template add Rat max_hp=1; add Ogre; add Veteran")
    table.reads(f"side={side}", "Ogre").reads("side=party", "Veteran")
    assert "# mine" in (home / "bestiary.toml").read_text()


def test_an_hp_with_no_maximum_is_suggested_as_one(table, home):
    (home / "bestiary.toml").write_text('[[character]]\nname = "Ogre"\nhp = 9\n')
    with pytest.raises(Refusal, match="max_hp = 9,"):
        table.do("add Ogre")
