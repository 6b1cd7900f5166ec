import pytest

from tests.storage.helpers import play
from tests.ui.driving import example, on_disk


def test_one_key_waits_until_a_rest_counts(screen, save):
    assert "wait until it counts" not in screen.press("r2").text
    screen.press("<enter>9d")
    assert "wait until it counts" in screen.press("r2").text
    assert "after waiting" in screen.press("t").text
    screen.press("<enter>")
    assert (on_disk(save)["Mara"]["hp"], on_disk(save)["time"]) == (20, "18:00")


def test_only_those_marked_rest(screen, save):
    assert not screen.press(" r<enter>").app.session.marks
    assert (on_disk(save)["Mara"]["hp"], on_disk(save)["Tam"]["hp"]) == (20, 5)


def test_only_those_marked_take_downtime(screen, save):
    screen.press(" 2Z")
    respited = {it.name for it in screen.app.session.campaign.party if it.health and it.health.had_respite}
    assert respited == {"Mara"}
    assert screen.press("1Z").app.session.campaign.named["Tam"].health.had_respite


def test_a_vitality_only_table_is_offered_a_breather_and_a_rest(launch, tmp_path):
    screen = launch(example(tmp_path, "lantern-deep"))
    seen = [screen.press(keys).text for keys in ("r1", "<right>", "<escape>T3d<enter>", "<escape>Z")]
    assert "Breather of 30 min" in seen[0] and "Rest of 8 h" in seen[1] and "a Rest each night" in seen[2]
    assert not [word for word in ("Short", "Long", "Safe", "Unsafe", "Respite") if word in "".join(seen)]


def test_the_tables_healing_applies_to_downtime_and_can_be_declined(launch, tmp_path):
    screen = launch(save := example(tmp_path, "lantern-deep"))
    screen.press("r2W0<enter><enter><enter>")  # the last passes the lantern's timer
    assert on_disk(save)["Dunmar"]["vit"] == 4
    screen.press("1Z")
    assert on_disk(save)["Dunmar"]["vit"] == 6


def test_someone_called_wait_can_rest_alone(launch, save):
    play(save, "set Mara name=Wait")
    launch(save).press(" r<enter>")
    assert (on_disk(save)["Wait"]["hp"], on_disk(save)["Tam"]["hp"]) == (20, 5)


def test_downtime_asks_a_vitality_table_for_its_healing_if_it_has_none(launch, tmp_path):
    launch(save := example(tmp_path, "lantern-deep", "setup rest_healing=0")).press("2Z<enter><enter>")
    assert on_disk(save)["Dunmar"]["vit"] == 6


def test_a_rest_can_be_given_a_time_to_wake(screen, save):
    screen.press("r3i6am<enter><enter>")
    assert (on_disk(save)["day"], on_disk(save)["time"]) == (4, "06:00")


def test_enter_all_the_way_through_reminders_gives_the_rest_that_was_previewed(launch, tmp_path):
    save = example(tmp_path, "ridge-road", "event Rain in=2h", "event Owl in=4h")
    screen = launch(save).press("r3<enter><enter>")
    assert "Rest paused" in screen.text and "enter sleep on" in screen.text
    screen.press("<enter><enter><enter>")
    assert (on_disk(save)["Tam"]["hp"], on_disk(save)["time"]) == (16, "20:30")


def test_the_due_list_can_end_a_paused_rest(launch, tmp_path):
    save = example(tmp_path, "ridge-road", "rest safe stop=2h")
    launch(save).press("<tab>paused<enter>get up<enter>")
    assert (on_disk(save)["time"], "Rest paused" in str(on_disk(save)["due"])) == ("16:30", False)


def test_the_preview_opens_on_a_kind_that_can_count_and_says_when_it_carries_on(launch, tmp_path):
    seen = launch(example(tmp_path, "ridge-road", "rest safe")).press("r").text
    assert "Short Rest of 30 min" in seen and "one stretch with the rest before" in seen


def test_one_key_takes_the_longer_sleep(launch, tmp_path):
    save = example(tmp_path, "ridge-road", "time dawn", "rest safe", "time midnight")
    screen = launch(save)
    assert "s sleep until 12:00" in screen.press("r").text
    screen.press("s<enter>")
    assert on_disk(save)["time"] == "12:00"


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("r4<enter>", 9),
        ("r4e<enter>", 7),
        ("1Z<enter>", 9),
        ("1Z<down><enter>", 7),
        ("P<enter>", 9),
        ("Pe<enter>", 7),
    ],
)
def test_the_screen_offers_to_be_fed_or_to_eat(launch, tmp_path, keys, left):
    save = tmp_path / "inn.toml"
    save.write_text(
        "[supplies]\nrations = { left = 9, daily = 2 }\n"
        '[[character]]\nname = "Ann"\nabilities = { CON = "d10" }\ninjuries = { CON = 2 }\n'
    )
    launch(save).press(keys)
    assert (on_disk(save)["day"], on_disk(save)["supplies"]) == (2, {"rations": left})


@pytest.mark.parametrize(("keys", "hp"), [("j<<enter>", 16), ("j<no rest<enter>", 5)])
def test_someone_sent_away_camps_unless_given_no_rest(screen, save, keys, hp):
    screen.press(f"{keys}1Z")
    assert on_disk(save)["Tam"]["hp"] == hp
