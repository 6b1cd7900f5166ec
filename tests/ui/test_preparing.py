"""Preparing on the real screens, with no command typed."""

from emberwatch.storage import save_files
from emberwatch.storage.bestiary import Bestiary
from emberwatch.ui.watch import WatchApp
from tests.storage.helpers import play
from tests.ui.driving import example, on_disk

PAGE_DOWN, RIGHT = "\x1b[6~", "\x1b[C"
SKELETONS = [f"Skeleton{number}" for number in range(1, 13)]


def test_an_ambush_is_prepared_on_one_day_and_fought_on_another(terminal, launch, tmp_path):
    save = example(tmp_path, "salt-marsh")
    party = [each["name"] for each in on_disk(save)["characters"]]
    weekday = terminal("play", save).wait_for("Odo").burst("!").wait_for("Nothing is prepared yet")

    # Eleven skeletons with a claw, then one more; a bandit who is renamed; and wolves, thought better of.
    weekday.burst("+Ambush<enter>+Skeleton<tab>5<tab>11").send(PAGE_DOWN).burst("Claw: 2<ctrl+s>").send(RIGHT)
    weekday.burst("Bbandit<enter><enter>e<up><up>Captain<enter>Bwolf<enter>2h<enter>").wait_for("Wolf ×2")
    weekday.burst("X<escape>nAt the ford<ctrl+s>").wait_for("Ambush has a new note")
    for seen in "13 creatures", "At the ford", "Skeleton ×12", "Claw":
        weekday.wait_for(seen)
    assert weekday.burst("<escape>q").wait_for_exit() == 0
    assert on_disk(save)["encounters"] == {"Ambush": [*SKELETONS, "Captain"]}
    assert [each["name"] for each in on_disk(save)["characters"]] == party

    players = launch(WatchApp(save, save_files.load(save)))
    assert not any(secret in players.text for secret in ("Ambush", "Skeleton", "Captain"))

    # Three keys, and the players' own numbers, which no d20 can match.
    referee = launch(save).press(f"!<enter>{'j'.join(str(30 - at) for at in range(len(party)))}<enter>")
    now = on_disk(save)
    assert (now["round"], now["order"][: len(party)]) == (1, party)
    assert 1 <= now["initiative"]["Skeleton1"] == now["initiative"]["Skeleton12"] <= 20
    assert 1 <= now["initiative"]["Captain"] <= 20
    assert "Captain" in players.poll().text

    # The captain falls, and so takes no turn. The skeletons share one.
    referee.press("/captain<enter>16d" + "n" * len(party))
    assert on_disk(save)["turn"] == "Skeleton1"
    referee.press(f"/{party[0]}<enter>E<enter>")
    assert on_disk(save)[party[0]]["hp"] == now[party[0]]["hp"] - 2
    referee.press("n")
    assert on_disk(save)["round"] == 2

    # The same again as reinforcements, who are taken back.
    referee.press("!<enter>29.5<enter>")
    assert on_disk(save)["order"][:3] == [party[0], "Skeleton13", "Skeleton14"]
    referee.press("u" + "".join(f"/{name}<enter>5d" for name in SKELETONS))
    assert [on_disk(save)[name]["hp"] for name in SKELETONS] == [0] * 12
    referee.press("Fy")
    now = on_disk(save)
    assert (now["round"], [each["name"] for each in now["characters"]]) == (0, party)
    assert list(now["encounters"]) == ["Ambush"]


def test_the_bestiary_is_edited_with_nobody_on_the_roster(screen, save):
    def templates():
        return {it.name: it for it in Bestiary().templates()}

    roster = on_disk(save)["characters"]
    screen.press("@+Ghoul<@max_hp>14<enter>=Rend: 2d4<ctrl+s>cGhast<enter>e20<enter>")
    assert list(templates())[:3] == ["Ghoul", "Ghast", "Wolf"]
    ghast = templates()["Ghast"]
    assert (ghast.health.hp, ghast.attacks[0].name, ghast.is_foe) == (20, "Rend", True)

    screen.press("/boulder<enter>")
    assert "Moss Bear" in screen.text and "Ghoul" not in screen.text
    screen.press("X")
    assert "Moss Bear" not in templates() and "Nothing matches" in screen.text
    screen.click("u undo")
    assert "Moss Bear" in templates() and "Ghoul" in screen.text

    screen.press("+Ghoul<@max_hp>3<enter>")
    assert "There is already a Ghoul" in screen.text
    screen.press("<escape>").click("Ghast").press("Bcairn<enter>2<enter>")
    assert on_disk(save)["encounters"]["The cairn wakes"][-2:] == ["Ghast1", "Ghast2"]
    assert on_disk(save)["characters"] == roster


def test_foes_are_moved_into_an_encounter_and_back(screen, save):
    screen.press("!2eP<enter><escape>")
    assert "Wolf1" not in on_disk(save) and "14 creatures" in screen.text
    screen.press("Xu2d")
    assert "Wolf2" in on_disk(save) and on_disk(save)["round"] == 0


def test_an_ambush_is_deployed_only_as_its_fight_starts(launch, tmp_path):
    cast = (
        "remove all",
        "add Ann CON=d8",
        "add Bo CON=d8",
        "add Cy CON=d8",
        "add Rat max_hp=3 count=2 to=Nest",
    )
    save = example(tmp_path, "salt-marsh", *cast)
    screen, before = launch(save), on_disk(save)
    assert "Rats ×2" in screen.press("!<enter>").text and "enter start" in screen.text
    assert "enter next player" in screen.press("30").text
    screen.press("<enter>")
    assert on_disk(save) == before
    screen.press("<escape>!<enter>j40<enter>50<enter>30<enter>")
    assert on_disk(save)["order"] == ["Cy", "Bo", "Ann", "Rat1", "Rat2"]

    screen.press("2Bwolf<enter>")
    now = on_disk(save)
    assert now["groups"]["Wolves"] == ["Wolf1", "Wolf2"]
    assert 1 <= now["initiative"]["Wolf1"] == now["initiative"]["Wolf2"] <= 20
    assert "Undid: deploying Nest" in screen.press("uu").status and on_disk(save) == before


def test_survivors_go_back_as_the_fight_ends_and_the_fallen_are_then_looted(launch, tmp_path):
    tomb = "add Wight max_hp=20 to=Tomb", "add Rat max_hp=2 to=Tomb", "revise Tomb counter all coin 3"
    save = example(tmp_path, "salt-marsh", *tomb, "deploy Tomb fight=all", "damage Wight,Rat 5")
    screen = launch(save)
    assert "p leaves 1 survivor in Tomb" in screen.press("F").text
    assert "The fallen have 3 coin" in screen.press("p").text
    screen.press("l!d")
    assert on_disk(save)["encounters"] == {"Tomb": ["Wight"]} and on_disk(save)["supplies"]["coin"] == 3
    assert on_disk(save)["Wight"]["hp"] == 15 and "Rat" not in on_disk(save)


def test_the_selection_and_grouping_follow_copies_who_are_renumbered(launch, tmp_path):
    save = example(tmp_path, "salt-marsh", "add wolf count=3 hidden=yes", "add wolf count=2 to=Den")
    screen = launch(save).press("/wolf3<enter>H2d")
    assert (on_disk(save)["Wolf1"]["hp"], on_disk(save)["Wolf1"]["hidden"]) == (14, False)
    screen.press("!<enter>g<enter>")
    assert sorted(map(sorted, on_disk(save)["groups"].values())) == [
        ["Wolf1", "Wolf4", "Wolf5"],
        ["Wolf2", "Wolf3"],
    ]


def test_with_nothing_prepared_the_bestiary_offers_a_new_encounter(launch, tmp_path):
    save = example(tmp_path)
    play(save, *(f'discard "{it}"' for it in on_disk(save)["encounters"]))
    screen, before = launch(save), on_disk(save)
    assert "The roster" in screen.press("@/wolf<enter>B").text
    screen.click("A new encounter").press("Ford<enter>2<enter>")
    assert on_disk(save)["encounters"] == {"Ford": ["Wolf1", "Wolf2"]}
    assert on_disk(save)["characters"] == before["characters"]
    screen.press("u")
    assert on_disk(save) == before
