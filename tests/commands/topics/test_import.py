"""Importing from whatever file is named."""

import pytest

from tests.playing import MARA, SavedTable


@pytest.fixture
def table(tmp_path):
    with SavedTable(tmp_path / "ours.toml", MARA) as ours:
        yield ours


@pytest.mark.parametrize("form", ['"{}"', "'{}'", "{}", "'{}' foes"])
def test_a_pasted_path_to_a_save_of_foes(table, tmp_path, form):
    den = tmp_path / "wolf den.toml"
    with SavedTable(den, "add wolf count=2"):
        assert table.do(f"import {form.format(den)}").names == ["Mara", "Wolf1", "Wolf2"]


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"# Notes\nBuy rope.\n", id="Markdown"),
        pytest.param(b'[project]\nname = "x"\n', id="other TOML"),
        pytest.param(b"\x89PNG\r\n", id="PNG"),
        pytest.param(b'{"day": 3}', id="JSON"),
        pytest.param(b"SQLite format 3\0day = 1", id="SQLite"),
    ],
)
def test_a_file_that_is_no_save_is_called_that(table, tmp_path, data):
    (other := tmp_path / "other").write_bytes(data)
    assert "not an Emberwatch save" in table.refusal(f'import "{other}"')


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"format = 1\nname = ", id="cut short"),
        pytest.param(b"[[character]]\nnmae = 1", id="misspelt key"),
        pytest.param("day = 1".encode("utf-16"), id="UTF-16"),
    ],
)
def test_a_damaged_save_is_not(table, tmp_path, data):
    (other := tmp_path / "other").write_bytes(data)
    assert "not an Emberwatch save" not in table.refusal(f'import "{other}"')
