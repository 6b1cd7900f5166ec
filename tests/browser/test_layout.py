"""Every table fits every screen, and can be read there."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, enlarge_text
from tests.browser.tables import ARABIC, FOES, HOSTILE, TABLES, serve

pytestmark = pytest.mark.browser

# Each piece of text that is meant to be seen: where it is, what may clip it, its size and its colours.
TEXTS = """() => {
  const found = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const channels = colour => colour.match(/[\\d.]+/g).map(Number);
  while (walker.nextNode()) {
    const node = walker.currentNode, parent = node.parentElement, range = document.createRange();
    if (!node.data.trim() || !parent.checkVisibility() || parent.closest(".spoken, noscript")) continue;
    range.selectNodeContents(node);
    const box = range.getBoundingClientRect(), style = getComputedStyle(parent), behind = [];
    const frame = (parent.closest(".member, [data-fit]") || document.documentElement).getBoundingClientRect();
    for (let it = parent; it; it = it.parentElement)
      behind.push(channels(getComputedStyle(it).backgroundColor));
    found.push({
      text: node.data.trim(), size: parseFloat(style.fontSize), right: box.right, bottom: box.bottom,
      past: Math.max(box.right - frame.right, frame.left - box.left,
                     box.bottom - frame.bottom, frame.top - box.top),
      colour: channels(style.color), behind, disabled: !!parent.closest(":disabled"),
    });
  }
  return found;
}"""
FROM_THE_LEFT = """line => {
  const words = [], walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT), range = new Range();
  while (walker.nextNode())
    for (const word of walker.currentNode.data.matchAll(/[\\p{L}\\d]+/gu)) {
      range.setStart(walker.currentNode, word.index);
      range.setEnd(walker.currentNode, word.index + word[0].length);
      words.push([range.getBoundingClientRect().left, word[0]]);
    }
  return words.sort((a, b) => a[0] - b[0]).map(it => it[1]);
}"""
NOT_ISOLATED = """view => {
  const rest = view.cloneNode(true);
  rest.querySelectorAll("bdi, [dir=auto], .spoken").forEach(it => it.remove());
  return rest.textContent.match(/[\\p{sc=Arabic}\\p{sc=Hebrew}]+/gu) || [];
}"""
SIZE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"


def luminance(colour):
    linear = [it / 255 / 12.92 if it <= 10 else ((it / 255 + 0.055) / 1.055) ** 2.4 for it in colour[:3]]
    return sum(weight * it for weight, it in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def contrast(text):
    ground = [0, 0, 0]
    for layer in reversed(text["behind"]):
        alpha = layer[3] if len(layer) > 3 else 1
        ground = [alpha * new + (1 - alpha) * old for new, old in zip(layer, ground, strict=False)]
    darker, lighter = sorted(map(luminance, (text["colour"], ground)))
    return (lighter + 0.05) / (darker + 0.05)


def check_text(page, width, height=float("inf")):
    texts = page.evaluate(TEXTS)
    assert texts
    assert [
        it["text"] for it in texts if it["past"] > 2 or it["right"] > width or it["bottom"] > height
    ] == []
    assert [it["text"] for it in texts if contrast(it) < 4.5 and not it["disabled"]] == []
    assert page.evaluate(SIZE)[0] == width
    return texts


@pytest.mark.parametrize("table", TABLES)
def test_nothing_is_cut_or_faint_and_every_control_can_be_tapped(devices, tmp_path, table):
    with serve(tmp_path, table) as served:
        tv = devices.tv(served.url())
        for width, height in (1920, 1080), (1280, 720), (1024, 768):
            tv.set_viewport_size({"width": width, "height": height})
            tv.reload()
            check_text(tv, width, height)
            assert tv.evaluate(SIZE)[1] == height
        assert min(it["size"] for it in check_text(devices.phone(served.url()), 360)) >= 11
        for name in served.table.names[:1]:
            served.do("call party CON+PRE; call party initiative")
            phone = devices.phone(served.url(name))
            check_text(phone, 360)
            controls = phone.locator("button:visible, input:visible")
            sizes = controls.evaluate_all("all => all.map(it => Math.min(it.offsetWidth, it.offsetHeight))")
            assert min(sizes) >= 44
            named = "all => all.every(it => it.ariaLabel || (it.labels[0] || it).textContent.trim())"
            assert controls.evaluate_all(named)


def test_eight_and_twenty_all_show_in_type_that_reads_across_a_room(devices, tmp_path):
    with serve(tmp_path, "full") as served:
        tv = devices.tv(served.url())
        sizes = {it["text"]: it["size"] for it in check_text(tv, 1920, 1080)}
        expect(tv.locator("#foes .name")).to_have_text(FOES)
        expect(tv.locator(".member")).to_have_count(8)
        assert min(sizes[name] for name in served.table.names) >= 24
        assert min(sizes.values()) >= 20


def test_markup_in_a_name_stays_text_when_it_arrives_in_an_update(devices, served):
    tv, phone = devices.tv(served.url()), devices.phone(served.url("Mara"))
    for name in HOSTILE:
        served.do(f'add "{name}" CON=d8; counter Mara "{name}" 3; damage "{name}" 16')
        expect(tv.locator("#moment div").last).to_have_text(f"{name}falls to 0 HP")
        expect(phone.locator("#party h3").last).to_have_text(name)
        phone.get_by_role("button", name=f"Use 1 {name}").click()
        expect(phone.locator("#notice")).to_contain_text(f"Use 1 {name}: Waiting")
    for page in tv, phone:
        expect(page.locator("body img, body script, body i:not(.die)")).to_have_count(0)


def test_names_in_a_row_are_level_and_cards_keep_clear_of_their_borders(devices, tmp_path):
    with serve(tmp_path, "fight") as served:
        tv = devices.tv(served.url())
        for row in (0, 1), (2, 3):
            left, right = (tv.locator(".member h3").nth(it).bounding_box()["y"] for it in row)
            assert left == pytest.approx(right, abs=1)
        for card in tv.locator(".member").all():
            outer, last = card.bounding_box(), card.locator(".details").bounding_box()
            assert outer["y"] + outer["height"] - last["y"] - last["height"] >= 10


@pytest.mark.parametrize("table", ["fight", "rtl", "camp", "hostile"])
def test_a_phone_works_with_text_at_twice_the_size(devices, tmp_path, table):
    with serve(tmp_path, table) as served:
        name = served.table.names[0]
        served.do(f'trance "{name}" 1; call party CON+PRE; call party initiative')
        phone = devices.phone(served.url(name))
        enlarge_text(phone)
        check_text(phone, 360)
        for field in phone.locator("input[type=text]").all():
            field.fill("-15.25")
            assert field.evaluate("it => it.scrollWidth <= it.clientWidth")


def test_a_long_name_leaves_the_bar_under_a_third_of_the_screen_at_twice_the_size(devices, served):
    foe = "The Ancient and Terrible Wyrm of Cinders"
    served.do(f'add "{foe}" max_hp=9 side=foe; fight "{foe}",Tam,Mara')
    phone = devices.phone(served.url("Mara"))
    enlarge_text(phone)
    for words in "Now:", "You are next", "Your turn":
        expect(phone.locator("#turn strong")).to_contain_text(words)
        assert phone.locator("#bar").bounding_box()["height"] < PHONE[1] / 3
        served.do("next")


def test_the_longest_roll_is_named_in_full_at_twice_the_size(devices, served):
    served.do("fight Mara,Tam; wound Mara 5")
    phone = devices.phone(served.url("Mara"))
    enlarge_text(phone)
    check_text(phone, 360)
    expect(words := phone.locator("#turn strong")).to_have_text("Unconscious Recovery Roll due")
    assert words.evaluate("it => it.scrollHeight < it.clientHeight * 1.25")  # no third line is cut off


def test_right_to_left_names_keep_their_lines_in_order(devices, tmp_path):
    with serve(tmp_path, "rtl") as served:
        for page in devices.tv(served.url()), devices.phone(served.url(served.table.names[0])):
            line = page.locator("#lately li", has_text="4 damage")
            assert line.evaluate(FROM_THE_LEFT) == [ARABIC, "4", "damage"]
            assert page.locator("#view").evaluate(NOT_ISOLATED) == []
            expect(page.locator(".told").first).to_have_css("direction", "rtl")


def test_a_collapse_takes_the_screen_once_and_without_motion_if_so_asked(devices, served):
    tv = devices.tv(served.url(), reduced_motion="reduce")
    tv.clock.install()
    moment = tv.locator("#moment")
    served.do("wound Mara 6; pool Mara 0; fight Mara,Tam")
    expect(moment).to_contain_text("is Dying")
    assert tv.evaluate("document.getAnimations().length") == 0
    served.do("gasp Mara crit")
    expect(moment).to_contain_text("survives the Last Gasp")
    tv.clock.fast_forward(6000)
    expect(moment).to_be_hidden()
    for script, latest in ("damage Tam 1", "1 damage"), ("undo", "Last Gasp"):
        served.do(script)
        expect(tv.locator("#lately li").first).to_contain_text(latest)
        assert moment.is_hidden()
