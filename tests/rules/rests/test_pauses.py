"""An event pauses a rest, and `resume` sleeps on (R14)."""

import pytest
from hypothesis import given, settings

from emberwatch.model import clock
from emberwatch.storage import save_files
from tests.commands.lines import chances
from tests.playing import SavedTable, Table
from tests.rules.rests.helpers import any_house_rules, without_stretches

PARTY = "add Ann CON=d12 hp=2 stamina=0; add Bo CON=d12 hp=2 stamina=0"
STOPPED = "event Rain in=3h; rest safe stop=next"


def test_a_stopped_rest_counts_for_its_length_and_is_offered_in_the_due_list():
    table = Table(PARTY, STOPPED).reads("hp=14 stamina=1 time=09:00", "Ann")
    assert table.shown["due"] == ["Rest paused: resume until day 1 12:00", "Event: Rain"]
    table.do("settle; resume").reads("hp=24 stamina=8 short_rests=0 time=12:00", "Ann")
    assert table.shown["due"] == [] and "No rest is paused" in table.refusal("resume")


def test_a_rest_by_the_vitality_book_is_resumed_too():
    table = Table("add Ann max_vit=6 vit=2; event Rain in=3h; rest safe restore=2 stop=next")
    table.reads("vit=2", "Ann").do("resume").reads("vit=4 time=14:00", "Ann")


@pytest.mark.parametrize("ending", ["fight; end", "time +1m", "rest short", "resume off", "damage party 1"])
def test_what_ends_it_for_everyone(ending):
    table = Table(PARTY, STOPPED, ending).reads("stamina=1", "Ann")
    assert table.shown["due"] == ["Event: Rain"] and "No rest is paused" in table.refusal("resume")


@pytest.mark.parametrize(
    ("meanwhile", "expected"),
    [
        ("damage Bo 1", "hp=13 stamina=1"),
        ("damage Bo 1; heal Bo 1", "hp=14 stamina=1"),
        ("stamina Bo -1", "hp=14 stamina=0"),
        ("injure Bo CON", "hp=14 CON=d10"),
        ("stamina Bo +2", "hp=24 stamina=10"),
        ("condition Bo Wet; counter Bo arrows 3", "hp=24 stamina=8"),
        ("remove Bo; add Bo CON=d12 hp=2", "hp=2"),
    ],
)
def test_harm_ends_it_only_for_whoever_takes_it(meanwhile, expected):
    Table(PARTY, STOPPED, meanwhile, "resume").reads(expected, "Bo").reads("hp=24 stamina=8", "Ann")


@pytest.mark.parametrize("line", ["downtime 3d", "time +3d nightly=safe"])
def test_someone_harmed_on_the_way_rests_on_the_later_days(line):
    Table(PARTY, f"{line} stop=20h; damage Bo 9; resume").reads("hp=24 day=4", "Bo")


def test_a_pause_is_saved_undone_and_replayed(tmp_path):
    script = PARTY, "damage Bo 1; injure Bo CON", f"{STOPPED} cap=Ann:half recover=Bo:CON"
    with SavedTable(save := tmp_path / "camp.toml", *script) as table:
        assert save_files.load(save).campaign == table.campaign
        table.reopened().do("resume").reads("hp=14 stamina=4", "Ann")
        table.do("undo").reads("hp=8 time=09:00", "Ann").do("resume; revert 4")
        table.reads("hp=14 stamina=4 time=12:00", "Ann").reads("CON=d12", "Bo")


def test_an_edit_of_a_sheet_ends_that_characters_paused_rest(tmp_path):
    with SavedTable(tmp_path / "camp.toml", PARTY, "heal Bo 1", STOPPED) as table:
        table.edit("\nhp = 15", "\nhp = 16").do("resume").reads("hp=16", "Bo").reads("hp=24", "Ann")


def test_a_paused_rest_outlasts_a_rename():
    Table(PARTY, f"{STOPPED} cap=Ann:4/1; rename Ann Bea; resume").reads("hp=6 stamina=1", "Bea")


LATE = "event Weather at=dawn every=day; time 00:30; rest safe stop=next"


def test_sleepers_do_not_tire_in_a_pause(tmp_path):
    with SavedTable(tmp_path / "camp.toml", PARTY, LATE) as table:
        assert "Fatigue" not in table.said and "awake" not in table.said
        table.reopened().reads("fatigue=0 time=06:00", "Ann")
        assert table.shown["due"] == ["Rest paused: resume until day 2 06:30", "Event: Weather"]
        assert table.do("resume").reads("fatigue=0", "Ann").shown["due"] == ["Event: Weather"]


@pytest.mark.parametrize("rising", ["resume off", "fight", "time +1m", "rest short", "damage Ann 1"])
def test_whoever_gets_up_instead_is_tired(rising):
    table = Table(PARTY, LATE, rising).reads("fatigue=1", "Ann")
    assert table["Ann"].health.check_due
    assert table["Bo"].health.check_due == (rising != "damage Ann 1")


def any_party(chance):
    table = Table(
        f"setup rest_healing={chance.randint(0, 2)} limits={chance.choice(['strict'] * 4 + ['advisory'])}"
    )
    table.do(any_house_rules(chance))
    table.do("add Ann CON=d8/12 PRE=d6/12 max_vit=6; add Bo CON=d10/12; add Cy max_vit=6; add Di CON=d8")
    table.do(
        "add Mule max_hp=9; supply rations 9 daily=each; supply oil 2 daily=1; counter Bo water 1 daily=1"
    )
    for _ in range(chance.randint(0, 3)):
        table.do(
            chance.choice([f"time +{chance.randint(1, 30) * 60}m", "rest unsafe Ann,Di", "rest safe Bo"])
        )
    table.do("set Ann CON=d8/12 PRE=d6/12 hp=1 stamina=0 vit=3; set Bo CON=d10/12 hp=3; set Cy vit=2")
    table.do("set Di hp=1 stamina=1; set Mule hp=1; counter Ann ki 0 max=3 refill=long; timer torch 5h")
    table.do("condition Bo Sore until=short; condition Ann Ill until=safe; condition Di Wet for=7h")
    habits = ["reduce Ann 3/1", "set Bo short_rests=3", "away Di", "rest short", "spend Cy 1", "fight", ""]
    return table.do(*chance.sample(habits, 2))


def any_rest(chance):
    kind, length = chance.choice(["short", "unsafe", "safe", "respite"]), chance.choice([2, 9, 24, 30, 55])
    exceptions = ["aid=Ann", "unsafe=Bo", "cap=Ann:half", "cap=Bo:2/1", "deny=Cy", "force=Bo", "wait", "eat"]
    exceptions += ["recover=Ann:CON", "broken=Bo:20m", f"for={length}h broken=Ann:{length - 1}h"]
    return chance.choice(
        [
            *[f"rest {kind} party {' '.join(chance.sample(exceptions, 3))}"] * 2,
            f"time +{chance.randint(6, 120)}h nightly={chance.choice(['safe', 'unsafe'])}",
            f"downtime {chance.randint(1, 4)}d {chance.choice(['party', 'Ann,Cy', 'Bo', 'Bo eat'])}",
            f"plan safe {chance.choice(['Ann', 'Bo,Cy'])} restore=2 go {chance.choice(['', 'aid=all'])}",
        ]
    )


@given(chances)
@settings(max_examples=300)
def test_cutting_a_rest_anywhere_and_resuming_changes_nothing(chance):
    start, line = any_party(chance).campaign, any_rest(chance)
    whole, cut = Table(line, campaign=start), Table(campaign=start)
    if "Nobody slept" in whole.said:
        return
    step = chance.choice([1, 60, 360])
    inside = [at for at in range(start.clock + 1, whole.campaign.clock) if at % step == 0]
    for at in sorted(chance.sample(inside, min(len(inside), 3))):
        cut.do(f'{line} stop="{clock.moment(at)}"')
        assert cut.campaign.clock == at
        line = "resume"
    assert without_stretches(cut.do(line).campaign) == without_stretches(whole.campaign)
    assert without_stretches(cut.do("rest safe").campaign) == without_stretches(
        whole.do("rest safe").campaign
    )


@pytest.mark.parametrize("ambush", ["14:00", "day 2 01:00"])
def test_a_journey_goes_on_after_a_fight_as_a_new_one_would(ambush):
    stopped = f'event Wolves at="{ambush}"; time "day 2 08:00" nightly=unsafe stop=next; settle; fight'
    table = Table(PARTY, stopped)
    assert table.shown["due"] == [] and "No rest is paused" in table.refusal("resume")
    assert table.do("damage Ann 1; end").shown["due"] == ["Journey paused: resume until day 2 08:00"]
    table.do("resume").reads("hp=24 fatigue=0 time=08:00", "Ann")
    afresh = Table(PARTY, stopped, 'damage Ann 1; end; time "day 2 08:00" nightly=unsafe')
    assert table.shown == afresh.shown
