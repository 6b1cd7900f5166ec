"""Players' steps through retries, undo, redo, revert and other processes."""

import pytest

from emberwatch.commands import action
from emberwatch.dispatch import Store
from emberwatch.model.refusal import Refusal
from emberwatch.storage.disk import files
from tests.phones import PhoneTable, tap


@pytest.fixture
def table(tmp_path):
    with PhoneTable(tmp_path / "save.toml") as table:
        yield table


@pytest.fixture
def serving(table):
    """As another process has it."""
    store = Store(table.store.path)
    yield store
    store.close()


@pytest.mark.parametrize("restart", [False, True], ids=["running", "restarted"])
@pytest.mark.parametrize(
    ("players", "then", "used"),
    [
        ("ask", "", 0),
        ("ask", "grant", 1),
        ("ask", "refuse", 0),
        ("ask", "undo theirs", 0),
        ("ask", "rewind 3", 0),
        ("act", "", 1),
        ("act", "undo theirs", 0),
        ("act", "revert 5", 0),
        ("act", "undo theirs; rename Mara Mira", 0),
    ],
)
def test_a_retried_tap_never_applies_twice(table, players, then, used, restart):
    table.do(f"setup players={players}").tap("spend 1", id_="once").do(then)
    who, before = table.names[0], table.campaign
    assert not tap((table.reopened() if restart else table).store, who, "spend 1", "once")
    assert table.campaign == before
    table.reads(f"used={used}", who)


def test_two_phones_may_use_one_id_and_two_processes_share_what_was_taken(table, serving):
    assert tap(serving, "Mara", "spend 1", "a") and tap(serving, "Tam", "spend 1", "a")
    assert not tap(table.store, "Mara", "spend 1", "a")
    with pytest.raises(Refusal, match="no usable id"):
        tap(serving, "Mara", "spend 1", "a b")


def test_undo_and_redo_pass_over_requests_and_keep_them(table):
    table.do("damage Mara 1; damage Mara 2").tap("spend 1").tap("heal 3", "Tam")
    waiting = table.due
    for line, hp in ("undo", 23), ("undo", 24), ("redo", 23), ("redo", 21):
        assert table.do(line).reopened().reads(f"hp={hp}").due == waiting
    assert table.refusal("redo") == "There is nothing to redo."
    entries = table.store.timeline.cursor.last
    assert table.do("undo; undo; redo; redo").store.timeline.cursor.last == entries
    table.do("grant; undo").reads("used=0 hp=21")
    assert table.due == waiting


def test_a_request_does_not_cost_the_referee_a_redo(table):
    table.do("damage Mara 4; undo").tap("spend 1").do("redo").reads("hp=20")
    assert table.due == ["Mara asks to spend 1 AD"]


def test_undo_must_say_whose_once_a_player_has_acted(table, serving):
    table.do("setup players=act; damage Mara 4")
    tap(serving, "Mara", "spend 2")
    tap(serving, "Tam", "heal 1")
    assert "(Mara) spend 2 AD" in table.refusal("undo")
    table.reads("hp=20 used=2").do("undo mine").reads("hp=24 used=2")
    assert table.said.endswith("Kept: (Mara) spend 2 AD")
    table.do("undo theirs").reads("used=0").do("redo").reads("hp=24 used=2")
    assert table.due == ["Tam asks to heal 1 HP"]


def test_an_undo_by_entry_takes_that_step_whatever_has_arrived(table):
    table.do("setup players=act").tap("spend 2").tap("stamina 1").do("undo entry=5").reads(
        "used=0 stamina=11"
    )
    assert "neither" in table.refusal("undo entry=2")


def test_a_step_that_a_players_depends_on_stays(table):
    table.do("setup players=act; spend Mara 5; refresh Mara").tap("spend 2")
    assert "would no longer fit: (Mara) spend 2 AD" in table.refusal("undo mine")
    table.reopened().reads("used=2")


def test_a_request_follows_an_undone_rename_and_goes_with_an_undone_arrival(table):
    table.do("rename Tam Tom").tap("spend 1", "Tom").do("undo")
    assert table.due == ["Tam asks to spend 1 AD"]
    assert "Dropped with it: (Tam asks) spend 1 AD" in table.do("undo").said


@pytest.mark.parametrize("elsewhere", [False, True], ids=["here", "another process"])
def test_taking_back_a_run_keeps_what_players_did_meanwhile(table, serving, elsewhere):
    start = table.do("setup players=act").store.position
    phones = serving if elsewhere else table.store
    table.do("damage Mara 1")
    tap(phones, "Mara", "spend 2")
    table.do("damage Mara 1")
    tap(phones, "Tam", "damage 3")
    table.store.return_to(start)
    assert table.reads("hp=24 used=2").due == ["Tam asks to take 3 damage"]
    assert table.store.return_to(start) == ()
    serving.dispatch(action.parse("heal Tam 1"))
    with pytest.raises(Refusal, match="changed from elsewhere"):
        table.store.return_to(start)


def test_revert_replays_players_steps_and_the_answers_to_them(table):
    table.do("setup players=act; damage Mara 9").tap("trance 2").tap('commit 1 x" secret=yes').tap("damage 4")
    table.do("halve request=8; revert 5").reads("hp=22 magic=1")
    assert [it.name for it in table["Mara"].vitality.effects] == ['x" secret=yes']
    assert "would no longer fit" in table.refusal("revert 6")


def test_a_players_line_is_no_command_whatever_they_are_called(table):
    table.do('rename Mara "remove Tam"').tap("spend 1", "remove Tam")
    with pytest.raises(Refusal, match="is not a command"):
        action.parse(table.store.timeline.entry(table.store.timeline.head).line)


def test_a_tap_taken_while_the_save_is_busy_is_saved_once_after_others_play(table):
    serving = Store(table.do("setup players=act").store.path, patience=0)
    with files.Lock(serving.path).held(0):
        assert tap(serving, "Mara", "spend 2", "a") and not tap(serving, "Mara", "spend 2", "a")
        assert serving.has_unsaved_play
    table.do("damage Mara 4")
    serving.poll()
    serving.close()
    table.reopened().reads("hp=20 used=2")
    assert "A player has acted" in table.refusal("undo")


def test_only_a_step_puts_a_preview_out_of_date(table):
    start = table.do("setup players=act").store.position
    assert not table.tap("damage 1").store.has_moved_on_from(start)
    assert table.tap("spend 1").store.has_moved_on_from(start)
