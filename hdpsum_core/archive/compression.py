"""Compressed bytes, unpacked as they are read and never past a limit."""

import bz2
import gzip
import io
import lzma
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pyarrow as pa

from hdpsum_core.archive.limits import UNPACKED_BYTES, UNPACKED_RATIO
from hdpsum_core.archive.schema import RowError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# What the libraries raise for bytes that are cut off or damaged.
DAMAGE = (
    OSError, EOFError, UnicodeError, pa.ArrowException, lzma.LZMAError, zipfile.BadZipFile, zlib.error,
    tarfile.TarError, zstd.ZstdError,
)  # fmt: skip
MAGIC_BYTES = 8  # enough to tell any compression
_BUFFER_BYTES = 1 << 20
_PROBE_BYTES = 4096
_LONG_WINDOW: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}  # as `zstd --long=31` writes


def _open_zstd(stream: io.BufferedIOBase) -> Any:
    return zstd.ZstdFile(stream, options=_LONG_WINDOW)


_OPENERS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.BZ2File,
    b"\xfd7zXZ": lzma.LZMAFile,
    b"\x28\xb5\x2f\xfd": _open_zstd,
    b"\x50\x2a\x4d\x18": _open_zstd,  # pzstd starts with a frame to be skipped
    b"\x04\x22\x4d\x18": lambda stream: pa.CompressedInputStream(stream, "lz4"),
}


class TooLargeError(RowError):
    """An input file passes a limit on unpacking. No part of it is read."""


class Allowance:
    """How many more bytes may be unpacked from one input file."""

    def __init__(self, packed_bytes: int) -> None:
        self._limit = max(UNPACKED_BYTES, UNPACKED_RATIO * packed_bytes)
        self._spent = 0

    def spend(self, size: int) -> None:
        """Count bytes as unpacked. Raises TooLargeError past the limit."""
        self._spent += size
        if self._spent > self._limit:
            raise TooLargeError(
                f"it unpacks to over {UNPACKED_BYTES // 10**6:,} MB and over {UNPACKED_RATIO} times its size, "
                "which news does not; if you trust it, unpack it first"
            )


def is_packed(head: bytes) -> bool:
    """Whether a file that starts with these bytes is compressed."""
    return head.startswith(tuple(_OPENERS))


def unpacked(stream: io.BufferedReader, allowance: Allowance) -> io.BufferedReader:
    """The content of a stream. Its first bytes tell the compression, if it has any."""
    head = stream.peek()[:MAGIC_BYTES]
    for magic, opener in _OPENERS.items():
        if head.startswith(magic):
            return io.BufferedReader(_Counted(opener(stream), allowance), _BUFFER_BYTES)
    return stream


def refuse_too_large(file: pa.NativeFile) -> None:
    """If a file opens far better compressed than news is, measure all of it before any is parsed."""
    opening: Any = io.BytesIO(file.read_at(_PROBE_BYTES, 0))
    if not is_packed(opening.getvalue()):
        return
    size = 0
    with suppress(*DAMAGE):  # the opening ends in mid-stream
        content = unpacked(io.BufferedReader(opening), Allowance(0))
        while size <= UNPACKED_RATIO * _PROBE_BYTES and (block := content.read1(_PROBE_BYTES * 16)):
            size += len(block)
    if size > UNPACKED_RATIO * _PROBE_BYTES:
        content = unpacked(io.BufferedReader(file.get_stream(0, file.size())), Allowance(file.size()))
        while content.read(_BUFFER_BYTES):
            pass


class _Counted(io.RawIOBase):
    """A stream whose bytes are charged to an allowance."""

    def __init__(self, content: Any, allowance: Allowance) -> None:
        self._content = content
        self._allowance = allowance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self._content.readinto(buffer)
        self._allowance.spend(size)
        return size
