import pytest

from tests.playing import MARA, TAM, Table


@pytest.mark.parametrize(("con", "hp", "stamina"), [(12, 24, 12), (10, 20, 10), (8, 16, 8), (6, 12, 6)])
def test_con_gives_the_maxima(con, hp, stamina):
    Table(f"add Mara CON=d{con}").reads(f"hp={hp} max_hp={hp} stamina={stamina} max_stamina={stamina}")


def test_h1_con_is_required_and_the_table_names_the_rest():
    assert "needs CON" in Table().refusal("add Mara PRE=d8")
    Table("add Mara con=d8 Wits=d10").reads("CON=d8 WITS=d10")


@pytest.mark.parametrize(
    ("line", "expected", "logged"),
    [
        ("damage Mara 23", "hp=1", "Mara HP 24 → 1: 23 damage"),
        ("damage Mara 24", "hp=0", "Mara HP 24 → 0: 24 damage, AT 0 HP"),
        (
            "damage Mara 27",
            "hp=0 dead=False vit=5",
            "Mara HP 24 → 0: 27 damage, 3 more than there was, AT 0 HP",
        ),
        (
            "stamina Mara -14",
            "stamina=0 hp=24",
            "Mara Stamina 12 → 0: spent 14 Stamina, 2 more than there was",
        ),
        ("damage Mara 5; heal Mara 5", "hp=24", "Mara HP 19 → 24: healed 5"),
        ("damage Mara 5; heal Mara 6", "hp=24", "Mara HP 19 → 24: healed 6, 1 past the maximum lost"),
        ("stamina Mara -5; stamina Mara +2", "stamina=9", "Mara Stamina 7 → 9: regained 2 Stamina"),
    ],
)
def test_h2_points_stay_between_zero_and_the_maximum(line, expected, logged):
    assert Table(MARA, line).reads(expected).said == logged


@pytest.mark.parametrize(
    ("dice", "ability", "expected"),
    [
        pytest.param("STR=d12", "STR", "STR=d10 wound=False dead=False", id="d12 to d10"),
        pytest.param("STR=d10/12", "STR", "STR=d8 wound=False dead=False", id="d10 to d8"),
        pytest.param("STR=d8/12", "STR", "STR=d6 wound=True dead=False", id="d8 to a Wound"),
        pytest.param("STR=d6/12", "STR", "STR=d6 dead=True", id="below d6"),
        pytest.param("STR=d6/12 PRE=d10", "PRE", "PRE=d8 dead=False", id="beside a Wound"),
        pytest.param("STR=d6/12 PRE=d8", "PRE", "PRE=d8 dead=True", id="a second d6"),
        # H5: a healthy d6 counts for both deaths.
        pytest.param("STR=d6", "STR", "STR=d6 wound=False dead=True", id="below a healthy d6"),
        pytest.param("STR=d6 PRE=d8", "PRE", "PRE=d8 dead=True", id="second to a healthy d6"),
    ],
)
def test_an_injury_steps_a_die_down_or_kills_and_leaves_it(dice, ability, expected):
    table = Table(f"add Mara CON=d12 {dice}")
    sheet = table["Mara"].health
    table.do(f"injure Mara {ability}").reads(expected)
    assert sheet.would_kill(sheet.ability(ability)) == table["Mara"].dead


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("injure Mara CON", "hp=20 stamina=10"),
        ("damage Mara 9; stamina Mara -5; injure Mara CON", "hp=15 max_hp=20 stamina=7"),
        ("injure Mara CON; mend Mara", "hp=20 max_hp=24 stamina=10 max_stamina=12"),
    ],
)
def test_h3_con_moves_the_maxima_and_only_clamps(script, expected):
    Table(MARA, script).reads(expected)


@pytest.mark.parametrize(
    ("dice", "mends", "expected"),
    [
        ("CON=d8/12 PRE=d6/8", 1, "CON=d8 PRE=d8"),
        ("CON=d10/12 PRE=d8/10", 1, "CON=d10 PRE=d10"),
        ("CON=d8/10 PRE=d8/12", 1, "CON=d8 PRE=d10"),
        ("CON=d8/10 PRE=d8/10", 1, "CON=d10 PRE=d8"),
        ("CON=d8/12 PRE=d8/12", 2, "CON=d10 PRE=d10"),
        ("CON=d10/12 PRE=d6", 1, "CON=d12 PRE=d6"),
    ],
    ids=[
        "the Wound",
        "lowest die",
        "most steps",
        "sheet order",
        "chosen afresh",
        "a healthy d6 waits for none",
    ],
)
def test_h4_the_worst_injury_recovers(dice, mends, expected):
    Table(f"add Mara {dice}", *["mend Mara"] * mends).reads(expected)


def test_the_referee_may_pick_another_injury():
    Table("add Mara CON=d8/12 PRE=d10/12; mend Mara pre").reads("CON=d8 PRE=d12")


def test_the_wound_goes_first_and_the_way_round_that_works():
    table = Table("add Mara CON=d8/12 PRE=d6/8")
    assert "To overrule that, set CON=d10/12" in table.refusal("mend Mara CON")
    table.do("set Mara CON=d10/12").reads("CON=d10 PRE=d6")


def test_h5_one_healthy_d6_is_allowed_with_a_warning():
    table = Table("add Mara CON=d10/12 PRE=d6")
    assert "healthy d6 in PRE" in table.said
    table.do("rest safe").reads("wound=False CON=d12 PRE=d6")
    assert "Only one Ability can be at d6" in table.refusal("add Tam CON=d6 PRE=d6")


@pytest.mark.parametrize(
    "script",
    [
        "rest respite; rank Mara",
        "rank Mara approved",
        "downtime 2d; rank Mara",
        "rest respite; time +9h; rank Mara",
    ],
)
def test_k1_each_rank_needs_its_own_respite_or_approval(script):
    table = Table(MARA).reads("rank=1").do(script).reads("rank=2")
    assert "approved" in table.refusal("rank Mara")


@pytest.mark.parametrize(
    "rest", ["unsafe for=24h", "respite for=23h59m", "respite deny=Mara", "respite unsafe=Mara"]
)
def test_k1_nothing_less_than_a_respite_will_do(rest):
    assert "needs a Respite" in Table(MARA, f"rest {rest}").refusal("rank Mara")


def test_c1_the_sheets_are_independent():
    Table(MARA, "damage Mara 24; injure Mara PRE").reads("vit=5 state=active wounded=0")
    Table(MARA, "wound Mara 7").reads("hp=24 stamina=12 wound=False")


@pytest.mark.parametrize(
    "death", ["injure Mara PRE; injure Mara PRE", "wound Mara 6; pool Mara 0; gasp Mara miss"]
)
def test_c2_death_on_either_sheet_is_death(death):
    table = Table(MARA, TAM, "damage Mara 5", death).reads("dead=True state=deceased")
    for line in "damage Mara 1", "heal Mara 1", "restore Mara 1", "rest short Mara", "fight Mara":
        assert "set dead=no" in table.refusal(line)
    table.do("rest respite; time +3d; heal all 3").reads("hp=19 fatigue=0")
