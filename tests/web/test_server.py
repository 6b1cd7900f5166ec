import asyncio
import socket
from contextlib import suppress

import pytest

from emberwatch.model.refusal import Refusal
from emberwatch.web import limits, server
from tests.web.serving import LOOPBACK, until

HALF_A_POST = b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 20\r\n\r\ncode"
STALLS = b"", b"GET / HT", HALF_A_POST


def is_dropped(connection):
    with suppress(ConnectionError):
        return connection.recv(100) == b""
    return True


def test_a_busy_port_is_refused_if_it_was_asked_for_and_otherwise_passed_over(served):
    port, url = served.sharing.port, served.url("Mara")
    served.stop()
    with socket.create_server((LOOPBACK, port)):
        with pytest.raises(Refusal, match=f"Port {port} is in use"):
            served.start(port)
        served.start()
    assert served.sharing.port != port
    assert served.url("Mara") == url.replace(f":{port}/", f":{served.sharing.port}/")
    assert served.status(served.url("Mara")) == 200


def test_stopping_waits_for_no_client_and_closes_the_port(served, capfd):
    stalled, port = [served.connection(it) for it in STALLS], served.sharing.port
    assert served.status(served.url()) == 200
    served.stop()
    assert all(map(is_dropped, stalled))
    socket.create_server((LOOPBACK, port)).close()
    assert capfd.readouterr() == ("", "")


def test_a_silent_client_is_dropped_and_is_no_bug(served, monkeypatch):
    monkeypatch.setattr(limits, "SILENT_SECONDS", 0.05)
    assert all(map(is_dropped, [served.connection(it) for it in STALLS]))
    monkeypatch.setattr(limits, "SILENT_SECONDS", 30)
    assert served.status(served.url()) == 200
    assert served.sharing.problems == []


@pytest.mark.parametrize("limit", ["CONNECTIONS", "CONNECTIONS_EACH"])
def test_a_connection_too_many_is_dropped_and_the_others_go_on(served, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    monkeypatch.setattr(limits, "SILENT_SECONDS", 600)
    _, second, third = (served.connection() for _ in range(3))
    assert is_dropped(third)
    second.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert second.recv(12) == b"HTTP/1.1 200"


def test_what_is_not_http_is_refused_in_silence(served, capfd):
    assert served.connection(b"\x16\x03\x01 hello\r\n\r\n").recv(12) == b"HTTP/1.1 400"
    assert capfd.readouterr() == ("", "")


def fail_to_accept(served):
    """Does what asyncio does on Windows when a client drops while it is being accepted."""
    loop, listener = asyncio.get_running_loop(), served.sharing._server._listener
    error = OSError(22, "The specified network name is no longer available")
    loop.call_exception_handler({"message": "Accept failed on a socket", "exception": error})
    with suppress(NotImplementedError):  # the loop of Windows has no readers
        loop.remove_reader(listener)
    listener.close()


def test_a_listener_that_asyncio_closes_is_opened_again(served, caplog):
    url = served.url("Mara")
    for _ in range(2):
        poll = served.waiting_poll(url)
        served.call(fail_to_accept, served)
        until(lambda: server.is_reachable(LOOPBACK, served.sharing.port))
        assert served.another_client().get(url).status_code == 200
        served.do("damage Mara 1")
        assert poll.result().status_code == 200
    assert (served.sharing.problems, caplog.text) == ([], "")


def test_it_says_so_for_as_long_as_it_cannot_listen_again(served):
    def lose_the_port():
        fail_to_accept(served)
        return socket.create_server((LOOPBACK, served.sharing.port))

    with served.call(lose_the_port):
        until(lambda: "is in use" in "".join(served.sharing.problems))
    until(lambda: not served.sharing.problems)
    assert served.status(served.url()) == 200


def test_a_bug_in_a_callback_of_the_server_is_logged_and_the_pages_go_on(served, home):
    served.call(lambda: asyncio.get_running_loop().call_soon(lambda: 1 / 0))
    until(lambda: served.sharing.problems)
    assert "ZeroDivisionError" in (home / "crash.log").read_text()
    assert served.status(served.url()) == 200
