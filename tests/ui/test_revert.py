"""Mending one old mistake from the log."""

from tests.storage.helpers import play
from tests.ui.driving import example, on_disk

CAST = "remove all", "add Mara CON=d12 PRE=d8", "add Tam CON=d8 PRE=d8"


def test_a_mistake_is_previewed_reverted_and_brought_back(launch, tmp_path):
    save = example(tmp_path, "ridge-road", *CAST)
    screen = launch(save, (120, 40))
    screen.press("9d2dj1dLkkr")
    assert "Mara HP 13 → 22" in screen.text and "Mara HP 24 → 22: 2 damage" in screen.text
    assert "Entry 5" in screen.press("<escape>").status and on_disk(save)["Mara"]["hp"] == 13

    screen.press("r<enter>")
    assert (on_disk(save)["Mara"]["hp"], on_disk(save)["Tam"]["hp"]) == (22, 15)
    assert "takes 2 damage, HP 22" in screen.text and "takes 9 damage" not in screen.text
    assert "9 damage (reverted by entry 8)" in screen.press("L").text
    screen.press("<escape>u")
    assert "takes 2 damage, HP 13" in screen.text and "takes 9 damage" in screen.text

    assert 'entry 5 ("damage Mara 9") would no longer fit' in screen.press("Lkkkkkkr").text
    screen.press("jjr")
    play(save, "damage Tam 1")
    assert "changed from elsewhere" in screen.press("<enter>").text and on_disk(save)["Mara"]["hp"] == 13
