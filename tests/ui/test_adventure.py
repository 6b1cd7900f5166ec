"""The example adventure, and the draws and rolling events in it, played on the real screen."""

import shutil
import tomllib

import pytest

from emberwatch.storage import new_campaigns, save_files
from emberwatch.ui.widgets.note_pane import NotePane
from tests.storage.helpers import play
from tests.ui.driving import EXAMPLES, example, keys, on_disk

A_DAY_WITH_A_CAMP = "T1d<enter><enter>"


@pytest.fixture
def save():
    return new_campaigns.copy_example("drowned-bell")


def foes(save):
    return [it.name for it in save_files.load(save).campaign.characters if it.is_foe]


def time(save):
    return "{day} {time}".format_map(on_disk(save))


def result(save, name):
    return next(it["result"] for it in on_disk(save)["events"] if it["name"] == name)


def test_a_copy_brings_its_notes_and_replaces_none(save):
    shipped = (EXAMPLES / "drowned-bell.md").read_bytes()
    mine = shutil.move(save.with_suffix(".md"), save.with_name("drowned-bell-2.md"))
    mine.write_text("# Mine")
    assert new_campaigns.copy_example("drowned-bell").with_suffix(".md").read_bytes() == shipped
    assert mine.read_text() == "# Mine"


def win_the_fight(screen, save):
    for name in on_disk(save)["order"]:
        if name in foes(save) and on_disk(save)[name]["hp"]:
            screen.press(f"/{name}<enter>99d")
    screen.press("Fy")
    assert (on_disk(save)["round"], foes(save)) == (0, [])


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_it_is_played_from_the_road_to_the_last_room(launch, size):
    screen = launch(None, size).click("An example adventure").press("")
    save = screen.app.session.store.path
    assert "The barges lie tilted" in screen.text
    screen.press("]Q")

    assert "deploy Wolf ×1d3+1" in screen.press(f"{A_DAY_WITH_A_CAMP}<enter>").status
    screen.press("<enter>F<enter>")
    assert (time(save), foes(save)[0]) == ("2 00:00", "Wolf1") and 2 <= len(foes(save)) <= 4
    win_the_fight(screen, save)
    screen.press("<enter>")
    assert time(save) == "2 08:00"

    assert "Mood (" in screen.press("O<enter>").click("Mood").status
    screen.press("O<enter><ctrl+f>bandit<enter>")
    assert foes(save) == ["Bandit1", "Bandit2"]
    assert "Strongbox (" in screen.press("/Bandit1<enter>X<enter>Oloft<enter><ctrl+f>strongbox<enter>").status
    assert "1d4" in screen.press("3O<ctrl+f>roll<enter>").status
    assert "green wall" in screen.press("Osluice<enter>").text

    screen.press("O<enter><ctrl+f>last peal<enter>F<enter>")
    screen.press("n" * len(on_disk(save)["order"]))
    assert "the miller wakes" in screen.text
    assert "deploy Eels in the race" in screen.press("<enter>/The Bell<enter>15d").status
    screen.press("<enter>")
    assert 3 <= sum(name.startswith("Giant Eel") for name in on_disk(save)["order"]) <= 5
    win_the_fight(screen, save)
    assert "Chapel hoard (" in screen.press("<ctrl+f>hoard<enter>").status

    campaign = save_files.load(save).campaign
    assert on_disk(save)["place"] == "6. The Sunken Chapel"
    assert [it.heading[0] for it in campaign.visited] == list("124356")
    assert [it.text[:21] for it in campaign.journal if it.told] == ["The barges lie tilted"]
    assert ":" not in screen.pressed


@pytest.mark.parametrize("name", ["ridge-road", "salt-marsh", "lantern-deep"])
def test_a_table_that_uses_none_of_it_sees_none_of_it(launch, tmp_path, name):
    screen = launch(save := example(tmp_path, name), (160, 50))
    shown = [screen.text]
    for script in ";", "<escape>T1d<enter><enter>", "*a", "<escape><escape>F<enter>", ";":
        shown.append(screen.press(script).text)
    for words in "ctrl+f", "ctrl+e", "your notes", "go to a place", "draw", "weather", "paragraph", "cue ":
        assert not [it for it in shown if words in it.lower()], words
    assert not screen.app.screen.query_one(NotePane).display
    for wanted in "random table", "go to a place", "paragraph":
        assert screen.press(f"<escape><ctrl+p>{wanted}").text.lower().count(wanted) <= 2

    written = tomllib.loads(save.read_text(encoding="utf-8"))
    every_key = {key for it in (written, written.get("setup", {}), *written["character"]) for key in it}
    assert "fight" in every_key
    assert every_key.isdisjoint({"place", "visited", "notes", "cues", "cues_due", "cues_settled", "count"})
    assert not list(tmp_path.rglob("*.md"))


def test_a_quiet_day_takes_ten_keys_or_fewer(launch, save):
    save.write_text(save.read_text().replace("seed = 4", "seed = 3"))  # whose six checks all miss
    play(save, "event Weather draw=Rumours")
    before = on_disk(save)["events"]
    screen = launch(save).press(A_DAY_WITH_A_CAMP)
    assert len(keys(screen.pressed)) <= 10
    assert time(save) == "2 08:00"
    assert on_disk(save)["due"] == []
    assert [(it["name"], it["day"]) for it in before] == [("Wanderers", 1), ("Weather", 2)]
    assert [(it["name"], it["day"]) for it in on_disk(save)["events"]] == [("Wanderers", 2), ("Weather", 3)]
    assert f"Weather: {result(save, 'Weather')}" in screen.lines[1]
    assert save_files.load(save).campaign.named["Hob"].health.awake == 2 * 60  # he slept until dawn


def test_a_hit_can_be_struck_off_and_the_night_goes_on(screen, save):
    screen.press(f"{A_DAY_WITH_A_CAMP}<enter>").click("Event: Wanderers").press("<down><enter>")
    screen.press("<enter>")
    assert (time(save), foes(save)) == ("2 08:00", [])


def test_a_hit_that_is_deployed_by_a_click_is_not_deployed_again(screen, save):
    screen.press(f"{A_DAY_WITH_A_CAMP}<enter><ctrl+f>wolf<enter>")
    wolves = foes(save)
    assert wolves
    screen.press("<enter>")
    assert (time(save), foes(save)) == ("2 08:00", wolves)


def test_the_form_gives_an_event_a_chance_and_a_table(screen, save):
    screen.press("*aGossip<@every>1h<@chance>2 in 6<@draw>rumo<enter>")
    event = save_files.load(save).campaign.agenda[-1]
    assert (event.every, str(event.chance), event.draw) == (60, "2 in 6", "Rumours")


def test_a_table_takes_the_number_that_real_dice_gave(screen):
    screen.press("<ctrl+p>draw from<enter>river<enter>13<enter>")
    assert "no row for 13" in screen.status
    assert "Mist until noon" in screen.press("<backspace><backspace>4<enter>").status
    assert "Gems (" in screen.press("<ctrl+p>draw from<enter>gems<enter><enter>").status


@pytest.mark.parametrize(("size", "has_log"), [((120, 40), False), ((200, 55), True)])
def test_a_tall_screen_keeps_the_log_under_the_note(launch, save, size, has_log):
    shown = launch(save, size).press("3dj").text
    assert "The barges lie tilted" in shown and ("The campaign begins" in shown) == has_log


def test_a_hit_can_come_in_hidden_and_is_then_offered_no_more(screen, save):
    screen.press(f"{A_DAY_WITH_A_CAMP}<enter><tab>wander<enter>hidden<enter>")
    assert {it.hidden for it in save_files.load(save).campaign.characters if it.is_foe} == {True}
    assert "Deploy Wolf" not in screen.press("<ctrl+f>").text


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (110, 24)])
@pytest.mark.parametrize("script", ["", ":go off<enter>"])
def test_what_enter_settles_stays_in_sight_above_a_long_status(launch, save, size, script):
    screen = launch(save, size).press(f"{A_DAY_WITH_A_CAMP}<enter>{script}")
    screen.run(screen.app.session.say, "word " * 30)
    _, y = screen.press("<escape>").find("Due (2)")
    assert "word word" in screen.status
    assert "Event: Wanderers" in screen.lines[y + 1]


def test_a_small_party_has_rows_above_a_note(launch, save):
    play(save, *(f"remove {name}" for name in list(save_files.load(save).campaign.named)[2:]))
    assert "╭" not in launch(save).text


def test_what_enter_settles_stays_in_sight_under_the_sheets_of_a_fight(launch, save):
    screen = launch(save, (110, 20)).press(f"{A_DAY_WITH_A_CAMP}<enter>F<enter>").press("")
    assert "Event: Wanderers" in screen.text
    assert "╭─ ► " in screen.press("<tab>wander<enter><down><enter>").press("").text
