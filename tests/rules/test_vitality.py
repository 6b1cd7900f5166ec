import pytest

from tests.playing import MARA, TAM, Table

VIT_FOR_TOTALS = {3: [5], 4: [6], 5: [7, 9], 6: [10, 11], 7: [12, 14], 8: [15, 17], 9: [18, 21], 10: [22, 50]}
# Two dice in each state, the committed ones in Ward and then Light.
MIXED = "add Mara max_vit=8; spend Mara 2; trance Mara 4; commit Mara 1 Ward; commit Mara 1 Light"


def vitals(total):
    return ",".join(str((total + place) // 5) for place in range(5))


@pytest.mark.parametrize(
    ("total", "vit"), [(t, vit) for vit, totals in VIT_FOR_TOTALS.items() for t in totals]
)
def test_the_vitals_give_maximum_vit(total, vit):
    Table(f"add Mara vitals={vitals(total)}").reads(f"max_vit={vit} vit={vit} ready={vit}")


@pytest.mark.parametrize(
    ("total", "size", "vit"),
    [
        *[(9, "tiny", 3), (9, "small", 4), (9, "medium", 5), (9, "Large", 6), (9, "huge", 6)],
        *[(5, "tiny", 1), (21, "huge", 10), (22, "large", 10), (50, "small", 9)],
    ],
)
def test_size_counts_after_the_table(total, size, vit):
    Table(f"add Mara vitals={vitals(total)} size={size}").reads(f"max_vit={vit}")


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("set Mara max_vit=4 size=large", "max_vit=4"),
        ("wound Mara 2; set Mara max_vit=8", "vit=6 ready=6 wounded=2"),
        ("spend Mara 2; trance Mara 1; set Mara max_vit=2", "ready=0 magic=0 used=2"),
        ("wound Mara 3; set Mara size=tiny", "vit=0 state=unconscious"),
        ("wound Mara 6; pool Mara 2; set Mara max_vit=7", "vit=1 ready=1 pool=None"),
        ("restore Mara 3 over; set Mara max_vit=9", "vit=10 ready=10"),
    ],
)
def test_v1_a_new_maximum_keeps_the_wounds(script, expected):
    Table(MARA, script).reads(expected)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("spend Mara 2", "ready=0 used=4 magic=2 committed=2"),
        ("spend Mara 2 md", "ready=2 used=4 magic=0 committed=2"),
        ("trance Mara 2", "ready=0 used=2 magic=4 committed=2"),
        ("commit Mara 2 Wall of Ash", "ready=2 used=2 magic=0 committed=4"),
        ("release Mara ward", "ready=2 used=3 magic=2 committed=1"),
        ("refresh Mara", "ready=4 used=0 magic=2 committed=2"),
    ],
)
def test_v2_moving_dice_leaves_vit_alone(line, expected):
    Table(MIXED, line).reads(f"{expected} vit=8")


@pytest.mark.parametrize("line", ["spend Mara 3", "spend Mara 3 md", "trance Mara 3", "commit Mara 3 Ward"])
def test_v2_more_than_are_ready_is_refused(line):
    assert "has 2 Ready" in Table(MIXED).refusal(line)


def test_committing_again_adds_to_the_effect():
    Table(MIXED, "commit Mara 2 WARD; release Mara Ward").reads("used=5 committed=1")


def test_a_roll_of_nothing_commits_to_no_effect():
    assert Table(MARA, "trance Mara 1; commit Mara 1d4-4 Ward")["Mara"].vitality.effects == ()


@pytest.mark.parametrize(
    ("wounds", "expected", "effects"),
    [
        pytest.param("1", "ready=1 magic=2 used=2", "Ward Light", id="Ready Action first"),
        pytest.param("3 take=ad", "ready=0 magic=1 used=2", "Ward Light", id="then Ready Magic"),
        pytest.param("5", "ready=0 magic=0 used=1", "Ward Light", id="then Used"),
        pytest.param("7", "used=0 committed=1", "Ward", id="then the newest effect"),
        pytest.param("7 from=ward", "used=0 committed=1", "Light", id="a chosen effect"),
        pytest.param("1 take=md", "ready=2 magic=1 used=2", "Ward Light", id="Ready Magic first"),
        pytest.param(
            "4 take=md", "ready=0 magic=0 used=2", "Ward Light", id="all Ready before any committed"
        ),
        pytest.param("5 take=md", "used=2 committed=1", "Ward", id="committed before Used"),
        pytest.param("1 from=Ward", "ready=1", "Ward Light", id="Ready before a chosen effect"),
        pytest.param("9", "vit=-1 wounded=8 ready=0 used=0", "", id="more than all the dice"),
    ],
)
def test_v3_the_order_of_wounds(wounds, expected, effects):
    table = Table(MIXED, f"wound Mara {wounds}").reads(expected)
    assert [each.name for each in table["Mara"].vitality.effects] == effects.split()
    assert table.said.count("ends with its last die") == 2 - len(effects.split())


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("wound Mara 2; restore Mara 1", "vit=4 ready=4 wounded=1"),
        ("wound Mara 2; restore Mara 9 to=used", "vit=5 ready=3 used=2"),
        # V4
        ("wound Mara 1; restore Mara 2 over", "vit=6 ready=6 wounded=0"),
        ("restore Mara 6 over", "vit=10 ready=10"),
        ("restore Mara 2 over; restore Mara 1", "vit=7"),
        ("restore Mara 2 over; wound Mara 1; restore Mara 1", "vit=6 wounded=0"),
        # V8
        ("wound Mara 7; restore Mara 1", "vit=-1 ready=0 wounded=5"),
        ("wound Mara 7; restore Mara 3", "vit=1 ready=1 wounded=4 state=active"),
        ("wound Mara 7; restore Mara 3 to=used", "vit=1 ready=0 used=1"),
    ],
)
def test_magical_healing(script, expected):
    Table(MARA, script).reads(expected)


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("short for=9m", "used=1"),
        ("short for=10m", "used=0 magic=1 vit=2"),
        ("respite", "vit=2"),
        ("safe restore=2", "vit=4 time=14:00"),
        ("short for=8h restore=9", "vit=5"),
        ("respite restore=Mara:1 restore=3", "vit=3 time=06:00"),
        ("safe restore=Tam:1", "vit=2 time=12:00"),
        ("safe restore=2 broken=Mara:7h59m", "vit=2 used=0"),
        ("safe broken=Mara:9m", "used=1"),
    ],
)
def test_v5_rests_refresh_and_eight_hours_heal_as_told(rest, expected):
    Table(MARA, TAM, "wound Mara 3; spend Mara 1; trance Mara 1", f"rest {rest}").reads(expected)


@pytest.mark.parametrize(
    ("script", "expected", "due"),
    [
        ("wound Mara 4", "state=active", None),
        ("wound Mara 5", "state=unconscious", "Unconscious Recovery Roll"),
        ("wound Mara 6", "state=critical pool=None", "enter the Critical Recovery Pool"),
        ("wound Mara 99", "state=critical vit=-94", "enter the Critical Recovery Pool"),
        ("wound Mara 6; pool Mara 1", "state=critical", "Critical Recovery Roll, pool 1"),
        (
            "wound Mara 7; pool Mara 2; wound Mara 1; restore Mara 2",
            "vit=-1",
            "Critical Recovery Roll, pool 2",
        ),
        ("wound Mara 6; pool Mara 0", "state=dying", "Last Gasp next turn"),
        ("wound Mara 6; pool Mara 0; restore Mara 1", "vit=0 pool=None", "Unconscious Recovery Roll"),
        (
            "wound Mara 6; pool Mara 0; restore Mara 2; wound Mara 3",
            "pool=None",
            "enter the Critical Recovery Pool",
        ),
        ("wound Mara 8; pool Mara 0; gasp Mara crit", "vit=0 pool=None", "Unconscious Recovery Roll"),
        ("wound Mara 6; pool Mara 0; gasp Mara hit", "state=deceased", None),
        ("wound Mara 6; pool Mara 0; gasp Mara miss", "state=deceased", None),
    ],
)
def test_v6_v7_collapse_and_what_is_due(script, expected, due):
    assert Table(MARA, script).reads(expected).shown["due"] == ([f"Mara: {due}"] if due else [])


def test_v9_last_gasp_falls_due_as_their_next_turn_starts():
    table = Table(MARA, TAM, "fight; wound Mara 6; pool Mara 0; next")
    assert table.shown["due"] == ["Mara: Last Gasp next turn"]
    assert "due now: Last Gasp" in table.do("next").said
    assert table.do("next").shown["due"] == ["Mara: Last Gasp"]
    assert table.do("pool Mara 1; pool Mara 0").shown["due"] == ["Mara: Last Gasp next turn"]


@pytest.mark.parametrize(("pool", "state"), [(1, "Critical"), (0, "Dying")])
def test_v9_a_rest_warns_and_settles_no_roll(pool, state):
    table = Table(MARA, f"wound Mara 6; pool Mara {pool}")
    due = table.shown["due"]
    assert f"still {state}" in table.do("rest respite").said
    assert table.shown["due"] == due


def test_the_roll_of_whoever_is_up_heads_the_due_list():
    due = Table(MARA, TAM, "wound Mara 5; wound Tam 6; fight; next").shown["due"]
    assert due == ["Tam: Unconscious Recovery Roll", "Mara: Unconscious Recovery Roll"]
