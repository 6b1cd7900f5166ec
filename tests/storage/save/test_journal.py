"""The journal in the save and in history."""

import sqlite3
from contextlib import closing

import pytest

from emberwatch.model import limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.journal import JournalLine
from emberwatch.model.refusal import Refusal
from emberwatch.reports.players import players_view
from emberwatch.storage import save_files
from emberwatch.storage.save.document import Document
from tests.playing import MARA, SavedTable, Table
from tests.reports.players.helpers import called

BY_HAND = """format = 3
name = "Test"

# The first session
[[Journal]]
day = 2
text = 'Met the reeve'  # he lies

[[character]]
name = "Mara"
id = "k3x9qa"
max_vit = 4

[[Journal]]
Day = 3
time = 18:00:00
text = \"\"\"
The ransom
is due\"\"\"
told = true
# check this

# The end
"""


def saved(table):
    return table.store.path.read_bytes().decode()


def a_long_journal(lines):
    tables = (f'\n[[journal]]\nday = {day + 1}\ntext = "Day {day} was wet."\n' for day in range(lines))
    return 'format = 2\nname = "Test"\n' + "".join(tables)


def test_lines_are_dated_and_only_the_told_reach_the_players():
    table = Table('journal He said "no" = yes; time +1d; tell The bridge is out')
    private, told = JournalLine(360, 'He said "no" = yes'), JournalLine(1800, "The bridge is out", told=True)
    assert table.campaign.journal == (private, told)
    assert players_view.view(table.campaign).told == (told,)


def test_telling_of_someone_hidden_warns():
    table = Table("add Vesper max_hp=5 hidden=yes")
    assert "Beware" in table.do("tell Vesper is near").said
    assert "Beware" not in table.do("journal Vesper is near").said


@pytest.mark.parametrize(
    ("line", "why"),
    [("tell", "TEXT is missing"), ('journal " "', "blank"), (f"tell {'a' * 2001}", "2000 letters")],
    ids=["missing", "blank", "long"],
)
def test_a_bad_line_is_refused(line, why):
    assert why in Table().refusal(line)


@pytest.mark.parametrize(
    ("lines", "text"), [(limits.JOURNAL_LINES, "a"), (256, "é" * 1000)], ids=["lines", "size"]
)
def test_a_full_journal_takes_no_more(lines, text):
    table = Table(campaign=Campaign("Test", journal=(JournalLine(0, text),) * lines))
    assert "5,000 lines and 500 KB" in table.refusal("journal a")


def test_the_journal_comes_last_in_the_save(tmp_path):
    with SavedTable(tmp_path / "save.toml", MARA) as table:
        before = saved(table)
        table.do("tell Rain; add Tam max_vit=3")
        assert saved(table).endswith('\n[[journal]]\nday = 1\ntime = "06:00"\ntext = "Rain"\ntold = true\n')
        assert saved(table.do("undo; undo")) == before


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_journal_written_by_hand_keeps_its_layout(tmp_path, newline):
    (save := tmp_path / "save.toml").write_bytes((text := BY_HAND.replace("\n", newline)).encode())
    with SavedTable(save) as table:
        by_hand = JournalLine(1800, "Met the reeve"), JournalLine(3960, "The ransom is due", told=True)
        assert table.campaign.journal == by_hand
        table.do("journal More; tell And more")
        assert save_files.load(save).campaign == table.campaign
        assert saved(table.reopened().do("undo; undo")) == text


def test_undoing_an_edit_brings_a_line_back_with_its_comment(tmp_path):
    with SavedTable(tmp_path / "save.toml", "journal One; journal Two; journal Three") as table:
        written = saved(table.edit('"Two"', '"2"  # mended'))
        assert '"Two"' in saved(table.do("undo"))
        assert saved(table.do("redo")) == written


def test_an_inline_list_gives_way_to_tables(tmp_path):
    (save := tmp_path / "save.toml").write_text('journal = [{ day = 2, text = "Rain" }]\n', encoding="utf-8")
    with SavedTable(save, MARA):
        assert save_files.load(save).campaign.journal == (JournalLine(1800, "Rain"),)


@pytest.mark.parametrize(
    ("table", "why"),
    [("[journal]\nday = 1", "double brackets"), ("[[journal]]\nday = 1", "journal line 1.*text is missing")],
)
def test_a_mistake_is_named(table, why):
    with pytest.raises(Refusal, match=why):
        Document.parse(f'name = "Test"\n{table}'.encode())


def test_history_stores_a_long_journal_once(tmp_path):
    (save := tmp_path / "save.toml").write_text(a_long_journal(2010), encoding="utf-8")

    def stored():
        with closing(sqlite3.connect(f"{save}.history")) as db:
            sizes = "sum(length(campaign)) FROM snapshot", "sum(length(encounters)) FROM prepared"
            return sum(db.execute(f"SELECT {size}").fetchone()[0] for size in sizes)

    with SavedTable(save, "add Mara max_hp=9") as table:
        before, journal = stored(), table.campaign.journal
        table.do("damage Mara 1; journal One; tell Two")
        assert stored() - before < 2000
        assert table.reopened().do("undo; undo").campaign.journal == journal
        assert save_files.load(save).campaign.journal == journal


def test_a_save_with_a_long_journal_is_recovered_whole(tmp_path):
    (save := tmp_path / "save.toml").write_text(a_long_journal(4000), encoding="utf-8")
    with SavedTable(save, MARA) as table:
        written = saved(table)
    save.write_text("[[character", encoding="utf-8")
    assert called("recover", save)[0] == 0
    assert save.read_bytes().decode() == written
