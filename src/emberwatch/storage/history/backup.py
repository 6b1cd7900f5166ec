"""The copy of the save that history keeps, as zlib streams one after another.

It is cut from the end, where the journal is, so a piece that a key leaves alone is not compressed again.
"""

import zlib
from functools import lru_cache

from emberwatch.model import limits

PIECE = 64 * 1024


def pack(save: bytes) -> bytes:
    ends = reversed(range(len(save), 0, -PIECE))
    return b"".join([_compressed(save[max(0, end - PIECE) : end]) for end in ends])


def unpack(packed: bytes) -> bytes:
    pieces = []
    while packed:
        stream = zlib.decompressobj()
        pieces.append(stream.decompress(packed))
        if not stream.eof:
            raise ValueError("the copy of the save is cut short")
        packed = stream.unused_data
    return b"".join(pieces)


@lru_cache(maxsize=limits.SAVE_BYTES // PIECE + 1)
def _compressed(piece: bytes) -> bytes:
    return zlib.compress(piece, 1)
