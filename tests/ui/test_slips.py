"""A word typed with no prompt open does no lasting harm."""

import pytest

from emberwatch.ui.state import runs
from tests.storage.helpers import play
from tests.ui.driving import example, on_disk


@pytest.fixture
def pause(screen, monkeypatch):
    """Stands in for the seconds between runs of keys, so that no test depends on real time."""
    monkeypatch.setattr(runs, "PAUSE", 10**6)
    return lambda: setattr(screen.app.session.runs, "_last_key", -(10**9))


def test_a_name_typed_by_a_slip_renames_nobody(screen, save):
    before = save.read_bytes()
    assert "strel" in screen.press("kestrel<enter>").text
    assert save.read_bytes() == before


@pytest.mark.parametrize(
    "slip",
    [
        "unconscious",
        "unconscious<enter><enter>",
        "usaw<escape>",
        "uuusaw",
        "kestrel<enter>",
        "swear",
        "F<enter>n3d",
    ],
)
def test_one_key_returns_to_just_before_a_run(screen, save, pause, slip):
    screen.press("j1d2d")
    before = on_disk(save)
    pause()
    screen.press(f"{slip}<ctrl+z>")
    assert on_disk(save) == before
    screen.press("1du")  # nothing is left open, and the same character is selected
    assert on_disk(save) == before and screen.app.session.selected_name == "Tam"
    screen.press("u")
    assert on_disk(save)["Tam"]["hp"] == 4


def test_it_goes_back_a_run_at_a_time_and_no_further(launch, save, monkeypatch):
    monkeypatch.setattr(runs, "PAUSE", 10**6)
    play(save, "damage Mara 1")
    screen = launch(save).press("1d1d")
    screen.app.session.runs._last_key = -(10**9)
    screen.press("2d2d")
    found = []
    for _ in range(3):
        screen.press("<ctrl+z>")
        found.append(on_disk(save)["Mara"]["hp"])
    assert found == [11, 13, 13]


def test_it_spares_a_form_that_is_being_filled_in(screen, save, pause):
    screen.press("1de")
    pause()
    screen.press("9<ctrl+z><enter>")
    assert on_disk(save)["Mara"]["hp"] == 9


def test_it_never_takes_back_what_was_played_elsewhere(screen, save, pause):
    screen.press("1d")
    play(save, "damage Korr 5")
    screen.poll().press("<ctrl+z>")
    assert [on_disk(save)[name]["hp"] for name in ("Mara", "Korr")] == [13, 12]


def test_dice_typed_before_the_key_are_warned_of(screen):
    assert "1d has already acted. For 1d6+2" in screen.press("1d6+2").status


def test_the_other_games_key_names_this_games(launch, tmp_path):
    screen = launch(example(tmp_path, "lantern-deep")).press("3d")
    assert "Try w: Wound." in screen.status and "Health" not in screen.text
