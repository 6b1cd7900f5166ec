"""A tap counts once: with real touches, a finger that slips, and a connection that hangs."""

from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import HOST
from tests.web.serving import LOOPBACK

pytestmark = pytest.mark.browser

DELIBERATE = 600  # milliseconds between two taps that are both meant


@pytest.fixture
def served(served):
    served.do("setup players=act")
    return served


@pytest.fixture
def phone(devices, served):
    phone = devices.phone(served.url("Mara"))
    phone.clock.install()
    phone.reload()
    return phone


def button(phone, name):
    return phone.get_by_role("button", name=name, exact=True)


def middle_of(element):
    element.evaluate("it => it.scrollIntoView({block: 'center'})")
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_the_clock(phone):
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 10)


def tap_at(phone, point, times=1, gap=0):
    """Taps one spot on the glass, whatever is under it, and waits for the page to settle.

    Stop the page's clock first, so that the gaps are exact however busy this computer is.
    """
    for _ in range(times):
        phone.touchscreen.tap(*point)
        phone.wait_for_timeout(150)  # for the answer, and the view that follows it
        phone.clock.run_for(gap)
    phone.clock.run_for(DELIBERATE)
    phone.clock.resume()


def stall(phone):
    """Returns a list that gathers the taps sent from now on. None gets through until it is continued."""
    stalled = []
    phone.route("**/act", lambda route: stalled.append(route))
    return stalled


def expect_sent(phone, *rows):
    expect(phone.locator("#sent li")).to_have_text(list(rows))


@pytest.mark.parametrize(("gap", "left"), [(60, 9), (250, 9), (DELIBERATE, 6)])
def test_a_double_tap_spends_once_and_two_deliberate_taps_twice(phone, served, gap, left):
    stop_the_clock(phone)
    tap_at(phone, middle_of(button(phone, "Spend 3 Stamina")), 2, gap)
    expect(phone.locator("#stamina-form")).to_contain_text(f"{left} left")
    served.table.reads(f"stamina={left}")


def test_a_double_tap_on_release_ends_one_spell(phone, served):
    served.do("trance Mara 2; commit Mara 1 Ward; commit Mara 1 Light")
    stop_the_clock(phone)
    tap_at(phone, middle_of(button(phone, "Release Ward")), 2, 250)
    expect_sent(phone, 'Release "Ward" Done')
    assert [it.name for it in served.table["Mara"].vitality.effects] == ["Light"]


def test_a_double_tap_on_commit_presses_nothing_that_takes_its_place(phone, served):
    served.do("trance Mara 1")
    phone.get_by_label("Magic Die 1").tap()
    phone.get_by_label("Effect").fill("Ward")
    stop_the_clock(phone)
    tap_at(phone, middle_of(button(phone, "Commit 1 MD")), 2, 250)
    expect_sent(phone, 'Commit 1 to "Ward" Done')
    served.table.reads("committed=1 stamina=12")


def test_a_double_tap_on_spend_shows_no_error(phone):
    phone.get_by_label("Action Die 1").tap()
    stop_the_clock(phone)
    tap_at(phone, middle_of(button(phone, "Spend 1 AD")), 2, 250)
    expect(phone.locator("#notice")).to_have_text("Spend 1 AD: Done")
    expect(phone.locator("#notice.problem")).to_have_count(0)


def test_nothing_moves_while_a_finger_is_down_unless_it_rests_there(phone, served):
    stop_the_clock(phone)
    x, y = middle_of(target := button(phone, "Use 1 arrows"))
    before, touch = target.bounding_box(), phone.context.new_cdp_session(phone)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    with phone.expect_request("**/view*"):  # the next poll, so the new view has arrived
        served.do("counter Mara oil 2; call Mara Perception")
    assert target.bounding_box() == before and not phone.locator("#check").count()
    phone.clock.run_for(2000)
    expect(phone.locator("#check")).to_be_attached()


def test_while_a_tap_hangs_it_shows_as_sending_and_no_other_is_taken(phone, served):
    stalled = stall(phone)
    for name in "Spend 3 Stamina", "Spend 1 Stamina", "Spend 3 Stamina":
        middle_of(button(phone, name))
        button(phone, name).tap()
        assert phone.locator("#notice").inner_text() == "Sending…"
        assert phone.locator("[aria-busy=true]").get_attribute("aria-label") == "Spend 3 Stamina"
        phone.wait_for_timeout(DELIBERATE)
    stalled[0].continue_()
    expect_sent(phone, "Spend 3 Stamina Done")
    expect(phone.locator("[aria-busy=true]")).to_have_count(0)
    assert len(stalled) == 1


@pytest.mark.parametrize("times", [1, 2])
def test_a_tap_on_the_notice_closes_it_and_presses_nothing_under_it(phone, served, times):
    phone.set_viewport_size({"width": 360, "height": 400})
    stop_the_clock(phone)
    served.do("tell A horn.")
    expect(phone.locator("#notice")).to_contain_text("A horn.")
    x, button_y = middle_of(button(phone, "Spend 3 Stamina"))
    _, y = middle_of(phone.locator("#notice"))
    phone.evaluate("by => scrollBy(0, by)", button_y - y)
    under_the_finger = "([x, y]) => document.elementsFromPoint(x, y).slice(0, 2).map(it => it.tagName)"
    assert phone.evaluate(under_the_finger, [x, y]) == ["P", "BUTTON"]
    tap_at(phone, (x, y), times, 250)
    assert phone.locator("#notice").inner_text() == ""
    served.table.reads("stamina=12")


@pytest.mark.parametrize("has_arrived", [False, True])
def test_a_tap_that_is_unanswered_at_a_reload_is_sent_again_and_counts_once(phone, served, has_arrived):
    stalled = stall(phone)
    with phone.expect_request("**/act") as sent:
        button(phone, "Spend 3 Stamina").tap()
    if has_arrived:
        served.client.post(sent.value.url.replace(HOST, LOOPBACK), data=parse_qs(sent.value.post_data))
    phone.reload()
    expect(phone.locator("#notice")).to_have_text("Sending…")
    while len(stalled) < 2:
        phone.wait_for_timeout(10)
    stalled[-1].continue_()
    expect(phone.locator("html.sending")).to_have_count(0)
    expect_sent(phone, "Spend 3 Stamina Done")
    phone.reload()
    assert phone.locator("#notice").inner_text() == ""


def test_a_tap_that_is_found_long_after_is_owned_up_to_and_not_sent(phone, served):
    stall(phone)
    button(phone, "Spend 3 Stamina").tap()
    phone.clock.set_system_time(phone.evaluate("Date.now()") / 1000 + 3600)
    phone.reload()
    expect(phone.locator("#notice")).to_contain_text("may not have got through")
    served.table.reads("stamina=12")


def test_a_poll_and_a_tap_that_the_browser_aborts_are_tried_again(phone, served):
    stalled = stall(phone)
    with phone.expect_request("**/act"):
        button(phone, "Spend 3 Stamina").tap()
    phone.evaluate("stop()")
    expect(phone.locator("#connection")).to_contain_text("Out of date")
    expect(phone.locator("#notice")).to_contain_text("Trying again")
    while len(stalled) < 2:
        phone.wait_for_timeout(10)
    stalled[-1].continue_()
    expect_sent(phone, "Spend 3 Stamina Done")
    expect(phone.locator("#connection")).to_be_empty()


def test_a_tap_is_not_done_until_it_is_on_disk(phone, served):
    good = (save := served.table.store.path).read_bytes()
    save.write_bytes(good + b"\nhp = = 1\n")
    button(phone, "Spend 3 Stamina").tap()
    expect_sent(phone, "Spend 3 Stamina Not saved yet")
    save.write_bytes(good)
    served.call(served.table.store.poll)
    expect(phone.locator("#notice")).to_have_text("Spend 3 Stamina: Done")
