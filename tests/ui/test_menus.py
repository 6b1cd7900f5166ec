"""The short menus, the footer's fixed places, and what the mouse alone can find."""

import pytest

from tests.storage.helpers import play
from tests.ui.driving import clicked, example, on_disk, post

RIGHT = 3


def rows(screen):
    menu = screen.app.screen.menu.region.shrink((1, 1, 1, 1))
    return [" ".join(line[menu.x : menu.right].split()) for line in screen.lines[menu.y : menu.bottom]]


def keys_in(screen):
    return "".join(row[0] for row in rows(screen) if row[1] == " ")


@pytest.mark.parametrize(
    ("name", "setting", "script", "listed"),
    [
        ("ridge-road", (), "", "dhwW_o<Ge"),
        ("ridge-road", (), "<end>", "dhwW_oHXe"),
        ("ridge-road", ("fight",), "", "dhwWaosie"),
        ("ridge-road", ("fight", "wound Mara 6"), "", "dhwWosipe"),
        ("ridge-road", ("fight",), " j ", "dhwWo#&H"),
        ("salt-marsh", (), "", "dh_o<GKXe"),
    ],
    ids=["the party", "a foe", "in a fight", "fallen", "several", "one game"],
)
def test_a_menu_is_short_and_ends_with_more(launch, tmp_path, name, setting, script, listed):
    screen = launch(example(tmp_path, name, *setting)).press(f"{script};")
    assert (keys_in(screen), rows(screen)[-1]) == (listed, "More…")


@pytest.mark.parametrize("keys", [";<enter>3<enter>", ";d3<enter>", "3;d", "3;jk<enter>"])
def test_ways_to_choose(screen, save, keys):
    screen.press(keys)
    assert on_disk(save)["Mara"]["hp"] == 11


def test_a_key_that_is_not_listed_works_too(screen, save):
    screen.press("2;s")
    assert on_disk(save)["Mara"]["stamina"] == 5


def test_a_right_click_opens_it_at_the_pointer_and_a_click_elsewhere_closes_it(screen):
    at = screen.find("Korr")
    assert screen.click("Korr", RIGHT).app.screen.menu.region.offset == at
    assert "More…" not in screen.click("The Ridge Road").text


def test_it_is_for_the_marked_only_if_one_of_them_is_clicked(screen):
    assert "─ Mara and Tam ─" in screen.press(" j ").click("Tam", RIGHT).text
    assert "─ Korr ─" in screen.press("<escape>").click("Korr", RIGHT).text


def test_a_groups_menu(launch, save):
    play(save, "group Wolf1,Wolf2 as=Pack")
    screen = launch(save, (100, 40)).click("Pack", RIGHT).press("<escape>")
    assert not screen.app.session.marks
    screen.click("Pack", RIGHT).click("Wound")
    screen.press(";").click("All of Pack").click("Wound")
    assert [on_disk(save)[name]["vit"] for name in ("Wolf1", "Wolf2")] == [2, 2]


def test_a_due_items_menu(launch, save):
    play(save, "timer torch 1m", "time +1m")
    screen = launch(save, (120, 40)).click("torch has run out", RIGHT)
    assert on_disk(save)["due"] and "z Start or stop a timer" in rows(screen)
    screen.click("Settle it")
    assert not on_disk(save)["due"]


class TestFooter:
    @pytest.mark.parametrize("width", [80, 120, 200])
    def test_nothing_moves_whoever_is_selected_and_whatever_befalls_them(self, launch, save, width):
        screen = launch(save, (width, 40))

        def places(script):
            footer = screen.press(script).lines[-1]
            return [
                footer.find(it) for it in ("d damage", "w wound", "F ", "o condition", "u undo", "; menu")
            ]

        assert all(places(it) == places("") for it in ("14d", "4w", "jjj", "2t", " j ", "<escape><end>9w"))
        outside, fighting = places(""), places("F<enter>")
        assert all(places(it) == fighting for it in ("j", "12d", "9w", "n", "3h"))
        assert outside[-2:] == fighting[-2:]

    def test_outside_a_fight_it_has_checks_dice_and_time(self, screen):
        assert " ".join(screen.lines[-1].split()) == (
            "d damage K check R roll T time r rest u undo ; menu ctrl+p find ? help"
        )

    def test_two_clicks_on_wound_never_heal(self, launch, save):
        play(save, "set Wolf1 vit=1")
        screen = launch(save, (120, 40)).press("/wolf1<enter>")
        at = screen.find("w wound")
        for _ in range(2):
            screen.run(post, screen.app, *clicked(*at))
        assert on_disk(save)["Wolf1"]["vit"] <= 0

    def test_a_double_click_does_not_answer_the_prompt_that_it_opens(self, screen):
        at = screen.find("K check")
        screen.run(post, screen.app, *clicked(*at), *clicked(*at))
        assert "Abilities, joined with +" in screen.status


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
class TestWithTheMouseAlone:
    """Each starts from a right click on whatever it concerns, or else from the footer's `find`."""

    def test_give_an_item(self, launch, save, size):
        screen = launch(save, size).click("Ka'el", RIGHT).click("Give, take").click("arrows  14")
        screen.click("The party").click("enter accept")
        assert on_disk(save)["supplies"]["arrows"] == 14

    def test_gain_a_rank(self, launch, save, size):
        play(save, "rest respite")
        rank = on_disk(save)["Korr"]["rank"]
        launch(save, size).click("Korr", RIGHT).click("Gain a Rank")
        assert on_disk(save)["Korr"]["rank"] == rank + 1

    def test_raise_a_core_vital(self, launch, save, size):
        play(save, "set Korr vitals=3,2,2,2,2")
        screen = launch(save, size).click("Korr", RIGHT).click("More…").click("Raise a Core Vital")
        screen.click("3 → 4")
        assert on_disk(save)["Korr"]["max_vit"] == 7  # a total of 12

    def test_mend_an_old_hit_on_the_wrong_target(self, launch, save, size):
        play(save, "damage Mara 3", "heal Tam 1")
        screen = launch(save, size)
        if "Mara takes 3" not in screen.text:  # a small screen has no room for the log
            screen.click("ctrl+p find").click("Fix a mistake")
        screen.click("Mara takes 3").click("Another target").click("Korr").click("enter ")
        assert [on_disk(save)[name]["hp"] for name in ("Mara", "Korr", "Tam")] == [14, 14, 6]

    def test_prepare_an_encounter(self, launch, save, size):
        screen = launch(save, size).click("ctrl+p find").click("Prepare or deploy").click("+ new")
        assert "A new encounter, called" in screen.status

    def test_send_someone_away(self, launch, save, size):
        launch(save, size).click("Korr", RIGHT).click("Send away").click("Safe beds")
        assert on_disk(save)["Korr"]["away"]

    def test_share_with_phones(self, launch, save, size):
        screen = launch(save, size).click("ctrl+p find").click("Share the game with phones")
        assert "http://127.0.0.1" in screen.status


def test_renaming_asks_for_the_name_alone(screen, save):
    screen.press("<ctrl+p>rename<enter>Old Mara<enter>")
    assert on_disk(save)["Old Mara"]["hp"] == 14


def test_the_tables_menu_is_reached_from_a_characters_and_from_the_top_bar(screen):
    assert "Share the game" in screen.click("; menu").click("The table…").text
    assert "Share the game" in screen.press("<escape>").click("The Ridge Road", RIGHT).text


def test_a_right_click_on_a_row_is_no_answer(screen, save):
    screen.press("<").click("Camping", RIGHT)
    assert not on_disk(save)["Mara"]["away"]
    screen.click("Camping")
    assert on_disk(save)["Mara"]["away"]
