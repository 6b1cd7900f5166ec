import pytest

from emberwatch.model import limits
from emberwatch.model.refusal import Refusal
from tests.playing import MARA, SavedTable

BARROW = "# 6. Stair\nDown to [[7. The Well]].\n\n# 7. The Well\n\nA dry shaft.\n## Bottom\nBones.\n"


@pytest.fixture
def table(tmp_path):
    (tmp_path / "ridge.md").write_text(BARROW)
    with SavedTable(tmp_path / "ridge.toml", MARA) as table:
        yield table


@pytest.fixture
def vault(tmp_path, table):
    (folder := tmp_path / "my vault").mkdir()
    (folder / "barrow.md").write_text(BARROW)
    table.do("setup notes=my vault")
    return folder


def printed(table, line):
    return [event.reasons[0].text for event in table.do(line).events]


def test_the_file_named_like_the_save_is_read_unless_notes_are_turned_off(table):
    assert printed(table, "read 7") == ["7. The Well", "A dry shaft.", "", "## Bottom", "Bones."]
    assert printed(table, "notes bones") == ["Bottom (ridge.md, line 7)"]
    with pytest.raises(Refusal, match="There are no notes"):
        table.do("setup notes=none; read 7")


def test_an_edit_elsewhere_is_read_by_the_next_command(table, tmp_path):
    table.do("read 7")
    (tmp_path / "ridge.md").write_text(BARROW.replace("dry", "flooded"))
    assert "A flooded shaft." in printed(table, "read 7")


def test_going_is_saved_and_undone(table):
    before = table.store.path.read_bytes()
    shown = table.do("go 6; go 7; go 6").reopened().shown
    assert (shown["place"], shown["visited"]) == ("6. Stair", ["6. Stair", "7. The Well"])
    assert table.do("go off").reopened().shown["place"] is None
    assert table.do("undo; undo; undo; undo").store.path.read_bytes() == before


def test_a_revert_replays_going_without_the_files(table, tmp_path):
    mistake = table.do("go 6").store.timeline.head
    table.do("go 7")
    (tmp_path / "ridge.md").unlink()
    shown = table.reopened().do(f"revert {mistake}").shown
    assert (shown["place"], shown["visited"]) == ("7. The Well", ["7. The Well"])


@pytest.mark.parametrize(
    ("path", "sentence"), [("gone", "Cannot read the notes at .*gone"), ("ridge.toml", "is not Markdown")]
)
def test_a_campaign_plays_on_without_its_notes(table, path, sentence):
    table.do(f"go 7; setup notes={path}").reopened().do("damage Mara 1").reads("hp=23")
    with pytest.raises(Refusal, match=sentence):
        table.do("go 6")


def test_hidden_folders_and_links_out_of_the_notes_are_not_read(table, vault):
    (vault / ".trash").mkdir()
    (vault / ".trash/old.md").write_text("# Old well")
    (vault / "out.md").symlink_to(vault.parent / "ridge.md")
    (vault / "loop.md").symlink_to("loop.md")
    (vault / "again").symlink_to(vault)
    *found, loop, out = printed(table, "notes well")
    assert found == ["7. The Well (barrow.md, line 4)", "6. Stair (barrow.md, line 1)"]
    assert "loop.md" in loop and out == "out.md is a link out of the notes, so it is not read."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(table, vault, encoding):
    (vault / "inn.md").write_bytes("# Café\r\nWarm.\r\n".encode(encoding))
    assert printed(table, "read café") == ["Café", "Warm."]


def test_a_file_that_is_no_text_is_named(table, vault):
    (vault / "inn.md").write_bytes(b"# Inn\n\x81\x8d\xff")
    assert printed(table, "notes")[-1].startswith("inn.md is not text that can be read")


def test_what_is_past_the_limits_is_named_and_the_rest_is_read(table, vault, monkeypatch):
    monkeypatch.setattr(limits, "NOTE_FILES", 1)
    (vault / "crypt.md").write_text("# Crypt")
    assert "those from crypt.md on are left out" in printed(table, "notes")[-1]
    assert table.do("go 7").shown["place"] == "7. The Well"


def test_a_shared_name_means_the_note_in_the_partys_file(table, vault):
    (vault / "mill.md").write_text("# 1. Door\n# 7. Loft\nSacks.")
    with pytest.raises(Refusal, match="Say which"):
        table.do("go 7")
    mistake = table.do("go 1").store.timeline.head
    assert printed(table, "read 7") == ["7. Loft", "Sacks."]
    assert table.do("go 7").shown["place"] == "7. Loft"
    (vault / "mill.md").unlink()
    assert table.reopened().do(f"revert {mistake}").shown["visited"] == ["7. Loft"]


def test_a_shared_name_draws_from_the_only_table(table, vault):
    (vault / "tables.md").write_text("# Bottom\n1. Mud\n2. Mud")
    assert table.do("draw Bottom").events[-1].reasons[0].text == "Mud"
    assert table.do("event Dredge in=1h draw=Bottom; time +1h").shown["events"][0]["result"] == "Mud"
