import pytest

from emberwatch.storage import save_files
from emberwatch.ui.watch import WatchApp
from tests.playing import SavedTable

STATES = "set Hero1 dead=yes; injure Hero2 PRE; damage Hero2 20; wound Hero2 5; condition Hero3 Prone"


@pytest.fixture
def watched(launch, tmp_path):
    def watch(party, *scripts):
        save = tmp_path / "save.toml"
        with SavedTable(save, f"add Hero CON=d10 PRE=d8 max_vit=5 count={party}; add wolf", *scripts):
            return launch(WatchApp(save, save_files.load(save)), size=(60, 20)).lines

    return watch


@pytest.mark.parametrize("party", [3, 8, 12])
def test_states_are_the_last_thing_dropped(watched, party):
    screen = "".join(watched(party, STATES, 'condition party "Soaked through"'))
    _, dead, down, prone, *_ = screen.split("Hero")
    assert "DEAD" in dead and "Prone" in prone and "20/20" in prone
    assert all(state in down for state in ("UNCONSCIOUS", "0 HP", "WOUNDED"))


def test_even_of_those_who_do_not_fit(watched):
    assert "Hero25 DEAD" in watched(25, "set Hero25 dead=yes")[-2]


def test_the_order_and_the_events_follow_the_game_and_markup_stays_text(launch, tmp_path):
    name = "[b]Bo[/b]"
    with SavedTable(save := tmp_path / "save.toml", f'add Ann CON=d8; add Bo CON=d8 alias="{name}"') as table:
        table.do("add wolf; fight Ann,Bo,Wolf")
        screen = launch(WatchApp(save, save_files.load(save)), size=(80, 24))
        assert screen.lines[1].split() == f"► Ann is up next {name} then Wolf".split()
        table.do("next; damage Ann 16; tell The [red]bridge[/] falls; hide Wolf")
        screen.run(screen.app.poll)
        shown = "\n".join(screen.press("").lines)
    assert f"► {name} is up" in shown and "Wolf" not in shown
    assert shown.index('"The [red]bridge[/] falls"') < shown.index("Ann: 16 damage")


def test_a_damaged_history_costs_only_the_events(launch, tmp_path):
    with SavedTable(save := tmp_path / "save.toml", "add Ann CON=d8; damage Ann 3"):
        pass
    (history := tmp_path / "save.toml.history").write_bytes(b"damaged" * 1000)
    assert "13/16" in "".join(launch(WatchApp(save, save_files.load(save)), size=(80, 24)).lines)
    assert history.read_bytes() == b"damaged" * 1000
