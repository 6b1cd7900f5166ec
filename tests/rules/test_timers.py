import pytest

from tests.playing import MARA, Table

LIT = "supply torches 6; light torches"


@pytest.mark.parametrize(
    ("script", "timers"),
    [
        ("timer torches 55m", {"torch": 55}),
        ("timer torch +10m", {"torch": 70}),
        ("timer Torches \N{MINUS SIGN} 10 min", {"torch": 50}),
        ("timer torches off", {}),
        ("time +2h; timer torch +10m", {"torch": 10}),
        ("light torches; timer torch off; timer torches 5m", {"torch 2": 5}),
        ("light torches 3h; time +2h; timer torches +5m", {"torch": 0, "torch 2": 65}),
        ("timer guard 5m; timer guards 9m", {"torch": 60, "guard": 5, "guards": 9}),
        ("counter Mara candles 2; light candles; timer candles 9m", {"torch": 60, "candle": 9}),
    ],
)
def test_changing_a_timer(script, timers):
    assert Table(MARA, LIT, script).shown["timers"] == timers


def test_a_timer_that_loses_all_its_time_runs_out():
    table = Table(LIT, "timer torch -2h")
    assert (table.said, table.shown["due"]) == ("Timer torch has run out", ["torch has run out"])


@pytest.mark.parametrize(
    ("script", "line", "cause"),
    [
        ("", "timer lamp +10m", '"lamp" is not a timer'),
        ("", "timer torch +1000d", "at most 1000d"),
        ("time +1h", "timer torch -5m", "already run out"),
        ("light torches", "timer torches 55m", 'could be "torch" or "torch 2"'),
    ],
)
def test_what_is_refused(script, line, cause):
    assert cause in Table(LIT, script).refusal(line)
