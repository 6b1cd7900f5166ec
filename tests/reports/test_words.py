import pytest

from emberwatch.model.entry import Entry
from emberwatch.reports import log, words
from tests.playing import MARA, SavedTable, Table


@pytest.mark.parametrize(
    ("minutes", "text"),
    [(30, "30 min"), (180, "3 h"), (450, "7 h 30 min"), (1800, "30 h"), (4380, "3 d 1 h")],
)
def test_durations(minutes, text):
    assert words.duration(minutes) == text


@pytest.mark.parametrize(
    ("script", "sentence"),
    [
        (
            "damage Mara 20; rest safe for=3h",
            "Mara HP 4 → 16: Short Rest, the Long Rest was broken after 3 h",
        ),
        ("injure Mara PRE", "Mara PRE d8 → d6: Injury to PRE, now WOUNDED"),
        ("injure Mara PRE; injure Mara PRE", "Mara: Injury to PRE, already at d6, DEAD"),
        ("wound Mara 1", "Mara VIT 5 → 4, Ready 5 → 4: 1 Wound"),
        ("wound Mara 6", "Mara VIT 5 → -1, Ready 5 → 0: 6 Wounds, now Critical"),
        ("condition Mara {0} for=90m", "Mara: {0} for 1h30m"),
    ],
)
def test_the_log_says_what_changed_and_why(script, sentence):
    assert Table(MARA, script).said.splitlines()[-1] == sentence


def test_the_full_log_marks_what_was_undone(tmp_path):
    with SavedTable(tmp_path / "save.toml", MARA, "time +1h; damage Mara 3; undo; heal Mara 1") as table:
        *_, undone, standing = log.as_text(table.store.timeline.log_forwards())
    assert undone.strip() == "4  day 1 07:00  Mara HP 24 → 21: 3 damage (undone)"
    assert "undone" not in standing


@pytest.mark.parametrize(
    ("hours", "start"),
    [
        pytest.param([], 0, id="no play"),
        pytest.param([0, 5.9, 11], 0, id="pauses under six hours"),
        pytest.param([0, 6, 7], 1, id="a pause of six"),
        pytest.param([0, 9, 10, 170], 3, id="the last of several"),
    ],
)
def test_an_evening_starts_after_six_idle_hours(hours, start):
    entries = [Entry(1, None, "", (), 0, hour * 3600) for hour in hours]
    assert list(log.last_evening(reversed(entries))) == entries[start:][::-1]
