import pytest

from tests.phones import PhoneTable


@pytest.fixture
def table(tmp_path):
    with PhoneTable(tmp_path / "save.toml") as table:
        yield table
