from tests.storage.helpers import play
from tests.ui.driving import example, on_disk


def test_one_key_waits_until_a_rest_counts(screen, save):
    assert "wait until it counts" not in screen.press("r2").text
    screen.press("<enter>9d")
    assert "wait until it counts" in screen.press("r").text
    assert "after waiting" in screen.press("t").text
    screen.press("<enter>")
    assert (on_disk(save)["Mara"]["hp"], on_disk(save)["time"]) == (20, "18:00")


def test_only_those_marked_rest(screen, save):
    assert not screen.press(" r<enter>").app.session.marks
    assert (on_disk(save)["Mara"]["hp"], on_disk(save)["Tam"]["hp"]) == (20, 5)


def test_only_those_marked_take_downtime(screen, save):
    screen.press(" 2Z")
    assert (on_disk(save)["Mara"]["hp"], on_disk(save)["Tam"]["hp"]) == (24, 5)
    screen.press("1Z")
    assert on_disk(save)["Tam"]["hp"] == 16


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
