"""The share key, on the real screen. It finds no network (see conftest.py), so it listens on loopback."""

import socket
import subprocess
import sys
from unittest.mock import patch

import httpx
import pytest
import segno
from textual.geometry import Size

from emberwatch.model.refusal import Refusal
from emberwatch.storage import settings
from emberwatch.ui.drawing import qr_code
from emberwatch.web import addresses, pages, server
from tests.ui.driving import on_disk

LIBRARIES = {"emberwatch.web", "ifaddr", "jinja2", "segno", "starlette", "uvicorn"}
LONGEST_URL = f"http://192.168.100.100:65535/{'a' * 22}"


@pytest.fixture(autouse=True)
def any_port(monkeypatch):
    """Tests run side by side, and one must not take over the port that another has just closed."""
    monkeypatch.setattr(server, "USUAL_PORTS", ())


def status(screen, url, form=None):
    """As a phone gets it, while the app's loop runs. None if nothing listens."""

    async def get():
        async with httpx.AsyncClient(trust_env=False, verify=False) as client:
            return (await client.request("POST" if form else "GET", url, data=form)).status_code

    try:
        return screen._runner.run(get())
    except httpx.ConnectError:
        return None


def link_on(screen):
    return next(word for word in screen.status.split() if word.startswith("http://"))


def modules(lines):
    halves = {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}
    return [[halves[glyph][half] for glyph in line] for line in lines for half in (0, 1)]


def test_one_key_shares_and_the_dialog_revokes_and_stops(launch, save):
    screen = launch(save, (60, 20))
    assert "sharing" not in screen.lines[0]
    table = link_on(screen.press("<ctrl+l>"))
    sharing = screen.app.session.sharing
    assert sharing.address in screen.text and f"and type {sharing.links.code}" in screen.text
    expected = [list(row) for row in segno.make_qr(table, error="l").matrix_iter(border=2)]
    assert modules(line[:33] for line in screen.lines[:17])[:33] == expected

    mara = link_on(screen.press("j"))
    assert "connected" not in screen.text
    assert status(screen, mara) == 200
    assert "Mara ● connected" in " ".join(screen.press("kj").text.split())
    assert status(screen.press("r<escape>"), mara) == 200
    new = link_on(screen.press("r<enter>"))
    assert [status(screen, it) for it in (mara, new, table)] == [404, 200, 200]

    assert "sharing" in screen.press("<escape>").lines[0]
    assert status(screen, new) == 200
    screen.click("sharing").press("s")
    assert "sharing" not in screen.lines[0] and status(screen, new) is None
    assert status(screen.press("<ctrl+l>"), new) == 200
    screen.press("R<enter>")
    assert [status(screen, it) for it in (new, table, link_on(screen))] == [404, 404, 200]


def test_hints_show_until_a_phone_connects_and_the_address_can_be_changed(screen):
    screen.resize(160, 50).press(":add Vesper max_hp=5 hidden=yes<enter>")
    found = [addresses.Address("192.168.1.20", "wlan0"), addresses.Address("10.0.0.7", "eth0")]
    bound = []

    def bind_on_loopback(host, port):
        bound.append(host)
        return server.bind("127.0.0.1", 0)

    with (
        patch.object(addresses, "ranked", return_value=found),
        patch.object(server, "bind_near", bind_on_loopback),
    ):
        assert "firewall" in screen.press("<ctrl+l>").text
        assert "Vesper" not in screen.text
        sharing = screen.app.session.sharing
        first = sharing.port
        link = link_on(screen.press("a<down><enter>"))
        assert link.startswith("http://10.0.0.7:")
        assert status(screen, f"http://127.0.0.1:{first}") is None
        assert status(screen, link.replace("10.0.0.7", "127.0.0.1")) == 200
        assert "firewall" not in screen.press("jk").text
        screen.press("s<ctrl+l>")
    assert bound == ["192.168.1.20", "10.0.0.7", "10.0.0.7"]


def test_a_public_address_is_set_remembered_and_cleared_in_the_dialog(screen):
    local = link_on(screen.press("<ctrl+l>"))
    assert "p public" in screen.status
    public = f"https://table.example.com/{local.rpartition('/')[2]}"
    assert "must begin with https" in screen.press("phttp://table.example.com<enter>").text
    assert public in screen.press("<escape>phttps://table.example.com<enter>").status
    assert "Point your tunnel at" in screen.text
    assert link_on(screen.press("w")) == local
    assert public in screen.press("s<ctrl+l>").status
    assert link_on(screen.press("p<backspace><enter>")) == local
    assert settings.load().public_url == ""


def test_saving_elsewhere_keeps_the_links_and_another_campaign_stops_them(screen, tmp_path):
    mara = link_on(screen.press("<ctrl+l>j"))
    screen.press("<escape>").run(screen.app.session.store.save_as, tmp_path / "elsewhere.toml")
    assert status(screen, mara) == 200
    screen.press("<ctrl+o>Health-only<enter>")
    assert "Sharing has stopped" in screen.status and status(screen, mara) is None
    root = link_on(screen.press("<ctrl+l>")).rpartition("/")[0]
    assert status(screen, f"{root}/{mara.rpartition('/')[2]}") == 404


def test_a_tap_shows_on_the_screen_with_no_key_pressed(screen):
    mara = link_on(screen.press("<ctrl+l>j"))
    screen.press("<escape>")
    assert status(screen, f"{mara}/act", {"tap": "a", "action": "damage", "amount": "7"}) == 204
    assert "7 damage" in screen.text


def test_a_bug_in_a_page_shows_only_in_the_dialog(screen, save):
    table = link_on(screen.press("<ctrl+l>"))
    before = screen.press("<escape>").text
    with patch.object(pages.Views, "table", side_effect=KeyError):
        assert status(screen, table) == 503
        assert screen.poll().text == before
        screen.press("3d")
    assert on_disk(save)["Mara"]["hp"] == 11
    assert "hit a bug" in screen.press("<ctrl+l>").text


def test_when_it_cannot_share_it_says_why_and_play_goes_on(screen, home):
    (home / "links").write_text("in the way", encoding="utf-8")
    assert "Cannot write" in screen.press("<ctrl+l>").status
    assert "sharing" not in screen.lines[0]


def test_quitting_waits_for_no_client(terminal, save):
    code = "import sys, ifaddr; ifaddr.get_adapters = list; from emberwatch.cli import main; sys.exit(main())"
    screen = terminal("play", save, program=[sys.executable, "-c", code]).wait_for("Mara")
    text = screen.send("\x0c").wait_for("Sharing goes on").text
    port = int(text.partition("http://127.0.0.1:")[2].partition("/")[0])
    with socket.create_connection(("127.0.0.1", port)) as stalled:
        stalled.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 20\r\n\r\ncode")
        assert screen.slowly("<escape>q").wait_for_exit() == 0
    assert b"Traceback" not in screen.raw


def test_nothing_of_the_server_is_imported_until_it_is_asked_for(save):
    script = f"""
import sys
from emberwatch import cli
from emberwatch.ui.app import RefereeApp
from tests.ui.driving import Screen
cli.main(["do", sys.argv[1], "damage Mara 1"])
screen = Screen(RefereeApp(sys.argv[1]), (80, 24)).press("3d?<escape>;<escape>")
print(len({LIBRARIES} & sys.modules.keys()))
import ifaddr
ifaddr.get_adapters = list
screen.press("<ctrl+l>").close()
print(len({LIBRARIES} & sys.modules.keys()))
"""
    done = subprocess.run(
        [sys.executable, "-c", script, save], capture_output=True, encoding="utf-8", check=True
    )
    assert done.stdout.split()[-2:] == ["0", str(len(LIBRARIES))]


@pytest.mark.parametrize(
    ("room", "ascii_only", "size"),
    [
        ((50, 19), False, (37, 19)),
        ((34, 17), False, (33, 17)),
        ((80, 40), True, (74, 37)),
        ((50, 19), True, None),
    ],
)
def test_the_longest_link_fits_as_a_qr_code(room, ascii_only, size):
    code = qr_code.fitting(LONGEST_URL, Size(*room), ascii_only)
    lines = code.plain.splitlines() if code else []
    assert ((len(lines[0]), len(lines)) if lines else None) == size
    assert not ascii_only or "".join(lines).isascii()


@pytest.mark.parametrize(
    ("binds", "warning"), [(True, "Phones may not reach"), (False, "Only this computer")]
)
def test_the_dialog_opens_and_warns_on_a_makeshift_address(screen, binds, warning):
    def bind_on_loopback(host, port):
        if host != addresses.LOOPBACK and not binds:
            raise Refusal("Cannot listen there.")
        return server.bind(addresses.LOOPBACK, 0)

    found = [addresses.Address("169.254.3.4", "wlan0"), addresses.Address(addresses.LOOPBACK, "lo")]
    with (
        patch.object(addresses, "ranked", return_value=found),
        patch.object(server, "bind_near", bind_on_loopback),
    ):
        assert warning in screen.press("<ctrl+l>").text
