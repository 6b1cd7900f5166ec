from tests.ui.driving import example, on_disk


def test_supplies_are_stocked_lit_given_and_run_short_by_keys(screen, save):
    assert "rations" not in screen.text
    screen.press("$rations 13<enter><down><enter>")
    assert "rations 13 (2 days)" in screen.text
    screen.press("$ano<enter>torches 3<enter><enter>|<enter><enter>")
    assert (on_disk(save)["supplies"]["torches"], on_disk(save)["timers"]) == (2, {"torch": 60})
    screen.press("T10m<enter>T<enter>T<enter>")
    assert on_disk(save)["timers"] == {"torch": 30}
    screen.press("z<enter>off<enter>_take tor<enter><enter>")
    assert on_disk(save)["Mara"]["counters"]["torches"]["left"] == 1
    assert "will run short of rations" in screen.press("$<enter>-10<enter>r4").text
    assert "rations ran short by 3" in screen.press("<enter>").text
    screen.press("<tab>rations<enter>")
    assert "rations ran short by 3" not in on_disk(save)["due"]


def test_one_key_sends_away_and_brings_back_and_one_halves_a_camp(screen, save):
    assert "away, Respites" in screen.press("j<resting<enter>").text
    assert "Tam" not in screen.press("F").text.partition("Turn order")[2].partition("Start the fight")[0]
    screen.press("<escape>/mara<enter>13dr2V<enter>")
    assert (on_disk(save)["Mara"]["hp"], on_disk(save)["Tam"]["hp"]) == (1 + 20 // 2, 5)
    assert screen.press("rB2h<enter>").text.count("[broken 2h]") > 1
    assert "[broken" not in screen.press("B").text
    screen.press("<escape>1Z/tam<enter><")
    assert (on_disk(save)["Tam"]["hp"], on_disk(save)["Tam"]["away"]) == (16, False)


def test_the_fallen_are_looted_in_a_few_keys(launch, tmp_path):
    save = example(tmp_path, "ridge-road", "counter foes coin 4", "fight", "damage Wolf1 99")
    screen = launch(save).press("_<enter>")
    assert on_disk(save)["supplies"] == {"coin": 4}
    assert "They have 4 coin" in screen.press("F").text
    screen.press("l")
    assert on_disk(save)["supplies"] == {"coin": 8}
    assert "Wolf2" not in on_disk(save)
