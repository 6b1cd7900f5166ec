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
    assert "Hero25 DEAD" in watched(25, "set Hero25 dead=yes")[-1]
