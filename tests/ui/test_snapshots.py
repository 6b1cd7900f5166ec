"""Look at each changed picture in snapshot_report.html before accepting it with --snapshot-update."""

import pytest

from tests.ui.driving import send, settled
from tests.ui.scenes import SCENES, SIZES, held_still


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", SCENES)
def test_screen(snap_compare, name, size):
    async def play(pilot):
        send(pilot.app, SCENES[name].keys)
        await settled(pilot)

    with held_still():
        app = SCENES[name].app()
        assert snap_compare(app, terminal_size=SIZES[size], run_before=play)
