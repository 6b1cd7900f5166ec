"""Whatever is pressed, the screen meets no bug (see conftest.py) and shows just what is saved."""

from random import Random

import pytest

from emberwatch.storage import new_campaigns, save_files
from emberwatch.ui.screens.keys import KEYS
from tests.ui.driving import example

ROUNDS = 6
LEAVING = {"quit", "open", "save_as"}
BOUND = [
    f"<{it.default}>" if it.default[1:] else it.default for it in KEYS.values() if it.name not in LEAVING
]
OTHERS = (
    ["<enter>"] * 16 + ["<escape>"] * 5 + ["<down>", "<up>", "<left>", "<backspace>", "<end>", " ", "y"] * 2
)
TYPED = ["1", "2", "9", "0", "2h", "30h", "d8", "4/1", "2r", '"', "{x}", "李", "-", ","]


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_mashing(launch, tmp_path, monkeypatch, seed):
    monkeypatch.chdir(tmp_path)
    chance = Random(seed)
    save = example(tmp_path, list(new_campaigns.EXAMPLES)[seed % 3])
    screen = launch(save, chance.choice([(60, 20), (80, 24), (120, 40)]))
    for _ in range(12):
        screen.press("".join(chance.choices(BOUND + OTHERS + TYPED, k=60)).replace("<space>", " "))
        assert save_files.load(save).campaign == screen.app.session.campaign
