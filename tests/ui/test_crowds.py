"""Groups and initiative, with no : line."""

import pytest

from tests.ui.driving import example, on_disk

PARTY = "Mara", "Tam", "Korr", "Wren", "Ilse", "Ælin"
CAST = (
    "remove all",
    *(f"add {name} CON=d12 PRE=d8 STR=d10 max_vit=7" for name in PARTY),
    'add "Bandit Captain" CON=d12 PRE=d8 max_vit=7 side=foe',
)


@pytest.mark.parametrize("sheet", ["max_hp=16", "max_vit=4", "CON=d8 max_vit=4"])
def test_a_party_a_captain_and_twelve_skeletons_fit_80_by_24(launch, tmp_path, sheet):
    crowd = f"add Skeleton {sheet} side=foe count=12", "group sk*", "condition sk3-5,sk9 Prone"
    screen = launch(example(tmp_path, "ridge-road", *CAST, *crowd)).resize(80, 24)
    for keys in "", "Fr<enter>":
        roster = "\n".join(screen.press(keys).lines[1:19])
        assert all(each in roster for each in (*PARTY, "Bandit", "12 of 12 up", "Prone: #3-5,9"))
        assert " more" not in roster


def test_a_fight_with_a_crowd(launch, tmp_path):
    save = example(tmp_path, "ridge-road", *CAST, "add Skeleton max_hp=16 side=foe count=12")
    screen = launch(save).resize(80, 24)
    session = screen.app.session

    assert "Skeletons ×12" in screen.press("Fg").text
    assert on_disk(save)["groups"] == {}  # until the fight starts
    screen.press("19<end>12<enter><enter>")
    assert "► 19 Mara" in screen.text and "▹ 12 Skeletons" in screen.text

    assert "► 12 Skeletons" in screen.press("n").text
    screen.press("<right>7d<down>")
    assert on_disk(save)["Skeleton2"]["hp"] == 9 and session.selected_name == "Skeleton5"
    screen.click("11 ━").click("#1 ━", ctrl=True)
    assert session.marks == {"Skeleton1", "Skeleton11"}
    screen.press("<escape>").click("#1 ━", ctrl=True)
    assert "1 down" in screen.click("11 ━").press("16d").text
    assert (on_disk(save)["turn"], session.selected_name) == ("Skeleton2", "Skeleton11")
    screen.press("<ctrl+g>2d")
    assert [on_disk(save)[f"Skeleton{n}"]["hp"] for n in (1, 2, 12)] == [0, 7, 14]

    screen.press("&rename<enter>Bones<enter>&<enter>")
    assert on_disk(save)["groups"] == {"Bones": [f"Skeleton{n}" for n in (*range(1, 11), 12)]}
    screen.press("n15#")
    assert on_disk(save)["order"][:3] == ["Mara", "Tam", "Skeleton1"]
    screen.press("/wren<enter>J#1<enter>")
    assert on_disk(save)["initiative"]["Wren"] == 1
    assert "Bones ×11" in screen.press("M").text
    screen.press("<escape>/korr<enter> j &<enter>")
    assert on_disk(save)["groups"]["Group"] == ["Korr", "Ilse"]


def test_the_key_that_marks_a_group_marks_the_party(launch, tmp_path):
    marks = launch(example(tmp_path)).press("<ctrl+g>").app.session.marks
    assert marks == {"Mara", "Tam", "Korr", "Ælin", "Ka'el", "Wren"}
