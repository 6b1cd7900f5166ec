"""The table's page: its notices of a fall, what was told, its code, and an old browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import HOST
from tests.browser.tables import serve
from tests.browser.test_layout import check_text
from tests.web.serving import LOOPBACK

pytestmark = pytest.mark.browser

TEN_MORE = "; ".join(["damage Tam 1"] * 9 + ["stamina Tam -1"])


@pytest.fixture
def tv(devices, served):
    return devices.tv(served.url())


def play(tv, served, script):
    """Returns once the page has shown the view that follows it."""
    old = served.client.get(f"{served.url()}/view").headers["x-version"]
    with tv.expect_request(lambda poll: "seen=" in poll.url and not poll.url.endswith(old)):
        served.do(script)


def fallen(tv):
    return tv.locator("#moment .name").all_inner_texts()


def test_every_fall_in_a_step_is_told_and_fits(tv, served):
    play(tv, served, "add Guard CON=d8 count=12")
    play(tv, served, "damage party 24")
    assert fallen(tv) == served.table.names and len(fallen(tv)) == 14
    assert tv.locator("#moment").evaluate("it => it.scrollHeight") == 1080


def test_a_second_fall_joins_the_notice_and_an_undone_one_comes_down(tv, served):
    for script, names in (
        ("damage Tam 16", ["Tam"]),
        ("set Mara dead=yes", ["Tam", "Mara"]),
        ("undo", ["Tam"]),
        ("undo", []),
        ("redo", []),
        ("undo; damage Tam 16", ["Tam"]),
    ):
        play(tv, served, script)
        assert fallen(tv) == names, script


def test_an_old_fall_that_an_undo_brings_back_into_the_list_is_not_shown(devices, served):
    served.do("set Mara dead=yes", TEN_MORE)
    tv = devices.tv(served.url())
    assert "Mara" not in tv.locator("#lately").text_content()
    play(tv, served, "; ".join(["undo"] * 10))
    assert "Mara: DEAD" in tv.locator("#lately").inner_text() and fallen(tv) == []


def test_a_fall_is_not_shown_again_under_a_new_name(tv, served):
    tv.clock.install()
    play(tv, served, "damage Tam 16")
    tv.clock.fast_forward(6000)
    play(tv, served, "set Tam alias=Stranger")
    assert "Stranger: 16 damage" in tv.locator("#lately").inner_text() and fallen(tv) == []


def test_a_told_line_stays_through_a_crowded_fight_and_not_through_a_night(devices, tmp_path):
    with serve(tmp_path, "full") as served:
        tv = devices.tv(served.url())
        play(tv, served, f"tell {'The bridge groans. ' * 8}; {TEN_MORE.replace('Tam', 'Korr')}")
        expect(tv.locator("#told")).to_contain_text("The bridge groans.")
        check_text(tv, 1920, 1080)
        play(tv, served, "end; time +6h")
        expect(tv.locator("#told")).to_have_count(0)


def test_a_mistyped_code_stays_to_be_put_right_and_a_revoked_link_leads_back_to_it(devices, served):
    tv = devices.tv(served.root)
    (field := tv.get_by_label("Type the code")).fill('WR"ONG')
    tv.keyboard.press("Enter")
    expect(tv.get_by_role("alert")).to_have_text("That is not the code.")
    expect(field).to_have_value('WR"ONG')
    check_text(tv, 1920, 1080)
    field.fill(served.sharing.links.code.lower())
    tv.get_by_role("button").click()
    expect(tv.get_by_role("heading", name="Mara")).to_be_visible()
    bookmark = tv.url
    served.call(served.sharing.revoke, None)
    expect(field).to_be_visible()
    tv.goto(bookmark)
    tv.get_by_role("link", name="type the code").click()
    expect(field).to_be_visible()


def test_it_reads_in_a_browser_that_knows_neither_grids_nor_variables(devices, tmp_path):
    with serve(tmp_path, "fight") as served:

        def strip(route):
            css = served.client.get(route.request.url.replace(HOST, LOOPBACK)).text
            route.fulfill(body=re.sub(r"[^{};]*(var\(|grid)[^{};]*;", "", css), content_type="text/css")

        tv = devices.tv(served.url())
        tv.route("**/*.css", strip)
        tv.reload()
        check_text(tv, 1920, 1080)
        first, second = (tv.locator(".member").nth(it).bounding_box() for it in (0, 1))
        assert first["y"] == second["y"]
        play(tv, served, "damage Korr 17")
        expect(tv.locator("#moment .name")).to_have_css("color", "rgb(228, 223, 218)")
