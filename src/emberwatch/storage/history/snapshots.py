"""A campaign as history stores it.

Prepared encounters seldom change and the journal only grows, so these blobs are stored once for each
version, under their digests. A snapshot ends in the encounters' digest, and then that of the journal's
last page. Each page ends in the digest of the one before.
"""

import hashlib
import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import msgspec

from emberwatch.model import limits
from emberwatch.model.campaign import Campaign
from emberwatch.model.encounter import Encounter
from emberwatch.model.journal import JournalLine

DIGEST = 32  # bytes
PAGE = 50  # lines of the journal
PAGES_KEPT = 2 * limits.JOURNAL_LINES // PAGE

Lines = tuple[JournalLine, ...]
_campaigns = msgspec.msgpack.Decoder(Campaign)
_encounters = msgspec.msgpack.Decoder(tuple[Encounter, ...])
_lines = msgspec.msgpack.Decoder(Lines)


class Blob(NamedTuple):
    digest: bytes
    data: bytes


class Snapshot(NamedTuple):
    data: bytes
    # A blob is only ever stored together with all that come after it in its chain.
    chains: tuple[tuple[Blob, ...], ...] = ()


def pack(campaign: Campaign) -> Snapshot:
    chains: list[tuple[Blob, ...]] = []
    if campaign.encounters or campaign.journal:
        chains.append((_packed(campaign.encounters),))
    if campaign.journal:
        chains.append(_pages_from_the_last(campaign.journal))
    digests = b"".join(chain[0].digest for chain in chains)
    return Snapshot(_compressed(campaign.but(encounters=(), journal=())) + digests, tuple(chains))


def unpack(snapshot: Snapshot) -> Campaign:
    return read(snapshot.data, dict(blob for chain in snapshot.chains for blob in chain).__getitem__)


def read(data: bytes, blob: Callable[[bytes], bytes]) -> Campaign:
    """Decodes a snapshot. `blob` returns what is stored under a digest."""
    packed, digests = _inflated(data)
    campaign = _campaigns.decode(packed)
    if not digests:
        return campaign
    pages, page = [], digests[DIGEST:]
    while page:
        lines, page = _unpacked_page(blob(page))
        pages.append(lines)
    journal = tuple([line for lines in reversed(pages) for line in lines])
    return campaign.but(encounters=_unpacked(blob(digests[:DIGEST])), journal=journal)


def _compressed(value: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(value), 1)


def _inflated(data: bytes) -> tuple[bytes, bytes]:
    """Returns the decompressed data and its trailing digests."""
    stream = zlib.decompressobj()
    inflated = stream.decompress(data)
    if not stream.eof:
        raise ValueError("a snapshot is cut short")
    return inflated, stream.unused_data


def _blob(data: bytes) -> Blob:
    return Blob(hashlib.sha256(data).digest(), data)


@lru_cache(maxsize=2)
def _packed(encounters: tuple[Encounter, ...]) -> Blob:
    return _blob(_compressed(encounters))


@lru_cache(maxsize=2)
def _unpacked(data: bytes) -> tuple[Encounter, ...]:
    return _encounters.decode(zlib.decompress(data))


@lru_cache(maxsize=2)
def _pages_from_the_last(journal: Lines) -> tuple[Blob, ...]:
    pages: list[Blob] = []
    for start in range(0, len(journal), PAGE):
        pages.append(_packed_page(journal[start : start + PAGE], pages[-1].digest if pages else b""))
    return tuple(reversed(pages))


@lru_cache(maxsize=PAGES_KEPT)
def _packed_page(lines: Lines, page_before: bytes) -> Blob:
    return _blob(_compressed(lines) + page_before)


@lru_cache(maxsize=PAGES_KEPT)
def _unpacked_page(data: bytes) -> tuple[Lines, bytes]:
    packed, page_before = _inflated(data)
    return _lines.decode(packed), page_before
