"""Importing a spreadsheet's rows: all or none, with a bad cell named by its row and column."""

import pytest

from emberwatch.commands.language.syntax import in_quotes
from emberwatch.model.value import find
from tests.playing import MARA, SavedTable, Table

PARTY = 'Name,CON,PRE,HP,Armour,Notes\nZoë,d10,d8,15,2,"owes Tam, twice"\nKa’el,d12,d8/10,,–,\n'
TYPED = (
    'add Zoë CON=d10 PRE=d8 hp=15 stats="Armour: 2" note="owes Tam, twice"',
    "add Ka’el CON=d12 PRE=d8/10",
)
TABS = PARTY.replace(",", "\t").replace("\t twice", ", twice")
PACK = "Creature,HP,How many,AC,Cues\nRat,2d4,1d4+1,12,half: they flee\nOgre,30,,11,\n"


def pasting(rows, options=""):
    return f"import rows={in_quotes(rows)} {options}"


def imported(rows, *before):
    table = Table(*before)
    table.run(pasting(rows))
    return table


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (PARTY, "utf-8"),
        (PARTY.replace("\n", "\r\n"), "utf-8-sig"),
        (PARTY.replace("\n", "\r\n"), "cp1252"),
        (PARTY.replace("\n", "\r"), "utf-8"),
        (PARTY + "Total,,,15,2,\n", "utf-8"),
        (TABS, "utf-16"),
        (TABS.replace("\t", ";"), "utf-8"),
        ("sep=;\n" + TABS.replace("\t", ";"), "utf-8"),
        ("Our party,,\nCharacter\n,,\n" + PARTY.replace("\n", ",,\n,,,\n"), "utf-8"),
        (TABS.replace("\t", " , ").replace("CON", "Con").replace('" \n', '"\n'), "utf-8"),
        (PARTY.replace("Ka’el", "Name,CON,PRE,HP,Armour,Notes\nKa’el").replace("15", "15.0"), "utf-8"),
    ],
)
def test_a_file_gives_what_add_would(tmp_path, text, encoding):
    (file := tmp_path / "our party.CSV").write_bytes(text.encode(encoding))
    with SavedTable(tmp_path / "a.toml") as table:
        assert table.do(f"import {file}").shown["characters"] == Table(*TYPED).shown["characters"]


def test_it_is_one_step_and_is_replayed_without_the_file(tmp_path):
    (file := tmp_path / "pack.csv").write_text(PACK)
    with SavedTable(tmp_path / "a.toml", MARA, "damage Mara 1") as table:
        slip = table.store.timeline.head
        foes = table.do(f"import {file} side=foe").campaign.characters[1:]
        file.unlink()
        assert len(foes) >= 3 and all(it.is_foe for it in foes)
        assert table.do("undo").names == ["Mara"]
        assert table.do(f"redo; revert {slip}").reopened().campaign.characters[1:] == foes
        assert "There is no file" in table.refusal(f"import {file}")


def test_an_encounter_and_the_bestiary_keep_the_dice(tmp_path):
    with SavedTable(tmp_path / "a.toml") as table:
        table.run(pasting(PACK, "to=Cave"))
        table.run(pasting(PACK, "bestiary"))
        assert table.shown["encounter_dice"] == {"Cave": {"Rat": {"count": "1d4+1", "max_hp": "2d4"}}}
        rat = find(table.reopened().store.templates(), "Rat")
        assert (rat.count, rat.health.hp_dice, str(rat.cues[0])) == ("1d4+1", "2d4", "at half: they flee")
        assert table.names == [] and not find(table.do("undo").store.templates(), "Ogre")


@pytest.mark.parametrize(
    ("rows", "typed"),
    [
        ("Name,HP,Size,Init,Damage\nImp,7,Small,+2,d6", 'max_hp=7 stats="Init: +2\nDamage: d6\nSize: Small"'),
        ("Name,Max HP,HP\nImp,7,3", "max_hp=7 hp=3"),
        ("Name,VIT,Size,Hidden\nImp,4,small,TRUE", "max_vit=4 size=small hidden=yes"),
        ("Name,CON,STR,Wil,AC\nImp,10,8,d12,12", 'CON=d10 STR=d8 WIL=d12 stats="AC: 12"'),
        ('Name,Core Vitals,VIT\nImp,"3,2,4,1,2",2', "vitals=3,2,4,1,2 vit=2"),
        ("Name,Wit,Grit,Grace,Heart,Luck\nImp,2,3,4,1,2", "vitals=3,2,4,1,2"),
        ('Name,HP,Attacks\nImp,7,"Bite: 1d4\nClaw: 1"', 'max_hp=7 attacks="Bite: 1d4\nClaw: 1"'),
        ("Name,From\nImp,Wolf", "from=Wolf"),
        ("Name,From,HP\nImp,Wolf,9", "from=Wolf max_hp=9"),
        ("Monster,HP\nImp,7", "max_hp=7 side=foe"),
        ("Creature,VIT\nImp,7", "max_vit=7 side=foe"),
        ("Monster,HP,Side\nImp,7,party", "max_hp=7"),
        *(
            (f"Name,HP,{it}\nImp,7,2", "max_hp=7 count=2")
            for it in ("No. Appearing", "Number appearing", "Number", "Qty", "Quantity")
        ),
        ("Name,HP,Attacks\nImp,7,Bite: 1d4; Claw: 1", 'max_hp=7 attacks="Bite: 1d4\nClaw: 1"'),
        ("Name,HP,Facts\nImp,7,AC: 12; 14 aloft · Morale: 7", 'max_hp=7 stats="AC: 12; 14 aloft\nMorale: 7"'),
        ("Name,HP,Speed\nImp,7,30; fly: 60", 'max_hp=7 stats="Speed: 30; fly: 60"'),
    ],
)
def test_what_each_heading_means(rows, typed):
    setup = "setup vitals=Grit,Wit,Grace,Heart,Luck"
    (by_hand := Table(setup)).run(f"add Imp {typed}")
    assert imported(rows, setup).shown["characters"] == by_hand.shown["characters"]


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        ("Name,CON\nAnn,d8\n\nBo,d7", "Row 4, column B (CON): "),
        ("Party\nName,CON,HP\nAnn,d8,40", "Row 3, column C (HP): HP 40 is above the maximum of 16"),
        ("Name,HP\nAnn,lots", "Row 2, column B (HP): "),
        ("Name,HP\nAnn,4\nann,5", "Row 3, column A (Name): There is already a Ann"),
        ("Name,HP\n,4", "Row 2, column A (Name): The name is missing"),
        ("Name,AC\nAnn,4", "Row 2, column A (Name): Ann needs a sheet"),
        ("Name,HP\nAnn,4,5", 'Row 2, column C: "5" is under no heading'),
        ("Name,HP,hp\nAnn,4,5", "Row 1, column C (hp): This heading is also over column B (HP)"),
        ("Name,HP,Hit points\nAnn,4,5", "Both column B (HP) and column C (Hit points)"),
        ("Name,HP,Side\nAnn,4,ours", "Row 2, column C (Side): "),
        ("Name,HP,Together\nAnn,4,maybe", "Row 2, column C (Together): "),
        (f"Name,HP,Story\nAnn,4,{'long ' * 50}", "Row 2, column C (Story): "),
        ('Name,HP\nAnn,4\n"Bo,5\nCy,6', "Row 3 cannot be read"),
        ("Ann,4\nBo,5", "No column is headed Name"),
        ("Name,HP\n,", "no row under the headings"),
    ],
)
def test_a_bad_cell_is_named_and_nobody_is_added(rows, says):
    table = Table()
    assert says in table.refusal(pasting(rows))
    assert table.names == []


def test_every_bad_row_is_named_up_to_five():
    rows = "Name,HP\nAnn,lots\nBo,4\n,4\nCy,4,5\nBo,5\n" + "Di,lots\n" * 3
    assert [it.partition(":")[0] for it in Table().refusal(pasting(rows)).splitlines()] == [
        *("Row 2, column B (HP)", "Row 4, column A (Name)", "Row 5, column C"),
        *("Row 6, column A (Name)", "Row 7, column B (HP)", "And 2 more rows."),
    ]


def test_a_row_with_its_own_sheet_takes_nothing_from_a_template():
    bandit, *wolves = imported("Name,HP,Qty\nBandit,11,\nWolf,,2").campaign.characters
    assert (bandit.health.hp, bandit.is_foe, bandit.note, bandit.attacks) == (11, False, "", ())
    assert [it.is_foe and bool(it.note) for it in wolves] == [True, True]
    (prepared,) = imported("Name,HP,To\nBandit,11,Den").campaign.encounters[0].creatures
    assert (prepared.is_foe, prepared.note) == (True, "")


def test_a_row_replaces_a_sample_but_no_template_of_the_referees(tmp_path):
    with SavedTable(tmp_path / "a.toml", "template set Wolf max_hp=30") as table:
        table.run(pasting("Name,HP\nbandit,11", "bestiary"))
        assert "in place of the sample Bandit" in table.said
        bandit = find(table.store.templates(), "Bandit")
        assert (bandit.health.hp, bandit.is_foe, bandit.note, bandit.attacks) == (11, True, "", ())
        refusal = table.refusal(pasting("Name,HP\nBandit,5\nWolf,5", "bestiary"))
        assert "Row 2, column A (Name): There is already" in refusal and "Row 3" in refusal
        assert find(table.do("undo").store.templates(), "Bandit").note.startswith("Sample")


@pytest.mark.parametrize(
    ("cell", "cues"),
    [
        ("half: burns, 1d4 rise; round 3: 2 arrive", ["at half: burns, 1d4 rise", "round 3: 2 arrive"]),
        (
            "half: flees · At half HP: hides;down: bursts",
            ["at half: flees", "at half: hides", "at down: bursts"],
        ),
        ("half: kneels; says: mercy", ["at half: kneels; says: mercy"]),
    ],
)
def test_a_cell_may_hold_several_cues(cell, cues):
    (imp,) = imported(f"Name\tHP\tCues\nImp\t7\t{cell}").campaign.characters
    assert list(map(str, imp.cues)) == cues


def test_a_cue_that_was_given_whole_is_saved_whole(tmp_path):
    with SavedTable(tmp_path / "a.toml", MARA) as table:
        table.run('cue Mara "counts; 3: run" at=half')
        assert [it.text for it in table.reopened().campaign.characters[0].cues] == ["counts; 3: run"]
