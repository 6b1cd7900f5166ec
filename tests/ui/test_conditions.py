"""Values, what comes due each turn, spends and aliases, with no : line."""

import re

from tests.ui.driving import example

CAST = "remove all", "add Mara CON=d12 max_vit=6", "add Tam max_vit=6", "fight Mara,Tam"


def test_a_fight_with_bleeding_and_parries(launch, tmp_path):
    screen = launch(example(tmp_path, "ridge-road", *CAST))

    def sheet(name):
        return screen.app.session.campaign.named[name]

    screen.press("oBleeding 2 each 3<enter><enter>")
    assert sheet("Mara").conditions[0].rounds is None
    screen.press("oBleeding 1<enter>")  # asks nothing more
    assert "Bleeding 1" in screen.text
    screen.press("jo<enter>")  # the suggestion, whole
    assert sheet("Tam").conditions == sheet("Mara").conditions

    screen.press("2<ctrl+a>parry<enter><ctrl+a><enter>")
    assert sheet("Tam").vitality.used == 4 and "2 AD on parry" in screen.text

    assert "Tam: Bleeding, 3 Wounds" in screen.press("n").text
    assert "Bleeding, 3" not in screen.press("<enter>").text and sheet("Tam").vitality.vit == 3
    assert "Tam: Bleeding, 3 Wounds" in screen.press("u").text and sheet("Tam").vitality.vit == 6
    assert "enter deal 3 Wounds" in screen.text
    screen.press("2<enter>")
    assert sheet("Tam").vitality.vit == 4
    screen.press("u<tab><enter>another<enter>1<enter>n<enter>")
    assert (sheet("Tam").vitality.vit, sheet("Mara").health.hp) == (5, 21)

    screen.press("e").click("Alias").press("Monk<enter>")
    assert sheet("Mara").alias == "Monk" and 'as "Monk"' in screen.text

    assert screen.press("/tam<enter>/mon<enter>").app.session.selected_name == "Mara"
    assert "Reveal the name behind an alias" in screen.resize(80, 60).press(";").click("More…").text
    assert "Mara is unmasked, no longer known as Monk" in screen.press("<escape>H<enter>").status
    screen.press("uH<down><enter>")
    assert (sheet("Mara").alias, sheet("Mara").hidden) == ("Monk", True)


def test_a_burning_crowd_tells_first_who_fell(launch, tmp_path):
    crowd = (
        "add Rat max_hp=9 side=foe count=9",
        "group Rat*",
        "set Rat7 hp=1",
        "condition Rat* Burning each=1d4",
    )
    screen = launch(example(tmp_path, "ridge-road", "remove all", *crowd, "fight"))
    assert re.search(r"Rat7 takes \d damage, Burning settled: down", screen.press("<enter>").status)


def test_enter_asks_about_a_text_that_is_not_understood(launch, tmp_path):
    moss = "damage Mara 20", 'condition Mara Moss each="10 HP mended"', "next", "next"
    screen = launch(example(tmp_path, "ridge-road", *CAST, *moss))

    def hp():
        return screen.app.session.campaign.named["Mara"].health.hp

    assert "enter settle Moss" in screen.text
    assert "Deal 10 damage" in screen.press("<enter>").text and hp() == 4
    screen.press("heal<enter>")
    assert hp() == 14
    screen.press("u3<enter>")
    assert hp() == 1
