import pytest

from emberwatch import notation
from emberwatch.model.refusal import Refusal
from tests.playing import Loaded

HOUR, DAY = 60, 24 * 60


def rolling(text, *faces):
    return notation.duration(text, roll=lambda amount: amount.roll(Loaded().fall(*faces)))


@pytest.mark.parametrize(
    ("minutes", "texts"),
    [
        (10, ["10m", "10 min", "10 mins.", "10\N{NO-BREAK SPACE}Minutes", "0:10"]),
        (30, ["half an hour", ".5h"]),
        (HOUR, ["1h", "1 hour", "1hr", "an hour"]),
        (
            90,
            [
                "1.5h",
                "1h30",
                "1:30",
                "1 hour 30",
                "1 h 30 min",
                "1 hour, 30 minutes",
                "1 hour and 30 minutes",
            ],
        ),
        (28 * HOUR, ["1d+4h", "1d 4h", "1 day 4 hours"]),
        (29 * HOUR, ["1d5h"]),
        (54 * HOUR + 30, ["2d6h30m"]),
        (14 * DAY, ["2w", "2 weeks", "1w7d"]),
    ],
)
def test_a_length_is_the_same_in_a_command_and_a_save(minutes, texts):
    assert {text: (rolling(text), notation.duration(text)) for text in texts} == dict.fromkeys(
        texts, (minutes, minutes)
    )


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("(1d4)h", 3 * HOUR),
        ("1d4 hours", 3 * HOUR),
        ("1d3 hours", 3 * HOUR),
        ("d4h", 3 * HOUR),
        ("1d4+1 days", 4 * DAY),
        ("1d6 × 10 minutes", 30),
        ("1d4-3 hours", 1),
        ("1/2 hour", 30),
    ],
)
def test_a_rolled_length(text, minutes):
    assert rolling(text, 3) == minutes


@pytest.mark.parametrize(
    ("text", "added", "rolled", "in_a_save"),
    [("1d4h", "1d+4h", "(1d4)h", 28 * HOUR), ("2d10min", "2d+10m", "(2d10)m", 2 * DAY + 10)],
)
def test_days_or_dice(text, added, rolled, in_a_save):
    with pytest.raises(Refusal) as refused:
        rolling(text)
    assert added in str(refused.value) and rolled in str(refused.value)
    assert notation.duration(text) == rolling(added) == in_a_save


@pytest.mark.parametrize(
    "text",
    ["", "90", "1d4", "1 30m", "30m1h", "1h75", "1:75", "1.5m", "1h+", "-1h", "2 months", "h", "1001d"],
)
def test_what_is_not_a_length(text):
    with pytest.raises(Refusal):
        rolling(text, 1)


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("18:00", 18),
        ("6pm", 18),
        ("6 P.M.", 18),
        ("6.30am", 6.5),
        ("12am", 0),
        ("12:30 pm", 12.5),
        ("noon", 12),
    ],
)
def test_a_time_of_day(text, hours):
    assert notation.time_of_day(text) == hours * HOUR


@pytest.mark.parametrize("text", ["6", "24:00", "13pm", "6:60", "6.30"])
def test_what_is_not_a_time_of_day(text):
    with pytest.raises(Refusal):
        notation.time_of_day(text)
