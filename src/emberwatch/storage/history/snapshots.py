"""A campaign as history stores it.

Prepared encounters seldom change, so each version of them is stored once, and a snapshot ends in its digest.
"""

import hashlib
import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import msgspec

from emberwatch.model.campaign import Campaign
from emberwatch.model.encounter import Encounter

_campaigns = msgspec.msgpack.Decoder(Campaign)
_encounters = msgspec.msgpack.Decoder(tuple[Encounter, ...])


class Prepared(NamedTuple):
    digest: bytes = b""
    data: bytes = b""


class Snapshot(NamedTuple):
    data: bytes
    prepared: Prepared


def pack(campaign: Campaign) -> Snapshot:
    prepared = _packed(campaign.encounters) if campaign.encounters else Prepared()
    return Snapshot(_compressed(campaign.but(encounters=())) + prepared.digest, prepared)


def unpack(snapshot: Snapshot) -> Campaign:
    return read(snapshot.data, lambda digest: snapshot.prepared.data)


def read(data: bytes, prepared: Callable[[bytes], bytes]) -> Campaign:
    """`prepared` gives what is stored under a digest."""
    stream = zlib.decompressobj()
    campaign = _campaigns.decode(stream.decompress(data))
    if not stream.eof:
        raise ValueError("a snapshot is cut short")
    digest = stream.unused_data
    return campaign.but(encounters=_unpacked(prepared(digest))) if digest else campaign


def _compressed(value: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(value), 1)


@lru_cache(maxsize=2)
def _packed(encounters: tuple[Encounter, ...]) -> Prepared:
    data = _compressed(encounters)
    return Prepared(hashlib.sha256(data).digest(), data)


@lru_cache(maxsize=2)
def _unpacked(data: bytes) -> tuple[Encounter, ...]:
    return _encounters.decode(zlib.decompress(data))
