"""Cues come to the Due list once in a fight (G12)."""

import pytest

from emberwatch.model.cue import Cue
from tests.playing import MARA, SavedTable, Table

KORR = "add Korr max_hp=21 side=foe"
RATS = "add Rat max_hp=4 side=foe count=5 together; cue Rats they flee at=half; fight"


def due(table):
    return table.shown["due"]


@pytest.mark.parametrize(
    ("sheet", "at", "short_of_it", "the_rest"),
    [
        ("max_hp=21", "half", "damage Korr 10", "damage Korr 1"),
        ("max_hp=20", "half", "damage Korr 9", "damage Korr 1"),
        ("max_hp=21", "5", "damage Korr 15", "damage Korr 3"),
        ("max_hp=21", "5", "damage Korr 15", "damage Korr 30"),
        ("max_hp=21", "0", "damage Korr 20", "damage Korr 1"),
        ("max_hp=21", "down", "damage Korr 20", "damage Korr 1"),
        ("max_hp=21", "down", "damage Korr 20", "set Korr dead=yes"),
        ("max_vit=8", "5", "wound Korr 2", "wound Korr 1"),
        ("max_vit=8", "half", "wound Korr 3", "wound Korr 1"),
        ("max_vit=8", "down", "wound Korr 7", "wound Korr 1"),
        ("max_hp=20 max_vit=8", "half", "wound Korr 6", "damage Korr 10"),
    ],
)
def test_it_comes_as_they_fall_so_far(sheet, at, short_of_it, the_rest):
    table = Table(MARA, f"add Korr {sheet} side=foe; cue Korr second phase at={at}; fight", short_of_it)
    assert due(table) == []
    assert due(table.do(the_rest)) == [f"Korr, at {at}: second phase"]
    assert f"cue at {at}: second phase" in table.said


@pytest.mark.parametrize("settling", ["cue Korr morale done", "settle"])
def test_it_comes_once_in_a_fight_and_again_in_the_next(settling):
    table = Table(MARA, KORR, "cue Korr morale at=half; fight; damage Korr 11", settling)
    assert due(table.do("heal Korr 11; damage Korr 11")) == []
    assert due(table.do("end; fight; damage Korr 1")) == []
    assert due(table.do("heal Korr 20; damage Korr 11")) == ["Korr, at half: morale"]


def test_it_comes_with_no_fight_too():
    table = Table(KORR, "cue Korr morale at=half; damage Korr 11")
    assert due(table) == ["Korr, at half: morale"]
    assert due(table.do("settle; damage Korr 1")) == []


def test_a_round_comes_once_for_all_who_have_the_cue():
    table = Table(MARA, "add Imp max_hp=4 side=foe count=2 together; cue Imps bell round=2; fight; next")
    assert due(table) == []
    assert due(table.do("next")) == ["Imp1 and Imp2, round 2: bell"]
    assert due(table.do("cue Imps bell done; add Imp3 max_hp=4 cues=round2:bell; next; next; next")) == []


def test_the_beaten_have_no_morale_and_no_rounds():
    table = Table(MARA, KORR, "cue Korr morale at=half; cue Korr chants round=2; fight; damage Korr 21")
    assert due(table.do("next; next")) == []


def test_the_end_of_a_fight_leaves_only_what_came_with_a_fall():
    table = Table(MARA, KORR, "cue Korr a key at=down; cue Korr roars round=1; fight; damage Korr 21")
    assert len(due(table)) == 2
    assert due(table.do("end")) == ["Korr, at down: a key"]


@pytest.mark.parametrize("between", ["", "remove Rat1,Rat2"])
def test_a_groups_half_is_half_its_members_down(between):
    table = Table(MARA, RATS, "damage Rats 3; damage Rat1,Rat2 1", between)
    assert due(table) == []
    assert due(table.do("damage Rat3 1")) == ["Rat4 and Rat5, at half: they flee"]
    assert due(table.do("cue Rats they flee done; damage Rat4 1")) == []


def test_each_member_of_a_group_falls_for_itself():
    table = Table(MARA, RATS, "cue Rats it bursts at=down; damage Rat1,Rat2 4")
    assert due(table) == ["Rat1, at down: it bursts", "Rat2, at down: it bursts"]


def test_one_text_may_come_at_several_times_and_off_drops_one_or_all():
    table = Table(KORR, *(f"cue Korr he runs off round={n}" for n in (2, 3, 4, 4)))
    assert [it.round for it in table.do("cue Korr he runs off round=3 off")["Korr"].cues] == [2, 4]
    assert table.do('cue Korr "HE runs off" off')["Korr"].cues == ()


def test_dropping_a_cue_takes_it_off_the_due_list():
    table = Table(MARA, KORR, "cue Korr roars round=1; fight; cue Korr roars off")
    assert due(table.do("cue Korr roars round=1")) == []


def test_cues_are_read_one_to_a_line():
    table = Table(KORR, 'set Korr cues="Half: morale\n\nat VIT 5: phase: two\nround 3: horn\n2 HP: yields"')
    wanted = Cue("morale", "half"), Cue("phase: two", 5), Cue("horn", round=3), Cue("yields", 2)
    assert table["Korr"].cues == wanted
    assert table.shown["characters"][0]["cues"][2] == {"text": "horn", "at": None, "round": 3}


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("cue Korr morale", "Say when"),
        ("cue Korr morale at=soon", "not half, down or a number"),
        ("cue Korr morale at=half round=2", "not both"),
        ("cue Korr morale round=0", "round"),
        ('cue Korr "" at=half', "needs some text"),
        ("cue Korr roar off", "Did you mean roars?"),
        ("cue Korr roars round=3 off", "no such cue round 3"),
        ("cue Korr roars done", "no cue"),
        ("set Korr cues=morale", "a colon"),
    ],
)
def test_a_slip_is_refused(line, says):
    assert says in Table(KORR, "cue Korr roars round=2").refusal(line)


def test_templates_and_encounters_keep_cues_but_not_what_came_of_them(tmp_path):
    with SavedTable(tmp_path / "a.toml", MARA, KORR, "cue Korr roars round=1; fight; settle") as table:
        table.do("keep Korr as=Ogre; end; remove Korr; template cue Ogre morale at=half")
        table.do("add Ogre to=Cave; revise Cave cue Ogre a key at=down").reopened().do(
            "deploy Cave fight=all"
        )
        assert list(map(str, table["Ogre"].cues)) == ["round 1: roars", "at half: morale", "at down: a key"]
        assert due(table) == ["Ogre, round 1: roars"]


def test_what_has_come_is_saved_undone_and_replayed(tmp_path):
    with SavedTable(tmp_path / "a.toml", MARA, RATS, "damage Rat1 4; remove Rat1; damage Rat2 4") as table:
        slip = table.store.timeline.head
        came = table.do("damage Rat3 4").campaign
        assert table.reopened().campaign == came and due(table)
        assert table.do("settle").campaign == table.reopened().campaign and not due(table)
        assert due(table.do("undo")) and not due(table.do(f"revert {slip}"))
