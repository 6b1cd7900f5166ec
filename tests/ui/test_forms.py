"""Filling in a form, whose fields are drawn as text with one editor over them."""

from emberwatch.storage import save_files
from tests.ui.driving import on_disk


def test_a_click_on_a_value_puts_the_cursor_there(screen, save):
    screen.press("e").click("1 2 2 2 2")
    assert "To raise one" in screen.status
    screen.press("<delete>3<enter>")
    assert save_files.load(save).campaign.named["Mara"].vitality.basis == (3, 2, 2, 2, 2)


def test_what_was_typed_stays_in_sight_and_is_saved_from_another_tab(screen, save):
    screen.press("e9<@note>owes Tam<enter>ten crowns<@alias>")
    assert "owes Tam" in screen.text and "ten crowns" in screen.text
    screen.click("Rank and rest").press("3<enter>")
    mara = on_disk(save)["Mara"]
    assert (mara["hp"], mara["rank"], mara["note"]) == (9, 3, "owes Tam\nten crowns")


def test_a_choice_is_made_by_arrows_letters_or_a_list(screen):
    def side(keys):
        return screen.press(keys).app.screen.values["side"]

    assert side("e<@side><right>") == "foe"
    assert side("p") == "party"
    assert side(" <down><escape>") == "party"
    assert side(" <down><enter>") == "foe"


def test_a_refusal_returns_to_its_field_on_another_tab(screen, save):
    screen.press("ex<pagedown><ctrl+s>")
    assert "is not a whole number" in screen.text
    screen.press("8<enter>")
    assert on_disk(save)["Mara"]["hp"] == 8


def test_a_short_terminal_scrolls_to_the_field(launch, save):
    screen = launch(save, (50, 16)).press("e<@alias>Stranger")
    assert screen.find("Alias")[1] == screen.find("Stranger")[1]
    assert "Mara" in screen.press("<@name>").lines[screen.find("Name")[1]]
