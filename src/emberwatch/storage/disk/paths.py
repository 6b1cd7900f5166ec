"""Where Emberwatch keeps its own files."""

import hashlib
import os
import sys
from pathlib import Path

import platformdirs

APP = "emberwatch"
PACKAGE = Path(__file__).parents[2]
# The Microsoft Store's Python diverts writes to AppData into a private folder, which a reset wipes.
ON_WINDOWS = sys.platform == "win32"
STORE_PYTHONS = f"Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/{APP}"


def data() -> Path:
    return _one_folder() or Path(platformdirs.user_data_dir(APP, appauthor=False))


def former_data() -> list[Path]:
    """Returns where release 1 kept its files on Windows, under any Python."""
    if not ON_WINDOWS or os.environ.get("EMBERWATCH_HOME"):
        return []
    usual = Path(platformdirs.user_data_dir(APP, appauthor=False))
    return [usual, *sorted(usual.parent.glob(STORE_PYTHONS))]


def settings() -> Path:
    return (_one_folder() or Path(platformdirs.user_config_dir(APP, appauthor=False))) / "settings.toml"


def bestiary() -> Path:
    return data() / "bestiary.toml"


def recent() -> Path:
    return data() / "recent.json"


def campaigns() -> Path:
    return data() / "campaigns"


def shipped(path: str) -> Path:
    """Returns a file that ships with the program: inside the wheel, or at the top of a checkout."""
    return PACKAGE / path if (PACKAGE / path).exists() else PACKAGE.parent.parent / path


def _one_folder() -> Path | None:
    if chosen := os.environ.get("EMBERWATCH_HOME"):
        return Path(chosen)
    return Path(platformdirs.user_documents_dir()) / "Emberwatch" if ON_WINDOWS else None


def links(save: Path) -> Path:
    """Returns where a campaign's links are kept, once it has been shared."""
    return data() / "links" / f"{hashlib.sha256(os.fsencode(save)).hexdigest()[:16]}.json"
