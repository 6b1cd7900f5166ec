"""A command and its undo leave the same bytes, and comments stay with what they describe."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import pytest

from emberwatch.model.refusal import Refusal
from emberwatch.storage.save.document import Document
from tests.commands.lines import any_line
from tests.playing import SavedTable
from tests.storage.helpers import edit, on_disk, play
from tests.storage.save.test_layouts import LINES, Typist
from tests.storage.save.test_loading import EXAMPLES

FIXTURES = Path(__file__).parents[2] / "fixtures"
SPELLED_OUT = """\
format = 3
last_rest = "short"
timers = {}

[setup]
rest_healing = 0
limits = "strict"

[[character]]
id = "k3x9qa"
name = "Mara"
side = "party"
abilities = {
  CON = "d12",  # tough
  # She notices everything.
  PRE = "d8",
}
injuries = { CON = 0, PRE = 0 }
hp = 24
stamina = 12
awake = "0m"
max_vit = 5
wounds = 0
used = 0
conditions = []
away = false
note = ""

[[character]]
id = "p7m2zd"
name = "Tam"
max_hp = 9
hp = 9
hidden = false
counters.arrows = { left = 3, daily = 0 }
"""
STORE = """\
format = 3

[supplies]
rope = 2  # fifty feet each
# Bought at the ferry.
oil = '4'  # flasks
Salt   = 1  # for the ghost

# He bites.
[[character]]
name = "Wolf"
id = "w4hh6e"
max_vit = 4  # lean

[[encounter]]
name = "Den"

[[encounter.creature]]
name = "Wolf"  # the mother
max_vit = 6
"""


def written(tmp_path, text):
    (save := tmp_path / "save.toml").write_bytes(text.encode())
    return save


def assert_each_undo_is_exact(save, chance, lines):
    """Plays on from each step that it has tried, so that later ones meet a save with a past."""
    with SavedTable(save) as table:
        for _ in range(12):
            before, head = save.read_bytes(), table.store.timeline.head
            with suppress(Refusal):
                table.run(chance.choice(lines or [any_line(chance, table.names)]))
            if table.store.timeline.head == head:
                continue
            after = save.read_bytes()
            assert Document.parse(after).campaign == table.campaign
            if chance.random() < 0.5:
                table.reopened()
            for line, expected in ("undo", before), ("redo", after):
                table.do(line)
                assert save.read_bytes() == expected


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("example", [*EXAMPLES, None], ids=lambda it: it.stem if it else "spelled out")
def test_undo_gives_the_same_bytes(tmp_path, example, seed):
    text = example.read_text(encoding="utf-8") if example else SPELLED_OUT
    assert_each_undo_is_exact(written(tmp_path, text), Random(f"{text}{seed}"), None)


@pytest.mark.parametrize("seed", range(20))
def test_undo_gives_the_same_bytes_in_any_layout(tmp_path, seed):
    chance = Random(seed)
    save = written(tmp_path, Typist(chance, is_current=True).save(as_list=seed % 7 == 0))
    lines = [line for line in LINES if line != "undo"] if seed % 2 else None
    assert_each_undo_is_exact(save, chance, lines)


@pytest.mark.parametrize("together", [True, False], ids=["played at once", "undone at once"])
def test_several_steps_go_back_to_the_same_bytes(tmp_path, together):
    save, lines = written(tmp_path, STORE), ["supply rope off", "wound Wolf 1", "fight"]
    for batch in [lines, *[["undo"]] * 3] if together else [*zip(lines), ["undo"] * 3]:
        play(save, *batch)
    assert save.read_text() == STORE


def test_dropping_one_key_touches_no_other(tmp_path):
    play(save := written(tmp_path, STORE), "supply rope off")
    kept = STORE.replace("rope = 2  # fifty feet each\n", "")
    assert save.read_text() == kept.replace("ghost\n", "ghost\n# fifty feet each\n")


def test_an_older_save_comes_back_in_format_3_with_its_comments_in_place(tmp_path):
    save = written(tmp_path, STORE.replace("format = 3", "format = 2").replace('id = "w4hh6e"\n', ""))
    play(save, "supply rope off")
    wolf = play(save, "undo").named["Wolf"]
    assert save.read_text() == STORE.replace("w4hh6e", wolf.id)


def test_undo_keeps_a_comment_written_since(tmp_path):
    play(save := written(tmp_path, STORE), "supply rope off")
    edit(save, "# flasks", "# jars")
    play(save, "undo")
    assert "[supplies]\nrope = 2\n# Bought at the ferry.\noil = '4'  # jars\n" in save.read_text()
    assert "# fifty feet each" in save.read_text()


@pytest.mark.parametrize(
    "lines",
    [("remove Wolf", "add Wolf max_vit=4"), ("revise Den remove Wolf", "add Wolf max_vit=2 to=Den")],
    ids=["character", "creature"],
)
@pytest.mark.parametrize(
    "top", ["format = 3", "format = 3  # by hand"], ids=["untouched", "edited meanwhile"]
)
def test_a_table_comes_back_with_its_comments_after_a_namesake(tmp_path, lines, top):
    save = written(tmp_path, STORE)
    for line in lines:
        play(save, line)
    assert save.read_text().count("#") < STORE.count("#")
    edit(save, "format = 3", top)
    play(save, "undo")
    play(save, "undo")
    assert save.read_text() == STORE.replace("format = 3", top)


def test_a_table_that_release_2_removed_comes_back_with_its_comments(tmp_path):
    save = written(tmp_path, STORE)
    play(save, "remove Wolf")
    with closing(sqlite3.connect(f"{save}.history")) as db, db:
        db.execute("DELETE FROM retired")
        db.execute(
            "INSERT INTO retired VALUES ('Wolf', ?)", ['[[character]]\nname = "Wolf"\nmax_vit = 4  # old\n']
        )
    assert play(save, "undo") == on_disk(save) and "# old" in save.read_text()


@pytest.mark.parametrize("fixture", ["format-1/every-key.toml", "format-2/barrow.toml"])
def test_an_older_format_is_left_alone_until_it_is_played_and_never_drops_back(tmp_path, fixture):
    save = shutil.copytree((FIXTURES / fixture).parent, tmp_path / "copy") / Path(fixture).name
    play(save)
    assert save.read_bytes() == (FIXTURES / fixture).read_bytes()
    for line in "time +1m", "undo":
        assert play(save, line) == on_disk(save)
        assert Document.parse(save.read_bytes()).format == 3
