"""Draws, and events that roll, through the real store."""

import pytest

from emberwatch.commands import action
from emberwatch.model import why
from emberwatch.rules.due import Owed, due_list
from tests.playing import MARA, SavedTable

NOTES = """\
# Road
## Wandering
1. 2d4 Wolves
2. A pedlar
3. [[Signs]]
## Signs
1. Tracks
2. Smoke
## Sky
1. Sun
2. Rain
3. Fog
"""
WANDERING = "event Wandering every=20m chance=1in6 draw=Wandering"
WEATHER = "event Weather every=day at=dawn draw=Sky"
SKIES = {"Sun", "Rain", "Fog"}


@pytest.fixture
def notes(tmp_path):
    (path := tmp_path / "a.md").write_text(NOTES)
    return path


@pytest.fixture
def table(notes):
    with SavedTable(notes.with_suffix(".toml"), MARA) as opened:
        yield opened


def draws(events):
    return [(it.at, drew.text) for it in events if (drew := it.reason(why.Drew))]


def due(table):
    return [it.name for it in due_list(table.campaign) if it.owed is Owed.EVENT]


def shown(table, name):
    return next(it for it in table.shown["events"] if it["name"] == name)


def test_draw_prints_only_the_row(table):
    assert table.do("draw Sky rolled=2").said == "Sky (2): Rain"
    assert table.refusal("draw Sky rolled=4") == "Sky has no row for 4. It is rolled on d3."
    assert {table.do("draw sky").events[0].reasons[0].text for _ in range(25)} == SKIES


def test_a_revert_keeps_every_draw_without_the_notes(table, notes):
    table.do("damage Mara 3")
    hit = table.store.timeline.head
    table.do("draw Wandering", WEATHER, WANDERING, "time 3h", "time 2d")
    agenda = table.campaign.agenda
    notes.unlink()
    table.reopened().do(f"revert {hit}").reads("hp=24")
    assert table.campaign.agenda == agenda
    assert shown(table, "Weather")["result"] in SKIES


def test_a_revert_makes_up_no_draw(table):
    table.do("time 20h", WEATHER, "time 5h")
    first_dawn = table.store.timeline.head
    table.do("time 1h", "time 3h")
    assert "a draw from Sky that was never made" in table.refusal(f"revert {first_dawn}")


@pytest.mark.parametrize(
    ("chance", "share"), [("1in6", 1 / 6), ("2 in 6", 1 / 3), ("15%", 0.15), ("1-in-1", 1)]
)
def test_a_chance_hits_as_often_as_it_says(table, chance, share):
    table.do(f"event Noise every=20m chance={chance}", "time 100d")
    (again,) = filter(None, (it.reason(why.Again) for it in table.events))
    assert again.times + 1 == pytest.approx(7200 * share, abs=160)  # four standard deviations


@pytest.mark.parametrize("chance", ["0in6", "7in6", "1in0", "often", "101%", "6"])
def test_what_is_no_chance_is_refused(table, chance):
    assert "is not a chance" in table.refusal(f"event Noise every=1h chance={chance}")


def test_a_miss_is_silent_and_a_hit_waits_with_its_result(table):
    table.do(WANDERING)
    outcomes = set()
    for _ in range(30):
        hit = draws(table.do("time 20m").events)
        outcomes.add(bool(hit))
        assert due(table) == (["Wandering"] if hit else [])
        if hit:
            assert shown(table.reopened(), "Wandering")["result"] == hit[0][1]
            table.do("event Wandering done")
        else:
            assert "Wandering" not in table.said
        assert shown(table, "Wandering")["result"] is None
    assert outcomes == {True, False}


def test_a_hit_outlasts_later_misses(table):
    table.do("event Wandering every=20m chance=1in100 draw=Wandering", "time next")
    waiting = table.campaign.agenda
    assert not draws(table.do("time 20m").events)
    assert table.campaign.agenda == waiting
    assert due(table) == ["Wandering"]


def test_a_single_miss_leaves_the_agenda(table):
    table.do("event Comet in=1h chance=1in1000", "time 2h stop=next").reads("time=08:00")
    assert not table.campaign.agenda
    assert "Comet" not in table.said


@pytest.mark.parametrize("line", ["rest safe", "time 9h"])
def test_a_preview_rolls_as_the_real_thing_does(table, line):
    table.do(WANDERING)
    first = table.store.preview(action.parse(line))
    assert table.store.preview(action.parse(line)) == first
    table.do("roll d20").reopened().do(line)
    assert draws(table.events) == draws(first.events) != []


@pytest.mark.parametrize("line", ["rest safe for=20h", "time 2d nightly=unsafe", "downtime 2d"])
def test_stopping_and_resuming_changes_no_roll(table, line):
    table.do(WEATHER, "event Wandering every=1h chance=1in4 draw=Wandering", "time next", "settle")
    whole = table.store.preview(action.parse(line))
    seen = draws(table.do(f"{line} stop=next").events)
    while table.campaign.resumable:
        assert seen[-1][0] == table.campaign.clock  # it stopped for a hit, and nothing else
        assert due(table) == ["Wandering"]
        seen += draws(table.do("resume stop=next").events)
    assert seen == draws(whole.events) != []
    assert table.campaign == whole.campaign


def test_weather_is_drawn_each_day_and_stops_nothing(table):
    table.do(WEATHER)
    assert shown(table, "Weather")["result"] in SKIES
    days = draws(table.do("time 3d stop=next").events)
    table.reads("day=4")
    assert len(days) == 3
    assert not due(table)
    assert shown(table.do("settle"), "Weather")["result"] == days[-1][1]


def test_a_whole_row_drawn_by_hand_replaces_the_weather(table):
    table.do(WEATHER, "draw sky rolled=2")
    assert shown(table.do("draw Signs", "draw Sky rolled=1 column=1"), "Weather")["result"] == "Rain"
    assert shown(table.do("draw Sky rolled=3").reopened(), "Weather")["result"] == "Fog"


@pytest.mark.parametrize("heading", ["Weather", "Spring"])
def test_a_column_named_as_its_event_is_not_named_again(table, notes, heading):
    notes.write_text(f"# {heading}\n| d6 | Weather | Effect |\n|-|-|-|\n| 1-6 | Storm | Slow |\n")
    for line in f"event Weather every=day at=dawn draw={heading}", "time 1d", f"draw {heading}":
        assert "): Weather" not in table.do(line).said or line == "draw Spring"
        assert shown(table, "Weather")["result"] == "Storm · Effect: Slow"


def test_a_broken_table_does_not_hold_up_the_clock(table, notes):
    table.do(WEATHER)
    notes.write_text(NOTES.replace("2. Rain\n", ""))
    assert "a.md, line 11: Sky has no row for 2 on d3" in table.do("time 1d").said
    assert shown(table.reads("day=2"), "Weather")["result"] is None
    assert "no row for 2" in table.refusal("event Storm in=1h draw=Sky")


def test_a_thousand_days_are_a_few_lines_or_a_clear_refusal(table):
    table.do(WEATHER, WANDERING, "time 1000d")
    assert len(draws(table.events)) == 2
    assert due(table) == ["Wandering"]
    assert "1,440,000 times" in table.do("event Wandering every=1m").refusal("time 1000d")


def test_rolls_can_be_taken_off_an_event(table):
    table.do(WANDERING, "event Wandering chance=none draw=none", "time 20m")
    assert "Event: Wandering" in table.said
    assert "chance" not in shown(table, "Wandering")
