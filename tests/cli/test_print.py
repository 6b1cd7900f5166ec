import re
from html import unescape

import pytest

from tests.playing import SavedTable
from tests.reports.players.helpers import called

MARKUP = "<b>[[Bo]]</b> & {{ 7 }}"


@pytest.fixture
def table(tmp_path):
    with SavedTable(tmp_path / "save.toml", "add Ann CON=d10 PRE=d8", "damage Ann 6") as table:
        yield table


def printed(table):
    file = table.store.path.with_name("sheets.html")
    assert called("print", table.store.path, "--output", file) == (0, "", "")
    return file.read_text(encoding="utf-8")


def words(page):
    return " ".join(unescape(re.sub("<[^>]*>", " ", page.partition("<body>")[2])).split())


def test_each_track_has_a_box_for_every_value_and_marks_the_present_one(table):
    page = printed(table.do("injure Ann PRE; counter Ann arrows 2/3; counter Ann gold 250/900"))
    assert f"HP 14/20 {' '.join(map(str, range(21)))} Stamina 10/10" in words(page)
    assert "CON d10 d10 d8 d6 PRE d6 an Injury kills d8 d6" in words(page)
    assert "arrows 2/3 0 1 2 3 gold 250/900 Conditions WOUNDED" in words(page)
    assert re.findall('class="now">(.*?)<', page) == ["d10", "d6", "14", "10", "0", "2"]
    assert "VIT" not in page


def test_an_injured_con_leaves_boxes_for_when_it_has_mended(table):
    page = words(printed(table.do("injure Ann CON")))
    assert f"HP 14/16 {' '.join(map(str, range(21)))} 20 once CON mends" in page
    assert f"Stamina 8/8 {' '.join(map(str, range(11)))} 10 once CON mends" in page


def test_it_says_when_each_rest_next_counts_except_for_someone_away(table):
    assert "Next Short Rest: now, 3 left. Next Long Rest: now." in words(printed(table))
    assert "Next Short Rest: at 12:00." in words(printed(table.do("rest short")))
    assert "Next" not in words(printed(table.do("away Ann")))


def test_a_right_to_left_name_is_kept_apart_from_its_figures(table):
    assert "<bdi>سهام</bdi> <span>2/3" in printed(table.do("counter Ann سهام 2/3"))


def test_a_vitality_table_gets_dice_and_nothing_of_the_other_game(table):
    page = words(printed(table.do("remove Ann; add Bo max_vit=4; wound Bo 1; spend Bo 1")))
    assert "VIT 3/4 Ready Ready Used Wounded" in page
    assert not any(word in page for word in ("HP", "Stamina", "Injury", "Rank"))


def test_only_the_living_party_gets_sheets_and_nothing_is_secret(table):
    table.do("add wolf; add Spy CON=d8 hidden=yes; add Vesper CON=d8 alias=Stranger; note Ann traitor")
    table.do("condition Ann Cursed secret=yes; add Old CON=d8; set Old dead=yes; supply rations 9")
    page = printed(table)
    assert re.findall("<h2>(.*?)</h2>", page) == ["Ann", "Stranger", "Supplies"]
    assert "Dead: Old" in page
    assert not any(secret in page for secret in ("Wolf", "Spy", "Vesper", "traitor", "Cursed"))


def test_markup_stays_text_and_the_page_can_be_written_again(table):
    table.do(f'set Ann alias="{MARKUP}"; condition Ann "{MARKUP}"; counter Ann "{MARKUP}" 1')
    page = printed(table)
    assert "<b>" not in page and words(page).count(MARKUP) == 3
    assert not re.search("<script|<link|src=|url\\(", page)
    assert printed(table) == page


@pytest.mark.parametrize(
    ("output", "sentence"),
    [
        ("save.toml", "left alone. Try sheets.html."),
        ("save.toml.history", "left alone. Try sheets.html."),
        (".", "is not a file. Name one, such as sheets.html."),
        ("nowhere/sheets.html", "Cannot write"),
    ],
)
def test_a_bad_output_is_refused_and_changes_nothing(table, tmp_path, output, sentence):
    before = {file: file.read_bytes() for file in tmp_path.glob("save.*")}
    status, _, errors = called("print", table.store.path, "--output", tmp_path / output)
    assert status == 1 and sentence in errors
    assert {file: file.read_bytes() for file in tmp_path.glob("save.*")} == before


def test_with_no_save_it_prints_the_last_campaign(table):
    called("do", table.store.path, "heal Ann 1")
    assert "HP 15/20" in words(called("print", "--output", "-")[1])


def test_it_needs_no_history_and_writes_nothing_beside_the_save(table, tmp_path):
    (folder := tmp_path / "copy").mkdir()
    (folder / "save.toml").write_bytes(table.store.path.read_bytes())
    (folder / "save.toml.history").write_bytes(b"damaged")
    before = {file: file.read_bytes() for file in folder.iterdir()}
    assert "HP 14/20" in words(called("print", folder / "save.toml", "--output", "-")[1])
    assert {file: file.read_bytes() for file in folder.iterdir()} == before
