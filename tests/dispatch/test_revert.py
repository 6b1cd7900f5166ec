from contextlib import suppress
from itertools import count
from random import Random

import pytest

from emberwatch.commands.action import parse
from emberwatch.dispatch import revert
from emberwatch.model import limits
from emberwatch.model.refusal import Refusal
from emberwatch.reports import log, narration
from tests.commands.lines import CAST, any_line
from tests.playing import MARA, TAM, Loaded, SavedTable, lines
from tests.reports.players.helpers import Recorded, all_they_get, called, told
from tests.storage.helpers import EVERY_KEY, beside, edit, hp, on_disk, play, run

MISTAKE = 4  # the number of the first entry that a test plays
WOLVES = "add Wolf CON=d8 PRE=d6 side=foe count=2"


@pytest.fixture
def table(tmp_path):
    with SavedTable(tmp_path / "table.toml", MARA, TAM) as table:
        yield table


def marked(table, script):
    """Plays it, and gives the command that reverts the step with a ! before it."""
    for line in lines(script):
        table.run(line.removeprefix("!"))
        if line.startswith("!"):
            mistake = table.store.timeline.head
    return f"revert {mistake}"


def story(table):
    return list(table.store.timeline.story_backwards())[::-1]


def full_log(table):
    return "\n".join(log.as_text(table.store.timeline.log_forwards()))


def test_the_mistake_leaves_the_story_and_later_lines_carry_the_right_numbers(table):
    table.do("damage Mara 9; time +1h; damage Mara 2; revert 4").reads("hp=22 time=07:00")
    assert table.said == 'Reverted entry 4, "damage Mara 9"\nMara HP 13 → 22'
    assert "HP 24 → 22: 2 damage" in told(table) and "9" not in told(table) and "evert" not in told(table)
    latest = next(narration.lines(table.campaign, table.store.timeline.story_backwards()))
    assert latest.sentence.deed == " takes 2 damage, HP 22"
    assert "HP 24 → 15: 9 damage (reverted by entry 7)" in full_log(table)
    assert "HP 15 → 13: 2 damage\n" in full_log(table)
    timeline = table.store.timeline
    assert list(timeline.log_backwards(5)) == list(timeline.log_forwards())[4::-1]


def test_it_is_one_step_that_outlives_the_program(table):
    before = table.do("damage Mara 9; damage Mara d6").campaign, told(table)
    after = table.do("revert 4").campaign, told(table)
    assert hp(after[0]) == hp(before[0]) + 9
    assert (table.reopened().do("undo").campaign, told(table)) == before
    assert "reverted by" not in full_log(table)
    assert (table.reopened().do("redo").campaign, told(table)) == after


def test_the_preview_changes_nothing_and_equals_the_result(table):
    before = table.do("damage Mara 9; damage party d6").campaign
    preview = table.store.preview(parse(f"revert {MISTAKE}"))
    assert table.campaign == before
    assert (table.do("revert #4").campaign, table.events) == (preview.campaign, preview.events)


DIFFERENCES = {
    "a condition": ("!condition Tam Prone", "Tam: Prone cleared"),
    "a cleared condition": ("condition Tam Prone; !clear Tam Prone", "Tam: Prone"),
    "a note": ("!note Tam owes", "Tam: their note changed"),
    "a timer": ("!timer Torch 1h", "The campaign's timers changed"),
    "a fight": ("!fight", "No fight is on"),
    "a turn": ("fight; next; !next", "Tam: takes the turn\nRound 1"),
    "nothing": ("!roll d20", "The campaign stands as it did, and only its story changes"),
    "someone who was missing": ("!remove Tam; damage party 1", "Now included in entry 5: Tam"),
    "a death": ("!set Tam dead=yes", "Tam: alive again"),
}


@pytest.mark.parametrize(("script", "said"), DIFFERENCES.values(), ids=DIFFERENCES)
def test_it_tells_what_differs(table, script, said):
    assert said in table.do(marked(table, script)).said


def test_a_difference_is_told_once(table):
    table.do("supply rations 10; supply rations -2; revert 5")
    assert table.said.splitlines()[1:] == ["rations 8 → 10"]


MISFITS = {
    "nobody of that name": ("!add Ilse CON=d8; damage Ilse 1", '"Ilse" is not anyone here'),
    "too few dice": ("spend Tam 6; !refresh Tam; spend Tam 1", "Tam"),
    "a Check on a changed die": ("!injure Mara CON; check Mara CON+PRE", "other dice"),
    "a roll for one more": ("!add Ilse CON=d8; check party CON+CON", "other dice"),
    "a roll for one fewer": ("!remove Tam; fight all roll=d20", "other dice"),
    "a shown roll of other dice": (
        "attack Tam Axe d6; !attack Tam Axe d12; strike Tam Axe at=Mara rolled=11",
        "other dice",
    ),
    "a start of a name": ("!rename Tam Tom; damage T 1", '"T" would mean Tam, not Tom'),
    "the same, for set": ("!rename Tam Tom; set T hp=1", '"T" would mean Tam, not Tom'),
    "a pattern": ("!rename Tam Tom; damage T* 1", '"T*" would mean Tam, not Tom'),
    "an encounter": ("encounter Cave; !encounter Cave name=Crypt; discard C", "Cave, not Crypt"),
    "other numbers": (f"!{WOLVES}; add Wolf CON=d8 count=1", "bring in Wolf1, not Wolf3"),
    "another's turn": ("fight; !next; next", "give the turn to Tam, not Mara"),
    "a turn that was skipped": (f"{WOLVES}; fight Mara,Wolf1,Tam; !damage Wolf1 99; next", "Wolf1, not Tam"),
}


@pytest.mark.parametrize(("script", "why"), MISFITS.values(), ids=MISFITS)
def test_a_later_step_that_would_not_fit_is_refused_by_name(table, script, why):
    line = marked(table, script)
    before, last = table.campaign, table.store.timeline.head
    refusal = table.refusal(line)
    assert f'entry {last} ("{lines(script)[-1]}") would no longer fit' in refusal and why in refusal
    assert (on_disk(table.store.path), table.store.timeline.cursor.last) == (before, last)


def test_one_roll_for_a_group_stays_with_a_member_fewer(table):
    left = hp(table.do("add Ilse CON=d8; damage party 3d6").campaign)
    assert (table.do("revert 4").names, hp(table.campaign)) == (["Mara", "Tam"], left)


NO_MISTAKE = {
    "the start": ("", "revert 1", "where the log starts"),
    "no such entry": ("", "revert 9", "entries 1 to 3, and no 9"),
    "nought": ("", "revert 0", "and no 0"),
    "a word": ("", "revert last", "not an entry's number"),
    "undone": ("damage Mara 1; undo; damage Mara 2", "revert 4", "already been undone"),
    "rewound over": ("damage Mara 1; rewind 3", "revert 4", "already been undone"),
    "reverted": ("damage Mara 1; damage Mara 2; revert 4", "revert 4", "already been undone"),
    "a revert": ("damage Mara 1; revert 4", "revert 5", "itself a revert. Undo it, or rewind to entry 4"),
    "a rewind": ("rewind 2", "revert 4", "itself a rewind"),
    "in the bestiary": ("keep Mara", "revert 4", "only the bestiary"),
}


@pytest.mark.parametrize(("script", "line", "why"), NO_MISTAKE.values(), ids=NO_MISTAKE)
def test_what_cannot_be_reverted(table, script, line, why):
    assert why in table.do(script).refusal(line)


def test_undone_steps_rewinds_and_earlier_reverts_stay_out(table):
    table.do("damage Mara 1; damage Mara 2; damage Mara 9; undo; damage Mara 4; damage Mara 9; rewind 7")
    table.do("damage Mara 8").reads("hp=9")
    table.do("revert 5").reads("hp=11").do("revert 7").reads("hp=15").do("revert 4").reads("hp=16")
    assert [entry.id for entry in story(table)] == [1, 2, 3, 10]
    assert "HP 24 → 16: 8 damage" in told(table)


def test_a_checkpoint_is_still_the_moment_that_it_named(table):
    table.do("damage Mara 9; damage Mara 1; checkpoint camp; revert 4; rewind camp").reads("hp=14")
    assert "9 damage" in told(table) and "reverted by" not in full_log(table)
    table.do("revert 4").reads("hp=23")


def test_templates_and_imports_are_as_they_then_were(table, save):
    table.do("damage Mara 9; add wolf; add Rex from=wol; keep Tam; template set Wolf note=Rabid; forget Wolf")
    table.run(f'import "{save}" foes')
    save.unlink()
    others, templates = table.campaign.characters[1:], table.store.templates()
    table.reopened().do("revert 4").reads("hp=24")
    assert (table.campaign.characters[1:], table.store.templates()) == (others, templates)


def test_a_hand_edit_is_kept_unless_it_touches_what_the_revert_does(table):
    table.do("damage Mara 4; damage Tam 1").edit("hp = 20\n", 'hp = 20\nnote = "limps"\n')
    assert 'entry 6 ("an edit to the save") would no longer fit' in table.refusal("revert 4")
    table.do("revert 5").reads("hp=16", "Tam")
    assert table["Mara"].note == "limps"
    assert table.do("revert 6")["Mara"].note == ""


def test_a_hand_edit_keeps_its_place_in_the_roster(table):
    table.do("damage Tam 1").edit(
        'name = "Mara"', 'name = "Ann"\nmax_vit = 3\n\n[[character]]\nname = "Mara"'
    )
    assert table.do("revert 4").names == ["Ann", "Mara", "Tam"]


def test_an_entry_from_release_1_cannot_be_replayed(tmp_path):
    path = tmp_path / "old.toml"
    path.write_bytes(EVERY_KEY.read_bytes())
    beside(path, "history").write_bytes(beside(EVERY_KEY, "history").read_bytes())
    with SavedTable(path) as table:
        earlier, last = story(table)[-2:]
        assert f"entry {last.id} (" in (refusal := table.refusal(f"revert {earlier.id}"))
        assert "Release 1 did not record" in refusal
        without = table.do("undo").campaign
        assert table.do("redo; roll d6", f"revert {last.id}").campaign == without


SPY = "add Spy CON=d8 side=foe"
LEAKS = {
    "a label that named them": (f'!{SPY} hidden=yes; condition Mara "Marked by Spy"', '"Marked by Spy"'),
    "one since cleared": (
        f'!{SPY} hidden=yes; condition Mara "Marked by Spy"; clear Mara "Marked by Spy"',
        '"Marked by Spy"',
    ),
    "hidden along with a slip": (f"{SPY}; !set Spy hp=1 hidden=yes", "Spy"),
    "and since removed": (f"{SPY}; !set Spy hp=1 hidden=yes; remove Spy", "Spy"),
    "hidden when prepared": (f"{SPY} to=Den; !revise Den hide Spy; deploy Den; remove Spy", "Spy"),
    "an alias when prepared": (f"{SPY} to=Den; !revise Den set Spy alias=Monk; deploy Den", "Spy"),
    "a mark that was kept": ("!condition Mara Cursed secret=yes; condition Mara Cursed for=1h", '"Cursed"'),
}


@pytest.mark.parametrize(("script", "secret"), LEAKS.values(), ids=LEAKS)
def test_a_revert_that_would_give_a_secret_away_is_refused(table, script, secret):
    assert f"would show the players {secret}," in table.refusal(marked(table, script))


def test_what_the_players_saw_is_recorded_afresh(table):
    table.do(marked(table, f"{SPY} hidden=yes; !reveal Spy; damage Spy 99"))
    assert "Spy" not in all_they_get(table)
    table.do(marked(table, "!hide Mara; damage Mara 2"))
    assert "Now shown to the players: Mara" in table.said and "2 damage" in told(table)


def test_steps_stay_in_the_evening_on_which_they_were_played(table, monkeypatch):
    start = story(table)[-1].played_at
    for week, script in enumerate(["damage Mara 9; damage Mara 1", "damage Mara 2", "revert 4"]):
        monkeypatch.setattr("time.time", lambda week=week: start + week * 7 * 24 * 3600)
        table.do(script)
    _, recap, _ = called("log", table.store.path, "--markdown", "--evening")
    assert [line for line in recap.splitlines() if "damage" in line] == ["- 06:00 Mara HP 23 → 21: 2 damage"]


def test_the_steps_to_replay_are_limited(table):
    table.store.dispatch(*map(parse, ["damage Mara 1", "damage Mara 2", *["roll 1"] * limits.REPLAYED]))
    assert "at most 500 steps" in table.refusal("revert 4")
    table.do("revert 5").reads("hp=23")


def test_so_is_the_time_that_they_take(table, monkeypatch):
    table.do("damage Mara 1; roll 1; roll 1; roll 1")
    monkeypatch.setattr(revert, "thread_time", count(step=0.25).__next__)
    assert "takes more than 1 s to replay" in table.refusal("revert 4")


def test_what_another_writer_played_is_kept(store, save):
    run(store, "damage Mara 9")
    play(save, "damage Mara 1")
    run(store, "revert 2")
    assert hp(on_disk(save)) == 13


@pytest.mark.parametrize("mistake_was_saved", [True, False])
def test_an_unsaved_revert_is_done_again_on_a_changed_save(store, save, held_open, mistake_was_saved):
    run(store, *(["damage Mara 9"] if mistake_was_saved else []))
    with held_open(save):
        run(store, *([] if mistake_was_saved else ["damage Mara 9"]), "damage Mara d4", "revert 2")
    left = hp(store.campaign)
    edit(save, "max_vit = 4", "max_vit = 5")
    store.poll()
    assert (store.trouble, store.take_notices(), hp(on_disk(save))) == (None, [], left)
    assert on_disk(save).named["Ridge Wolf"].vitality.max_vit == 5
    told = [entry.line for entry in store.timeline.story_backwards()]
    assert told == ["damage Mara d4", "an edit to the save", ""]


@pytest.mark.parametrize("seed", range(12))
def test_reverting_is_the_same_as_playing_the_same_commands_and_dice_without_it(tmp_path, seed):
    chance, reverts = Random(seed), 0
    with SavedTable(tmp_path / "table.toml", *CAST) as table:
        cast = story(table)[-1].id
        for _ in range(40):
            with suppress(Refusal):
                table.run(any_line(chance, table.names))
        played = story(table)[1:]
        later = [entry for entry in played if entry.id > cast]
        for mistake in chance.sample(later, min(8, len(later))):
            try:
                table.run(f"revert {mistake.id}")
            except Refusal:
                continue
            reverts += 1
            played.remove(mistake)
            afresh = Recorded()
            for entry in played:
                afresh.chance = Loaded().fall(*(face for _, face in entry.step.dice))
                afresh.step = entry.id - 1  # from which ids are made
                afresh.run(entry.line)
                assert afresh.chance.faces == []
            assert on_disk(table.store.path) == table.campaign == afresh.campaign
            assert all_they_get(table) == all_they_get(afresh)
    assert reverts
