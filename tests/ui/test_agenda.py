from tests.storage.helpers import play
from tests.ui.driving import on_disk

CALENDAR = 'setup months=Frost:30,Thaw:31 weekdays=Ash,Elm,Oak start="28 Frost 412"'


def events(save):
    return [(it["name"], it["day"], it["time"], it["every"]) for it in on_disk(save)["events"]]


def now(save):
    return on_disk(save)["day"], on_disk(save)["time"]


def test_events_are_added_changed_met_and_dropped_with_keys(launch, save):
    play(save, "time day 4 noon")
    screen = launch(save, size=(80, 24))
    assert "Next:" not in screen.text
    assert "day 9 at 18:00, in 5 d 6 h" in screen.press("*aRansom<@at>in five days at dusk").text
    screen.press("<enter><right>aMoon<@every>28d<enter>")
    assert events(save) == [("Ransom", 9, "18:00", None), ("Moon", 10, "06:00", 28 * 24 * 60)]
    assert "is not ahead" in screen.press("<enter>day 2<enter>").text
    screen.press("day 11 midnight<enter>cFrost:30, Thaw:31<@start>28 Frost 412<enter>")
    assert "Thaw 412" in screen.text and " 9*" in screen.text
    assert "Next: Ransom in 5 d 6 h · 6 Thaw 412 18:00" in screen.press("<escape>").lines[1]
    assert "1 Thaw 412 · 12:00" in screen.lines[0]
    screen.press("><enter>")
    assert now(save) == (9, "18:00") and "Next: Moon" in screen.text
    assert "Event: Ransom" in on_disk(save)["due"]
    screen.press("<tab>Ransom<enter>*x<escape>")
    assert events(save) == [] and "Next:" not in screen.text


def test_every_way_of_passing_time_offers_to_stop_at_an_event(launch, save):
    play(save, "time day 4 noon", "timer torch 5m", "event Raid in=20m", "setup rest_healing=1")
    screen = launch(save)
    for keys in "T3h<enter>", "r<enter>", "P<enter>", "14Z", ":time +3h<enter>":
        assert "That would pass Raid and torch" in screen.press(keys).text
        assert now(save) == (4, "12:00")
        screen.press("<enter>")
        assert now(save) == (4, "12:20"), keys
        screen.press("u")
    screen.press("14Z<escape>14Z<down><enter>")
    assert now(save) == (18, "12:00")


def test_one_more_enter_passes_a_timer_which_is_logged_at_its_own_time(launch, save):
    play(save, "time day 4 noon", CALENDAR)
    screen = launch(save, (120, 40)).press("z<enter>20m<enter>T30m<enter><enter>")
    assert now(save) == (4, "12:30")
    for keys in "", "L":
        assert "1 Thaw 412 12:20" in "".join(screen.press(keys).lines[:-3])


def test_a_festival_is_set_up_shown_and_given_an_event_with_keys(launch, save):
    play(save, CALENDAR)
    screen = launch(save, size=(80, 24)).press("*cFrost:30, Yule, Thaw:31<@leap>Thaw:4<enter>")
    assert "30 Frost 412" in screen.status
    screen.click("Yule").press("aFeast<@every>year<enter>")
    assert "Yule*" in screen.text and events(save) == [("Feast", 4, "06:00", "year")]
    assert "Thaw 412" in screen.press("<pagedown>").text
