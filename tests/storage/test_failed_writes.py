import errno
import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from emberwatch import cli
from emberwatch.model.refusal import Refusal
from tests.storage.helpers import RIDGE, beside, edit, hp, on_disk, play, posix_only, program, run, standing

NOBODY = 65534


def limit_files_to(size):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))


@contextmanager
def full_disk(room):
    import resource

    was = resource.getrlimit(resource.RLIMIT_FSIZE)[0]
    limit_files_to(room)
    try:
        yield
    finally:
        limit_files_to(was)


@contextmanager
def read_only(path):
    mode = path.stat().st_mode
    path.chmod(mode & ~0o222)
    try:
        yield
    finally:
        path.chmod(mode)


@pytest.fixture
def users_save():
    """Permissions do not bind root, who therefore plays these tests as an ordinary user."""
    if root := os.getuid() == 0:
        if not hasattr(os, "setresuid"):
            pytest.skip("root cannot stand down here")
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder).resolve() / "ridge.toml"
            path.write_text(RIDGE)
            play(path, "damage Mara 1")
            yield path
    finally:
        if root:
            os.setresuid(0, 0, 0)


def plays_on_through(failure, store):
    """From 13 HP, one command in."""
    save = store.path
    before = save.read_bytes()
    with failure:
        for line in "undo", "damage Mara 2", "damage Mara 3", "undo", "redo", "checkpoint camp":
            run(store, line)
        store.poll()
        assert str(save) in str(store.trouble) and store.has_unsaved_play
        assert (hp(store.campaign), save.read_bytes()) == (9, before)
    assert store.poll()
    assert (store.trouble, store.has_unsaved_play, store.take_notices()) == (None, False, [])
    assert (hp(on_disk(save)), standing(store)) == (9, ["damage Mara 2", "damage Mara 3"])
    assert (store.checkpoints(), hp(play(save, "undo"))) == ({"camp": 4}, 12)


def test_play_goes_on_while_the_save_is_held_open(store, save, held_open):
    run(store, "damage Mara 1")
    plays_on_through(held_open(save), store)


@posix_only
@pytest.mark.parametrize("room", [0, 100, 2000], ids=["none", "for half the save", "for the save alone"])
def test_play_goes_on_while_the_disk_is_full(store, room):
    run(store, "damage Mara 1")
    plays_on_through(full_disk(room), store)


@posix_only
@pytest.mark.parametrize("what", [lambda save: save, lambda save: save.parent], ids=["save", "folder"])
def test_play_goes_on_while_read_only(users_save, opened, what):
    plays_on_through(read_only(what(users_save)), opened(users_save))


@posix_only
@pytest.mark.parametrize("name", [".", "ridge.toml.history"])
def test_a_history_that_was_read_only_is_not_taken_for_damaged(users_save, opened, name):
    with read_only(users_save.parent / name):
        store = opened(users_save)
        run(store, "damage Mara 2")
        assert store.trouble
    store.poll()
    assert (store.trouble, store.take_notices()) == (None, [])
    assert standing(store) == ["damage Mara 1", "damage Mara 2"]


@posix_only
def test_a_read_only_save_can_be_saved_elsewhere(users_save, opened):
    store = opened(users_save)
    with read_only(users_save):
        run(store, "damage Mara 2")
        store.save_as(users_save.with_name("other.toml"))
    assert (store.trouble, hp(on_disk(store.path))) == (None, 11)


@posix_only
@pytest.mark.parametrize("room", [0, 100, 33_000])
def test_do_on_a_full_disk_exits_1_and_changes_nothing(save, opened, room):
    done = program("do", save, *["damage Mara 1"] * 300, preexec_fn=lambda: limit_files_to(room))
    assert (done.returncode, done.stdout, save.read_text()) == (1, "", RIDGE)
    assert str(save) in done.stderr and "bug" not in done.stderr
    store = opened(save)
    assert (standing(store), store.take_notices()) == ([], [])


def test_a_do_that_cannot_save_leaves_checkpoints_and_the_bestiary_alone(save, opened, held_open, capsys):
    before = opened(save).templates()
    with held_open(save):
        assert cli.main(["do", str(save), "forget Wolf", "checkpoint camp", "damage Mara 1"]) == 1
    assert "Access is denied" in capsys.readouterr().err
    store = opened(save)
    assert (store.templates(), store.checkpoints(), standing(store)) == (before, {}, [])


def test_saving_elsewhere_takes_along_comments_history_and_unsaved_play(store, save, held_open):
    other = save.with_name("other.toml")
    run(store, "damage Mara 1", "checkpoint camp")
    with held_open(save):
        run(store, "damage Mara 2")
        store.save_as(other)
    run(store, "damage Mara 3")
    assert (store.path, store.trouble, hp(on_disk(save))) == (other, None, 13)
    assert other.read_text() == RIDGE.replace("hp = 14", "hp = 8")
    assert [hp(play(other, line)) for line in ("undo", "undo", "undo", "rewind camp")] == [11, 13, 14, 13]


def test_saving_elsewhere_never_overwrites(store, save):
    other = save.with_name("other.toml")
    other.write_text("mine")
    with pytest.raises(Refusal, match="already exists"):
        store.save_as(other)
    assert (other.read_text(), store.path) == ("mine", save)


def test_unsaved_play_is_replayed_over_an_outside_edit(store, save, held_open):
    with held_open(save):
        run(store, "damage Mara 2", "checkpoint camp", "keep Mara", "damage Mara 3")
        rolled = run(store, "roll 100d1000")
    edit(save, "hp = 14", "hp = 20")
    store.poll()
    assert (store.trouble, hp(on_disk(save)), next(store.timeline.story_backwards()).events) == (
        None,
        15,
        rolled,
    )
    assert hp(play(save, "rewind camp")) == 18
    assert hp(play(save, *["undo"] * 5)) == 20
    assert "Mara" not in [template.name for template in store.templates()]
    assert hp(play(save, "undo")) == 14


@pytest.mark.parametrize(
    "mended, rewound",
    [
        pytest.param("hp = 14", 7, id="as it was"),
        pytest.param("hp = 14  # mended", 7, id="with a new comment"),
        pytest.param("hp = 20", 13, id="to a new value"),
    ],
)
def test_an_unsaved_checkpoint_on_undone_play_stays_put(store, save, mended, rewound):
    edit(save, "hp = 14", "hp = oops")
    for line in "damage Mara 3", "damage Mara 4", "checkpoint z", "undo":
        run(store, line)
    edit(save, "hp = oops", mended)
    store.poll()
    assert hp(on_disk(save)) == rewound + 4
    assert [hp(play(save, line)) for line in ("redo", "undo", "rewind z")] == [rewound, rewound + 4, rewound]


@pytest.mark.parametrize("edited, left", [(14, 11), (20, 17)], ids=["alone", "with an edit meanwhile"])
def test_a_moments_refusal_to_replace_the_save_is_tried_again(save, monkeypatch, edited, left):
    def scanned(source, target):
        monkeypatch.setattr(Path, "replace", replace)
        edit(save, "hp = 14", f"hp = {edited}")
        raise PermissionError(errno.EACCES, "Access is denied")

    replace = Path.replace
    monkeypatch.setattr(Path, "replace", scanned)
    assert cli.main(["do", str(save), "damage Mara 3"]) == 0
    assert hp(on_disk(save)) == left


@posix_only
def test_log_works_in_a_read_only_folder(users_save, capsys):
    beside(users_save, "lock").unlink()
    with read_only(users_save.parent), read_only(users_save), read_only(beside(users_save, "history")):
        assert cli.main(["log", str(users_save)]) == 0
    assert "1 damage" in capsys.readouterr().out


def test_an_unsaved_undo_is_replayed_over_an_edit_to_someone_else(store, save, held_open):
    run(store, "damage Mara 2")
    with held_open(save):
        run(store, "undo")
    edit(save, "max_vit = 4", "max_vit = 6")
    store.poll()
    assert save.read_text() == RIDGE.replace("max_vit = 4", "max_vit = 6")


@pytest.mark.parametrize(
    "line, old, new, kept_hp",
    [
        pytest.param("damage Mara 3", '"Mara"', '"Ilse"', 9, id="damage to one renamed"),
        pytest.param("undo", "stamina = 7", "stamina = 1", 14, id="undo"),
        pytest.param("rewind 1", "stamina = 7", "stamina = 1", 14, id="rewind"),
    ],
)
def test_unsaved_play_that_clashes_with_an_edit_is_kept_in_a_copy(
    store, save, held_open, line, old, new, kept_hp
):
    run(store, "damage Mara 2")
    with held_open(save):
        run(store, line)
    edit(save, old, new)
    edited = save.read_text()
    store.poll()
    kept = save.with_name("ridge-unsaved.toml")
    (notice,) = store.take_notices()
    assert line in notice and str(kept) in notice
    assert (store.trouble, save.read_text(), hp(on_disk(kept))) == (None, edited, kept_hp)


@posix_only
def test_undoing_an_edit_that_history_could_not_record_counts_as_unsaved(store, save):
    edit(save, "hp = 14", "hp = 20")
    with full_disk(0):
        run(store, "undo")
    assert store.has_unsaved_play
    store.poll()
    assert hp(on_disk(save)) == 14


DAMAGE = {"half": RIDGE[:100].encode(), "empty": b"", "noise": bytes(range(256)), "deleted": None}


def damage(save, data):
    save.unlink() if data is None else save.write_bytes(data)


def kept_files(save):
    return [kept.read_bytes() for kept in save.parent.glob(f"{save.name}.damaged")]


@pytest.mark.parametrize("data", DAMAGE.values(), ids=DAMAGE)
def test_the_error_names_recover_which_rebuilds_the_save_and_keeps_the_damaged_file(save, capsys, data):
    play(save, "damage Mara 1", "damage Mara 2")
    damage(save, data)
    assert cli.main(["do", str(save), "next"]) == 1
    assert "emberwatch recover" in capsys.readouterr().err
    assert cli.main(["recover", str(save)]) == 0
    assert save.read_text() == RIDGE.replace("hp = 14", "hp = 11")
    assert kept_files(save) == ([] if data is None else [data])
    assert hp(play(save, "undo")) == 13


@pytest.mark.parametrize(
    "spoil, cause",
    [
        pytest.param(lambda save: None, "nothing to recover", id="sound save"),
        pytest.param(
            lambda save: (save.write_text("oops"), beside(save, "history").unlink()),
            "no history",
            id="no history",
        ),
        pytest.param(
            lambda save: (save.write_text("oops"), beside(save, "history").write_text("oops" * 99)),
            "history",
            id="damaged history",
        ),
    ],
)
def test_recover_leaves_the_file_alone_when_it_has_nothing_better(save, capsys, spoil, cause):
    spoil(save)
    before = save.read_bytes()
    assert cli.main(["recover", str(save)]) == 1
    assert cause in capsys.readouterr().err and save.read_bytes() == before


@pytest.mark.parametrize("data", DAMAGE.values(), ids=DAMAGE)
def test_an_open_store_rebuilds_its_save_with_the_play_since(store, save, data):
    damage(save, data)
    run(store, "damage Mara 2")
    assert "emberwatch recover" in str(store.trouble)
    assert store.rebuild() == (None if data is None else beside(save, "damaged"))
    assert (store.trouble, save.read_text()) == (None, RIDGE.replace("hp = 14", "hp = 12"))
    assert (kept_files(save), standing(store)) == ([] if data is None else [data], ["damage Mara 2"])


def test_rebuilding_keeps_what_another_writer_did_before_the_damage(store, save):
    play(save, "damage Mara 1")
    save.write_text("oops")
    run(store, "damage Mara 2")
    store.rebuild()
    assert (hp(on_disk(save)), standing(store)) == (11, ["damage Mara 1", "damage Mara 2"])


def test_rebuilding_spares_a_save_that_was_mended_meanwhile(store, save):
    save.write_text("oops")
    store.poll()
    save.write_text(RIDGE.replace("hp = 14", "hp = 3"))
    assert (store.rebuild(), store.trouble, hp(store.campaign)) == (None, None, 3)
