"""Choosing among simulated adapters. Whatever the address, the real socket is on loopback."""

import errno
import socket

import ifaddr
import pytest

from emberwatch.model.refusal import Refusal
from emberwatch.web import addresses, server
from emberwatch.web.sharing import Sharing
from tests.web.serving import LOOPBACK

CABLE = "Ethernet", "10.0.0.7"
WI_FI = "Wi-Fi", "192.168.1.20"
DOUBTFUL = [
    ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
    ("Wireless LAN-Verbindung* 2", "192.168.137.1"),
    ("bridge100", "192.168.64.1"),
    ("wlan0", "169.254.3.4"),
    ("docker0", "172.17.0.1"),
]
STAND_IN = "en0", "192.0.0.2"


class Network:
    def __init__(self, served, monkeypatch):
        self.adapters, self.disconnected, self.blocked = [], set(), set()
        self._served, self._last_bound = served, None
        self._create_server, self._connect = socket.create_server, socket.create_connection
        monkeypatch.setattr(ifaddr, "get_adapters", self._listed)
        monkeypatch.setattr(socket, "create_server", self._bind)
        monkeypatch.setattr(socket, "create_connection", self._reach)
        monkeypatch.setattr(server, "USUAL_PORTS", ())

    def share(self, *adapters, host=None, port=None):
        self.adapters, served = adapters, self._served
        if served.sharing:
            served.stop()
        served.sharing = served.call(Sharing, served.table.store, host, port)
        return served.sharing

    def _listed(self):
        return [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in self.adapters]

    def _bind(self, address, **options):
        self._last_bound, port = address
        if self._last_bound in self.disconnected:
            raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")
        return self._create_server((LOOPBACK, port))

    def _reach(self, address, *arguments):
        if {address[0], self._last_bound} & self.blocked:
            raise TimeoutError
        return self._connect((LOOPBACK, address[1]), *arguments)


@pytest.fixture
def network(served, monkeypatch):
    return Network(served, monkeypatch)


def test_wi_fi_comes_before_a_cable_and_both_before_docker_and_a_vpn(network):
    virtual = ("docker0", "172.17.0.1"), ("utun3", "10.8.0.2"), ("tailscale0", "100.64.0.5")
    real = ("eth0", "192.168.0.9"), ("wlp2s0", "10.0.0.7"), ("wlp2s0", ("fe80::1", 0, 2))
    network.adapters = ("lo", LOOPBACK), *virtual, *real
    assert [each.host for each in addresses.ranked()[:2]] == ["10.0.0.7", "192.168.0.9"]


@pytest.mark.parametrize("adapter", [("wlan0", "11.22.33.44"), STAND_IN])
def test_an_address_on_the_internet_or_on_no_network_is_offered_but_never_taken(network, adapter):
    assert network.share(adapter).host == LOOPBACK
    assert [each.host for each in addresses.ranked()] == [LOOPBACK, adapter[1]]


@pytest.mark.parametrize("adapter", [*DOUBTFUL, STAND_IN])
def test_a_real_network_comes_first(network, adapter):
    sharing = network.share(adapter, CABLE)
    assert (sharing.host, sharing.doubt) == (CABLE[1], None)


@pytest.mark.parametrize("adapter", DOUBTFUL)
def test_a_doubtful_address_comes_with_a_warning_and_is_left_once_there_is_a_better(network, adapter):
    sharing = network.share(adapter)
    assert sharing.host == adapter[1] and "may not reach" in sharing.doubt
    assert network.share(adapter, CABLE).host == CABLE[1]


def test_an_address_that_the_referee_chose_is_kept(network, served):
    vpn = "tailscale0", "100.64.0.5"
    served.call(network.share(WI_FI, vpn).move_to, vpn[1])
    assert [network.share(WI_FI, vpn).host for _ in range(2)] == [vpn[1]] * 2


@pytest.mark.parametrize("fault", ["disconnected", "blocked"])
def test_an_address_that_cannot_be_bound_or_reached_is_passed_over(network, fault):
    assert network.share(WI_FI, CABLE).host == WI_FI[1]
    getattr(network, fault).add(WI_FI[1])
    assert network.share(WI_FI, CABLE).host == CABLE[1]
    assert network.share(WI_FI, ("eth1", "11.22.33.44")).host == LOOPBACK


def test_on_every_address_the_links_name_one_that_answers(network):
    network.blocked.add(WI_FI[1])
    assert network.share(WI_FI, CABLE, host="0.0.0.0").host == CABLE[1]


def test_what_was_asked_for_is_refused_rather_than_replaced(network):
    network.disconnected.add(WI_FI[1])
    with pytest.raises(Refusal, match="Cannot listen on"):
        network.share(WI_FI, CABLE, host=WI_FI[1])
    with socket.create_server((LOOPBACK, 0)) as taken, pytest.raises(Refusal, match="is in use"):
        network.share(CABLE, port=taken.getsockname()[1])


def test_adapters_that_cannot_be_listed_leave_loopback(network, monkeypatch):
    def fail():
        raise OSError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(ifaddr, "get_adapters", fail)
    assert network.share().host == LOOPBACK
