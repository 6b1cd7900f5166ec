"""A maximum HP given outright, and creatures with HP alone (H6)."""

import pytest

from tests.playing import MARA, SavedTable, Table

SKELETON = "add Skeleton max_hp=5 side=foe"


def test_it_does_not_follow_con_until_it_is_taken_off():
    table = Table("add Ogre CON=d12 max_hp=60 side=foe; injure Ogre CON")
    table.reads("hp=60 max_hp=60 max_stamina=10", "Ogre")
    table.do("damage Ogre 1; set Ogre max_hp=none").reads("hp=20 max_hp=20", "Ogre")


def test_the_unhurt_stay_unhurt_and_the_hurt_keep_their_hp():
    table = Table(MARA, "set Mara max_hp=60").reads("hp=60")
    table.do("damage Mara 10; set Mara max_hp=9999").reads("hp=50 max_hp=9999")


def test_a_template_s_name_with_no_side_is_that_creature_made_tougher():
    assert Table("add Wolf max_hp=30").reads("hp=30 side=foe", "Wolf")["Wolf"].attacks
    assert Table("add Wolf max_hp=30 side=foe")["Wolf"].health.is_hp_alone


def test_con_can_be_given_and_taken_away():
    table = Table(SKELETON, "set Skeleton CON=d8").reads("max_hp=5 stamina=8", "Skeleton")
    table.do("set Skeleton CON=none").reads("max_hp=5 stamina=0 max_stamina=0", "Skeleton")


@pytest.mark.parametrize(
    "line, cause",
    [
        ("stamina Skeleton -1", "HP alone"),
        ("injure Skeleton CON", "HP alone"),
        ("check Skeleton CON+PRE", "HP alone"),
        ("mend Skeleton", "no Injury"),
        ("set Skeleton PRE=d8", "needs CON"),
        ("set Skeleton max_hp=none", "needs a sheet"),
        ("set Skeleton hp=6", "above the maximum of 5."),
        ("set Skeleton max_hp=0", "from 1 to 9999"),
        ("set Skeleton max_hp=10000", "from 1 to 9999"),
    ],
)
def test_refusals_name_their_cause(line, cause):
    assert cause in Table(SKELETON).refusal(line)


def test_a_group_passes_over_whoever_has_hp_alone():
    table = Table(MARA, SKELETON, "stamina all -2; injure all PRE; check all CON+PRE; set all STR=d12")
    table.reads("stamina=10 PRE=d6 STR=d12").reads("hp=5 stamina=0", "Skeleton")


def test_rests_and_plans_work_from_the_given_maximum():
    table = Table("add Mule max_hp=60; add Giant CON=d8 max_hp=100; damage party 59")
    table.do("rest short").reads("hp=31", "Mule").reads("hp=91", "Giant")
    table.do("damage party 30; plan safe party go").reads("hp=60", "Mule").reads("hp=100", "Giant")


def test_hp_alone_never_tires():
    table = Table("add Mule max_hp=8; time +3d").reads("fatigue=0", "Mule")
    assert table.shown["due"] == [] and "Already fit" in table.do("plan safe").said


def test_the_bestiary_gives_back_what_was_kept(tmp_path):
    written = "stat Skeleton Armour 2; attack Skeleton Claw 1d6"
    with SavedTable(tmp_path / "save.toml", SKELETON, written) as table:
        whole = table["Skeleton"]
        table.do("damage Skeleton 3; keep Skeleton; remove Skeleton; add Skeleton").reopened()
        assert table["Skeleton"].but(id=whole.id) == whole


def test_a_creature_written_by_hand_opens_and_keeps_its_layout(tmp_path):
    save = tmp_path / "save.toml"
    written = """format = 3
[[character]]
name = "Ogre"
id = "k3x9qa"
side = "foe"
max_hp = "60"
note = '''
Slow.
Hungry.'''
[character.stats]
Armour = 2  # hide
Flies = false
[character.attacks]
Club = "2d6 + 3"
Stamp = { dice = 4, deals = "Wounds" }
"""
    save.write_text(written)
    with SavedTable(save, "stat Ogre Armour 3") as table:
        ogre = table.reads("hp=60", "Ogre").shown["characters"][0]
    assert (ogre["stats"], ogre["note"]) == ({"Armour": "3", "Flies": "no"}, "Slow.\nHungry.")
    assert ogre["attacks"]["Stamp"] == {"dice": "4", "ad": 0, "stamina": 0, "deals": "wounds"}
    assert save.read_text() == written.replace("Armour = 2", "Armour = 3")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_note_of_several_lines_is_saved_on_several(tmp_path, newline):
    save = tmp_path / "save.toml"
    save.write_bytes('[[character]]\nname = "Ogre"\nmax_hp = 9\n'.replace("\n", newline).encode())
    note = 'Slow \\\n[[character]]\n# says "no"'
    typed = note.replace('"', '""')
    with SavedTable(save, f'note Ogre "{typed}"', f'add Imp max_hp=1 note="{typed}"') as table:
        assert [each.note for each in table.reopened().campaign.characters] == [note, note]
    written = 'note = """\nSlow \\\\\n[[character]]\n# says \\"no\\""""\n'
    assert save.read_bytes().count(written.replace("\n", newline).encode()) == 2


def test_a_key_that_is_no_longer_needed_leaves_the_save(tmp_path):
    with SavedTable(tmp_path / "save.toml", MARA) as table:
        for on, off in [
            ("set Mara max_hp=30", "set Mara max_hp=none"),
            ("stat Mara Armour 2", "stat Mara Armour off"),
            ("attack Mara Axe d8 ad=1", "attack Mara Axe off"),
        ]:
            key = {"set": "max_hp", "stat": "stats", "attack": "attacks"}[on.split()[0]]
            assert key in table.do(on).store.path.read_text()
            assert key not in table.do(off).store.path.read_text()
