"""A phone at a real table: updates under its player's fingers, sleep, lost Wi-Fi and lost answers."""

import re
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import HOST
from tests.web.serving import LOOPBACK

pytestmark = pytest.mark.browser

SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""
LISTEN = """() => {
  window.heard = [];
  for (const region of document.querySelectorAll("[role=status]"))
    new MutationObserver(() => heard.push(region.textContent)).observe(region, {childList: true});
}"""


@pytest.fixture
def phone(devices, served):
    return devices.phone(served.url("Mara"))


def press(phone, name):
    phone.get_by_role("button", name=name, exact=True).click()


def expect_hp(phone, hp):
    expect(phone.locator("#health .hp b")).to_have_text(str(hp))


def test_focus_typed_text_and_chosen_dice_outlast_updates(phone, served):
    phone.get_by_label("Action Die 2").check()
    field = phone.get_by_label("HP", exact=True)
    field.press_sequentially("1")
    served.do("fight Tam,Mara; call Mara CON+PRE; condition Mara Prone; counter Mara oil 2; damage Mara 4")
    expect_hp(phone, 20)
    phone.keyboard.type("2")
    phone.keyboard.press("Enter")  # which is neither damage nor healing
    expect(phone.locator("#notice")).to_have_text("Tap Damage or Heal.")
    expect(field).to_be_focused()
    expect(field).to_have_value("12")
    press(phone, "Spend 1 AD")
    expect(phone.locator("#sent li")).to_have_text(["Spend 1 AD Waiting for the referee"])


def test_a_screen_reader_hears_only_what_concerns_its_player(phone, served):
    phone.evaluate(LISTEN)
    served.do("damage Tam 3; spend Tam 1; time +1h")
    expect(phone.locator("#turn")).to_contain_text("07:00")
    for script, shown in ("fight Tam,Mara", "You are next"), ("next", "Your turn"):
        served.do(script)
        expect(phone.locator("#turn")).to_contain_text(shown)
    served.do("damage Mara 4")
    expect_hp(phone, 20)
    assert phone.evaluate("heard") == ["You are next", "Your turn", "HP 20 of 24"]


@pytest.mark.parametrize("trouble", ["sleep", "wi-fi", "restart"])
def test_it_shows_that_it_is_stale_and_catches_up_by_itself(phone, served, trouble):
    cut, mend = {
        "sleep": (lambda: phone.evaluate(SET_HIDDEN, True), lambda: phone.evaluate(SET_HIDDEN, False)),
        "wi-fi": (lambda: phone.context.set_offline(True), lambda: phone.context.set_offline(False)),
        "restart": (served.stop, served.start),
    }[trouble]
    cut()
    expect(phone.locator("#connection")).to_contain_text("Out of date")
    served.do("damage Mara 5")
    expect_hp(phone, 24)
    mend()
    expect_hp(phone, 19)
    expect(phone.locator("#connection")).to_be_empty()


def test_a_revoked_link_takes_the_game_off_the_page(phone, served):
    served.call(served.sharing.revoke, "Mara")
    expect(phone.locator("#connection")).to_contain_text("Try again later, or ask the referee")
    expect(phone.locator("#view")).to_be_empty()


def test_a_tap_whose_answer_is_lost_is_sent_again_and_applies_once(phone, served):
    served.do("setup players=act")
    ids = []

    def lose_the_first_answer(route):
        form = parse_qs(route.request.post_data)
        ids.append(form["tap"])
        if len(ids) > 1:
            route.continue_()
        else:
            assert served.client.post(route.request.url.replace(HOST, LOOPBACK), data=form).is_success
            route.abort()

    phone.route("**/act", lose_the_first_answer)
    press(phone, "Use 1 arrows")
    expect(phone.locator("#notice")).to_have_text("Your last tap got through.")
    assert ids[0] == ids[1]
    expect(phone.locator("#spending")).to_contain_text("11/20")
    press(phone, "Use 1 arrows")
    expect(phone.locator("#spending")).to_contain_text("10/20")
    assert ids[2] != ids[0]


def test_a_tap_that_cannot_get_through_blocks_more_and_is_given_up_in_the_end(phone, served):
    phone.clock.install()
    served.stop()
    for name in "Use 1 arrows", "Spend 1 Stamina":
        press(phone, name)
        expect(phone.locator("#notice")).to_contain_text("Trying again")
    phone.clock.fast_forward("03:00")
    expect(phone.locator("#notice")).to_contain_text("may not have got through")
    served.start()
    press(phone, "Use 5 arrows")
    expect(phone.locator("#sent li")).to_have_text(["Use 5 arrows Waiting for the referee"])


def test_a_refused_tap_says_why_and_keeps_what_was_typed(phone):
    phone.get_by_role("button", name="Spend AD").click(force=True)
    expect(phone.locator("#notice")).to_have_text("Tap the dice first.")
    phone.get_by_label("HP", exact=True).fill("lots")
    press(phone, "Damage")
    expect(phone.locator("#notice")).to_contain_text("lots")
    expect(phone.get_by_label("HP", exact=True)).to_have_value("lots")


def test_a_refused_commit_keeps_the_chosen_dice(phone, served):
    served.do("trance Mara 2")
    phone.get_by_label("Magic Die 2").check()
    press(phone, "Commit 1 MD")
    expect(phone.locator("#notice")).to_have_text("Name the effect.")
    phone.get_by_label("Effect").fill("Ward")
    press(phone, "Commit 1 MD")
    expect(phone.locator("#sent li")).to_have_text(['Commit 1 to "Ward" Waiting for the referee'])


def test_an_undone_spend_is_said_to_be_taken_back_and_no_old_answer_is_news(phone, served):
    for count in range(1, 6):
        press(phone, "Use 1 arrows")
        expect(phone.locator("#sent .waiting")).to_have_count(count)
    served.do("grant; grant; grant; grant; grant; setup players=act")
    press(phone, "Spend 1 Stamina")
    expect(phone.locator("#notice")).to_have_text("Spend 1 Stamina: Done")
    phone.evaluate(LISTEN)
    served.do("undo theirs")
    expect(phone.locator("#sent li").first).to_have_text("Spend 1 Stamina Taken back by the referee")
    served.do("hide Mara")
    expect(phone.locator("#connection")).to_contain_text("Try again later, or ask the referee")
    served.do("reveal Mara")
    expect(phone.locator("#sent li")).to_have_count(6, timeout=15000)
    news = [it for it in phone.evaluate("heard") if it and "link" not in it]
    assert news == ["Spend 1 Stamina: Taken back by the referee"]


def test_a_told_line_is_announced_once_and_stays_near_the_top(phone, served):
    phone.evaluate(LISTEN)
    for script, shown in ("tell A horn.", "A horn."), ("tell Drums.", "Drums."), ("undo", "A horn."):
        served.do(script)
        expect(phone.locator(".latest p")).to_have_text(shown)
    expect(phone.locator(".latest")).to_be_in_viewport()
    assert [it for it in phone.evaluate("heard") if it] == [
        "The referee says: A horn.",
        "The referee says: Drums.",
    ]


def test_a_called_roll_stays_in_the_top_bar_until_it_is_answered(phone, served):
    served.do("call Mara Perception")
    link, field = phone.get_by_role("link", name="Roll Perception"), phone.get_by_label("What you rolled")
    expect(link).to_be_visible()
    phone.locator("#lately").scroll_into_view_if_needed()
    expect(field).not_to_be_in_viewport()
    expect(link).to_be_in_viewport()
    link.click()
    expect(field).to_be_in_viewport()
    field.fill("9")
    field.press("Enter")
    expect(link).to_have_count(0)


def test_a_last_gasp_is_called_for_and_the_dead_have_no_turn(devices, phone, served):
    tv = devices.tv(served.url())
    served.do("fight Tam,Mara; wound Mara 7; pool Mara 0; next")
    for page in phone, tv:
        expect(page.locator("#turn")).to_contain_text("Last Gasp due")
    served.do("gasp Mara miss")
    for page in phone, tv:
        expect(page.locator("#turn")).to_contain_text("Mara is dead")
        expect(page.locator(".pointer")).to_have_count(0)
    expect(phone.locator("#who")).to_have_text("Mara DEAD")


def test_a_phone_that_may_only_watch_has_no_controls(phone, served):
    served.do("setup players=watch; injure Mara PRE")
    expect(phone.get_by_text("An Injury to PRE would kill you.")).to_be_visible()
    expect(phone.locator("button, input:visible")).to_have_count(0)


def test_a_long_told_line_is_cut_short_until_it_is_tapped_and_goes_with_time(phone, served):
    served.do(f"tell {'The bridge groans. ' * 20}")
    told = phone.locator(".latest")
    assert told.bounding_box()["height"] < 100
    told.tap()
    served.do("damage Mara 4")
    expect_hp(phone, 20)
    assert told.bounding_box()["height"] > 150
    served.do("time +6h")
    expect(told).to_have_count(0)


def test_enter_ticks_a_die_and_focus_stays_near_a_control_that_has_gone(phone, served):
    for number in range(1, 6):
        phone.get_by_label(f"Action Die {number}").press("Enter")
    assert not served.table.campaign.requests
    phone.get_by_role("button", name="Spend 5 AD").press("Enter")
    expect(phone.locator("#ready-form")).to_have_count(0)
    expect(phone.locator("#dice")).to_be_focused()
    served.do("stamina Mara -7")
    expect(phone.locator("#stamina-form")).to_contain_text("5 left")
    phone.get_by_role("button", name="Spend 5 Stamina").press("Enter")
    expect(phone.locator("#spending")).to_be_focused()


def test_a_number_typed_for_one_check_does_not_stay_for_the_next(phone, served):
    served.do("call Mara Perception")
    phone.get_by_label("What you rolled").fill("9")
    served.do("call Mara Stealth")
    expect(phone.locator("#check")).to_contain_text("Stealth")
    expect(phone.get_by_label("What you rolled")).to_have_value("")


def test_a_keypad_with_only_a_comma_can_give_any_initiative(phone):
    phone.get_by_label("Your initiative").fill("1,5")
    press(phone, "Plus or minus")
    phone.keyboard.press("Enter")
    expect(phone.locator("#sent li")).to_have_text(["Enter initiative -1.5 Waiting for the referee"])


def test_what_is_only_asked_for_is_not_shown_as_spent(phone):
    for name, form, words in (
        ("Use 5 arrows", "#counter-arrows", "arrows 12/20 5 asked for"),
        ("Spend 3 Stamina", "#stamina-form", "Stamina 12 left 3 asked for"),
    ):
        press(phone, name)
        expect(phone.locator(f"{form} p")).to_have_text(words)
    phone.get_by_label("Action Die 1").check()
    press(phone, "Spend 1 AD")
    expect(phone.locator("#tray-hint")).to_contain_text("4 Ready, 1 Used, once the referee agrees")
    expect(phone.locator("#tray legend")).to_contain_text("5 Ready")


def test_someone_away_is_not_told_that_she_can_rest(phone, served):
    expect(phone.locator("#rests")).to_contain_text("now")
    served.do("away Mara")
    expect(phone.locator("#who")).to_contain_text("away")
    expect(phone.locator("#rests")).to_have_count(0)


def test_the_bar_names_a_recovery_roll_for_as_long_as_it_is_due(phone, served):
    for script, words in (
        ("wound Mara 5", "Unconscious Recovery Roll due"),
        ("fight Tam,Mara", "You are next"),
        ("next", "Unconscious Recovery Roll due"),
        ("wound Mara 1", "Critical Recovery Pool due"),
        ("pool Mara 2; next; next", "Critical Recovery Roll due"),
        ("restore Mara 3", "Your turn"),
    ):
        served.do(script)
        expect(phone.locator("#turn strong")).to_have_text(words)


def test_an_item_is_used_on_a_friend_who_stays_chosen_through_updates(phone, served):
    served.do('counter Mara potion 1 note="Red and fizzy" use="heal 3"; damage Tam 5')
    expect(phone.locator("#spending")).to_contain_text("Red and fizzy · heal 3")
    phone.get_by_label("On whom to use potion").select_option("Tam")
    served.do("add Wren CON=d8; damage Mara 4")
    expect_hp(phone, 20)
    press(phone, "Use potion")
    expect(phone.locator("#sent li")).to_have_text(
        [re.compile("Use potion on Tam.* Waiting for the referee")]
    )
    expect(phone.get_by_role("button", name="Use potion")).to_be_disabled()
    served.do("grant")
    expect(phone.locator("#sent li")).to_contain_text("Granted")
    assert served.table["Tam"].health.hp == 14
