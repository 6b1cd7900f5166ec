"""This computer's addresses, the one that phones are likeliest to reach first."""

import re
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

LOOPBACK = "127.0.0.1"
VIRTUAL = re.compile(
    r"^(br-|veth|virbr|lxc|lxd|cni|tun|tap|utun|wg|zt|ppp|ipsec)"
    r"|docker|podman|vbox|virtualbox|vmnet|vmware|hyper-v|wsl|vpn|tailscale|zerotier|wireguard|nordlynx",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|802\.11", re.IGNORECASE)


class Address(NamedTuple):
    host: str
    adapter: str

    @property
    def remark(self) -> str:
        return f"{self.adapter}, open to the internet" if IPv4Address(self.host).is_global else self.adapter


def ranked() -> list[Address]:
    found = {LOOPBACK: "this computer alone"}
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if isinstance(each.ip, str):  # IPv4: the others are too long to type
                found.setdefault(each.ip, adapter.nice_name)
    return sorted(map(Address._make, found.items()), key=_rank)


def _rank(address: Address) -> tuple[bool, ...]:
    """One that the internet could reach comes even after loopback, so it is never used unless chosen."""
    ip = IPv4Address(address.host)
    return (
        ip.is_global,
        ip.is_loopback,
        ip.is_link_local,
        bool(VIRTUAL.search(address.adapter)) or not ip.is_private,
        not WIRELESS.search(address.adapter),
        not address.host.startswith("192.168."),
    )
