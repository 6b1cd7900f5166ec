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
    assert "will run short of rations" in screen.press("$<enter>-10<enter>r4e").text
    assert "rations ran short by 3" in screen.press("<enter>").text
    screen.press("<tab>rations<enter>")
    assert "rations ran short by 3" not in on_disk(save)["due"]


def test_one_key_sends_away_and_brings_back_and_one_halves_a_camp(screen, save):
    assert "away, Respites" in screen.press("j<resting<enter>").text
    assert "Tam" not in screen.press("F").text.partition("Turn order")[2].partition("Start the fight")[0]
    screen.press("<escape>/mara<enter>13dr2V<enter>")
    assert (on_disk(save)["Mara"]["hp"], on_disk(save)["Tam"]["hp"]) == (1 + 20 // 2, 5)
    assert screen.press("r2B2h<enter>").text.count("[broken 2h]") > 1
    assert "[broken" not in screen.press("B").text
    screen.press("<escape>1Z/tam<enter><")
    assert (on_disk(save)["Tam"]["hp"], on_disk(save)["Tam"]["away"]) == (16, False)


def test_the_fallen_are_looted_in_a_few_keys(launch, tmp_path):
    save = example(tmp_path, "ridge-road", "counter foes coin 4", "fight", "damage Wolf1 99")
    screen = launch(save).press("_<enter>")
    assert on_disk(save)["supplies"] == {"coin": 4}
    screen.press(":add wolf<enter>:counter Wolf3 coin 5<enter>:leave Wolf3<enter>/wolf2<enter>99d")
    assert "The fallen have 4 coin" in screen.press("F").text
    screen.press("l")
    assert on_disk(save)["supplies"] == {"coin": 8}
    assert "Wolf2" not in on_disk(save) and "Wolf3" not in on_disk(save)


def test_the_store_takes_what_is_typed_and_long_jumps_warn_of_hunger(launch, tmp_path):
    save = example(tmp_path, "ridge-road", "supply rations 10 daily=2")
    screen = launch(save)
    assert "Add torches 6" in screen.press("$torches 6").text
    screen.press("<enter><enter>$torches 4<enter>$torches +1<enter>")
    assert on_disk(save)["supplies"] == {"rations": 10, "torches": 5}
    assert "rations 10 (5 days) · torches 5" in screen.text
    assert "Enough rations for 5 days." in screen.press("Z<enter>").text
    screen.press("<escape>*athe ransom is due in five days at dusk<enter><escape>T6d<enter>")
    assert "6 d, until day 9 14:30" in screen.text and "will run short of rations" in screen.text
    screen.press("<enter>")
    assert "would pass the ransom is due" in screen.text and "will run short of rations" in screen.text
    assert [(it["name"], it["day"], it["time"]) for it in on_disk(save)["events"]] == [
        ("the ransom is due", 8, "18:00")
    ]
    screen.press("<escape>:add Ed CON=d8<enter>:set Ed dead=yes<enter>/ed<enter>_")
    assert "To take from the store" in screen.text


def test_the_store_has_its_own_heading_and_no_note_shows_behind_a_form(launch, tmp_path):
    screen = launch(example(tmp_path, "ridge-road", "supply gold 12", "note Mara is a traitor"), (120, 40))
    assert "─ Party ─" in screen.text and "Nothing is due" in screen.text and "traitor" in screen.text
    assert "traitor" not in screen.press("+").text
