"""The installed program in a real pseudo-terminal."""

import re
import shutil
import signal
import termios
import time
from contextlib import closing

import pytest

from emberwatch.dispatch import Store
from tests.storage.helpers import play, standing
from tests.ui.driving import on_disk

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
    assert screen.raw.endswith(f"Everything is saved in {save}. To come back, run: emberwatch\r\n".encode())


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
    screen.burst("2d").wait_for("Korr takes 2 damage, HP 15")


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


def test_a_burst_of_keys_and_clicks_through_every_dialog(terminal, launch, save, tmp_path):
    """Each click lands on something that the keys before it have only just opened."""
    steps = [
        *("r", ["Safe  "], "jac4/1<enter>", ["  Rest  "], ["Korr"], "e", ["Stamina"], "3", ["Save"]),
        *("+Bob<@CON>d8<enter>", ",<@pool>2<enter>", "?heal<tab><escape>", "l<escape>"),
        *("F", ["Wren"], "12<enter><enter>", "Mj", ["J down"], "<enter>n;", ["Injure an"], ["STR  "]),
        *("F<enter>", "T30h<enter>no<enter>", "<tab><enter>r2s", ["Done"], "L/stamina<enter><enter>"),
        *("Pw2<enter>", ["Carry it out"], "<ctrl+p>dama<enter>Bob 3<enter>"),
    ]
    slow = launch(twin := shutil.copy(save, tmp_path / "twin.toml"))
    for step in steps:
        if isinstance(step, list):
            slow.click(step[0])
        else:
            slow.press(step)
    terminal("play", save).wait_for("14/20").burst(f"{slow.pressed}q").wait_for_exit()
    assert on_disk(save) == on_disk(twin)
    assert (on_disk(save)["Bob"]["hp"], len(standing_lines(save))) == (13, 17)


def standing_lines(save):
    with closing(Store(save)) as store:
        return standing(store)


KITTY_IME = "\x1b[0;;" + ":".join(str(ord(letter)) for letter in "七个汉字的句子") + "u"


@pytest.mark.parametrize(
    ("sent", "who", "expected"),
    [
        (":note Mara one two\x1b\x7fthree\r", "Mara", {"note": "one three"}),
        (":note Mara one two\x1bbnew \r", "Mara", {"note": "one new two"}),
        (":note Mara one two\x1bb\x1bb\x1bfnew \r", "Mara", {"note": "one new two"}),
        ("e12 34\x1b\x7f\r", "Mara", {"hp": 12}),
        (":note Mara one two\x1b[127;3uthree\r", "Mara", {"note": "one three"}),
        ("2a\x1bf", "Mara", {"used": 0}),
        ("5s3\x00S", "Mara", {"stamina": 5}),
        ("3\x1b[57358;1;65ud", "Mara", {"hp": 11}),
        ("d34\x1b[127;2u\x1b[13;2u", "Mara", {"hp": 11}),
        (f":note Mara {KITTY_IME}\r", "Mara", {"note": "七个汉字的句子"}),
    ],
    ids=[
        *(
            "Option+Backspace",
            "Option+Left",
            "Option+Right",
            "Option+Backspace in a form",
            "kitty's Alt+Backspace",
        ),
        *(
            "Esc and f outside a field",
            "a bare Shift as ctrl+@",
            "Caps Lock",
            "Shift+Backspace and Shift+Enter",
            "an IME",
        ),
    ],
)
def test_keys_as_other_terminals_send_them(terminal, save, sent, who, expected):
    terminal("play", save).wait_for("14/20").send(f"{sent}q").wait_for_exit()
    assert {field: on_disk(save)[who][field] for field in expected} == expected


@pytest.mark.parametrize("gap", [0.03, 0.06, 0.095])
def test_esc_and_then_a_key_at_any_gap(terminal, save, gap):
    screen = terminal("play", save).wait_for("14/20").send(" j").wait_for("●").send("\x1b")
    time.sleep(gap)
    screen.send("2dq").wait_for_exit()
    assert [on_disk(save)[name]["hp"] for name in ("Mara", "Tam")] == [14, 3]


def test_esc_and_a_key_in_one_read_without_the_kitty_protocol(terminal, save):
    screen = terminal("play", save, TEXTUAL_DISABLE_KITTY_KEY="1").wait_for("14/20")
    screen.send("1d\x1bj2dq").wait_for_exit()
    assert [on_disk(save)[name]["hp"] for name in ("Mara", "Tam")] == [13, 3]


def test_a_sequence_split_between_two_reads(terminal, save):
    screen = terminal("play", save).wait_for("14/20").send("\x1b[200~7d\x1b[20")
    time.sleep(0.2)
    screen.send("1~2dq").wait_for_exit()
    assert on_disk(save)["Mara"]["hp"] == 12
