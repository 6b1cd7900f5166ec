"""This computer's addresses, the one that phones are likeliest to reach first."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from itertools import takewhile
from typing import NamedTuple

import ifaddr

LOOPBACK = "127.0.0.1"
VIRTUAL = re.compile(
    r"^(br-|bridge\d{3}|veth|virbr|lxc|lxd|cni|tun|tap|utun|wg|zt|ppp|ipsec)"
    r"|docker|podman|vbox|virtualbox|wi-?fi direct|hosted network|"
    r"vmnet|vmware|hyper-v|wsl|vpn|tailscale|zerotier|wireguard|nordlynx",
    re.IGNORECASE,
)
WINDOWS_HOTSPOT = "192.168.137.1"  # whatever its adapter is called in the user's language
IPV6_STAND_INS = IPv4Network("192.0.0.0/24")  # on a network with only IPv6, and valid only on this computer
WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|802\.11", re.IGNORECASE)


class Address(NamedTuple):
    host: str
    adapter: str

    @property
    def remark(self) -> str:
        if IPv4Address(self.host).is_global:
            return f"{self.adapter}, open to the internet"
        return f"{self.adapter}, {self.doubt}" if self.doubt else self.adapter

    @property
    def doubt(self) -> str | None:
        """Returns why phones may not reach it."""
        ip = IPv4Address(self.host)
        if ip in IPV6_STAND_INS:
            return "internal to this computer"
        if ip.is_link_local:
            return "not given by a router"
        if VIRTUAL.search(self.adapter) or self.host == WINDOWS_HOTSPOT:
            return "on a virtual network"
        return None


def ranked() -> list[Address]:
    found = {LOOPBACK: "this computer alone"}
    with suppress(OSError, UnicodeError):  # the system may not list them, or name one in another encoding
        for adapter in ifaddr.get_adapters():
            for each in adapter.ips:
                if isinstance(each.ip, str):  # IPv4: the others are too long to type
                    found.setdefault(each.ip, adapter.nice_name)
    return sorted(map(Address._make, found.items()), key=_rank)


def to_try(last: str) -> list[str]:
    """Returns the hosts to try before settling for loopback: last time's, and then the likeliest."""
    hosts = [each.host for each in ranked()]
    was_on_a_network = last in hosts and last != LOOPBACK and not _is_makeshift(IPv4Address(last))
    likely = takewhile(lambda host: host != LOOPBACK, hosts)
    return list(dict.fromkeys([last, *likely] if was_on_a_network else likely))


def doubt_about(host: str) -> str | None:
    """Returns a warning if phones may not reach this address."""
    doubt = next((each.doubt for each in ranked() if each.host == host), None)
    return f"Phones may not reach this address, which is {doubt}." if doubt else None


def _is_makeshift(ip: IPv4Address) -> bool:
    return ip.is_link_local or ip in IPV6_STAND_INS


def _rank(address: Address) -> tuple[bool, ...]:
    """Returns a sort key.

    An address open to the internet follows even loopback, so it is used only if chosen.
    """
    ip = IPv4Address(address.host)
    return (
        ip.is_global or ip in IPV6_STAND_INS,
        ip.is_loopback,
        ip.is_link_local,
        bool(address.doubt) or not ip.is_private,
        not WIRELESS.search(address.adapter),
        not address.host.startswith("192.168."),
    )
