"""A campaign as release 2 left it, with the log and the JSON that it printed. Never remake these files."""

import json
import shutil
from contextlib import closing

import pytest

from emberwatch.storage.disk import paths
from emberwatch.web.links import Links, NoSuchLink
from tests.playing import SavedTable
from tests.reports.players.helpers import called
from tests.storage.helpers import EVERY_KEY

FIXTURE = EVERY_KEY.parents[1] / "format-2"
TOKENS = {
    it["name"]: token for token, it in json.loads((FIXTURE / "links.json").read_bytes())["players"].items()
}


@pytest.fixture
def save(tmp_path):
    save = (shutil.copytree(FIXTURE, tmp_path / "copy") / "barrow.toml").resolve()
    paths.links(save).parent.mkdir()
    shutil.copy(FIXTURE / "links.json", paths.links(save))
    shutil.copy(FIXTURE / "bestiary.toml", paths.bestiary())
    return save


@pytest.fixture
def table(save):
    with SavedTable(save) as table:
        yield table


def is_within(old, new):
    """Tells whether the new JSON has all that the old had. Keys may be added."""
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return all(is_within(it, new[key]) for key, it in old.items()) if isinstance(old, dict) else old == new


def test_it_is_read_as_it_was_printed_and_left_alone(save):
    assert called("log", save, "--all") == (0, (FIXTURE / "log.txt").read_text(encoding="utf-8"), "")
    assert is_within(
        json.loads((FIXTURE / "show.json").read_bytes()), json.loads(called("show", save, "--json")[1])
    )
    assert all(it.read_bytes() == (save.parent / it.name).read_bytes() for it in FIXTURE.iterdir())


def test_its_secrets_stay_secret(save):
    status, told, _ = called("log", save, "--markdown")
    assert status == 0 and "Hooded man: arrives" in told and "Mara HP 19 → 24: Short Rest" in told
    assert not [it for it in ("Spy", "Vesper", "Doom", "Magic 1 → 5", "ferryman") if it in told]


def test_it_opens_with_no_edit_and_can_redo(table):
    assert (table.store.take_notices(), table.store.timeline.cursor) == ([], (51, 52))
    assert "healed 1" in table.do("redo").said


def test_it_undoes_to_the_start_and_redoes_with_everyone_the_same(table):
    table.do("damage Mara 1")
    present, tam = table.campaign, table["Tam"].id
    steps = 0
    while table.store.timeline.head > 4:
        table.do("undo theirs" if table.store.timeline.entry(table.store.timeline.head).request else "undo")
        steps += 1
        assert tam in table.campaign.by_id
    assert table["Tom"].id == tam and "# owes the ferryman" in table.store.path.read_text(encoding="utf-8")
    assert table.do(*["redo"] * steps).campaign == present


def test_its_checkpoints_are_there(table):
    assert table.store.checkpoints() == {"at the inn": 7, "mid-fight": 43}
    assert "was called Tam" in table.do("rewind at the inn").said
    assert table.names == ["Mara", "Tom", "Wren", "Pip", "Oda"]


def test_its_steps_can_be_reverted(table):
    everyone = list(table.campaign.by_id)
    table.do("revert 40").reads("hp=16", "Wolf1").reads("stamina=10").reads("hp=14", "Vesper")
    assert list(table.campaign.by_id) == everyone


def test_its_request_can_be_granted_and_its_template_added(table):
    table.do("grant").reads("hp=12", "Tam").do("add Veteran").reads("hp=24", "Veteran")


def test_its_links_follow_a_rename_and_do_not_pass_to_a_namesake(table):
    for _ in "as release 2 wrote them", "as rewritten":
        with closing(Links(table.store)) as links:
            assert [links.name_for(TOKENS[it]) for it in ("Mara", "Tom", "Wren")] == ["Mara", "Tam", "Wren"]
            with pytest.raises(NoSuchLink):
                links.name_for(TOKENS["Oda"])
            links.save()
    with closing(Links(table.do("rewind at the inn").store)) as links:
        assert links.name_for(TOKENS["Oda"]) == "Oda"
