"""Everything that looks clickable is."""

from textual import events

from tests.storage.helpers import play
from tests.ui.driving import clicked, mouse, on_disk, post, send


def test_a_click_selects_and_the_key_behind_it_follows(screen, save):
    at = screen.find("Korr")
    screen.run(lambda: (post(screen.app, *clicked(*at)), send(screen.app, "2d")))
    assert on_disk(save)["Korr"]["hp"] == 15


def test_ctrl_click_marks(screen, save):
    screen.click("Korr", ctrl=True).click("Wren", ctrl=True).press("2d")
    assert [on_disk(save)[name]["hp"] for name in ("Mara", "Korr", "Wren")] == [14, 15, 10]


def test_a_right_click_opens_the_menu_for_that_character(screen, save):
    screen.click("Korr", button=3).click("More…").click("Spend Action Dice")
    assert on_disk(save)["Korr"]["used"] == 3


def test_a_double_click_shows_the_character_in_full(screen):
    screen.run(post, screen.app, *clicked(*screen.find("Tam")), *clicked(*screen.find("Tam")))
    assert "In full" in screen.text


def test_a_click_on_the_roster_drops_an_open_prompt(screen, save):
    screen.press("d").click("Korr").press("2d")
    assert [on_disk(save)[name]["hp"] for name in ("Mara", "Korr")] == [14, 15]


def test_the_footers_hints_and_a_prompts(screen, save):
    screen.click("d damage").press("3").click("enter accept")
    assert on_disk(save)["Mara"]["hp"] == 11


def test_a_due_item(launch, save):
    play(save, "timer torch 1m", "wound Korr 9", "time +1m")
    screen = launch(save, (120, 40)).click("torch has run out")
    assert on_disk(save)["timers"] == {}
    screen.click("Korr: enter").press("<enter>")
    assert on_disk(save)["Korr"]["pool"] == 3


def test_the_corner_of_a_pane(launch, save):
    assert "Rewind to here" in launch(save, (120, 40)).click("L full log").text


def test_the_rest_preview_by_mouse_alone(screen, save):
    screen.click("r rest").click("Safe  ").click("Tam ").click("; exceptions").click("aid").click("  Rest  ")
    assert on_disk(save)["Tam"]["abilities"]["PRE"]["die"] == 8


def test_a_form_by_mouse(screen, save):
    screen.press("e").click("Stamina").press("3").click("[ ] no").click("party").click("foe").click("Save")
    mara = on_disk(save)["Mara"]
    assert (mara["stamina"], mara["dead"], mara["side"]) == (3, True, "foe")


def test_cancel_changes_nothing(screen, save):
    before = save.read_bytes()
    assert "Edit Mara" not in screen.press("e3").click("Cancel").text
    assert save.read_bytes() == before


def test_the_tabs_of_the_help(screen):
    assert "Our ruling" in screen.press("?").click("Rules").text


def test_a_completion(screen, save):
    screen.press(":damage Wo").click("Wolf1  Wolf2").press(" 1<enter>")
    assert on_disk(save)["Wolf1"]["hp"] == 15


def test_text_can_be_selected_and_copied(launch, save):
    screen = launch(save, (120, 40)).press("j")
    x, y = screen.find("│ Will not admit")
    drag = (events.MouseDown, 2), (events.MouseMove, 9), (events.MouseMove, 15), (events.MouseUp, 15)
    screen.run(post, screen.app, *(mouse(kind, x + along, y) for kind, along in drag))
    screen.press("<ctrl+c>")
    assert screen.app.clipboard.startswith("Will not admi") and screen.app.return_code is None


def test_an_amount(launch, save):
    screen = launch(save, (120, 40))
    assert "amount" not in screen.status  # until the mouse is used
    screen.click("Mara").click("3 4 5 6").click("w wound")
    assert on_disk(save)["Mara"]["vit"] == 1


def test_a_question_that_a_click_closes_is_said_to_be_unanswered(screen, save):
    assert "left it unanswered" in screen.press("F<enter>oStunned<enter><enter>").click("Korr  ").status
    assert on_disk(save)["Mara"]["conditions"] == []


def test_nothing_moves_between_the_first_press_and_its_release(screen):
    before = screen.text
    screen.run(post, screen.app, mouse(events.MouseDown, *screen.find("Korr")))
    assert screen.text == before
