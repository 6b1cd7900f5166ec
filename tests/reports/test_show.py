import json

import pytest

from emberwatch.model.rest_rules import BOOK
from emberwatch.reports import sheets, show
from tests.playing import MARA, TAM, Table, holds

CAMPAIGN = '{"name": "Test", "day": 3, "time": "14:30", "phase": "afternoon", "round": 0, "turn": null}'
CHARACTER = """{
    "name": "Mara", "side": "party", "dead": false,
    "health": {
        "hp": 14, "max_hp": 20, "stamina": 7, "max_stamina": 10, "wounded": false,
        "short_rests": 0, "fatigue": 0, "rank": 1,
        "abilities": {
            "CON": {"die": 10, "healthy": 12}, "PRE": {"die": 8, "healthy": 8},
            "STR": {"die": 10, "healthy": 10}
        }
    },
    "vitality": {
        "vit": 4, "max_vit": 5, "state": "active", "pool": null,
        "ready": 4, "used": 0, "magic": 0, "committed": 0, "wounded": 1
    }
}"""


def test_the_json_holds_at_least_the_promised_keys():
    table = Table(
        "time +2d8h30m", MARA, "injure Mara CON; set Mara hp=14 stamina=7; wound Mara 1; add Wisp max_vit=2"
    )
    campaign, mara = json.loads(CAMPAIGN), json.loads(CHARACTER)
    assert holds(table.shown, campaign)
    assert holds(table.shown["characters"][0], mara)
    assert table.shown["characters"][1]["health"] is None


def test_the_text_shows_all_that_is_tracked():
    table = Table(
        MARA, TAM, "injure Mara PRE; trance Mara 1; commit Mara 1 Ward; counter Mara arrows 3 max=9"
    )
    table.do(
        "note Mara owes a debt; hide Tam; wound Tam 6; timer torch 1h; fight; condition Mara Dazed for=2r"
    )
    text = "\n".join(show.as_text(table.campaign))
    for part in [
        *["Day 1 · 06:00 · Morning", "Round 1 · Mara's turn · next Tam", "Mara (WOUNDED)", "HP 24/24"],
        *["CON d12  PRE d6/8!  STR d10", "4 Ready, 1 Committed", "Ward ◆", "arrows 3/9", "owes a debt"],
        *["Dazed for 2 rounds", "Tam (hidden, UNCONSCIOUS)", "torch 1h", "Due: Tam: Unconscious"],
    ]:
        assert part in text


@pytest.mark.parametrize(
    ("sheet", "absent"), [("CON=d8", ["VIT", "Ready"]), ("max_vit=3", ["HP", "Rest", "Fatigue"])]
)
def test_c1_a_table_sees_nothing_of_the_other_game(sheet, absent):
    table = Table(f"add Mara {sheet}; rest short; time +2d")
    text = "\n".join([*show.as_text(table.campaign), table.said])
    assert [word for word in absent if word in text] == []


def test_conditions_in_brief():
    table = Table(MARA, "condition Mara Cursed; condition Mara Dazed for=2r; condition Mara Cold for=90m")
    assert sheets.extras(table["Mara"], brief=True) == ["Cursed", "Dazed 2r", "Cold 1h30m"]


def test_an_empty_campaign_says_how_to_begin():
    assert "add Mara" in "\n".join(show.as_text(Table().campaign))


@pytest.mark.parametrize(
    ("script", "short", "long"),
    [
        pytest.param("", "×3", "now", id="unrested"),
        pytest.param("rest short", "at 12:00", "now", id="this phase is used"),
        pytest.param("rest short; time phase", "×2", "now", id="next phase"),
        pytest.param("set Mara short_rests=3", "none", "now", id="all three used"),
        pytest.param("rest safe", "×3", "in 18h", id="just slept"),
        pytest.param("rest safe; time +17h45m", "×3", "in 15m", id="nearly due"),
        pytest.param("rest safe; time +18h", "×3", "now", id="due again"),
    ],
)
def test_which_rests_are_left(script, short, long):
    table = Table(MARA, "damage Mara 20", script)
    assert sheets.rests_left(table["Mara"].health, table.campaign.clock, BOOK) == (short, long)
