from collections import defaultdict
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emberwatch.model import clock, why
from emberwatch.model.rest_kinds import RestKind
from emberwatch.model.resting import Terms
from emberwatch.rules.rests import planner
from emberwatch.rules.rests.camp import Camp
from tests.commands.lines import chances
from tests.playing import MARA, TAM, Table
from tests.rules.rests.helpers import any_house_rules, without_checks


def is_whole(character):
    health, vitality = character.health, character.vitality
    if health and (
        health.injured or health.fatigue or (health.hp, health.stamina) != (health.max_hp, health.max_stamina)
    ):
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
        pytest.param("damage Mara 12", "plan unsafe", 0.5, id="half HP"),
        pytest.param("spend Mara 1", "plan unsafe", 0.5, id="spent dice"),
        pytest.param("damage Mara 13", "plan unsafe", 6, id="over half HP"),
        pytest.param("time +5h; damage Mara 13", "plan unsafe", 2, id="Short Rests either side of noon"),
        pytest.param("stamina Mara -9", "plan safe", 7.5, id="Stamina needs a Long and a Short Rest"),
        pytest.param("injure Mara STR", "plan safe", 6, id="an Injury"),
        pytest.param("injure Mara PRE", "plan safe", 24, id="a Wound without aid"),
        pytest.param("injure Mara PRE", "plan safe aid=Mara", 6, id="a Wound with aid"),
        pytest.param("rest safe; injure Mara STR", "plan safe", 24, id="an Injury just after sleeping"),
        pytest.param("set Mara CON=d8/12 STR=d8/10", "plan safe", 31, id="three Injuries"),
        pytest.param("wound Mara 3", "plan unsafe restore=2", 30, id="Vitality Wounds over two nights"),
        pytest.param(
            "setup limits=advisory; set Mara hp=0 stamina=0", "plan unsafe", 17, id="advisory limits"
        ),
        pytest.param("set Mara CON=d8/12 STR=d8/12", "plan safe", 38, id="four Injuries"),
        pytest.param("set Mara PRE=d6/12 STR=d10/12", "plan safe", 48, id="four Injuries with a Wound"),
        pytest.param("time +24h", "plan unsafe", 6, id="fatigue"),
        pytest.param(
            "time +23h45m; damage Mara 1", "plan unsafe", 6, id="fatigue that falls due in the rest"
        ),
        pytest.param(
            "rest unsafe; wound Mara 1",
            "plan unsafe restore=1",
            24,
            id="a Vitality Wound just after sleeping",
        ),
    ],
)
def test_the_quickest_recovery(hurt, line, hours):
    assert minutes_taken(Table(MARA, hurt), line) == hours * 60


def test_a_plan_lists_its_steps_and_changes_nothing():
    table = Table(MARA, "time +5h; damage Mara 13")
    assert table.do("plan unsafe").reads("hp=11 time=11:00").said.splitlines() == [
        "Fit in 2 h, at day 1 13:00",
        "day 1 11:00  Short Rest, 30 min",
        "day 1 11:30  stay awake, 1 h",
        "day 1 12:30  Short Rest, 30 min",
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
        ("wound Mara 9999", "plan safe restore=1", "below 0 VIT"),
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
        table.do(f"rest unsafe Hand{n}; time +{n}7m; set Hand{n} hp={n} stamina={n % 3} vit={n - 1}")
    assert minutes_taken(table, line) > 0 and "perhaps" not in table.said


def brute_force(campaign, resters, safe):
    """The least time to be whole, found by trying every rest, and idling, at every half hour.

    It knows R11 from the manual, and nothing of the planner's steps, bound or states.
    """
    long = RestKind.SAFE if safe else RestKind.UNSAFE
    night = campaign.setup.rest_rules.long_rest
    rests = [
        (RestKind.SHORT, 30),
        *((long, minutes) for minutes in {night, max(night, 480)}),
        *([(RestKind.RESPITE, clock.DAY)] if safe else []),
    ]
    # With each camp: the last rest, the minutes since it up to an hour, and when Wounds may next heal.
    reached = defaultdict(dict, {campaign.clock: {None: (Camp.of(campaign, resters), None, 60, 0)}})
    while True:
        now = min(reached)
        for camp, last, pause, next_healing in reached.pop(now).values():
            if all(map(is_whole, camp.characters)):
                return now - campaign.clock
            if now == campaign.clock and any(each.stretch for each in camp.characters):
                futures = [(camp.waited(30), None, 30, next_healing)]  # they get up from an earlier rest
            else:
                futures = [(camp.waited(30), None, min(60, pause + 30), next_healing)]
            for kind, minutes in rests:
                if pause < 60 and not (last is kind is RestKind.RESPITE):
                    continue
                later = camp.rested(kind, minutes)
                pairs = list(zip(camp.characters, later.last, strict=True))
                heals = any(was.vitality != it.character.vitality for was, it in pairs) and any(
                    isinstance(reason, why.HealedByRest) for it in later.last for reason in it.reasons
                )
                in_time = any(
                    it.kind and it.kind.at_least(kind) and is_helped(was, it.character) for was, it in pairs
                )
                wakes = kind is not RestKind.SHORT and any(was.health.fatigue for was, _ in pairs)
                if (in_time or wakes) and not (heals and later.clock < next_healing):
                    tomorrow = later.clock - later.clock % 360 + clock.DAY
                    futures.append((later, kind, 0, tomorrow if heals else next_healing))
            for later, *rest in futures:
                reached[later.clock][*(outlook(each, later.clock) for each in later.characters), *rest] = (
                    later,
                    *rest,
                )


def state(character):
    sheet = character.health
    return sheet.abilities, sheet.hp, sheet.stamina, sheet.reduced, character.vitality


def is_helped(before, after):
    """Giving back Short Rests to someone who is still hurt is help too."""
    was, now = before.health, after.health
    is_hurt = (now.hp, now.stamina) != (now.max_hp, now.max_stamina)
    return state(before) != state(after) or (is_hurt and now.short_rests < was.short_rests)


def outlook(character, now):
    """Leaves out only what no rule reads again."""
    sheet = character.health
    rested_this_phase = sheet.last_short_rest == clock.phase_start(now)
    slept_in = clock.phase_start(now - sheet.since_long_rest)
    sheet = sheet.but(check_due=False, had_respite=False, last_short_rest=rested_this_phase)
    return sheet.but(awake=min(sheet.awake, clock.DAY), since_long_rest=slept_in), character.vitality


@st.composite
def camps(draw, house_rules=False):
    safe, table = draw(st.booleans()), Table()
    if house_rules:  # generous in camp, where no Respite cuts the search short
        gains = ("0", "2", "1/3", "1/2", "all") if safe else ("1/2", "2/3", "9", "all")
        table.do(any_house_rules(draw(chances), gains))
    injuries = ["CON=d12", "CON=d8", "CON=d8/10", "CON=d10 PRE=d6/8", "CON=d8/12", "CON=d10/12 PRE=d6/10"]
    for name in ["Mara", "Tam"][: draw(st.integers(1, 2))]:
        table.do(f"add {name} max_vit=5 {draw(st.sampled_from(injuries[: 6 if safe else 2]))}")
        slept = f"rest unsafe {name}"
        table.do(draw(st.sampled_from(["", slept, f"{slept}; time +10h", "time +4h", "time +21h30m"])))
        if draw(st.integers(0, 4)):
            table.do(f"damage {name} {draw(st.integers(1, 24))}; stamina {name} -{draw(st.integers(1, 9))}")
        habits = ["", f"wound {name} 1", f"wound {name} 3", f"set {name} short_rests=3", f"reduce {name} 2/0"]
        table.do(draw(st.sampled_from([*habits, f"rest short {name} for=2h", "setup limits=advisory"])))
    return table, safe, draw(st.booleans())


def plan_line(safe, aid):
    return f"plan {'safe' if safe else 'unsafe'} restore=2 {'aid=party' if aid else ''}"


@pytest.mark.parametrize("house_rules", [False, True], ids=["book", "house rules"])
@given(data=st.data())
@settings(max_examples=15)
def test_no_brute_force_finds_a_quicker_way(house_rules, data):
    table, safe, aid = data.draw(camps(house_rules))
    before, resters = table.campaign, dict.fromkeys(table.names, Terms(aid=aid, restore=2))
    assert brute_force(before, resters, safe) == minutes_taken(table, plan_line(safe, aid))


KINDS = {kind.full_name: kind for kind in RestKind}


@pytest.mark.parametrize("allowance", [planner.MOST_WORK, 0], ids=["quickest", "plain"])
@given(camp=camps() | camps(house_rules=True))
@settings(max_examples=30)
def test_r11_a_referee_could_narrate_the_plan_and_type_it_in(allowance, camp):
    table, safe, aid = camp
    typed, rests, healings = Table(campaign=table.campaign), [], []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(planner, "MOST_WORK", allowance)
        minutes_taken(table, plan_line(safe, aid))
    for start, title, minutes in (
        (it.start, it.title, it.minutes) for event in table.events if (it := event.reason(why.PlanStep))
    ):
        assert start == typed.campaign.clock
        if title == "stay awake":
            typed.do(f"time +{minutes}m")
            continue
        unfit = [each.name for each in typed.campaign.party if not is_whole(each)]
        care = f"restore={2 if minutes >= 480 else 0} {'aid=party' if aid else ''}"
        typed.do(f"rest {KINDS[title]} for={minutes}m {care}")
        assert any(f": {title}" in line and line.startswith(tuple(unfit)) for line in typed.said.splitlines())
        rests.append((title, start, start + minutes))
        if "healed" in typed.said:
            healings.append(start + minutes)
    assert without_checks(typed.campaign) == without_checks(table.campaign)
    for (first, _, end), (second, start, _) in pairwise(rests):
        assert start - end >= 60 or first == second == "Respite"
    assert all(later - earlier > 18 * 60 for earlier, later in pairwise(healings))


def test_a_plan_says_for_whom_a_long_rest_is_too_early():
    table = Table(MARA, TAM, "rest unsafe Mara; damage Mara 1; injure Tam PRE; plan safe")
    assert "6 h, too early to give Mara more than a Short Rest" in table.said


def test_a_thousand_who_are_hurt_alike_get_the_quickest_plan():
    table = Table("add Hand CON=d10 PRE=d6/12 max_vit=6 vit=5 hp=1 count=1000")
    assert minutes_taken(table, "plan safe aid=party restore=1") == 31 * 60 and "perhaps" not in table.said


def test_a_plan_says_when_there_were_too_many_to_compare(monkeypatch):
    monkeypatch.setattr(planner, "MOST_WORK", 0)
    table = Table(MARA, "injure Mara STR")
    assert minutes_taken(table, "plan safe") == clock.DAY and "perhaps not the quickest" in table.said


def test_unhealed_plans_all_but_the_lost_vit():
    table = Table(MARA, "wound Mara 1; damage Mara 4")
    assert "but for lost VIT" in table.do("plan safe unhealed").said
    table.do("plan safe unhealed go")
    assert (table["Mara"].health.hp, table["Mara"].vitality.wounds) == (24, 1)
    assert table.do("plan safe unhealed go").said == "Already fit, but for lost VIT"
