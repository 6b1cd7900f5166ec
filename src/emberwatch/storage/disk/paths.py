"""Where Emberwatch keeps its own files."""

import os
from pathlib import Path

import platformdirs

APP = "emberwatch"
PACKAGE = Path(__file__).parents[2]


def data() -> Path:
    return Path(os.environ.get("EMBERWATCH_HOME") or platformdirs.user_data_dir(APP, appauthor=False))


def settings() -> Path:
    folder = os.environ.get("EMBERWATCH_HOME") or platformdirs.user_config_dir(APP, appauthor=False)
    return Path(folder) / "settings.toml"


def bestiary() -> Path:
    return data() / "bestiary.toml"


def campaigns() -> Path:
    return data() / "campaigns"


def shipped(path: str) -> Path:
    """A file of the project's that the program needs: inside the wheel, or at the top of a checkout."""
    return PACKAGE / path if (PACKAGE / path).exists() else PACKAGE.parent.parent / path
