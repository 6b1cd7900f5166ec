import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from emberwatch import cli
from emberwatch.dispatch import Store
from emberwatch.storage.disk import files
from tests.storage.helpers import PROGRAM, RIDGE, edit, hp, on_disk, play, run, standing

EDIT = "an edit to the save"


def test_parallel_calls_of_do_and_an_open_store_lose_no_update(store, save):
    start = store.campaign.clock
    command = [*PROGRAM, "do", save, "time +1h", "time +1h"]
    calls = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(6)]
    for call in calls:
        run(store, "time +1m")
        assert call.wait() == 0
    store.poll()
    assert store.campaign.clock == on_disk(save).clock == start + 12 * 60 + 6
    assert sorted(standing(store)) == ["time +1h"] * 12 + ["time +1m"] * 6


def test_stores_that_write_at_once_lose_no_update(save, opened):
    def referee(_):
        with closing(Store(save)) as store:
            for _ in range(30):
                run(store, "time +1m")
            return store.trouble

    start = on_disk(save).clock
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(referee, range(3))) == [None] * 3
    assert (on_disk(save).clock, standing(opened(save))) == (start + 90, ["time +1m"] * 90)


@pytest.mark.parametrize("line", ["damage Mara 3", "roll d6"])
def test_a_poll_shows_what_another_writer_did(store, save, line):
    heard = []
    store.subscribe(lambda: heard.append(standing(store)))
    campaign = play(save, line)
    assert (store.poll(), store.poll()) == (True, False)
    assert (heard, store.campaign) == ([[line]], campaign)


def test_a_lock_held_too_long_is_trouble_that_passes(save, opened):
    store = opened(save, patience=0.01)
    with files.Lock(save).held(0):
        run(store, "damage Mara 3")
        assert "Another Emberwatch" in str(store.trouble) and save.read_text() == RIDGE
    store.poll()
    assert (store.trouble, hp(on_disk(save))) == (None, 11)


def test_a_poll_that_meets_another_writer_raises_no_alarm(store, save):
    play(save, "damage Mara 3")
    with files.Lock(save).held(0):
        store.poll()
    assert store.trouble is None


def test_an_outside_edit_is_one_undo_step_however_many_see_it(save, opened):
    one, two = opened(save), opened(save)
    run(one, "damage Mara 1")
    edit(save, "hp = 13", "hp = 19")
    assert one.poll() and two.poll()
    run(two, "damage Mara 2")
    assert standing(two) == ["damage Mara 1", EDIT, "damage Mara 2"]
    assert [hp(play(save, line)) for line in ("undo", "undo", "redo")] == [19, 13, 19]


def test_an_edit_made_while_closed_is_an_undo_step_too(save):
    edit(save, "hp = 14", "hp = 19")
    assert hp(play(save, "undo")) == 14


def test_an_edit_is_seen_even_with_the_same_size_and_date(store, save):
    was = save.stat()
    edit(save, "hp = 14", "hp = 19")
    os.utime(save, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert store.poll() and hp(store.campaign) == 19


def test_a_new_comment_is_kept_and_is_no_undo_step(store, save):
    edit(save, "hp = 14", "hp = 14  # bruised")
    run(store, "damage Mara 1")
    assert "hp = 13  # bruised" in save.read_text() and standing(store) == ["damage Mara 1"]


@pytest.mark.parametrize(
    "new, expected",
    [
        pytest.param("hp = 20", "hp = 17", id="valid edit"),
        pytest.param("hp = ", "hp = ", id="half-typed edit"),
    ],
)
def test_an_editor_that_saves_in_the_middle_of_a_write_is_not_overwritten(
    store, save, monkeypatch, new, expected
):
    def editor_saves(descriptor):
        monkeypatch.setattr(os, "fsync", fsync)
        edit(save, "hp = 14", new)

    fsync = os.fsync
    monkeypatch.setattr(os, "fsync", editor_saves)
    run(store, "damage Mara 3")
    assert save.read_text() == RIDGE.replace("hp = 14", expected)


@pytest.mark.parametrize("half_done", ["hp = ", "hpp = 14", 'hp = "lots"'])
def test_an_invalid_save_is_never_overwritten_and_play_resumes_once_it_is_mended(store, save, half_done):
    edit(save, "hp = 14", half_done)
    run(store, "damage Mara 3")
    store.poll()
    assert store.trouble and hp(store.campaign) == 11
    assert save.read_text() == RIDGE.replace("hp = 14", half_done)
    edit(save, half_done, "hp = 20")
    store.poll()
    assert (store.trouble, hp(on_disk(save)), standing(store)) == (None, 17, [EDIT, "damage Mara 3"])


def test_mid_fight_a_character_added_by_hand_joins_last_and_one_who_left_stays_out(save):
    play(save, "add Tam max_vit=3", "fight", "leave Tam")
    save.write_text(save.read_text() + '\n[[character]]\nname = "New"\nmax_vit = 3\n')
    assert on_disk(save).fight.order == ("Mara", "Ridge Wolf", "New")
    assert play(save, "next", "next").fight.turn == "New" == on_disk(save).fight.turn


def test_mid_fight_a_character_renamed_by_hand_keeps_the_turn(save):
    play(save, "fight", "next")
    save.write_text(save.read_text().replace('name = "Ridge Wolf"', 'name = "Greyback"'))
    assert (on_disk(save).fight.order, on_disk(save).fight.turn) == (("Mara", "Greyback"), "Greyback")


@pytest.mark.parametrize(
    "new_name, status",
    [
        pytest.param("Greyback", 1, id="its target is renamed"),
        pytest.param("Ridge Wolf", 0, id="its target stays"),
    ],
)
def test_a_batch_that_an_editor_overtakes_is_all_or_nothing(
    save, opened, monkeypatch, capsys, new_name, status
):
    edited = RIDGE.replace("Ridge Wolf", new_name).replace("hp = 14", "hp = 20")

    def editor_saves(descriptor):
        if list(save.parent.glob("*.tmp")):
            monkeypatch.setattr(os, "fsync", fsync)
            save.write_text(edited)

    fsync = os.fsync
    monkeypatch.setattr(os, "fsync", editor_saves)
    batch = ["damage Mara 3", "keep Mara", 'wound "Ridge Wolf" 1']
    assert cli.main(["do", str(save), *batch]) == status
    store = opened(save)
    kept = "Mara" in [template.name for template in store.templates()]
    if status:
        assert (save.read_text(), standing(store), kept) == (edited, [EDIT], False)
    else:
        assert (standing(store), kept) == ([EDIT, *batch], True)
        assert "HP 20 → 17" in capsys.readouterr().out
