import shutil

import pytest

from tests.storage.helpers import RIDGE, beside, posix_only


@pytest.fixture(autouse=True)
def played(call):
    call("do", "ridge.toml", "add Zoë max_vit=2", "damage Mara 1")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize("options", [[], ["--markdown"]])
def test_the_file_holds_in_utf_8_what_would_have_been_printed(call, save, options):
    for _ in "a new file", "and then over it":
        assert call("log", *options, "--output", "recap.md") == (0, "", "")
        assert save.with_name("recap.md").read_bytes() == call("log", *options)[1].encode()
        call("do", "ridge.toml", "damage Mara 1")
    assert "Zoë" in save.with_name("recap.md").read_text(encoding="utf-8")


@posix_only
@pytest.mark.parametrize(
    "name",
    [
        *("ridge.toml", "RIDGE.TOML", "ridge.toml.history", "ridge.toml.history-journal", "ridge.toml.lock"),
        *("ridge.toml.history.old", "ridge.toml.damaged", "link.md", "save.txt", "past.bak", "deleted"),
        *(".", "no/such/folder.md", "n" * 300),
    ],
)
def test_no_save_or_history_is_written_over_whatever_it_is_called(call, save, home, name):
    save.with_name("link.md").symlink_to(save)
    save.with_name("save.txt").write_text(RIDGE)
    for copy in "past.bak", "deleted.history":
        shutil.copy(beside(save, "history"), save.with_name(copy))
    before = contents(save.parent)
    status, out, errors = call("log", "--output", name)
    assert (status, out, errors.count("\n"), contents(save.parent)) == (1, "", 1, before)
    assert not (home / "crash.log").exists()


def test_a_refused_call_leaves_the_earlier_file(call, save):
    save.with_name("recap.md").write_text("last week")
    assert call("log", "missing.toml", "--output", "recap.md")[0] == 1
    assert save.with_name("recap.md").read_text() == "last week"


@pytest.mark.parametrize(
    ("report", "setting", "name"),
    [
        ("recap", "", "ridge.md"),
        ("log", "keep.md", "keep.md"),
        ("print", "vault", "vault/deep/../deep/Well.MD"),
        ("recap", "none", "other.md"),
    ],
)
def test_a_note_is_never_replaced(call, save, report, setting, name):
    (save.parent / "vault/deep").mkdir(parents=True)
    (save.parent / "other.toml").write_text('name = "Other"')
    (note := save.parent / name).write_text("# The Well")
    call("do", "ridge.toml", f'setup notes="{setting}"')
    status, _, errors = call(report, "ridge.toml", "--output", name)
    assert (status, note.read_text()) == (1, "# The Well") and "notes, so it is left alone" in errors


def test_a_report_may_be_a_new_note_or_replace_a_file_that_is_no_longer_one(call, save):
    save.with_name("ridge.md").write_text("last week's recap")
    for setting, name in ("none", "ridge.md"), (".", "evening 2.md"):
        call("do", "ridge.toml", f"setup notes={setting}")
        assert call("recap", "--output", name)[0] == 0 and "last week" not in save.with_name(name).read_text()
