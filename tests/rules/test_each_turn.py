"""A condition's value, what it brings each turn, and what a spend bought."""

import pytest

from emberwatch.commands import answers
from emberwatch.reports import narration
from emberwatch.rules.sheets import each_turn
from tests.playing import MARA, TAM, SavedTable, Table
from tests.reports.players.helpers import Recorded, all_they_get, shown, told


def borne(table, who="Tam"):
    (it,) = table[who].conditions
    return it.name, it.value, it.minutes, it.each


@pytest.mark.parametrize(
    ("again", "expected"),
    [
        pytest.param("1", (1, 60, "1d4"), id="a value keeps the rest"),
        pytest.param("+2", (4, 60, "1d4"), id="a change"),
        pytest.param("3 for=10 min", (3, 10, "1d4"), id="unless told"),
        pytest.param(
            "each=1d6 fire, save DC 12", (2, 60, "1d6 fire, save DC 12"), id="a text with no quotes"
        ),
        pytest.param('each="1d6 fire" 5', (5, 60, "1d6 fire"), id="a value after a quoted text"),
        pytest.param('each=""', (2, 60, ""), id="no text"),
        pytest.param("", (2, None, "1d4"), id="the name alone still means until cleared"),
    ],
)
def test_giving_it_again(again, expected):
    table = Table(TAM, "condition Tam Burning 2 for=1h each=1d4", f"condition Tam Burning {again}")
    assert borne(table) == ("Burning", *expected)


def test_at_0_it_is_cleared_from_those_who_have_it():
    assert not Table(MARA, TAM, "condition Tam Afraid 1", "condition party Afraid -1")["Tam"].conditions


def test_a_number_in_a_quoted_name_is_still_part_of_the_name():
    assert borne(Table(TAM, 'condition Tam "Frightened 2"')) == ("Frightened 2", None, None, "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("condition Tam On fire", "double quotes"),
        ("condition Tam Stunned 2r", "for=2r"),
        ("condition Tam Afraid 10000", "9999"),
        ("condition Tam Afraid 0", "not Afraid"),
        (f"condition Tam Sick each={'x' * 201}", "200 letters"),
        (f"spend Tam 1 for={'x' * 201}", "200 letters"),
        ("tick Tam Prone", "brings nothing"),
    ],
)
def test_bad_input_names_its_cause(line, cause):
    assert cause in Table(TAM, "condition Tam Prone").refusal(line).replace("9,999", "9999")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1d4", "1d4 damage"),
        ("takes 2d6 + 1 fire, save ends", "2d6 + 1 damage"),
        ("save DC 12, or lose d4 HP", "d4 damage"),
        ("2", "2 damage"),
        ("3 poison damage", "3 damage"),
        ("1 Wound", "1 Wound"),
        ("regains 1d6", "1d6 HP of healing"),
        ("heal 2 VIT", "2 VIT of healing"),
        ("10 HP regained", "10 HP of healing"),
        ("1d4 hit points restored per round", "1d4 HP of healing"),
        ("7 (2d4 + 2) fire damage", "2d4 + 2 damage"),
        ("gains 5 HP", "5 HP of healing"),
        ("fast healing 5", "5 HP of healing"),
        ("1d4 until healed", "1d4 damage"),
        ("1d6 acid for 3 rounds (DC 12 CON save ends)", "1d6 damage"),
    ],
)
def test_the_amount_in_a_text(text, expected):
    table = Table(TAM, f'condition Tam Odd each="{text}"')
    brings = each_turn.amount_for(table["Tam"], "Odd")
    assert (str(brings), brings.in_doubt) == (expected, False)


def hurt_and_bearing(text):
    return Table(TAM, "damage Tam 12", f'condition Tam Odd each="{text}"', "fight")


def test_hp_regained_heals():
    table = hurt_and_bearing("10 HP regained")
    assert table.shown["due"] == ["Tam: Odd, 10 HP regained (10 HP of healing)"]
    table.do("tick Tam Odd").reads("hp=14 due=[]", "Tam")


@pytest.mark.parametrize("text", ["d20 save to end", "loses 1d4 Stamina", "sinks 5 feet", "roll against 12"])
def test_a_reminder_deals_nothing(text):
    table = hurt_and_bearing(text)
    assert table.shown["due"] == [f"Tam: Odd, {text}"]
    table.do("tick Tam Odd").reads("hp=4 due=[]", "Tam")


@pytest.mark.parametrize(
    "text",
    [
        *("3 HP mended", "3 temporary HP", "1d6 to anyone adjacent", "3 damage absorbed", "1d6 fire, halved"),
        *("cannot regain 3 HP", "gains 1 Wound", "1d4, healing ends", "1d6 fire and 1d4 cold"),
        *("1-6", "1d4/1d4"),
    ],
)
def test_a_text_that_is_not_understood_deals_nothing_unasked(text):
    table = hurt_and_bearing(text)
    assert table.shown["due"] == [f"Tam: Odd, {text} (you decide)"]
    assert "Give the amount" in table.refusal("tick Tam Odd")


@pytest.mark.parametrize(
    ("text", "given", "hp"),
    [
        ("3 HP mended", "3 as=healing", 7),
        ("3 HP withered", "3", 1),
        ("regains 3 HP in sunlight", "2", 6),
        ("regains 3 HP in sunlight", "2 as=harm", 2),
        ("regenerates", "5", 9),
    ],
)
def test_the_referee_gives_the_amount(text, given, hp):
    hurt_and_bearing(text).do(f"tick Tam Odd {given}").reads(f"hp={hp} due=[]", "Tam")


def test_it_comes_due_on_each_of_the_bearers_turns_and_is_dealt_as_suits_them():
    table = Table(TAM, "add Korr max_vit=5", "condition party Bleeding each=1d4", "fight Tam,Korr")
    assert table.shown["due"] == ["Tam: Bleeding, 1d4 damage"]
    table.rolling(3).do("tick Tam Bleeding").reads("hp=13 vit=6 due=[]", "Tam")
    assert table.do("next").shown["due"] == ["Korr: Bleeding, 1d4 Wounds"]
    table.do("tick Korr Bleeding 2").reads("vit=3 due=[]", "Korr")
    assert table.do("next").shown["due"] == ["Tam: Bleeding, 1d4 damage"]
    table.do("settle", "delay", "tick Korr Bleeding 0", "next").reads("turn=Tam hp=13 due=[]", "Tam")


@pytest.mark.parametrize("counted_by", ["Tam", "Mara"])
def test_three_rounds_bring_it_three_times(counted_by):
    table = Table(
        MARA, TAM, "fight Mara,Tam", "next", f"condition Tam Bleeding each=1 for=3r turn={counted_by}"
    )
    if counted_by == "Mara":  # given on her turn
        table.do("next", "condition Tam Bleeding for=3r")
    for _ in range(12):
        if "Tam: Bleeding, 1 damage" in table.do("next").shown["due"]:
            table.do("tick Tam Bleeding")
    assert table["Tam"].health.hp == 13 and not table["Tam"].conditions


def test_foes_who_suffer_alike_share_an_item_but_not_a_roll():
    table = Table("add Rat CON=d8 side=foe count=3", "condition foes Burning each=d6", "damage Rat3 16")
    assert table.do("fight Rat3,Rat1,Rat2", "next").shown["due"] == ["Rat1 and Rat2: Burning, d6 damage"]
    table.rolling(2, 5).do("tick Rat1,Rat2 Burning")
    assert [table[name].health.hp for name in ("Rat1", "Rat2")] == [14, 11]


def test_it_comes_due_for_a_whole_group_on_its_turn():
    table = Table(
        TAM, "add Rat CON=d8 side=foe count=3", "group foes as=Rats", "condition Rat2-3 Burning each=d6"
    )
    assert table.do("fight Tam,Rats").shown["due"] == []
    assert table.do("next").shown["due"] == ["Rat2 and Rat3: Burning, d6 damage"]
    assert table.do("tick Rats Burning", "next").shown["due"] == []


def test_it_is_saved_and_dealt_in_one_undo_step(tmp_path):
    with SavedTable(tmp_path / "save.toml", TAM, "condition Tam Bleeding 2 each=3", "fight") as table:
        before = table.campaign
        assert table.reopened().campaign == before
        table.do("tick Tam Bleeding").reads("hp=13 due=[]", "Tam")
        assert table.do("undo").campaign == before
        assert table.shown["characters"][0]["conditions"][0]["value"] == 2


def test_players_get_the_value_and_neither_text():
    table = Recorded(TAM, 'condition Tam Cursed 2 each="1 damage from the idol"', "fight")
    table.do("tick Tam Cursed", "spend Tam 1 for=a bribe", "condition Tam Doomed 7 secret=yes")
    assert "Tam: Cursed 2\n" in told(table) and "Tam HP 16 → 15: 1 damage" in told(table)
    assert "value=2" in shown(table)
    assert not [word for word in ("idol", "bribe", "Doomed") if word in all_they_get(table)]


def test_the_log_tells_what_a_spend_bought():
    table = Recorded(MARA, TAM, "fight Mara,Tam", "spend Tam 2 for=a parry")
    table.reads("ready=4", "Tam")
    line = next(narration.lines(table.campaign, reversed(table.story)))
    assert str(line.sentence) == "Tam spends 2 AD on a parry"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("On fire", '"On fire"'),
        ("Frightened 2", "Frightened 2"),
        ("Out of reach", '"Out of reach"'),
        ("On fire 2, each turn: 1d6 fire", '"On fire" 2 each="1d6 fire"'),
        ("Bleeding each=1d4", "Bleeding each=1d4"),
    ],
)
def test_what_is_typed_at_the_prompt(typed, words):
    assert answers.new_condition(typed).given_to("Tam").words == f"Tam {words}"
