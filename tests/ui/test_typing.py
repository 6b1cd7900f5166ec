"""What is typed on the screen is understood, or refused by name."""

import pytest

from tests.storage.helpers import play
from tests.ui.driving import example, on_disk


def test_an_initiative_keeps_its_decimals(screen, save):
    screen.press("F15.2j16")
    assert "15.2" in screen.text
    screen.press("<enter><enter>")
    assert on_disk(save)["order"][:2] == ["Tam", "Mara"]


def test_a_sign_in_the_form_is_a_change(screen, save):
    screen.press("e+5<enter>")
    assert on_disk(save)["Mara"]["hp"] == 19


def test_a_refused_form_goes_to_the_field_at_fault(screen, save):
    screen.press("e99<@stamina><enter>9<enter>")
    assert on_disk(save)["Mara"]["hp"] == 9


def test_a_number_before_time_is_minutes_and_the_prompt_remembers(screen, save):
    play(save, "time 15:00")
    screen.poll().press("10T<enter>")
    assert on_disk(save)["time"] == "15:10"
    screen.press("Tsoon<enter><escape>T<enter>")
    assert on_disk(save)["time"] == "15:20"


def test_the_footer_shows_what_repeats_until_the_clock_moves(screen, save):
    assert ". damage 7" in screen.press("7d").status
    assert ". damage" not in screen.press("T10m<enter>").status
    assert "no amount to repeat" in screen.press(".").status
    assert on_disk(save)["Mara"]["hp"] == 7


def test_a_point_inside_a_number_repeats_nothing(screen, save):
    assert '"2.5" is not a whole number' in screen.press("1d2.5d").status
    assert on_disk(save)["Mara"]["hp"] == 13


def test_a_sum_before_a_key(screen, save):
    screen.press("15/2d")
    assert on_disk(save)["Mara"]["hp"] == 7


def test_no_change_settles_a_recovery_roll(launch, tmp_path):
    save = example(tmp_path, "ridge-road", "set Mara vit=0", "fight Mara,Tam")
    screen = launch(save)
    assert any("Mara" in item for item in on_disk(save)["due"])
    assert "no change" in screen.press("<enter><enter>").status
    assert not any("Mara" in item for item in on_disk(save)["due"])


@pytest.mark.parametrize("foes", [[], ["add wolf"]])
def test_esc_resumes_a_fight_just_ended(launch, tmp_path, foes):
    save = example(tmp_path, "ridge-road", *foes, "fight", "spend Mara 1", "next")
    before = on_disk(save)
    screen = launch(save)
    assert "esc resume the fight" in screen.press("F").status
    assert on_disk(save)["round"] == 0
    screen.press("<escape>")
    assert on_disk(save) == before


def test_jumping_to_a_shortened_name(launch, tmp_path):
    save = example(tmp_path, "ridge-road", "add wolf count=13")
    launch(save).press("/w3<enter>Xj")
    assert "Wolf3" not in on_disk(save) and "Wolf13" in on_disk(save)


@pytest.fixture
def den(tmp_path):
    (tmp_path / "my games").mkdir()
    return example(tmp_path / "my games", "ridge-road", "remove all", "add wolf count=2", "setup name=Den")


def test_importing_from_a_save_of_foes_offers_its_foes(screen, save, den):
    assert "All its foes" in screen.press(f'A"{den}"<enter>').text
    screen.press("<enter>")
    assert on_disk(save).keys() >= {"Wolf1", "Wolf2"}


def test_a_path_in_quotes_opens(screen, den):
    assert "Den" in screen.press(f"<ctrl+o>another<enter>'{den}'<enter>").lines[0]


def test_a_path_in_quotes_is_saved_to(screen, tmp_path):
    screen.press(f'<ctrl+s>"{tmp_path}/a copy.toml"<enter>')
    assert on_disk(tmp_path / "a copy.toml")["Mara"]["hp"] == 14
