"""A prompt's answer becomes the command's words."""

import pytest

from emberwatch.commands import answers


@pytest.mark.parametrize(
    ("typed", "in_a_fight", "words", "in_rounds"),
    [
        pytest.param("", True, "", False, id="nothing"),
        pytest.param("2", True, "for=2r", True, id="bare number in a fight"),
        pytest.param("2", False, "for=2", False, id="bare number outside one"),
        pytest.param("d4 rounds", True, 'for="d4 rounds"', True, id="rolled rounds"),
        pytest.param("1 hour", True, 'for="1 hour"', False, id="words"),
        pytest.param("1h30", True, "for=1h30", False, id="hours and minutes"),
        pytest.param("Long Rest", False, "until=long", False, id="a rest"),
        pytest.param("until a safe long rest", False, "until=safe", False, id="a rest in a sentence"),
    ],
)
def test_how_long_a_condition_lasts(typed, in_a_fight, words, in_rounds):
    lasting = answers.lasting(typed, in_a_fight)
    assert answers.NewCondition("Sick").given_to("Tam", lasting).words == f"Tam Sick {words}".strip()
    assert lasting.in_rounds == in_rounds


@pytest.mark.parametrize(
    ("typed", "name", "amount"),
    [
        ("arrows 12/20", "arrows", "12/20"),
        ("trail rations: 2d6 + 1", "trail rations", "2d6 + 1"),
        ("level 2 slots 3", "level 2 slots", "3"),
        ("12 arrows", "arrows", "12"),
        ("arrows +1", "arrows +1", ""),
        ("arrows", "arrows", ""),
    ],
)
def test_a_new_counter(typed, name, amount):
    assert answers.new_counter(typed) == (name, amount)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("1", ""),
        ("4", "count=4"),
        ("4h", "count=4 hidden=yes"),
        ("hidden", "hidden=yes"),
        ("2d4kh", "count=2d4kh"),
    ],
)
def test_how_many_creatures(typed, words):
    assert answers.add_creatures("Wolf", typed).words == f"Wolf {words}".strip()
