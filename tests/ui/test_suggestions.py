"""A prompt offers what was given before, as it was typed rather than as it came out."""

import pytest

from tests.ui.driving import example


@pytest.mark.parametrize(
    ("before", "keys", "line"),
    [
        (["time (1d4)m"], "T<enter>", "time (1d4)m"),
        (["time 5m", "time phase"], "T<enter><enter>", "time phase"),
        (["timer fuse (1d4)m", "timer fuse +5m"], "zfuse<enter><enter>", "timer fuse (1d4)m"),
        (["supply oil 3", "light oil 20m"], "|<enter><enter>", "light oil 20m from=party"),
        (["roll 3d6", "damage Mara 1d4"], "R<enter>", "roll 3d6"),
        (["check Mara CON+CON"], "K<enter>", "check Mara CON+CON"),
        (["spend Mara 2 for=dodge", "refresh Mara"], "<ctrl+a><enter>", "spend Mara 2 for=dodge"),
        (
            ["condition Tam Sick 2 for=1d4r", "condition Tam Sick +1"],
            "o<enter>",
            "condition Mara Sick 2 for=1d4r ends=start",
        ),
        (["fight roll=2d6"], "Bwolf<enter><enter>", "add Wolf together init=2d6"),
    ],
)
def test_enter_takes_what_was_used_last(launch, tmp_path, before, keys, line):
    screen = launch(example(tmp_path, "ridge-road", *before))
    timeline = screen.app.session.store.timeline
    head = timeline.head
    screen.press(f"/Mara<enter>{keys}")
    timeline = screen.app.session.store.timeline
    assert timeline.head > head and timeline.entry(timeline.head).line.startswith(line)
