import socket
from contextlib import suppress
from unittest.mock import patch

import ifaddr
import pytest

from emberwatch.model.refusal import Refusal
from emberwatch.web import addresses, limits
from tests.web.serving import LOOPBACK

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
    assert served.sharing.bugs == []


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


def ranked(*adapters):
    made = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters]
    with patch("ifaddr.get_adapters", return_value=made):
        return [each.host for each in addresses.ranked()]


def test_wi_fi_comes_before_a_cable_and_both_before_docker_and_a_vpn():
    virtual = ("docker0", "172.17.0.1"), ("utun3", "10.8.0.2"), ("tailscale0", "100.64.0.5")
    real = ("eth0", "192.168.0.9"), ("wlp2s0", "10.0.0.7"), ("wlp2s0", ("fe80::1", 0, 2))
    assert ranked(("lo", LOOPBACK), *virtual, *real)[:2] == ["10.0.0.7", "192.168.0.9"]


def test_an_address_on_the_internet_is_never_the_first_choice():
    assert ranked(("wlan0", "11.22.33.44")) == [LOOPBACK, "11.22.33.44"]
