import pytest

from emberwatch.reports.players import lately, players_view
from emberwatch.storage import save_files
from emberwatch.ui.base.theme import ASCII
from emberwatch.ui.drawing.players_board import legend, sections
from emberwatch.ui.watch import WatchApp
from tests.playing import MARA, SavedTable, Table
from tests.reports.players.helpers import Recorded

BATTLE = (
    "add Hero CON=d10 PRE=d8 max_vit=5 count=8; add Ghoul max_hp=9 side=foe count=20; supply rations 9",
    *(f"tell The drum beats {count}." for count in range(40)),  # news enough for any terminal
    "fight party,foes; damage Ghoul3-5 6; condition Ghoul7 Prone; tell The gate falls.",
)


def drawn(table, width, height):
    events = lately.happenings(table.campaign, reversed(table.story), 60)
    rows = sections(players_view.view(table.campaign), events, width, height).values()
    return "\n".join(row.plain for section in rows for row in section)


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (200, 55)])
def test_eight_and_twenty_foes_fill_the_terminal_and_fit_it(launch, tmp_path, size):
    with SavedTable(save := tmp_path / "save.toml", *BATTLE):
        rows = launch(WatchApp(save, save_files.load(save)), size).lines
    screen = "\n".join(rows)
    assert "The drum beats" in rows[-2]
    assert screen.count("20/20") == 8 and screen.translate(ASCII).isascii()
    assert all(
        it in screen for it in ("is up", "next", "badly hurt", "Prone", "rations 9", "The gate falls.")
    )
    assert "Ghouls 1,2,6,8-20 unhurt" in screen


@pytest.mark.parametrize(("width", "height"), [(80, 22), (120, 38)])
def test_a_last_gasp_is_called_for_and_the_dead_are_not_up(width, height):
    dying = "add Ann max_vit=3; add Bo max_vit=3; fight Bo,Ann; wound Ann 4; pool Ann 0; next"
    screen = drawn(Recorded(dying), width, height)
    assert "owes a Last Gasp" in screen and "Last Gasp due" in screen and screen.count("Critical") == 1
    screen = drawn(Recorded(dying, "gasp Ann miss"), width, height)
    assert "is dead" in screen and "►" not in screen and "pool 0" not in screen


@pytest.mark.parametrize("scripts", [(), BATTLE], ids=["empty", "battle"])
def test_no_terminal_is_too_small_to_draw_in(scripts):
    table = Recorded(*scripts)
    for width in 1, 12, 40, 110:
        for height in 2, 5, 30:
            party = sections(players_view.view(table.campaign), (), width, height)["party"]
            assert len(party) <= height


@pytest.mark.parametrize("height", [1, 20], ids=["compact", "rows"])
def test_a_dead_member_has_no_gauges_or_injuries(height):
    view = players_view.view(Table(MARA, "injure Mara CON; set Mara dead=yes").campaign)
    party = "".join(row.plain for row in sections(view, (), 80, height)["party"])
    assert "DEAD" in party and not any(mark in party for mark in ("HP", "VIT", "!"))


def test_foes_who_do_not_fit_give_way_to_the_party():
    table = Table(MARA, *(f"add {letter * 30} max_hp=5 side=foe" for letter in "ABCDEFGH"))
    shown = sections(players_view.view(table.campaign), (), 60, 6)
    assert [len(shown[it]) for it in ("party", "foes")] == [1, 4] and "and more" in shown["foes"][-1].plain


@pytest.mark.parametrize(
    ("ours", "theirs", "shown", "left_out"),
    [("CON=d8", "max_vit=3", "Injury", "Ready"), ("max_vit=3", "CON=d8", "Ready", "Injury")],
)
def test_the_legend_has_only_the_game_that_the_party_plays(ours, theirs, shown, left_out):
    table = Table(f"add Ann {ours}", f"add Spy {theirs} hidden=yes")
    line = legend(players_view.view(table.campaign), 120).plain
    assert shown in line and left_out not in line
