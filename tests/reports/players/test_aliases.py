"""The real name behind an alias is a secret like any other."""

import pytest

from emberwatch.reports.players import players_view
from emberwatch.rules.creatures import roster
from emberwatch.ui.drawing.players_board import sections
from tests.playing import SavedTable
from tests.reports.players.helpers import ANN, Recorded, all_they_get, called, lines_about, shown, told

VESPER = "add Vesper CON=d8 side=foe"
HOODED = 'alias="Hooded figure"'
MASK = f"set Vesper {HOODED}"


@pytest.mark.parametrize(
    "script",
    [
        pytest.param(f"{VESPER} {HOODED}; fight Vesper,Ann; damage Vesper 16", id="from the start"),
        pytest.param(f"{VESPER}; damage Vesper 16; {MASK}", id="earlier lines"),
        pytest.param(f"{VESPER}; fight; {MASK}; remove Vesper", id="removed"),
        pytest.param(
            f'{VESPER}; {MASK}; rename Vesper Sable; set Sable alias=""', id="renamed, then cleared"
        ),
        pytest.param(f'{VESPER}; {MASK}; set Vesper name=Sable alias=""', id="renamed as it is cleared"),
        pytest.param(f"{VESPER}; set Vesper name=Sable {HOODED}", id="renamed as it is given"),
        pytest.param(f"{VESPER} {HOODED} hidden=yes; reveal Vesper", id="revealed"),
        pytest.param(f'{VESPER} {HOODED}; set Vesper alias=""; set Vesper alias=Monk', id="given again"),
        pytest.param(f"add Vesper CON=d8; damage Vesper 3; {MASK}; rest short; fight", id="in the party"),
        pytest.param(f"{VESPER} {HOODED} count=3; fight Vesper2,Ann", id="numbered copies"),
        pytest.param(
            f"{VESPER} {HOODED} count=3; group foes as=Vespers; fight Vespers,Ann", id="a group's name"
        ),
        pytest.param(f'{VESPER} {HOODED}; condition Ann "Marked by Vesper" 2', id="a later label"),
        pytest.param(f'{VESPER}; counter Ann "Vesper\'s coins" 3; {MASK}', id="an earlier label"),
        pytest.param(
            f"{VESPER}; condition Ann \"Vesper's hex\"; clear Ann Vesper's hex; {MASK}", id="a cleared label"
        ),
    ],
)
def test_the_players_get_the_alias_and_never_the_name(script):
    got = all_they_get(Recorded(ANN, script))
    assert "Vesper" not in got and "Hooded figure" in got


def test_clearing_it_tells_who_they_were_and_shows_the_labels_that_name_them():
    table = Recorded(ANN, f"{VESPER} {HOODED}", 'condition Ann "Marked by Vesper"', 'set Vesper alias=""')
    assert told(table).splitlines()[-3:] == [
        "- 06:00 Hooded figure: arrives",
        "- 06:00 Vesper: unmasked, no longer known as Hooded figure",
        "- 06:00 Ann: Marked by Vesper",
    ]
    assert "Marked by Vesper" in shown(table) and "Hooded" not in shown(table)


def test_the_alias_of_someone_hidden_is_secret_until_they_are_revealed():
    table = Recorded(ANN, f"{VESPER} {HOODED} hidden=yes", 'condition Ann "Watched by a figure"')
    table.do('condition Ann "Marked by Vesper"')
    assert "figure" not in all_they_get(table)
    table.do("reveal Vesper")
    assert "Watched by a figure" in shown(table) and "Vesper" not in all_they_get(table)


def test_hiding_them_withdraws_a_cleared_label_that_used_the_alias():
    table = Recorded(ANN, f"{VESPER} {HOODED}", 'condition Ann "Figure\'s hex"', "clear Ann Figure's hex")
    assert lines_about("hex", table) and not lines_about("hex", table.do("hide Vesper"))


def test_one_marker_however_many_go_by_a_name():
    table = Recorded(ANN, f"{VESPER} count=2 alias=Ann", "damage Vesper2 1", "fight Vesper2,Ann,Vesper1")
    drawn = sections(players_view.view(table.campaign), (), 100, 20)
    order, creatures = drawn["order"][0].plain, "".join(row.plain for row in drawn["party"] + drawn["foes"])
    assert "► Ann is up" in order and creatures.count("►") == 1 and "► Ann hurt" in creatures
    assert "Blessed by Ann" in shown(table.do('condition Ann "Blessed by Ann"'))


def test_the_referee_can_use_an_alias_that_means_one_character():
    table = Recorded(ANN, f"{VESPER} {HOODED}", "add Hob CON=d8", "add Double CON=d8 alias=Ann")
    table.do("damage Hooded figure 1", "damage hood 2", "damage ho 4", "damage Ann 8")
    assert [table[name].health.hp for name in ("Vesper", "Hob", "Ann", "Double")] == [13, 12, 12, 16]
    table.do(f"set Hob {HOODED}")
    assert "the alias of Vesper or Hob" in table.refusal("damage hood 1")


def test_a_template_keeps_its_alias():
    assert roster.as_template(Recorded(f"{VESPER} {HOODED}")["Vesper"]).alias == "Hooded figure"


def test_hand_edits_keep_the_secret(tmp_path):
    with SavedTable(tmp_path / "save.toml", ANN, VESPER, "fight Vesper,Ann") as table:
        table.edit('name = "Vesper"', 'name = "Vesper"\nalias = " Hooded figure"')
        assert table.shown["characters"][1]["alias"] == "Hooded figure"
        table.do("damage Vesper 16").edit("Vesper", "Sable").do("remove Sable")
        _, recap, errors = called("log", table.store.path, "--markdown")
    assert recap.count("Hooded figure") == 2 and not errors
    assert "Vesper" not in recap and "Sable" not in recap


def test_an_alias_is_saved_until_it_is_cleared(tmp_path):
    with SavedTable(tmp_path / "save.toml", f"{VESPER} {HOODED}") as table:
        assert table.reopened()["Vesper"].alias
        assert "alias" not in table.do('set Vesper alias=""').store.path.read_text()
