import pytest

from emberwatch.reports.players import players_view
from emberwatch.ui.widgets.players_board import party
from tests.playing import MARA, Table


@pytest.mark.parametrize("layout", party.FULLEST_FIRST)
def test_a_dead_member_has_no_gauges_or_injuries(layout):
    view = players_view.view(Table(MARA, "injure Mara CON; set Mara dead=yes").campaign)
    drawn = "".join(row.plain for row in layout(view, 20, 80))
    assert "DEAD" in drawn and not any(mark in drawn for mark in ("HP", "VIT", "!"))
