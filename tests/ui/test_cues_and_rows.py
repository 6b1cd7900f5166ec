"""Cues, dice that stay dice and a spreadsheet's rows, with no `:` line."""

import pytest
from textual import events

from tests.storage.helpers import play
from tests.ui.driving import on_disk

ROWS = "\tName\tHP\tAC\r\n\tImp\t7\t13\r\n\tOgre\t30\t11\r\n"


def paste(screen, rows):
    screen.press("<ctrl+p>paste rows<enter>").run(screen.app.post_message, events.Paste(rows))
    return screen.press("")


def test_a_cue_is_given_in_the_form_and_enter_settles_it(screen, save):
    screen.press("/Korr<enter>=<@cues>half: morale<ctrl+s>")
    assert "at half: morale" in screen.text
    assert "Korr, at half: morale" in screen.press(f"{on_disk(save)['Korr']['hp'] - 1}d").text
    assert "Korr, at half" not in screen.press("<enter>").text


def test_enter_deploys_what_a_rounds_cue_names_whoever_is_selected(launch, save):
    play(save, "add Chief max_hp=9 side=foe", "cue Chief 2 Bandits arrive round=1", "fight Mara,Chief")
    screen = launch(save)
    assert "enter deploy Bandit ×2" in screen.status
    screen.press("<enter><enter>")
    assert [name for name in on_disk(save) if name.startswith("Bandit")] == ["Bandit1", "Bandit2"]
    assert "Bandit2" in on_disk(save)["order"]


def test_a_forms_dice_are_rolled_as_the_fight_starts(screen, save):
    screen.press("!+Den<enter>+Rat<@max_hp>d20+100<@count>d2+4<enter>")
    assert "Rat ×d2+4" in screen.text
    assert "5 to 6 creatures" in screen.press("<escape>").text
    screen.press("<enter><enter>")
    rats = [it["max_hp"] for name, it in on_disk(save).items() if name.startswith("Rat")]
    assert len(rats) in (5, 6) and all(100 < it <= 120 for it in rats)


def test_a_templates_count_is_offered_and_one_can_still_be_asked_for(screen, save):
    screen.press("@+Imp<@max_hp>5<@count>d2+4<enter><escape>")
    assert "d2+4" in screen.press("BImp<enter>").text
    screen.press("1<enter>")
    assert [name for name in on_disk(save) if name.startswith("Imp")] == ["Imp1"]


def test_pasted_rows_are_previewed_and_then_imported(screen, save):
    assert "Ogre  HP 30 · AC 11" in paste(screen, ROWS).text
    assert "Imp" not in on_disk(save)
    screen.press("<tab>foes<enter><enter>")
    assert [(on_disk(save)[it]["side"], on_disk(save)[it]["hp"]) for it in ("Imp", "Ogre")] == [
        ("foe", 7),
        ("foe", 30),
    ]


def test_a_bad_cell_is_shown_and_keeps_everyone_out(screen, save):
    assert "Row 3, column C (HP)" in paste(screen, ROWS.replace("30", "lots")).text
    assert "Import pasted rows" in screen.press("<enter>").text and "Imp" not in on_disk(save)


def test_a_file_is_previewed_and_can_fill_a_new_encounter(screen, tmp_path):
    (file := tmp_path / "foes.tsv").write_text(ROWS)
    assert "Imp  HP 7 · AC 13" in screen.press(f"A{file}<enter>").text
    screen.press("<tab>new enc<enter>Cave<enter><enter>")
    assert screen.app.screen.session.campaign.encounters[-1].outline == "Imp, Ogre"


def test_monsters_are_foes_until_the_party_is_chosen(screen, save):
    assert "Into  The foes" in paste(screen, ROWS.replace("Name", "Monster")).text
    screen.press("<tab>party<enter><enter>")
    assert on_disk(save)["Imp"]["side"] == "party"


def test_the_path_of_a_failed_import_is_offered_again(screen, save, tmp_path):
    (file := tmp_path / "foes.tsv").write_text(ROWS.replace("30", "lots").replace("7", "few"))
    shown = screen.press(f"A{file}<enter><enter>").text
    assert "Row 2, column C" in shown and "Row 3, column C" in shown
    file.write_text(ROWS)
    screen.press("<escape>A<enter><enter>")
    assert on_disk(save)["Ogre"]["hp"] == 30
    (other := tmp_path / "more.csv").write_text("Name,HP\nRat,2")
    assert "Rat  HP 2" in screen.press(f"A{other}<enter>").text


@pytest.mark.parametrize("words", ["weather", "wandering monsters", "random encounters"])
def test_the_search_leads_from_events_that_roll_to_the_agenda(screen, words):
    assert "The agenda and the calendar" in screen.press(f"<ctrl+p>{words}").text
