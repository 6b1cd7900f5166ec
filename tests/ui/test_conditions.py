"""Values, what comes due each turn, spends and aliases, with no : line."""

from tests.ui.driving import example

CAST = "remove all", "add Mara CON=d12 max_vit=6", "add Tam max_vit=6", "fight Mara,Tam"


def test_a_fight_with_bleeding_and_parries(launch, tmp_path):
    screen = launch(example(tmp_path, "ridge-road", *CAST))

    def sheet(name):
        return screen.app.session.campaign.named[name]

    screen.press("oBleeding 2 each 3<enter><backspace><enter>")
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
