from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emberwatch.model import clock
from emberwatch.model.rest_kinds import RestKind
from emberwatch.rules import timekeeping
from emberwatch.rules.rests import party_rest
from emberwatch.rules.rests.benefit import Terms
from tests.playing import MARA, TAM, Table


def is_whole(character):
    health, vitality = character.health, character.vitality
    if health and (health.injured or (health.hp, health.stamina) != (health.max_hp, health.max_stamina)):
        return False
    return not vitality or vitality.ready + vitality.magic + vitality.committed >= vitality.max_vit


def minutes_taken(table, line):
    start = table.campaign.clock
    table.do(f"{line} go")
    assert all(map(is_whole, table.campaign.party))
    return table.campaign.clock - start


@pytest.mark.parametrize(
    ("hurt", "line", "hours"),
    [
        ("damage Mara 12", "plan unsafe", 0.5),
        ("spend Mara 1", "plan unsafe", 0.5),
        ("damage Mara 13", "plan unsafe", 6),
        ("time +5h; damage Mara 13", "plan unsafe", 1.5),
        ("stamina Mara -9", "plan safe", 6.5),
        ("injure Mara STR", "plan safe", 6),
        ("injure Mara PRE", "plan safe", 24),
        ("injure Mara PRE", "plan safe aid=Mara", 6),
        ("rest safe; injure Mara STR", "plan safe", 24),
        ("set Mara CON=d8/12 STR=d8/10", "plan safe", 30),
        ("wound Mara 3", "plan unsafe restore=2", 16),
        ("setup limits=advisory; set Mara hp=0 stamina=0", "plan unsafe", 6),
    ],
)
def test_the_quickest_recovery(hurt, line, hours):
    assert minutes_taken(Table(MARA, hurt), line) == hours * 60


def test_a_plan_lists_its_steps_and_changes_nothing():
    table = Table(MARA, "time +5h; damage Mara 13")
    assert table.do("plan unsafe").reads("hp=11 time=11:00").said.splitlines() == [
        "Fit in 1 h 30 min, at day 1 12:30",
        "day 1 11:00  Short Rest, 30 min",
        "day 1 11:30  wait for the next phase, 30 min",
        "day 1 12:00  Short Rest, 30 min",
    ]


def test_a_plan_for_one_leaves_the_others_out():
    table = Table(MARA, TAM, "damage party 5; injure Tam CON; plan unsafe Mara go")
    table.reads("hp=24 time=06:30").reads("hp=11", "Tam")
    assert table.do("plan unsafe Mara go").reads("time=06:30").said == "Already fit"


@pytest.mark.parametrize(
    ("hurt", "line", "reason"),
    [
        ("injure Mara STR", "plan unsafe aid=Mara", "only in a safe place"),
        ("wound Mara 1", "plan safe", "restore=N"),
        ("wound Mara 9999", "plan safe restore=1", "too many"),
    ],
)
def test_why_there_is_no_plan(hurt, line, reason):
    assert reason in Table(MARA, hurt).refusal(line)


@pytest.mark.parametrize(
    ("dice", "line"),
    [
        ("CON=d8/12 PRE=d6/12 STR=d8/12", "plan safe aid=Hand1,Hand2 restore=1"),
        ("CON=d8/12 PRE=d6/12 STR=d8/12", "plan safe aid=party restore=2"),
        ("CON=d12", "plan unsafe restore=1"),
        ("CON=d12", "plan unsafe restore=9"),
    ],
)
def test_six_badly_hurt_who_all_slept_at_different_times_get_a_plan(dice, line):
    table = Table(f"add Hand {dice} max_vit=8 count=6")
    for n in range(1, 7):
        table.do(f"rest unsafe Hand{n}; time +{n}7m; set Hand{n} hp={n} stamina={n % 3} vit={n - 3}")
    assert minutes_taken(table, line) > 0


def brute_force(campaign, resters, safe):
    """The least time to be whole, found by trying every rest, and idling, at every half hour."""
    long = RestKind.SAFE if safe else RestKind.UNSAFE
    rests = [(RestKind.SHORT, 30), (long, 360), (long, 480), *[(RestKind.RESPITE, clock.DAY)] * safe]
    reached = defaultdict(dict, {campaign.clock: {None: campaign}})
    while True:
        now = min(reached)
        for state in reached.pop(now).values():
            if all(map(is_whole, state.characters)):
                return now - campaign.clock
            rested = (
                party_rest.rested(state, party_rest.Rest(kind, resters, minutes))[0]
                for kind, minutes in rests
            )
            for future in timekeeping.waited(state, 30), *rested:
                reached[future.clock][*(outlook(each, future.clock) for each in future.characters)] = future


def outlook(character, now):
    sheet = character.health
    rested_this_phase = sheet.last_short_rest == clock.phase_start(now)
    bare = sheet.but(awake=0, check_due=False, had_respite=False, last_short_rest=rested_this_phase)
    return bare if sheet.injured or sheet != sheet.filled() else None, character.vitality


@st.composite
def camps(draw):
    safe, table = draw(st.booleans()), Table()
    injuries = ["CON=d12", "CON=d8", "CON=d8/10", "CON=d10 PRE=d6/8", "CON=d8/12", "CON=d10/12 PRE=d6/10"]
    for name in ["Mara", "Tam"][: draw(st.integers(1, 2))]:
        table.do(f"add {name} max_vit=5 {draw(st.sampled_from(injuries[: 6 if safe else 2]))}")
        table.do(
            draw(st.sampled_from(["", f"rest unsafe {name}", f"rest unsafe {name}; time +10h", "time +4h"]))
        )
        table.do(f"damage {name} {draw(st.integers(1, 24))}; stamina {name} -{draw(st.integers(1, 9))}")
        habits = ["", f"wound {name} 1", f"wound {name} 3", f"set {name} short_rests=3", f"reduce {name} 2/0"]
        table.do(draw(st.sampled_from([*habits, f"rest short {name} for=2h", "setup limits=advisory"])))
    return table, safe, draw(st.booleans())


@given(camps())
@settings(max_examples=25)
def test_no_brute_force_finds_a_quicker_way(camp):
    table, safe, aid = camp
    before, resters = table.campaign, dict.fromkeys(table.names, Terms(aid=aid, restore=2))
    planned = minutes_taken(table, f"plan {'safe' if safe else 'unsafe'} restore=2" + " aid=party" * aid)
    assert brute_force(before, resters, safe) == planned


def test_a_plan_says_when_a_long_rest_is_too_early_to_count_as_one():
    table = Table(MARA, "rest unsafe; wound Mara 1", "plan unsafe restore=1")
    assert "8 h, too early to give Mara more than a Short Rest" in table.said
