"""Suggestions and help: nobody has to remember fifty keys."""

import pytest

from tests.storage.helpers import play
from tests.ui.driving import example, on_disk


def lasts(save, name):
    return [(it["name"], it["rounds"], it["turn"]) for it in on_disk(save)[name]["conditions"]]


@pytest.mark.parametrize(
    ("keys", "given"),
    [
        ("o<enter>", ("Prone", None, None)),
        ("o<down><enter>", ("Stunned", 2, "Tam")),
        ("os<down><enter>", ("Stunned", 2, "Tam")),
        ("ostunned<enter><enter><enter>", ("stunned", 2, "Tam")),
        ("oStun<enter><enter><enter>", ("Stun", 1, "Tam")),
    ],
    ids=["the last", "the one before", "by a letter", "typed again", "a new one that starts alike"],
)
def test_a_condition_used_on_an_earlier_evening_is_a_few_keys_away(launch, save, keys, given):
    play(save, "fight", "condition Wolf1 Stunned for=2r", "condition Wolf1 Prone", "next")
    launch(save).press(f"/wolf2<enter>{keys}")
    assert lasts(save, "Wolf2") == [given]


def test_an_effect_used_before_is_suggested(screen, save):
    screen.press("2tcWall of Fire<enter>Cc<enter>")
    assert on_disk(save)["Mara"]["effects"] == {"Wall of Fire": 1}


@pytest.mark.parametrize(
    ("name", "word", "found"),
    [
        ("salt-marsh", "heal", "Heal"),
        ("salt-marsh", "react", "Spend Stamina"),
        ("lantern-deep", "heal", "Restore VIT"),
        ("lantern-deep", "react", "Spend Action Dice"),
        ("lantern-deep", "players", "emberwatch watch"),
    ],
)
def test_help_finds_it_in_either_game(launch, tmp_path, name, word, found):
    assert found in launch(example(tmp_path, name)).press(f"?{word}").text


def test_a_new_default_key_gives_way_to_the_users_own(launch, save, home):
    (home / "settings.toml").write_text('[keys]\ndamage = ";"')
    screen = launch(save).press("3;")
    assert on_disk(save)["Mara"]["hp"] == 11 and "clash" not in screen.text and "menu" not in screen.status
