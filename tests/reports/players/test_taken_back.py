"""Which of a player's taps their phone calls taken back."""

from itertools import pairwise

import pytest

from emberwatch.reports.players import taken_back
from tests.phones import PhoneTable


@pytest.mark.parametrize(
    ("script", "taps", "expected"),
    [
        ("time +1h", 6, []),
        ("undo theirs", 0, ["Mara"]),
        ("undo theirs; redo", 0, []),
        ("undo theirs; set Mara name=Mira", 0, ["Mira"]),
        ("undo theirs", 3, ["Mara"]),
        ("undo theirs", 4, []),
        ("rewind 1", 0, []),
        ("remove Mara", 0, []),
    ],
    ids=["let go", "undone", "redone", "renamed", "recent", "old", "never here", "removed"],
)
def test_only_a_recent_tap_that_was_undone(tmp_path, script, taps, expected):
    with PhoneTable(tmp_path / "save.toml") as table:
        table.do("setup players=act").tap("stamina 1")
        seen = [table.campaign]
        seen += [table.do(line).campaign for line in script.split("; ")]
        seen += [table.tap("stamina 1").campaign for _ in range(taps)]
    found = ()
    for before, after in pairwise(seen):
        found = taken_back.after_change(found, before, after)
    assert [it.who for it in found] == expected
