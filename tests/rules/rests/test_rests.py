import pytest

from tests.playing import MARA, TAM, Table

SPENT = "set Mara hp=0 stamina=0"
FULL = "set Mara hp=24 stamina=12"
THREE_SHORTS = "; ".join([f"{SPENT}; rest short; time phase"] * 3)


def spent(*scripts):
    return Table(MARA, SPENT, *scripts)


@pytest.mark.parametrize(
    ("con", "short_hp", "unsafe", "safe"),
    [
        pytest.param(12, 12, 4, 8, id="CON d12"),
        pytest.param(10, 10, 4, 7, id="CON d10"),
        pytest.param(8, 8, 3, 6, id="CON d8"),
        pytest.param(6, 6, 2, 4, id="CON d6"),
    ],
)
def test_what_each_rest_gives(con, short_hp, unsafe, safe):
    gains = {"short": (short_hp, 1), "unsafe": (2 * con, unsafe), "safe": (2 * con, safe)}
    for kind, (hp, stamina) in (gains | {"respite": (2 * con, con)}).items():
        Table(f"add Mara CON=d{con}", SPENT, f"rest {kind}").reads(f"hp={hp} stamina={stamina}")


@pytest.mark.parametrize("kind", ["short", "unsafe", "safe", "respite"])
def test_no_rest_passes_the_maximum(kind):
    Table(MARA, "damage Mara 1; stamina Mara -1", f"rest {kind}").reads("hp=24 stamina=12")


@pytest.mark.parametrize(
    ("dice", "rest", "expected"),
    [
        ("STR=d8/12", "short", "STR=d8"),
        ("STR=d8/12", "unsafe", "STR=d8"),
        ("STR=d8/12", "safe", "STR=d10"),
        ("STR=d8/12", "respite", "STR=d12"),
        ("STR=d10/12", "respite", "STR=d12"),
        ("STR=d6/12", "respite", "STR=d10"),
        ("STR=d6/12 PRE=d8/10", "safe", "STR=d6 PRE=d8"),
        # R3
        ("STR=d6/12 PRE=d8/10", "safe aid=Mara", "STR=d8 PRE=d8"),
        ("STR=d8/12", "safe aid=Mara", "STR=d10"),
        ("STR=d6/12", "short aid=Mara", "STR=d6"),
        ("STR=d6/12", "unsafe aid=Mara", "STR=d6"),
        ("STR=d6/12", "respite aid=Mara", "STR=d10"),
        ("STR=d6/12", "respite for=8h aid=Mara", "STR=d8"),
        # The referee's pick
        ("STR=d8/12 PRE=d10/12", "safe recover=Mara:pre", "STR=d8 PRE=d12"),
        ("STR=d8/12 PRE=d8/12", "respite recover=Mara:PRE", "STR=d10 PRE=d10"),
        ("STR=d8/12 PRE=d8/12", "respite recover=Mara:PRE recover=Mara:PRE", "STR=d8 PRE=d12"),
        ("STR=d6/12 PRE=d10/12", "safe aid=Mara recover=Mara:PRE", "STR=d8 PRE=d10"),
        ("STR=d6/12 PRE=d10/12", "respite recover=Mara:PRE", "STR=d8 PRE=d12"),
        ("PRE=d8/12 STR=d6/10", "respite recover=Mara:STR", "STR=d8 PRE=d10"),
        ("PRE=d8/12 STR=d6/10", "respite recover=Mara:STR recover=Mara:STR", "STR=d10 PRE=d8"),
    ],
)
def test_injuries_need_safety_and_the_wound_goes_first(dice, rest, expected):
    Table(f"add Mara CON=d12 {dice}", f"rest {rest}").reads(expected)


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("short for=9m", "hp=0 stamina=0 short_rests=0"),
        ("short for=10m", "hp=12 stamina=1 short_rests=1"),
        ("short for=30h", "hp=12 stamina=1 fatigue=2"),
        ("unsafe for=9m", "hp=0"),
        ("unsafe for=5h59m", "hp=12 stamina=1 short_rests=1"),
        ("unsafe for=6h", "hp=24 stamina=4"),
        ("safe for=23h59m", "stamina=8"),
        ("safe for=24h", "stamina=12"),
        ("safe for=24h unsafe=Mara", "stamina=4"),
        ("safe for=24h broken=Mara:8h", "stamina=8"),
        ("unsafe for=24h", "stamina=4"),
        ("safe unsafe=Mara", "stamina=4"),
        ("respite for=10m", "hp=12 stamina=1"),
        ("respite for=5h59m", "hp=12 stamina=1"),
        ("respite for=6h", "hp=24 stamina=8"),
        ("respite for=8h unsafe=Mara", "stamina=4"),
        ("respite for=23h59m", "stamina=8"),
        ("respite unsafe=Mara", "stamina=4"),
        ("respite for=24h", "stamina=12"),
    ],
)
def test_r1_one_stretch_gives_the_best_benefit_that_applies(rest, expected):
    spent(f"rest {rest}").reads(expected)


@pytest.mark.parametrize(
    ("rest", "could_be"),
    [
        ("short for=5h59m", ""),
        ("short for=6h", "a Long Rest"),
        ("safe for=23h", ""),
        ("unsafe for=1d", "a Respite"),
    ],
)
def test_r1_a_length_that_allows_more_is_pointed_out(rest, could_be):
    assert spent(f"rest {rest}").said.partition("long enough for ")[2][: len(could_be) or None] == could_be


def test_r1_what_it_becomes_obeys_the_limits_of_that_kind():
    table = spent("rest short; time +1m; rest safe for=3h").reads("hp=12 short_rests=1")
    assert "already had a Short Rest this phase, force overrules" in table.said


def test_t2_the_clock_moves_once_and_each_is_judged_alone():
    table = spent(TAM, "damage Tam 15; rest safe broken=Tam:2h").reads("hp=24 time=12:00")
    table.reads("hp=9", "Tam").do("rest respite deny=party").reads("day=2 time=12:00")


def test_r2_points_recover_on_the_new_maxima():
    Table("add Mara CON=d8/12", SPENT, "rest respite").reads("hp=24 stamina=12")


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        pytest.param("rest short", "time=06:30 short_rests=1", id="the first"),
        pytest.param("rest short; time +5h29m; rest short", "hp=12 short_rests=1", id="second in the phase"),
        pytest.param(
            "rest short; time +5h30m; rest short", "hp=24 short_rests=2", id="second in the next phase"
        ),
        pytest.param(
            "time +5h50m; rest short; time +1m; rest short",
            "hp=24 short_rests=2",
            id="counts in the phase that it starts in",
        ),
        pytest.param("rest short; time +23h30m; rest short", "hp=24 short_rests=2", id="same phase next day"),
        pytest.param(THREE_SHORTS, "hp=12 short_rests=3", id="three"),
        pytest.param(f"{THREE_SHORTS}; rest short", "hp=12 short_rests=3", id="a fourth"),
        pytest.param(
            f"{THREE_SHORTS}; rest unsafe; {SPENT}; rest short", "hp=12 short_rests=1", id="after a Long Rest"
        ),
        pytest.param(
            f"heal Mara 24; stamina Mara +12; rest short; {SPENT}; rest short",
            "hp=12 short_rests=1",
            id="the first gave nothing",
        ),
        pytest.param("heal Mara 24; rest short", "stamina=1 short_rests=1", id="Stamina alone counts"),
        pytest.param(
            "rest short cap=Mara:0/0; time +1m; rest short",
            "hp=12 short_rests=1",
            id="capped to nothing still counts",
        ),
    ],
)
def test_r4_short_rests_are_one_a_phase_and_three_between_long_rests(script, expected):
    spent(script).reads(expected)


@pytest.mark.parametrize(
    ("first", "wait", "second", "expected"),
    [
        pytest.param("unsafe", "18h", "unsafe for=6h", "hp=24", id="a day apart"),
        pytest.param("unsafe", "17h59m", "unsafe for=6h", "hp=12", id="a minute early"),
        pytest.param("unsafe", "10h", "safe for=14h", "hp=24", id="long enough to end on time"),
        pytest.param(
            "unsafe for=11h59m", "12h1m", "unsafe for=6h", "hp=24", id="from the start of the phase"
        ),
        pytest.param("unsafe for=11h59m", "12h", "unsafe for=6h", "hp=12", id="a minute before that phase"),
        pytest.param("unsafe", "1m", "respite", "hp=24 stamina=12", id="nothing bars a Respite"),
        pytest.param("respite", "1m", "safe for=6h", "hp=24", id="a Respite bars nothing"),
        pytest.param("respite", "1m", "respite", "hp=24 stamina=12", id="Respites back to back"),
        pytest.param("unsafe", "1m", "respite for=8h", "hp=12", id="a cut Respite is barred"),
        pytest.param(
            "unsafe; time +1h; rest unsafe",
            "11h",
            "unsafe for=6h",
            "hp=24",
            id="one that did not count is ignored",
        ),
        pytest.param(
            "unsafe for=8h broken=Mara:6h", "16h", "unsafe for=6h", "hp=24", id="from when it was broken"
        ),
    ],
)
def test_r5_four_phases_run_from_the_last_long_rest_that_counted(first, wait, second, expected):
    Table(MARA, f"rest {first}; time +{wait}", SPENT, f"rest {second}").reads(expected)


@pytest.mark.parametrize(
    ("wait", "options", "expected", "runs_on"),
    [
        pytest.param("18h", "", "hp=24 time=12:00", False, id="on time"),
        pytest.param("17h59m", "", "hp=24 time=12:00", True, id="a minute early"),
        pytest.param("12h1m", "", "hp=24 time=12:00", True, id="almost six hours early"),
        pytest.param("12h", "", "hp=12 time=06:00", False, id="never from dawn"),
        pytest.param("11h59m", "", "hp=12 time=05:59", False, id="over six hours early"),
        pytest.param("12h", "for=6h", "hp=12 time=06:00", False, id="length stated"),
        pytest.param("12h", "force=Mara", "hp=24 time=06:00", False, id="forced"),
        pytest.param("12h", "deny=Mara", "hp=0 time=06:00", False, id="denied"),
        pytest.param("11h; wound Mara 1", "restore=1", "hp=24 time=12:00", True, id="an eight-hour rest"),
    ],
)
def test_r6_an_early_bedtime_runs_on(wait, options, expected, runs_on):
    table = Table(MARA, f"rest unsafe; time +{wait}", SPENT, f"rest unsafe {options}").reads(expected)
    assert ("early bedtime" in table.said) == runs_on


@pytest.mark.parametrize(
    ("rest", "expected", "awake"),
    [
        pytest.param("unsafe", "hp=12 short_rests=0", 0, id="six hours"),
        pytest.param("unsafe for=5h59m", "hp=12 short_rests=2", 20 * 60 + 359, id="a minute short"),
        pytest.param("short for=6h", "hp=12 short_rests=2", 26 * 60, id="a long Short Rest"),
    ],
)
def test_r7_six_hours_complete_a_long_rest_that_gives_no_benefit(rest, expected, awake):
    table = Table(MARA, "rest unsafe", f"{SPENT} awake=20h short_rests=1", f"rest {rest}").reads(expected)
    assert table["Mara"].health.awake == awake


def test_r7_the_count_resets_last_of_all():
    Table(MARA, "rest unsafe", f"{SPENT} short_rests=3", "rest unsafe").reads("hp=0 short_rests=0")


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        pytest.param("rest short cap=Mara:4/0", "hp=4 stamina=0 short_rests=1", id="capped"),
        pytest.param("rest short cap=Mara:99/99", "hp=12 stamina=1", id="cap above the gain"),
        pytest.param(
            "injure Mara STR; rest safe cap=Mara:4/1", "hp=4 stamina=1 STR=d10", id="cap spares Injuries"
        ),
        pytest.param(
            "rest safe cap=Mara:0/0; time +1m; rest safe", "hp=12", id="capped to nothing still counts"
        ),
        pytest.param(
            "spend Mara 2; wound Mara 1; time +20h; rest safe deny=Mara restore=1",
            "hp=0 used=2 vit=4 fatigue=1",
            id="denied",
        ),
        pytest.param("rest safe deny=Mara; rest safe", "hp=24", id="denied does not count"),
        pytest.param(
            "rest short; rest short force=Mara", "hp=24 short_rests=2", id="forced in the same phase"
        ),
        pytest.param(f"{THREE_SHORTS}; rest short force=Mara", "hp=24 short_rests=4", id="forced fourth"),
        pytest.param("rest unsafe; rest unsafe force=Mara", "stamina=8", id="forced Long Rest"),
        pytest.param(
            "rest unsafe; rest unsafe force=Mara; time +12h; rest unsafe for=6h",
            "stamina=9",
            id="forced counts",
        ),
        pytest.param("rest safe for=3h force=Mara", "hp=12", id="force adds no length"),
    ],
)
def test_r8_reduced_denied_and_forced(script, expected):
    spent(script).reads(expected)


@pytest.mark.parametrize(
    ("rest", "expected", "hours_awake"),
    [("safe broken=Mara:2h", "hp=12 stamina=1", 6), ("respite broken=Mara:8h", "hp=24 stamina=8", 16)],
)
def test_r9_awake_since_the_break(rest, expected, hours_awake):
    assert spent(f"rest {rest}").reads(expected)["Mara"].health.awake == hours_awake * 60


def test_those_left_out_stay_awake():
    spent(TAM, "add Wolf CON=d8 hp=1 side=foe; rest respite Tam").reads("hp=0 fatigue=1").reads(
        "hp=1", "Wolf"
    )


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        pytest.param("rest safe", "hp=4 stamina=1", id="next rest"),
        pytest.param("rest short; time phase; rest short", "hp=16 stamina=2", id="not the one after"),
        pytest.param("rest safe deny=Mara; rest safe", "hp=4", id="waits out a denied rest"),
        pytest.param("rest safe cap=Mara:6/0", "hp=4 stamina=0", id="stricter Stamina cap wins"),
        pytest.param("rest safe cap=Mara:2/5", "hp=2 stamina=1", id="stricter HP cap wins"),
        pytest.param(
            f"{FULL}; rest respite; downtime 9d; time +9d nightly=safe; {SPENT}; rest short",
            "hp=4",
            id="waits while there is nothing to give",
        ),
        pytest.param(
            f"{FULL}; injure Mara STR; rest safe; {SPENT}; rest short",
            "hp=12",
            id="used up by mending an Injury",
        ),
        pytest.param("reduce Mara off; rest safe", "hp=24", id="taken off"),
    ],
)
def test_reduced_recovery_is_carried_into_the_next_rest_only(script, expected):
    spent("reduce Mara 4/1", script).reads(expected)


def test_advisory_limits_note_a_rest_that_comes_too_soon_and_allow_it():
    table = spent("setup limits=advisory; rest short; rest short").reads("hp=24")
    assert "this phase, but the limits are advisory" in table.said
    table.do("rest unsafe; time +12h; rest unsafe").reads("stamina=10 day=2 time=07:00")
    table.do("setup limits=strict; time +1m; rest unsafe").reads("stamina=11")


@pytest.mark.parametrize(
    "line", ["rest safe deny=Mara", "rest safe Tam", "downtime 2d", "time +2d nightly=safe"]
)
def test_any_rest_warns_of_the_dying_even_if_they_take_no_part(line):
    assert "still Dying" in Table(MARA, TAM, "wound Mara 7; pool Mara 0", line).said


@pytest.mark.parametrize("caps", ["cap=Mara:1/1 cap=party:5/5", "cap=party:5/5 cap=Mara:1/1"])
def test_an_exception_for_one_overrides_one_for_the_group(caps):
    spent(TAM, f"rest safe {caps}").reads("hp=1")
