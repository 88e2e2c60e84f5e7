"""The larger JSON records are stored deflated, against a dictionary of the words that they share."""

import zlib
from pathlib import Path

# Part of the ledger's format, so it never changes. Its line ends are not part of it, since git may rewrite those.
_WORDS = b"".join(Path(__file__).with_name("packing.words").read_bytes().splitlines())
_WINDOW = -13  # 8 KB, and no header.


def pack(json: bytes) -> bytes:
    deflater = zlib.compressobj(wbits=_WINDOW, memLevel=5, zdict=_WORDS)
    return deflater.compress(json) + deflater.flush()


def unpack(stored: bytes | None) -> bytes:
    """The JSON that was packed. A damaged record gives no bytes."""
    try:
        return zlib.decompressobj(_WINDOW, _WORDS).decompress(stored or b"", 1 << 26)
    except zlib.error:
        return b""
