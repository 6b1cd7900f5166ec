import io
import sys

import pytest

from emberwatch import cli
from tests.storage.helpers import RIDGE


@pytest.fixture(autouse=True)
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "ridge.toml"
    path.write_text(RIDGE)
    return path


@pytest.fixture
def call(capsys, monkeypatch):
    """Gives the exit status, the output and the errors."""

    def call(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            status = cli.main(arguments)
        except SystemExit as leaving:
            status = leaving.code
        return status, *capsys.readouterr()

    return call
