"""The installed program in a real pseudo-terminal."""

import re
import shutil
import signal
import termios

import pytest

from tests.screen.driving import on_disk
from tests.storage.helpers import play

# Through prompts, lists, a form, Backspace, Esc and the command line.
BURST = (
    "d12<backspace><enter>j3h:damage Korr 19<backspace><enter>/æl<enter>cLight<enter>"
    "9<escape>2a5<escape>f d<escape><escape>:nonsense<escape>r<escape>istr<enter>"
    "+Bob<tab>d9<backspace>8<enter>4d:<up><enter>"
)


def test_7d_deals_7_damage_and_is_on_disk_once_shown(terminal, save):
    screen = terminal("play", save).wait_for("14/20").burst("7d").wait_for(" 7/20")
    assert on_disk(save)["Mara"]["hp"] == 7
    assert screen.burst("q7d").wait_for_exit() == 0
    assert on_disk(save)["Mara"]["hp"] == 7


def test_a_burst_acts_exactly_as_if_typed_slowly(terminal, save, tmp_path):
    twin = shutil.copy(save, tmp_path / "twin.toml")
    terminal("play", save).wait_for("14/20").burst(f"{BURST}q").wait_for_exit()
    terminal("play", twin).wait_for("14/20").slowly(f"{BURST}q").wait_for_exit()
    fast = on_disk(save)
    assert fast == on_disk(twin)
    assert [fast[name]["hp"] for name in ("Mara", "Tam", "Korr", "Bob")] == [13, 8, 15, 12]
    assert (fast["Ælin"]["committed"], fast["Ælin"]["used"], fast["Ælin"]["abilities"]["STR"]["die"]) == (
        2,
        0,
        6,
    )


def test_the_first_run_takes_keys_in_the_same_burst_as_its_enter(terminal, home):
    terminal().wait_for("The example party").burst("<enter>7dq").wait_for_exit()
    assert on_disk(home / "campaigns" / "ridge-road.toml")["Mara"]["hp"] == 7


def test_what_was_shown_survives_sigkill_and_can_be_undone(terminal, save):
    screen = terminal("play", save).wait_for("14/20").burst("1d2d").wait_for("11/20")
    screen.child.kill(signal.SIGKILL)
    screen.wait_for_exit()
    assert on_disk(save)["Mara"]["hp"] == 11
    play(save, "undo")
    assert on_disk(save)["Mara"]["hp"] == 13


@pytest.mark.parametrize("call", ["play", "watch"])
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_signals_restore_the_terminal(terminal, save, call, ending):
    screen = terminal(call, save).wait_for("14/20")
    screen.child.kill(ending)
    screen.wait_for_exit()
    assert screen.raw.rfind(b"\x1b[?1049l") > screen.raw.rfind(b"\x1b[?1049h")
    assert screen.raw.rfind(b"\x1b[?25h") > screen.raw.rfind(b"\x1b[?25l")
    assert termios.tcgetattr(screen.child.fileno())[3] & termios.ICANON


def test_more_signals_do_not_cut_the_leaving_short(terminal, save):
    screen = terminal("play", save).wait_for("14/20")
    while b"\x1b[?1049l" not in screen.raw and screen.read(0.01):
        screen.child.kill(signal.SIGHUP)
    while screen.read(0):
        screen.child.kill(signal.SIGCONT)
        screen.child.kill(signal.SIGHUP)
    assert screen.child.wait() == 0


def test_two_screens_and_the_players_follow_each_other(terminal, save):
    first, second, players = (terminal(call, save).wait_for("14/20") for call in ("play", "play", "watch"))
    first.burst("1d1d1d")
    second.burst("2d2d")
    for screen in first, second, players:
        screen.wait_for(" 7/20")
    assert on_disk(save)["Mara"]["hp"] == 7


def test_a_click_selects(terminal, save):
    screen = terminal("play", save).wait_for("Korr")
    row = next(y for y, line in enumerate(screen.screen.display, start=1) if "Korr" in line)
    screen.child.send(f"\x1b[<0;30;{row}M\x1b[<0;30;{row}m")
    screen.burst("2d").wait_for("Korr HP 17 → 15")


def test_a_paste_is_text_and_its_escape_codes_never_come_back(terminal, save):
    screen = terminal("play", save).wait_for("14/20")
    screen.child.send("\x1b[200~7d\x1b[201~:note Mara \x1b[200~a\x07\x9b31mb\x1b[201~\r".encode())
    screen.wait_for('note "a')
    assert on_disk(save)["Mara"]["hp"] == 14
    assert b"a\x07" not in screen.raw and "\x9b".encode() + b"31m" not in screen.raw


def test_no_color_sends_no_colour(terminal, save):
    screen = terminal("play", save, NO_COLOR="1").wait_for("WOUNDED").burst("r").wait_for("Respite")
    codes = {code for found in re.findall(rb"\x1b\[([\d;]*)m", screen.raw) for code in found.split(b";")}
    assert codes <= {b"", b"0", b"1", b"2", b"3", b"7", b"39", b"49"}


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_partial_repaints_leave_just_what_a_full_one_would(terminal, launch, save, tmp_path, size):
    script = "7dr3<escape>F<enter>n2Bwolf<enter>i<escape>"
    script += ":rename Tam 美咲<enter>M<escape>L<escape>uX9w/korr<enter>4"
    whole = launch(shutil.copy(save, tmp_path / "twin.toml"), size).press(script)
    pieced = terminal("play", save, size=size).wait_for("14/20").slowly(script).wait_for("4 → Korr")
    pieced.wait_for(whole.text)
