import pytest

from emberwatch.model import limits
from emberwatch.reports import show
from tests.playing import MARA, TAM, Table

CRYPT = "add Captain CON=d12 to=Crypt; add Skeleton max_hp=5 count=3 to=crypt"
SKELETONS = ["Skeleton1", "Skeleton2", "Skeleton3"]


def outlines(table):
    return table.do("encounters").said.splitlines()


def test_what_is_prepared_is_neither_on_the_roster_nor_in_the_order():
    table = Table(MARA, "fight", CRYPT)
    assert table.names == table.shown["order"] == ["Mara"]
    assert table.shown["encounters"] == {"Crypt": ["Captain", *SKELETONS]}
    assert outlines(table) == ["Crypt: Captain, Skeleton ×3"]
    assert "Prepared: Crypt (Captain, Skeleton ×3)" in show.as_text(table.campaign)


def test_a_table_with_no_encounter_is_shown_none():
    table = Table(MARA)
    assert outlines(table) == ["No encounter is prepared"]
    assert not any("Prepared" in line for line in show.as_text(table.campaign))


@pytest.mark.parametrize(
    ("script", "outline"),
    [
        ("add skeleton count=2 to=Crypt", "Captain, Skeleton ×5"),
        ("add wolf to=Crypt; add wolf to=Crypt", "Captain, Skeleton ×3, Wolf ×2"),
        ("muster Crypt skel 12", "Captain, Skeleton ×12"),
        ("muster Crypt Captain +1; muster Crypt Skeleton -1", "Captain ×2, Skeleton ×2"),
        ("muster Crypt Skeleton 0", "Captain"),
        ("revise Crypt rename Skeleton Dry Bones", "Captain, Dry Bones ×3"),
        ("revise Crypt remove all", "nobody yet"),
    ],
)
def test_an_encounter_is_built_up_and_cut_down(script, outline):
    assert outlines(Table(CRYPT, script)) == [f"Crypt: {outline}"]


def test_each_deployment_is_fresh_and_numbered_on():
    table = Table(MARA, CRYPT, "deploy Crypt; damage foes 4; deploy cr")
    assert table.names == ["Mara", "Captain", *SKELETONS, "Captain1", "Skeleton4", "Skeleton5", "Skeleton6"]
    table.reads("hp=1 side=foe", "Skeleton3").reads("hp=5", "Skeleton4").reads("hp=24", "Captain1")
    assert list(table.shown["groups"].values()) == [SKELETONS, ["Skeleton4", "Skeleton5", "Skeleton6"]]
    assert outlines(table) == ["Crypt: Captain, Skeleton ×3"]


def test_revisions_reach_every_copy_and_nobody_on_the_roster():
    table = Table("add Skeleton max_hp=9 side=foe", CRYPT)
    table.do("revise Crypt set Skeleton max_hp=7 hp=7 alias=Shape; revise Crypt attack Skeleton Claw d6")
    table.do("revise Crypt condition Skeleton Rising for=2r; deploy Crypt")
    assert (table["Skeleton"].health.max_hp, table["Skeleton"].attacks) == (9, ())
    for name in SKELETONS:
        table.reads("hp=7 alias=Shape", name)
        assert (table[name].attacks[0].name, table[name].conditions[0].turn) == ("Claw", name)


def test_an_unhurt_creature_stays_unhurt_as_its_con_is_raised():
    table = Table("add Ann CON=d8 to=Den; add Bo CON=d8 hp=3 to=Den; revise Den set all CON=d12; deploy Den")
    table.reads("hp=24 stamina=12", "Ann").reads("hp=3", "Bo")


def test_reinforcements_go_last_or_by_their_initiative():
    table = Table(MARA, TAM, CRYPT, "fight all init=Mara:15 init=Tam:5")
    before = table.campaign
    assert table.do("deploy Crypt").shown["order"] == ["Mara", "Tam", "Captain", *SKELETONS]
    table = Table(campaign=before).rolling(18, 9).do("deploy Crypt init=d20")
    assert table.shown["order"] == ["Captain", "Mara", *SKELETONS, "Tam"]
    turns = [table.do("next").shown["turn"] for _ in range(3)]
    assert turns == ["Skeleton1", "Tam", "Captain"]  # the captain's place had passed (G3)


def test_preparing_moves_characters_as_they_stand():
    table = Table(MARA, "add wolf count=4; group foes; add bandit; damage Wolf2 3; fight; prepare Den foes")
    assert table.names == table.shown["order"] == ["Mara"]
    assert outlines(table) == ["Den: Wolf ×3, Wolf2, Bandit"]
    table.do("deploy Den")
    assert [each.health.hp for each in table.campaign.characters[1:]] == [16, 16, 16, 13, 16]


def test_a_name_with_spaces_needs_quotes_only_at_first():
    table = Table('add wolf to="Wolf den"; add bandit to=Wolf den; encounter Wolf den name="The den"')
    assert table.do("deploy the den; discard The den").names == ["Wolf", "Bandit"]
    assert table.shown["encounters"] == {}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("deploy Cript", "Did you mean Crypt?"),
        ("discard Tower", "is not a prepared encounter"),
        ("deploy Empty", "Empty has no creatures yet"),
        ("deploy Crypt init=12", "no fight"),
        ("add Skeleton max_hp=6 to=Crypt", "Crypt has a different Skeleton"),
        ("add wolf to=Crypt init=3", "Leave it off"),
        ('add wolf to=""', "cannot be blank"),
        (f"add wolf to={'x' * 61}", "the limit is 60 letters"),
        ("add wolf count=197 to=Crypt", "The limit is 200 creatures"),
        ("muster Crypt Skeleton +199", "The limit is 200 creatures"),
        ("muster Crypt Mara 2", "is not a creature of Crypt"),
        ("revise Crypt set Mara hp=1", "is not anyone here"),
        ("revise Crypt set Skeleton hp=6", "above the maximum"),
        ("revise Crypt rename Skeleton Captain", "There is already a Captain"),
        ("revise Crypt fight", "not a command for creatures off the roster"),
        ("encounter Empty name=CRYPT", "already an encounter called Crypt"),
    ],
)
def test_bad_input_gets_a_sentence(line, reason):
    assert reason in Table(MARA, CRYPT, "encounter Empty").refusal(line)


def test_the_lists_have_limits():
    table = Table(*(f"encounter E{n}" for n in range(limits.ENCOUNTERS)))
    assert "The limit is 200 encounters" in table.refusal("add wolf to=More")
    table.do(*(f"add Kind{n} max_hp=1 to=E1" for n in range(limits.TROOPS)))
    assert "The limit is 50 kinds" in table.refusal("add wolf to=E1")


FOUGHT = MARA, CRYPT, "deploy Crypt fight=all; damage Captain 4; damage Skeleton2 5; end"


def test_survivors_replace_what_their_encounter_held():
    table = Table(*FOUGHT, "prepare Crypt foes")
    assert table.said.splitlines()[-1] == "Crypt now holds only Captain, Skeleton ×2"
    assert table.names == ["Mara", "Skeleton2"]  # to be looted
    table.do("remove foes; deploy Crypt").reads("hp=20", "Captain")
    assert table.names == ["Mara", "Captain", "Skeleton1", "Skeleton2"]


def test_survivors_may_go_back_one_by_one_and_after_a_rename():
    table = Table(
        *FOUGHT, "encounter Crypt name=Tomb; prepare Tomb Captain; prepare Tomb Skeleton1,Skeleton3"
    )
    assert outlines(table) == ["Tomb: Captain, Skeleton ×2"]


def test_others_are_added_to_what_it_holds():
    table = Table(*FOUGHT, "add wolf; prepare Crypt Wolf")
    assert outlines(table) == ["Crypt: Captain, Skeleton ×3, Wolf"]


def test_with_no_survivor_the_encounter_stays_as_it_is():
    assert "None of them has survived" in Table(*FOUGHT, "damage foes 30").refusal("prepare Crypt foes")


def test_only_the_fallen_are_looted_unless_another_is_named():
    table = Table(MARA, "add Gob max_hp=3 side=foe count=2; counter foes silver 4; fight; damage Gob1 3")
    table.do("leave Gob2; end; give foes party")
    assert table.shown["supplies"] == {"silver": 4} and "Gob2: passed over, not fallen" in table.said
    assert table.do("give Gob1,Gob2 party").shown["supplies"] == {"silver": 8}
