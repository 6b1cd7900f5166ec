"""A month of a campaign on the real screen, with no : line."""

from tests.storage.helpers import play
from tests.ui.driving import example, on_disk

CAST = "add Ann CON=d10 PRE=d8", "add Bo CON=d8 PRE=d8", "add Cy CON=d8 PRE=d8", "add Mule CON=d8"


def test_a_month_between_fights(launch, tmp_path):
    save = example(
        tmp_path, "ridge-road", "remove all", *CAST, "add Ogre CON=d10 side=foe", "time day 4 noon"
    )
    play(save, "counter Ogre coin 9", "set party awake=0")
    screen = launch(save, (120, 40))

    def state(*keys):
        found = on_disk(save)
        for key in keys:
            found = found[key]
        return found

    def now():
        return state("day"), state("time")

    # Day 4. A calendar, a deadline, a full moon, food for the road, and a mule that does not fight.
    screen.press("*cFrost:30, Thaw:31<@start>20 Frost 412<enter>")
    screen.press(
        "aRansom<@at>in five days at dusk<enter>aFull moon<@at>day 25 23:00<@every>28d<enter><escape>"
    )
    assert "23 Frost 412" in screen.lines[0] and "Next: Ransom in 5 d 6 h" in screen.text
    screen.press("$rations 60<enter><down><enter>$ano<enter>torches 2<enter><enter>")
    screen.press("/mule<enter>e").click("[x] yes").press("<enter>")
    screen.press("'The innkeeper is the kidnapper<enter>\"The ransom is 300 crowns @everyone<enter>")

    # The ogre falls and is looted. A blow meant for Bo is keyed on Ann.
    assert "Mule  left out" in screen.press("F").text
    screen.press("<enter>/cy<enter>15d/ann<enter>7d/bo<enter>12d/ann<enter>3d/ogre<enter>20dFl")
    assert state("supplies", "coin") == 9 and state("Ann", "hp") == 20 - 7 - 3

    # Cy stays in bed at the inn. The others go underground by torchlight, and only then see the mistake.
    screen.press("/cy<enter><resting<enter>|<enter><enter>T10m<enter>T<enter>T<enter>")
    assert (state("supplies", "torches"), state("timers")) == (1, {"torch": 30})
    screen.press("z<enter>off<enter>L/7 damage<enter>r<enter>")
    assert (state("Ann", "hp"), state("Bo", "hp"), now()) == (20 - 3, 16 - 12, (4, "12:30"))

    # A poor camp gives half of the 16 HP that Bo's Unsafe Long Rest could.
    screen.press("Tday 4 22:00<enter>r2V<enter>")
    assert (state("Bo", "hp"), state("supplies", "rations"), now()) == (4 + 8, 60 - 3, (5, "04:00"))

    # A week's journey would pass the ransom, so it stops there. Cy has healed, and eaten nothing of ours.
    assert "That would pass Ransom" in screen.press("T7d<enter><enter>").text
    screen.press("<enter>")
    assert now() == (9, "18:00") and "Event: Ransom" in state("due")
    screen.press("<tab>Ransom<enter>/cy<enter><")
    assert (state("Cy", "hp"), state("Cy", "away"), state("supplies", "rations")) == (16, False, 60 - 5 * 3)

    # Downtime on their own food stops at the full moon. The 45 rations fed four for 11 midnights.
    assert "That would pass Full moon" in screen.press("25Z<down><enter>").text
    screen.press("<enter>")
    assert now() == (25, "23:00") and state("supplies", "rations") == 0
    assert any("rations ran short" in item for item in state("due"))
    screen.press("<tab>Full moon<enter>9Z<enter>")
    assert now() == (34, "23:00") and "23 Thaw 412" in screen.lines[0]

    assert "The innkeeper is the kidnapper" in screen.press("L/innkeeper<enter>").text
    recap = screen.press("<escape><escape><ctrl+r><enter>").app.clipboard
    assert len(recap) < 2000 and "300 crowns" in recap and "Ogre" in recap and "23 Thaw 412" in recap
    assert not any(secret in recap for secret in ("innkeeper", "Full moon", "@everyone"))
