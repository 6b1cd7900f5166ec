import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.playing import MARA, TAM, Table

CAST = MARA, TAM, "add Korr CON=d10; add Wolf CON=d8 side=foe"


def ends_at(table):
    """Passes turns until the condition has ended, and tells whose turn has then begun."""
    for _ in range(30):
        if any("has ended" in item for item in table.shown["due"]):
            return f"{table.campaign.fight.round}:{table.campaign.fight.turn}"
        table.do("next")
    return "never"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        pytest.param("fight; next; condition Mara Dazed for=1r", "2:Tam", id="one round"),
        pytest.param("fight; next; condition Mara Dazed for=2rounds", "3:Tam", id="two rounds"),
        pytest.param("fight; condition Mara Dazed turn=Korr", "1:Korr", id="another's turn"),
        pytest.param("fight; condition Mara Dazed turn=Korr ends=end", "1:Wolf", id="end of another's turn"),
        pytest.param("fight; condition Mara Dazed for=1r ends=end", "2:Tam", id="end of own turn"),
        pytest.param("condition Korr Dazed for=2r; fight", "2:Korr", id="given before the fight"),
        pytest.param(
            "fight; condition Mara Dazed for=1r; condition Mara dazed for=3r", "4:Mara", id="renewed"
        ),
        pytest.param("fight; condition Mara Dazed", "never", id="no length"),
        pytest.param("fight; condition Mara Dazed for=1m", "never", id="clock time"),
        # Whatever becomes of the one whose turns count it.
        pytest.param(
            "fight; condition Mara Dazed for=2r turn=Korr; set Korr dead=yes",
            "2:Wolf",
            id="turn's owner dies",
        ),
        pytest.param(
            "fight; condition Mara Dazed for=2r turn=Korr; remove Korr",
            "2:Wolf",
            id="turn's owner is removed",
        ),
        pytest.param(
            "fight; condition Mara Dazed for=2r turn=Korr; rename Korr Ilse",
            "2:Ilse",
            id="turn's owner is renamed",
        ),
        pytest.param(
            "fight; condition Mara Dazed turn=Korr; order Korr", "1:Korr", id="turn's owner is reordered"
        ),
        pytest.param(
            "fight; next; condition Mara Dazed for=1r; leave Tam",
            "2:Korr",
            id="turn's owner leaves on their turn",
        ),
        pytest.param(
            "fight; next; condition Mara Dazed for=1r; next; leave Tam",
            "2:Korr",
            id="turn's owner leaves after it",
        ),
        pytest.param(
            "fight; condition Mara Dazed turn=Wolf; remove Wolf", "2:Mara", id="last in the order is removed"
        ),
        pytest.param(
            "fight; condition Mara Dazed turn=Tam ends=end; next; delay", "2:Mara", id="turn's owner delays"
        ),
    ],
)
def test_rounds_end_on_the_named_turn(script, expected):
    assert ends_at(Table(*CAST, script)) == expected


@given(
    st.permutations(["Mara", "Tam", "Korr", "Wolf"]), st.integers(0, 3), st.integers(0, 3), st.integers(1, 3)
)
def test_no_condition_ends_at_the_top_of_the_round_instead(order, now, named, rounds):
    script = (
        f"fight {','.join(order)}",
        *["next"] * now,
        f"condition Tam Dazed for={rounds}r turn={order[named]}",
    )
    assert ends_at(Table(*CAST, *script)) == f"{rounds + (named <= now)}:{order[named]}"


@pytest.mark.parametrize(
    ("lasting", "too_little", "enough"),
    [
        ("for=1h", "time +59m", "time +1m"),
        ("for=1h", "rest short", "rest short deny=Tam"),
        ("for=9r", "fight; next", "end"),
        ("until=short", "rest short for=9m", "rest short"),
        ("until=short", "rest safe deny=Tam", "rest respite"),
        ("until=long", "rest safe broken=Tam:2h", "rest unsafe"),
        ("until=safe", "rest unsafe", "time +18h; rest safe"),
        ("until=respite", "rest safe", "downtime 1d"),
    ],
)
def test_a_condition_expires_into_the_due_list(lasting, too_little, enough):
    table = Table(*CAST, f"condition Tam Dazed {lasting}", too_little)
    assert table["Tam"].running_conditions
    assert "Dazed has ended" in table.do(enough).said
    assert table.shown["due"][-1] == "Tam: Dazed has ended"
    assert table.do("settle")["Tam"].conditions == ()


def test_clearing_a_group_passes_over_those_without_it():
    table = Table(*CAST, 'condition Tam,Korr "On fire"; clear all on fire')
    assert table.said.splitlines() == ["Tam: On fire cleared", "Korr: On fire cleared"]
    assert not any(each.conditions for each in table.campaign.characters)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("counter Mara arrows -5", "7/20"),
        ("counter Mara ARROWS -12", "0/20"),
        ("counter Mara arrows +9", "20/20"),
        ("counter Mara arrows 0", "0/20"),
        ("counter Mara arrows max=5", "5/5"),
        ("counter Mara arrows off", ""),
        ("counter Mara rations 3; counter Mara rations +90; counter Mara spells max=4", "12/20 93 4/4"),
        ("rest respite", "12/20"),
        ("counter Mara arrows refill=long; rest short", "12/20"),
        ("counter Mara arrows refill=long; rest safe for=3h", "12/20"),
        ("counter Mara arrows refill=long; rest unsafe", "20/20"),
        ("counter Mara arrows refill=long; rest respite", "20/20"),
        ("counter Mara arrows refill=long; counter Mara arrows refill=never; rest safe", "12/20"),
    ],
)
def test_counters(script, expected):
    counters = Table(MARA, "counter Mara arrows 12 max=20", script)["Mara"].counters
    assert " ".join(map(str, counters)) == expected


def test_a_rest_shows_what_it_refills():
    assert "spells 1 → 3" in Table(MARA, "counter Mara spells 1 max=3 refill=short; rest short").said
