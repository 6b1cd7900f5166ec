"""The shared store, daily use, giving and lighting (S1)."""

import pytest
from hypothesis import given, settings

from emberwatch.model import clock, limits, why
from emberwatch.reports import show, words
from emberwatch.reports.players import players_view
from emberwatch.rules.inventory import supplies
from tests.commands.lines import chances
from tests.playing import MARA, TAM, SavedTable, Table

FALLEN = "add wolf count=2; counter foes coin 4; counter Wolf1 howl 1 max=1 refill=short; set foes dead=yes"


def party(*scripts):
    return Table(MARA, TAM, *scripts)


def held(table, name):
    return {it.name: it.left for it in table[name].counters}


@pytest.mark.parametrize(
    ("script", "left"),
    [
        ("time +17h59m", 20),
        ("time +18h", 18),
        ("time +18h; time +23h", 18),
        ("downtime 3d eat", 14),
        ("time +3d nightly=unsafe", 14),
        ("time 22:00; rest safe", 18),
        ("away Tam; time +3d", 17),
        ("set Tam dead=yes; add wolf; time +3d", 17),
        ("supply rations daily=5; time +3d", 5),
        ("supply rations daily=0; time +3d", 20),
        ("supply RATIONS -3; supply rations +1", 18),
    ],
)
def test_a_daily_supply_is_used_at_each_midnight(script, left):
    assert party("supply rations 20 daily=each", script).shown["supplies"] == {"rations": left}


def test_running_short_is_due_at_once_and_logged_at_its_own_midnight():
    table = party("supply rations 5 daily=each; counter party water 1 daily=1; downtime 4d eat")
    assert table.shown["due"] == ["rations ran short by 3", "Mara and Tam: water ran short by 6"]
    short = [(it.who, clock.moment(it.at)) for it in table.events if it.reason(why.RanShort)]
    assert set(short) == {(None, "day 4 00:00"), ("Mara", "day 3 00:00"), ("Tam", "day 3 00:00")}
    table.reads("hp=24 fatigue=0")
    assert table.do("supply rations +9; give party Tam rations 1; away Tam").shown["due"] == [
        "Mara: water ran short by 3"
    ]
    assert table.do("settle").shown["due"] == []


def test_using_the_last_of_it_is_not_running_short():
    assert party("supply rations 4 daily=each; downtime 2d eat").shown["due"] == []


@given(chances)
@settings(max_examples=30)
def test_daily_use_does_not_depend_on_how_the_time_is_cut_up(chance):
    stock = (
        f"supply rations {chance.randint(0, 20)} daily=each; counter Tam oil {chance.randint(0, 9)} daily=2"
    )
    steps = [chance.randint(1, 2 * clock.DAY) for _ in range(6)]
    one, many = party(stock, f"time +{sum(steps)}m"), party(stock, *(f"time +{it}m" for it in steps))
    assert (one.campaign.supplies, one["Tam"].counters) == (many.campaign.supplies, many["Tam"].counters)


def test_a_shortage_is_foreseen():
    table = party("supply rations 3 daily=each; counter Tam water 0 daily=1; supply rope 0")

    def foreseen(minutes):
        preview = Table(f"time +{minutes}m", campaign=table.campaign).events
        return [words.sentence(it) for it in supplies.warnings(table.campaign, preview)]

    assert foreseen(clock.DAY) == ["Tam: no water left"]
    assert foreseen(2 * clock.DAY)[0] == "The party will run short of rations at day 3 00:00"
    assert "will run short of rations" in table.do("set Tam PRE=d6/12 CON=d8/12; plan safe eat").said


@pytest.mark.parametrize(
    ("line", "store", "mara", "tam"),
    [
        ("give Mara Tam arrows 3", {"rope": 2}, {"arrows": 9}, {"arrows": 3}),
        ("give Mara party arrows", {"rope": 2, "arrows": 12}, {"arrows": 0}, {}),
        ("give party Tam rope 1", {"rope": 1}, {"arrows": 12}, {"rope": 1}),
        ("give Wolf1 Tam coin", {"rope": 2}, {"arrows": 12}, {"coin": 4}),
        ("give foes party", {"rope": 2, "coin": 8}, {"arrows": 12}, {}),
        ("supply arrows 30; give party Mara arrows", {"rope": 2, "arrows": 22}, {"arrows": 20}, {}),
    ],
)
def test_giving(line, store, mara, tam):
    table = party("counter Mara arrows 12/20; supply rope 2", FALLEN, line)
    assert (table.shown["supplies"], held(table, "Mara"), held(table, "Tam")) == (store, mara, tam)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("give Mara Tam arrows 13", "Mara has 12 arrows, not 13"),
        ("give Mara Mara arrows", "the same"),
        ("give party party rope", "the same"),
        ("give Mara Tam arows", "Did you mean arrows?"),
        ("give Tam Mara", "nothing to take from Tam"),
        ("give party Mara arrows 9", "room for 8 more arrows"),
        ("light rope from=all", "Name one character"),
        ("supply rope -3", "has 2 rope, not 3"),
        ("supply rop -1", "Did you mean rope?"),
        ("supply tea", "Say how many"),
        ("supply tea off", "not one of the party's supplies"),
        (f"supply rope +{limits.TALLY}", "cannot pass"),
        ("supply rope daily=10000", "9999"),
        ("counter Mara arrows refill=long daily=1", "not both"),
        ("light torches", "not anything that the party has"),
        ("away Tam rest=short", "not a kind of rest"),
    ],
)
def test_bad_input_is_refused_with_its_cause(line, cause):
    assert cause in party("counter Mara arrows 12/20; supply rope 2; supply arrows 30").refusal(line)


def test_the_store_has_a_limit():
    table = party(*(f"supply thing{n} 1" for n in range(limits.TRACKED)))
    assert "The limit is 50 supplies" in table.refusal("supply more 1")


def test_lighting_spends_one_and_starts_its_timer_in_one_step(tmp_path):
    with SavedTable(tmp_path / "save.toml", MARA, TAM, "supply torches 1; counter Tam torches 2") as table:
        assert (table.do("light torches").shown["supplies"], table.shown["timers"]) == (
            {"torches": 0},
            {"torch": 60},
        )
        assert (table.do("undo").shown["supplies"], table.shown["timers"]) == ({"torches": 1}, {})
        table.do("light torches; light torches 40 min")
        assert (held(table, "Tam"), table.shown["timers"]) == ({"torches": 1}, {"torch": 60, "torch 2": 40})
        assert "has 0 torches" in table.refusal("light torches from=party")


def test_the_store_is_saved_as_a_person_would_write_it(tmp_path):
    with SavedTable(tmp_path / "save.toml", MARA) as table:
        assert "Suppl" not in "\n".join(show.as_text(table.campaign))
        table.do("supply rations 1 daily=each; supply rope 2; downtime 3d eat")
        text = table.store.path.read_text()
        assert '[supplies]\nrations = { left = 0, daily = "each", short = 2 }\nrope = 2\n' in text
        table.reopened().edit("left = 0", "left = 4")
        assert table.shown["due"] == []
        assert "Supply: rations 4 (4 days)" in list(show.as_text(table.campaign))
        table.do("supply rations off; supply rope off")
        assert "[supplies]" not in table.store.path.read_text()


def test_the_players_see_the_store_less_its_secrets():
    table = party("add Vesper max_vit=3 side=foe hidden=yes; counter Vesper seal 1 secret=yes")
    table.do('supply rope 2; supply "key of Vesper" 1; supply poison 1 secret=yes; give Vesper party')

    def seen():
        return [it.name for it in players_view.view(table.campaign).supplies]

    assert seen() == ["rope"]
    table.do("reveal Vesper; supply seal secret=no")
    assert seen() == ["rope", "key of Vesper", "seal"]


def test_a_second_torch_keeps_the_first_and_a_new_one_settles_one_that_is_out():
    table = Table(MARA, "supply torches 6; light torches; time +20m; light torches")
    assert table.shown["timers"] == {"torch": 40, "torch 2": 60}
    assert table.do("time +45m").shown["due"] == ["torch has run out"]
    assert (table.do("light torches").shown["timers"], table.shown["due"]) == (
        {"torch": 60, "torch 2": 15},
        [],
    )


def test_a_long_shortage_dates_only_its_first_midnight_s_lack_there():
    table = Table(MARA, "supply rations 5 daily=3").do("time +4d")
    assert "rations ran short by 1, and by 6 more up to day 5 00:00" in table.said
    assert [it.at for it in table.events if it.reason(why.RanShort)] == [clock.at(3, 0)]


def test_a_looted_foe_keeps_no_empty_counter():
    assert not Table(MARA, "add wolf; counter Wolf idol 1; give Wolf party")["Wolf"].counters


@pytest.mark.parametrize(("typed", "day"), [("a fortnight", 15), ("2 fortnights", 29), ("three days", 4)])
def test_downtime_takes_days_as_they_are_spoken(typed, day):
    assert Table(MARA).do(f"downtime {typed}").shown["day"] == day


def test_downtime_that_is_no_length_is_asked_for_in_days():
    assert "Say 7, 10d or 2 weeks" in Table(MARA).refusal("downtime ages")
