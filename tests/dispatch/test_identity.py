"""Who is who: through commands, undo, reverts and edits by hand. A link is the proof."""

import re
from contextlib import closing

import pytest

from emberwatch.web.links import Links, NoSuchLink
from tests.playing import MARA, TAM, SavedTable


@pytest.fixture
def table(tmp_path):
    with SavedTable(tmp_path / "save.toml", MARA, TAM) as table:
        yield table


@pytest.fixture
def holder(table):
    """Tells whose page Mara's link opens now."""
    with closing(Links(table.store)) as links:
        token = links.token_of("Mara")

        def holder():
            try:
                return links.name_for(token)
            except NoSuchLink:
                return None

        yield holder


def maras_table(table):
    text = table.store.path.read_text(encoding="utf-8")
    return next(f"[[character]]{it}" for it in text.split("[[character]]") if '"Mara"' in it)


def without_id(text):
    return re.sub(r"(?m)^id = .*\n", "", text)


def test_a_newcomer_with_the_same_dice_is_someone_else(table, holder):
    mara = maras_table(table)
    table.edit(mara, without_id(mara).replace("Mara", "Zed"))
    assert holder() is None
    assert table.do("undo").names == ["Mara", "Tam"] and holder() == "Mara"


def test_a_rename_by_hand_is_followed_whatever_else_changes(table, holder):
    mara = maras_table(table)
    table.edit(mara, mara.replace("Mara", "Zed").replace("d12", "d10"))
    assert holder() == "Zed"


def test_a_table_that_loses_its_id_is_known_by_its_name(table, holder):
    mara = maras_table(table)
    assert (
        holder() == "Mara" and table.edit(mara, without_id(mara)).do("damage Mara 1") and holder() == "Mara"
    )


@pytest.mark.parametrize("place", ["{copy}{mara}", "{mara}{copy}"], ids=["above", "below"])
def test_a_copied_table_is_someone_new(table, holder, place):
    mara = maras_table(table)
    table.edit(mara, place.format(mara=mara, copy=mara.replace("Mara", "Zed"))).do("damage Zed 1")
    assert holder() == "Mara"
    assert len(set(re.findall(r"(?m)^id = .*", table.store.path.read_text(encoding="utf-8")))) == 3


def test_of_two_renamed_copies_neither_gets_the_link(table, holder):
    mara = maras_table(table)
    table.edit(mara, mara.replace("Mara", "Zed") + mara.replace("Mara", "Yan"))
    assert holder() is None


@pytest.mark.parametrize("script", ["remove Mara", "undo; undo", "rename Mara Zed; remove Zed"])
def test_a_namesake_is_someone_new(table, holder, script):
    table.do(script, MARA)
    assert holder() is None


def test_a_revert_keeps_the_ids_of_those_who_arrived_after_the_mistake(table):
    table.do("damage Mara 1; add Ilse CON=d8")
    ilse = table["Ilse"].id
    assert table.do("revert 4")["Ilse"].id == ilse


def test_an_imported_character_is_someone_new(table, tmp_path):
    with SavedTable(tmp_path / "other.toml", "add Ilse CON=d8", f'import "{table.store.path}" Mara') as other:
        assert other["Mara"].id not in ("", table["Mara"].id)


@pytest.mark.parametrize("later", ["supply Doom 5", "supply Doom 5; supply Doom off"])
def test_a_revert_that_would_show_a_secret_supply_is_refused(table, later):
    table.do("supply Doom 3 secret=yes", later)
    assert 'would show the players "Doom"' in table.refusal("revert 4")
