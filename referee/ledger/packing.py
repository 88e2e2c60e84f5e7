"""How records are stored: as JSON, and the larger ones deflated with a preset dictionary of common words."""

import zlib
from collections.abc import Hashable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec

from referee.errors import LedgerTrouble

# Part of the ledger's format, so it never changes. Its line ends are not part of it, since git may rewrite those.
_WORDS = b"".join(Path(__file__).with_name("packing.words").read_bytes().splitlines())
_WINDOW = -13  # 8 KB, and no header.


T = TypeVar("T")


def decode(stored: str | bytes, kind: type[T]) -> T:
    try:
        return cast(T, _decoder(cast(Hashable, kind)).decode(stored))
    except (msgspec.DecodeError, UnicodeError) as error:
        raise damaged(error) from None


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    """msgspec studies a type like `list[Transfer]` anew for each decoder, which costs more than a small record."""
    return msgspec.json.Decoder(kind)


def damaged(cause: object) -> LedgerTrouble:
    return LedgerTrouble(f"A record in the ledger is damaged ({cause}). See `referee check`.")


def pack(json: bytes) -> bytes:
    deflater = zlib.compressobj(wbits=_WINDOW, memLevel=5, zdict=_WORDS)
    return deflater.compress(json) + deflater.flush()


def unpack(stored: bytes | None) -> bytes:
    """Inflate a packed record to its JSON. A damaged one gives empty bytes, which `decode` then refuses."""
    try:
        return zlib.decompressobj(_WINDOW, _WORDS).decompress(stored or b"", 1 << 26)
    except zlib.error:
        return b""
