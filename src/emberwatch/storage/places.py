"""Where Emberwatch keeps its own files."""

import os
from pathlib import Path

import platformdirs

APP = "emberwatch"
PACKAGE = Path(__file__).parent.parent


def data() -> Path:
    return Path(os.environ.get("EMBERWATCH_HOME") or platformdirs.user_data_dir(APP, appauthor=False))


def settings() -> Path:
    folder = os.environ.get("EMBERWATCH_HOME") or platformdirs.user_config_dir(APP, appauthor=False)
    return Path(folder) / "settings.toml"


def bestiary() -> Path:
    return data() / "bestiary.toml"


def campaigns() -> Path:
    return data() / "campaigns"


def examples() -> Path:
    """Inside the wheel, or at the top of a checkout."""
    shipped = PACKAGE / "saves"
    return shipped if shipped.is_dir() else PACKAGE.parent.parent / "saves"
