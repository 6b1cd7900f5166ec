import pytest

from tests.playing import MARA, TAM, SavedTable


@pytest.fixture
def table(tmp_path):
    with SavedTable(tmp_path / "save.toml", MARA, TAM) as saved:
        yield saved


@pytest.mark.parametrize(
    ("script", "line"),
    [
        pytest.param("fight; condition Mara Dazed turn=Tam", "next", id="start of a turn"),
        pytest.param("fight; condition Mara Dazed for=1r ends=end; next; next", "next", id="end of a turn"),
        pytest.param("fight; condition Mara Dazed turn=Tam", "end", id="end of the fight"),
        pytest.param("condition Mara Dazed for=1h; timer torch 1h", "time +1h", id="clock"),
        pytest.param("condition Mara Dazed until=long; damage Mara 9; fight", "rest safe", id="rest"),
    ],
)
def test_undo_brings_back_an_expired_condition(table, script, line):
    before = table.do(script).campaign
    assert not table.do(line)["Mara"].running_conditions
    assert table.do("undo").campaign == before
    assert table["Mara"].running_conditions


def test_a_paused_fight_is_all_there_after_a_restart(table):
    table.do("add wolf count=3; hide Wolf2; fight; next; next; delay; order Wolf3; leave Mara")
    before = table.do("condition Tam Dazed for=2r ends=end; counter Tam arrows 3; timer torch 1h").campaign
    assert table.reopened().campaign == before
    assert table["Wolf2"].hidden
    assert [table.do("next").shown["turn"] for _ in range(3)] == ["Wolf3", "Wolf1", "Wolf3"]


def test_redo_replays_the_roll(table):
    rolled, after = table.do("damage Mara 10d2").said, table.campaign
    assert table.do("undo").reads("hp=24").do("redo").said == f"Redid: damage Mara 10d2\n{rolled}"
    assert table.campaign == after


def test_a_checkpoint_is_a_bookmark_and_a_rewind_can_be_undone(table):
    assert table.do("checkpoints").said == "There are no checkpoints"
    table.do("damage Mara 1; checkpoint before the ambush; damage Mara 2; damage Mara 4")
    assert "before the ambush" in table.do("checkpoints").said
    table.do("rewind BEFORE the ambush").reads("hp=23").do("undo").reads("hp=17")
    table.do("rewind #5").reads("hp=21")
    assert "Did you mean before the ambush?" in table.refusal("rewind before ambush")


def test_a_refusal_changes_nothing_and_is_no_undo_step(table):
    saved = table.do("damage Mara 1").store.path.read_bytes()
    table.refusal("spend Tam,Mara 6")
    assert table.store.path.read_bytes() == saved
    table.do("undo").reads("hp=24")
