"""`python -m tests.manual.screenshots` redraws screenshots/ from the real app."""

import os
import tempfile
from pathlib import Path

from tests.ui.driving import Screen
from tests.ui.scenes import SCENES, held_still

FOLDER = Path(__file__).parents[2] / "screenshots"
PICTURES = {
    "fight": ("fight", (120, 40)),
    "fight-80x24": ("fight", (80, 24)),
    "rest": ("rest", (80, 24)),
    "fatigue": ("fatigue", (80, 24)),
    "planner": ("planner", (80, 24)),
    "adventure": ("adventure", (120, 30)),
    "correct": ("correct", (80, 24)),
    "party": ("party", (120, 40)),
    "light": ("light", (80, 16)),
    "players": ("players", (100, 24)),
}


def draw(scene, size):
    screen = Screen(scene.app(), size).press(scene.keys)
    pictures = []
    screen.run(lambda: pictures.append(screen.app.export_screenshot(simplify=True)))
    screen.close()
    return pictures[0].replace("<svg ", '<svg xml:space="preserve" ', 1)  # or some viewers drop the padding


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    for file, (name, size) in PICTURES.items():
        with tempfile.TemporaryDirectory() as home, held_still():
            os.environ["EMBERWATCH_HOME"] = home
            (FOLDER / f"{file}.svg").write_text(draw(SCENES[name], size), encoding="utf-8")
