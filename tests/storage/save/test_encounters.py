"""Prepared encounters in a save that a person wrote, and in its history."""

import sqlite3
from contextlib import closing

import pytest

from emberwatch.model.refusal import Refusal
from emberwatch.storage.history import database
from emberwatch.storage.save.document import Document
from tests.playing import MARA, SavedTable

WRITTEN = """\
format = 3

[[character]]
name = "Mara"
id = "k3x9qa"
max_vit = 5

# --- Session four ---

# Behind the third door.
[[encounter]]
name = "Crypt"  # by the river

# He talks first.
[[encounter.creature]]
name = "Captain"
max_hp = 30  # was 40

[encounter.creature.stats]
Armour = 2  # rusty

[[encounter.creature]]
name = "Skeleton"
count = 12  # two to a niche
max_hp = 5

[[encounter]]
name = "Den"

[[encounter.creature]]
name = "Wolf"
max_vit = 4
"""


@pytest.fixture
def written(tmp_path):
    tables = []

    def open_(text=WRITTEN):
        (path := tmp_path / "save.toml").write_bytes(text.encode())
        tables.append(SavedTable(path))
        return tables[-1]

    yield open_
    for table in tables:
        table.store.close()


def text_of(table):
    data = table.store.path.read_bytes()
    assert Document.parse(data).campaign == table.campaign
    return data.decode()


def test_twelve_skeletons_are_one_table(tmp_path):
    with SavedTable(tmp_path / "save.toml", MARA) as table:
        before = text_of(table)
        table.do("add Skeleton max_hp=5 count=12 to=Crypt")
        added = '\n[[encounter]]\nname = "Crypt"\n\n[[encounter.creature]]\nname = "Skeleton"\ncount = 12\n'
        assert text_of(table) == f"{before}{added}max_hp = 5\n"
        assert text_of(table.do("discard Crypt")) == before


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize(
    ("line", "old", "new"),
    [
        ("muster Crypt Skeleton 8", "count = 12", "count = 8"),
        ("revise Crypt set Captain max_hp=20", "max_hp = 30", "max_hp = 20"),
        ("revise Crypt stat Captain Armour 3", "Armour = 2", "Armour = 3"),
        ("revise Crypt rename Captain Wight", '"Captain"', '"Wight"'),
        ("encounter Crypt name=Vault", '"Crypt"', '"Vault"'),
        ("encounter Den note=Reeks", 'name = "Den"\n', 'name = "Den"\nnote = "Reeks"\n'),
    ],
)
def test_only_what_changed_is_rewritten(written, line, old, new, newline):
    table = written(WRITTEN.replace("\n", newline))
    assert text_of(table.do(line)) == WRITTEN.replace(old, new).replace("\n", newline)


def test_a_newcomer_goes_after_the_last_character(written):
    table = written().do("add Tam max_vit=6")
    added = f'\n[[character]]\nname = "Tam"\nid = "{table["Tam"].id}"\nmax_vit = 6\n'
    assert text_of(table) == WRITTEN.replace("max_vit = 5\n", f"max_vit = 5\n{added}")


def test_a_comment_that_stands_apart_above_a_creature_stays(written):
    table = written(WRITTEN.replace("# He talks first.", "# The second wave\n\n# He talks first."))
    text = text_of(table.do("revise Crypt remove Captain"))
    assert "# The second wave" in text and "# He talks first." not in text


@pytest.mark.parametrize("line", ["discard Crypt", "discard Den", "revise Crypt remove Captain"])
def test_undo_brings_the_comments_back(written, line):
    table = written().do(line)
    assert "# --- Session four ---" in text_of(table)
    assert text_of(table.reopened().do("undo")) == WRITTEN


@pytest.mark.parametrize(
    "layout",
    [
        'encounter = [{ name = "Den", creature = [{ name = "Rat", count = 3, max_hp = 2 }] }]  # kept\n',
        '[[encounter]]\nname = "Den"\ncreature = [\n  { name = "Rat", count = 3, max_hp = 2 },  # kept\n]\n',
        '[[Encounter]]\nName = "Den"\n[[Encounter.Creature]]\nName = "Rat"\nCount = "3"  # kept\nmax_hp = 2',
        '[[encounter]]\nname = "Den"\n[[character]]\nname = "Ann"\nmax_vit = 1\n'
        '[[ encounter . creature ]]\nname = "Rat"\ncount = 3\nmax_hp = 2\nhp = 9  # kept\n',
    ],
    ids=["inline list", "inline creatures", "capitals", "split by a character, with too many HP"],
)
@pytest.mark.parametrize(
    "line", ["muster Den Rat +1", "add wolf to=Den", "add wolf to=Cave", "revise Den set Rat max_hp=4", MARA]
)
def test_other_layouts_mean_the_same_and_can_be_edited(written, layout, line):
    table = written(layout)
    assert table.shown["encounters"] == {"Den": ["Rat1", "Rat2", "Rat3"]}
    assert "# kept" in text_of(table.do(line))
    text_of(table.do("discard Den"))


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("count = 12", "cuont = 12", 'encounter "Crypt": creature "Skeleton": "cuont" is .* mean count?'),
        ("count = 12", "count = 0", 'creature "Skeleton": count: '),
        ("count = 12", "count = 200", 'encounter "Crypt": The limit is 200 creatures'),
        ('"Den"', '"crypt"', 'Two encounters are called "crypt"'),
        ('"Skeleton"', '"Captain"', 'Two creatures are called "Captain"'),
        ('name = "Den"', "", "encounter 2: The key name is missing"),
        ("max_vit = 4", "", 'creature "Wolf": A character needs a sheet'),
        ('[[encounter.creature]]\nname = "Wolf"', '[encounter.creature]\nname = "Wolf"', "double brackets"),
    ],
)
def test_a_mistake_is_named_with_its_place(old, new, reason):
    with pytest.raises(Refusal, match=reason):
        Document.parse(WRITTEN.replace(old, new).encode())


def test_an_edit_by_hand_is_an_undo_step(written):
    table = written().edit("count = 12", "count = 2").do("undo")
    assert "Crypt is prepared: Captain, Skeleton ×12" in table.said


def test_history_stores_the_encounters_once_for_each_version(written):
    table = written().do(*["spend Mara 1; refresh Mara"] * 5, "discard Den; discard Crypt; spend Mara 1")
    with closing(sqlite3.connect(database.path_for(table.store.path))) as history:
        assert history.execute("SELECT count(*) FROM prepared").fetchone() == (2,)
        sizes = [size for (size,) in history.execute("SELECT length(campaign) FROM snapshot ORDER BY entry")]
    assert sizes[1] == sizes[-1] + 32  # the same play, and a digest
    assert list(table.reopened().do("undo; undo; undo").shown["encounters"]) == ["Crypt", "Den"]
