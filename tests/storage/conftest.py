import errno
import os
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

from emberwatch.dispatch import Store
from emberwatch.storage import save_files
from emberwatch.storage.disk import files
from emberwatch.storage.history import file
from emberwatch.storage.save.document import Document
from tests.storage.helpers import RIDGE


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(file, "QUIET", 0)
    monkeypatch.setattr(files, "RENAME_PAUSES", [0] * len(files.RENAME_PAUSES))


@pytest.fixture
def save(tmp_path):
    """Mara is at 14 HP of 20, and the history has begun."""
    path = tmp_path / "ridge.toml"
    save_files.begin(path, Document.parse(RIDGE.encode()))
    return path


@pytest.fixture
def opened():
    """Opens Stores, and closes them after the test."""
    with ExitStack() as stores:
        yield lambda path, **options: stores.enter_context(closing(Store(path, **options)))


@pytest.fixture
def store(save, opened):
    return opened(save)


@pytest.fixture
def held_open(monkeypatch):
    """As on Windows, a file that another program holds open cannot be replaced."""

    @contextmanager
    def holding(path):
        replace = Path.replace

        def refusing(source, target):
            if os.fspath(target) == os.fspath(path):
                raise PermissionError(errno.EACCES, "Access is denied")
            return replace(source, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", refusing)
            yield

    return holding
