"""A file's bytes, decompressed, and its text, in bounded pieces."""

import io
import json
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import IO, Any

import pyarrow as pa

from hdpsum_core.archive.limits import LINE_CHARACTERS
from hdpsum_core.archive.schema import RowError, shown
from hdpsum_core.errors import HdpsumError
from hdpsum_core.files import open_input

REQUEST_BYTES = 8 << 20
PIECE_CHARACTERS = 8192
MAGIC_BYTES = 8  # enough to tell any format or compression
_UNPACKED_BUFFER_BYTES = 1 << 20
_CODECS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\x28\xb5\x2f\xfd": "zstd", b"\x04\x22\x4d\x18": "lz4"}
_XZ = b"\xfd7zXZ"
_ZIP = b"PK\x03\x04"
_DAMAGE = (OSError, EOFError, UnicodeError, pa.ArrowException, lzma.LZMAError, zipfile.BadZipFile, zlib.error)


@contextmanager
def open_file(location: str) -> Iterator[pa.NativeFile]:
    """The file for random access. Any fault met while it is open is reported under its name."""
    try:
        with open_input(location) as file:
            # A small file is fetched whole, which on S3 is one request.
            yield pa.BufferReader(file.read_buffer()) if file.size() <= REQUEST_BYTES else file
    except FileNotFoundError:
        raise HdpsumError(f"no such file: {location}") from None
    except _DAMAGE as problem:
        raise HdpsumError(f"{location} is cut off, damaged or out of reach: {shown(problem, 200)}") from None
    except RowError as problem:
        raise HdpsumError(f"cannot read {location}: {problem}") from None


def byte_range(file: pa.NativeFile, start: int = 0, stop: int | None = None) -> io.BufferedReader:
    """A buffered stream of the file's bytes from `start` up to `stop`, or to its end."""
    size = (file.size() if stop is None else stop) - start
    return io.BufferedReader(file.get_stream(start, size), min(size + 1, REQUEST_BYTES))


def is_packed(head: bytes) -> bool:
    """Whether a file that starts with these bytes is compressed."""
    return head.startswith((*_CODECS, _XZ, _ZIP))


def unpacked(stream: io.BufferedReader, file: pa.NativeFile) -> io.BufferedReader:
    """The content of `stream`, which begins `file`. Its first bytes tell the compression, whatever its name."""
    head = stream.peek()[:MAGIC_BYTES]
    content: Any
    if not is_packed(head):
        return stream
    if head.startswith(_XZ):
        content = lzma.LZMAFile(stream)  # noqa: SIM115 - closed with the file
    elif head.startswith(_ZIP):
        content = _only_member(zipfile.ZipFile(file))
    else:
        codec = next(codec for magic, codec in _CODECS.items() if head.startswith(magic))
        content = pa.CompressedInputStream(stream, codec)
    return io.BufferedReader(content, _UNPACKED_BUFFER_BYTES)


def _only_member(archive: zipfile.ZipFile) -> IO[bytes]:
    """The one file in a zip, not counting folders and hidden files."""
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        raise RowError("it is a workbook or document; save it as CSV")
    members = [info for info in archive.infolist() if info.filename.rpartition("/")[2][:1] not in ("", ".")]
    if len(members) != 1:
        raise RowError(f"the zip holds {len(members)} files; unpack it and give the folder")
    try:
        return archive.open(members[0])
    except RuntimeError:
        raise RowError("the zip is encrypted or oddly compressed; unpack it first") from None


def text_pieces(stream: io.BufferedReader) -> Iterator[str]:
    """The text in lines that end in a plain newline; a long line comes in several pieces.

    ftfy decodes each piece apart, so a stray byte touches one line, and no sample has to speak for a whole file.
    """
    wrapper = io.TextIOWrapper(stream, json.detect_encoding(stream.peek()[:4]), "surrogateescape")
    for piece in iter(partial(wrapper.readline, PIECE_CHARACTERS), ""):
        yield piece if piece.isascii() else decoded(piece.encode(errors="surrogateescape"))


def decoded(raw: bytes) -> str:
    """Bytes as text, in the encoding that they seem to have."""
    return _guesser()(raw)[0]


@cache
def _guesser() -> Callable[[bytes], tuple[str, str]]:
    import ftfy  # slow to load, and ASCII input never needs it

    return ftfy.guess_bytes


def opening_text(pieces: Iterable[str], characters: int) -> str:
    """The first pieces joined, up to and including the one that passes `characters`."""
    taken = []
    length = 0
    for piece in pieces:
        taken.append(piece)
        length += len(piece)
        if length > characters:
            break
    return "".join(taken)


def lines_of(pieces: Iterable[str]) -> Iterator[str | RowError]:
    """Whole lines, with an error in place of each overlong one."""
    held: list[str] = []
    length = 0
    for piece in pieces:
        length += len(piece)
        if length <= LINE_CHARACTERS:
            held.append(piece)
        if piece.endswith("\n"):
            yield _line(held, length)
            held = []
            length = 0
    if length:
        yield _line(held, length)


def _line(held: list[str], length: int) -> str | RowError:
    if length > LINE_CHARACTERS:
        return RowError("line too long", f"over {LINE_CHARACTERS:,} characters")
    return "".join(held).removeprefix("\ufeff")  # files joined by `cat` keep their byte-order marks


def read_text(location: str) -> str:
    """The whole of a small file."""
    with open_file(location) as file:
        return "".join(text_pieces(unpacked(byte_range(file), file)))
