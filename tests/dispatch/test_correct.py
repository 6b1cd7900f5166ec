"""Playing another command in an old entry's place."""

from contextlib import suppress
from random import Random

import pytest

from emberwatch.commands.action import parse
from emberwatch.commands.corrections import Mistake
from emberwatch.dispatch import revert
from emberwatch.dispatch.apply import apply
from emberwatch.model.refusal import Refusal
from tests.commands.lines import CAST, any_line
from tests.dispatch.test_revert import SPY, full_log, marked, story
from tests.playing import MARA, TAM, Loaded, SavedTable
from tests.reports.players.helpers import Recorded, all_they_get, told
from tests.storage.helpers import edit, hp, on_disk, run

CAPTAIN = "add Captain CON=d10 max_vit=5 side=foe; attack Captain Sabre 1d8+2 ad=2; attack Captain Kick 1"


@pytest.fixture
def table(tmp_path):
    with SavedTable(tmp_path / "table.toml", MARA, TAM) as table:
        yield table


def correcting(table, script, instead):
    return f"{marked(table, script).replace('revert', 'correct')} {instead}"


def test_the_story_tells_the_corrected_step_and_the_log_keeps_both(table):
    table.do("damage Mara 9; damage Mara 2; correct 4 damage Tam 9").reads("hp=22").reads("hp=7", "Tam")
    assert table.said.startswith('Corrected entry 4 to "damage Tam 9"\nMara HP 13 → 22')
    assert "Tam HP 16 → 7: 9 damage" in told(table) and "Mara HP 24 → 22: 2 damage" in told(table)
    assert "24 → 15" not in told(table) and "orrect" not in told(table)
    assert "HP 24 → 15: 9 damage (corrected by entry 6)" in full_log(table)


def test_it_is_one_step_that_outlives_the_program(table):
    before = table.do("damage Mara 9; damage Mara d6").campaign, told(table)
    after = table.do("correct 4 damage Mara 1").campaign, told(table)
    assert hp(after[0]) == hp(before[0]) + 8
    assert (table.reopened().do("undo").campaign, told(table)) == before
    assert (table.reopened().do("redo").campaign, told(table)) == after


def test_corrections_and_reverts_work_over_each_other(table):
    table.do("damage Mara 1; damage Mara 2; damage Mara 4; correct 5 damage Mara 8").reads("hp=11")
    table.do("correct 6 damage Mara 3").reads("hp=12").do("revert 4").reads("hp=13")
    table.do("correct 5 damage Mara 5").reads("hp=16")
    assert [it.line for it in story(table)[3:]] == ["damage Mara 5", "damage Mara 3"]
    table.do("revert 5").reads("hp=21")
    assert "2 damage (reverted by entry 11)" in full_log(table)
    timeline = table.store.timeline
    assert list(timeline.log_backwards()) == list(timeline.log_forwards())[::-1]


def test_the_same_dice_fall_as_they_did_and_others_as_in_the_preview(table):
    fell = story(table.do("roll d100+3d1000"))[-1].step.dice
    preview = table.store.preview(parse("correct 4 roll 3d1000+d999"))
    now = story(table.do("correct 4 roll 3d1000+d999"))[-1].step.dice
    assert now[:3] == fell[1:] and now == preview.step.instead.step.dice


@pytest.mark.parametrize(
    ("instead", "left"), [("sab at=Tam", 7), ("Sabre at=Tam rolled=3", 13), ("Kick at=Tam", 15)]
)
def test_an_attack_keeps_the_roll_that_was_shown(table, instead, left):
    table.run(
        correcting(table, f"{CAPTAIN}; !strike Captain Sabre at=Mara rolled=9", f"strike Captain {instead}")
    )
    table.reads("hp=24").reads(f"hp={left}", "Tam").reads(f"used={0 if 'Kick' in instead else 2}", "Captain")


def test_it_may_copy_from_the_bestiary_and_is_replayed_without_it(table):
    table.do("damage Mara 1; damage Mara 2; correct 5 add wolf; forget Wolf; revert 4").reads("hp=24")
    assert table.names == ["Mara", "Tam", "Wolf"]


REFUSED = {
    "no command": ("!damage Mara 1", "", "COMMAND is missing"),
    "an unknown command": ("!damage Mara 1", "damag Tam 1", "Did you mean damage?"),
    "the same": ("!damage Mara 1", "damage Mara 1", "says already"),
    "someone not yet here": ("!damage Mara 1; add Ilse CON=d8", "damage Ilse 1", '"Ilse" is not anyone here'),
    "a later misfit": ("!add Ilse CON=d8; damage Ilse 1", "add Bo CON=d8", "With entry 4 corrected, entry 5"),
    "a correction": ("damage Mara 1; !correct 4 damage Tam 1", "damage Tam 2", "or correct entry 4"),
    "a reverted entry": ("!damage Mara 1; revert 4", "damage Tam 1", "already been undone"),
    **{it: ("!damage Mara 1", it, "changes the campaign") for it in ("undo", "revert 3", "keep Mara")},
    "someone hidden": (f"!{SPY} hidden=yes", SPY, "would show the players Spy,"),
    "hidden, and since removed": (f"!{SPY} hidden=yes; remove Spy", SPY, "would show the players Spy,"),
    "an alias for hiding": (f"!{SPY} hidden=yes", f"{SPY} alias=Monk", "would show the players Spy,"),
    "a secret": ("!condition Mara Cursed secret=yes", "condition Mara Cursed", '"Cursed", which'),
}


@pytest.mark.parametrize(("script", "instead", "why"), REFUSED.values(), ids=REFUSED)
def test_what_is_refused_changes_nothing(table, script, instead, why):
    line = correcting(table, script, instead)
    before = table.campaign
    assert why in table.refusal(line) and on_disk(table.store.path) == before


def test_a_secret_that_stays_one_may_be_corrected(table):
    table.run(correcting(table, f"!{SPY} hidden=yes; damage Spy 1", f"{SPY} hidden=yes max_hp=40"))
    table.reads("hp=39", "Spy").do("correct 5 damage Mara 1").reads("hp=40", "Spy")
    assert "Spy" not in all_they_get(table)


@pytest.mark.parametrize("mistake_was_saved", [True, False])
def test_an_unsaved_correction_is_done_again_with_its_dice(store, save, held_open, mistake_was_saved):
    run(store, *(["damage Mara 9"] if mistake_was_saved else []))
    with held_open(save):
        run(store, *([] if mistake_was_saved else ["damage Mara 9"]), "correct 2 damage Mara 3d4")
    left = hp(store.campaign)
    edit(save, "max_vit = 4", "max_vit = 5")
    store.poll()
    assert (store.trouble, store.take_notices(), hp(on_disk(save))) == (None, [], left)
    assert [it.line for it in store.timeline.story_backwards() if "Mara" in it.line] == ["damage Mara 3d4"]


REWORDED = [
    ("damage ma 1d6 + 2", "damage Ilse 1d6 + 2", "damage ma 3"),
    ("damage Tam,Mara 2", "damage Tam,Ilse 2", "damage Tam,Mara 3"),
    ("condition Mara On fire for=1h", "condition Ilse On fire for=1h", None),
    ("counter Mara gold 9", "counter Ilse gold 9", "counter Mara gold 3"),
    ("counter Tam gold 9; give Tam Mara gold 2", "give Tam Ilse gold 2", "give Tam Mara gold 3"),
    (
        "strike Captain Sabre at=Mara rolled=7 deal=half free",
        "strike Captain Sabre at=Ilse rolled=7 deal=half free",
        "strike Captain Sabre at=Mara rolled=7 free deal=3",
    ),
    (
        "strike Captain Sabre at=Mara,Tam deal=mar:half deal=1",
        "strike Captain Sabre at=Ilse,Tam deal=Ilse:half deal=1",
        "strike Captain Sabre at=Mara,Tam deal=1 deal=Mara:3",
    ),
]


@pytest.mark.parametrize(("script", "at_ilse", "for_3"), REWORDED)
def test_a_line_is_reworded_for_another_target_or_amount(table, script, at_ilse, for_3):
    timeline = table.do(CAPTAIN, script.replace("On fire", '"On fire"')).store.timeline
    entry, _ = revert.as_it_stands(timeline, timeline.head)
    mistake = Mistake(entry, table.context())
    assert mistake.with_target("Ilse", "Mara").line.replace('"', "") == at_ilse
    assert (None if mistake.amount is None else mistake.with_amount("3", "Mara").line) == for_3


@pytest.mark.parametrize("seed", range(4))
def test_any_line_taken_apart_and_put_together_does_the_same(tmp_path, seed):
    chance, checked = Random(seed), 0
    with SavedTable(tmp_path / "table.toml", *CAST) as table:
        for _ in range(60):
            before, context = table.campaign, table.context()
            with suppress(Refusal):
                table.run(any_line(chance, table.names))
            if table.campaign != before:
                entry = story(table)[-1]
                mistake = Mistake(entry, context)
                again = entry.but(line=mistake.call.line_for(context))
                assert apply(again, before, table.store.timeline).campaign == table.campaign, entry.line
                if mistake.targets:
                    assert set(mistake.other_targets(mistake.targets[0])).isdisjoint(mistake.targets)
                checked += 1
    assert checked > 10


@pytest.mark.parametrize("seed", range(6))
def test_correcting_is_the_same_as_having_played_the_right_command(tmp_path, seed):
    chance, corrections = Random(seed), 0
    with SavedTable(tmp_path / "table.toml", *CAST) as table:
        cast = story(table)[-1].id
        for _ in range(25):
            with suppress(Refusal):
                table.run(any_line(chance, table.names))
        meant = {entry.id: entry.line for entry in story(table)[1:]}
        for _ in range(12):
            id_, instead = chance.choice([it for it in meant if it > cast]), any_line(chance, table.names)
            try:
                table.run(f"correct {id_} {instead}")
            except Refusal:
                continue
            corrections, meant[id_], afresh = corrections + 1, instead, Recorded()
            for entry in story(table)[1:]:
                afresh.chance = Loaded().fall(*(face for _, face in entry.step.dice))
                afresh.step = entry.id - 1  # from which ids are made
                afresh.run(meant[entry.id])
            assert on_disk(table.store.path) == table.campaign == afresh.campaign
            assert all_they_get(table) == all_they_get(afresh)
    assert corrections
