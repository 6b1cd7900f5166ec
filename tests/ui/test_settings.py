"""First run, recent campaigns, themes and rebound keys."""

import pytest

from emberwatch.storage import recent_saves
from tests.ui.driving import EXAMPLES, example, on_disk


def test_the_first_run_offers_the_example_and_plays_on_a_copy(launch, home):
    original = (EXAMPLES / "ridge-road.toml").read_bytes()
    screen = launch(None)
    assert "The example party" in screen.text
    screen.press("<enter>7d")
    assert on_disk(home / "campaigns" / "ridge-road.toml")["Mara"]["hp"] == 7
    assert (EXAMPLES / "ridge-road.toml").read_bytes() == original
    assert " 7/20" in launch(None).text


def test_a_new_campaign_says_how_to_add_the_first_character(launch, home):
    screen = launch(None).press("j<enter>Winter's Edge<enter>both<enter><enter>")
    assert "Winter's Edge" in screen.lines[0] and "Press + to add the first character" in screen.text
    assert "Add a character first" in screen.press("d").status
    screen.press("+Mara<@CON>d12<enter>")
    assert on_disk(recent_saves.read()[0])["Mara"]["hp"] == 24


def test_a_last_campaign_that_will_not_open_is_explained(launch, save):
    recent_saves.remember(save)
    save.write_text("hpp = 3")
    screen = launch(None, (200, 24))
    assert "hpp" in screen.status and "The example party" in screen.text


def test_recent_campaigns_can_be_picked(launch, save, tmp_path):
    marsh = example(tmp_path, "salt-marsh")
    recent_saves.remember(marsh)
    screen = launch(save).press("<ctrl+o><enter>2d")
    assert "The Salt Marsh" in screen.lines[0] and " 7/24" in screen.text and "Mara" not in screen.text
    assert recent_saves.read() == [marsh, save]


def test_the_theme_is_remembered_beside_the_users_own_lines(launch, save, home):
    (home / "settings.toml").write_text('# mine\n[keys]\ndamage = "!"\n')
    launch(save).press("<ctrl+t>")
    app = launch(save).app
    assert (app.theme, app.session.keymap.key("damage")) == ("light", "!")
    assert "# mine" in (home / "settings.toml").read_text()


def test_keys_can_be_rebound_and_swapped(launch, save, home):
    (home / "settings.toml").write_text('[keys]\ndamage = "h"\nheal = "d"\nundo = "Ctrl+Z"')
    screen = launch(save).press("5h1d1d<ctrl+z>")
    assert on_disk(save)["Mara"]["hp"] == 10 and "h damage" in screen.lines[-1]


@pytest.mark.parametrize(
    ("written", "report"),
    [
        ('[keys]\ndamage = "h"', "damage and heal clash"),
        ('[keys]\ndamge = "!"', "Did you mean damage?"),
        ('[keys]\ndamage = "ctl+d"', 'damage cannot be "ctl+d"'),
        ('[keys]\ndamage = "7"', "not a digit"),
        ('theme = "lite"', "Did you mean light?"),
        ("asci = true", "Did you mean ascii?"),
        ("theme = ", "not valid TOML"),
    ],
)
def test_a_mistake_in_the_settings_is_reported_and_the_usual_keys_stand(launch, save, home, written, report):
    (home / "settings.toml").write_text(written)
    screen = launch(save, (120, 40))
    assert report in screen.status
    screen.press("7d")
    assert on_disk(save)["Mara"]["hp"] == 7
