"""One fight, from two phones, a TV and the referee's real screen in a terminal."""

import re
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.test_phone import expect_hp, press
from tests.playing import MARA, TAM, SavedTable
from tests.ui.driving import Terminal, on_disk

pytestmark = pytest.mark.browser

# Finding no network, it shares on loopback.
WITH_NO_NETWORK = (
    "import sys, ifaddr; ifaddr.get_adapters = list; from emberwatch.cli import main; sys.exit(main())"
)
LINK = r"http://127\.0\.0\.1:\d+/\w{22}"


def links(referee, count):
    """The table's, and then each player's."""
    found = []
    referee.send("\x0c")  # ctrl+l
    while len(found) < count:
        referee.wait_for("http://127.0.0.1").read(0.05)
        if (link := re.search(LINK, referee.text)) and link[0] not in found:
            found.append(link[0])
            referee.burst("j")
    referee.slowly("<escape>")
    return found


def choose(phone, kind, count):
    for number in range(1, count + 1):
        phone.get_by_label(f"{kind} Die {number}").check()


def expect_answer(phone, words):
    expect(phone.locator("#sent li").first).to_have_text(words)


@pytest.fixture
def save(tmp_path):
    with SavedTable(tmp_path / "save.toml", MARA, TAM, "add Ogre max_hp=9 side=foe") as table:
        return table.do("add Vesper max_hp=9 side=foe hidden=yes").store.path


@pytest.fixture
def referee(save):
    terminal = Terminal("play", save, size=(120, 40), program=[sys.executable, "-c", WITH_NO_NETWORK])
    yield terminal.wait_for("Ogre")
    terminal.child.close(force=True)


def test_a_fight_from_two_phones_and_the_referees_terminal(devices, referee, save):
    table, *players = links(referee, 3)
    tv, (mara, tam) = devices.tv(table), map(devices.phone, players)

    referee.burst(":call party initiative<enter>").wait_for("initiative")
    for phone, roll in (mara, "12"), (tam, "17"):
        phone.locator("#initiative-called").get_by_label("Your initiative").fill(roll)
        phone.keyboard.press("Enter")
        referee.wait_for(f"rolled {roll}").burst("(")
        expect_answer(phone, f"Enter initiative {roll} Granted")
    referee.burst(":fight all<enter>").wait_for("Round 1")
    expect(tam.locator("#turn")).to_contain_text("Your turn")
    expect(mara.locator("#turn")).to_contain_text("You are next")
    expect(tv.locator("#turn .name")).to_have_text(["Tam", "Mara", "Ogre"])

    choose(tam, "Action", 2)
    press(tam, "Spend 2 AD")
    referee.wait_for("spend 2 AD").burst("(")
    expect_answer(tam, "Spend 2 AD Granted")
    press(tam, "Spend 3 Stamina")
    referee.wait_for("spend 3 Stamina").burst(")")
    expect_answer(tam, "Spend 3 Stamina Refused")

    referee.burst(":setup players=act<enter>n").wait_for("takes the turn")
    expect(mara.locator("#turn")).to_contain_text("Your turn")
    choose(mara, "Action", 2)
    press(mara, "Trance 2")
    choose(mara, "Magic", 1)
    mara.get_by_label("Effect").fill("Ward")
    press(mara, "Commit 1 MD")
    expect_answer(mara, 'Commit 1 to "Ward" Done')
    mara.get_by_label("HP", exact=True).fill("9")
    press(mara, "Damage")
    referee.wait_for("take 9 damage").burst("^")
    expect_answer(mara, "Take 9 damage Halved, to 4")
    expect_hp(mara, 20)

    referee.burst(":call Tam CON+PRE<enter>").wait_for("CON+PRE")
    expect(tam.locator("#check")).to_contain_text("d8 + d10")
    tam.get_by_label("What you rolled").fill("11")
    press(tam, "Send CON+PRE")
    referee.wait_for("rolled 11").burst("(:damage Ogre 9<enter>:wound Tam 6<enter>").wait_for("UNCONSCIOUS")
    expect(tv.locator("#moment")).to_have_text("Tamis Unconscious")
    expect(tv.locator("#foes li")).to_have_text(["Ogre down"])
    assert not any("Vesper" in page.content() for page in (tv, mara, tam))

    assert referee.burst("q").wait_for_exit() == 0
    expect(tv.locator("#connection")).to_contain_text("Out of date")
    saved = on_disk(save)
    assert [saved["Mara"][it] for it in ("hp", "ready", "magic", "committed")] == [20, 3, 1, 1]
    assert (saved["Tam"]["stamina"], saved["Tam"]["vit"]) == (8, 0)
