"""The files inside a zip or tar. Their names are only ever labels: none is used as a path to write to."""

import io
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from typing import IO, Any

import pyarrow as pa

from hdpsum_core.archive.compression import MAGIC_BYTES, Allowance, TooLargeError, is_packed, unpacked
from hdpsum_core.archive.limits import BUNDLE_DEPTH, BUNDLE_MEMBERS
from hdpsum_core.archive.listing import TABLE_ADVICE, managed_table, why_skipped
from hdpsum_core.archive.schema import RowError
from hdpsum_core.archive.streams import byte_range

ZIP = b"PK\x03\x04"
OPENING_BYTES = 512  # enough to tell a tar
_TAR_MARK = slice(257, 262)
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}
_IN_MEMORY_BYTES = 32 << 20  # a larger member goes to a temporary file without a name

Member = tuple[str, pa.NativeFile | None]  # its name, and its unpacked content unless it is no article file


def is_tar(opening: bytes) -> bool:
    """Whether content that starts with these bytes is a tar."""
    return opening[_TAR_MARK] == b"ustar"


def is_office_file(archive: zipfile.ZipFile) -> bool:
    """Whether a zip is one workbook or document, and no bundle of files."""
    return not _OFFICE_PARTS.isdisjoint(archive.namelist())


def open_zip(file: pa.NativeFile, allowance: Allowance) -> zipfile.ZipFile:
    """A zip whose members are within the allowance, by the sizes past which zipfile will not read."""
    try:
        archive = zipfile.ZipFile(file)
    except NotImplementedError as problem:
        raise zipfile.BadZipFile(problem) from None
    for info in archive.infolist():
        is_encrypted = info.flag_bits & 0x61
        # zipfile unpacks the other methods without a bound on memory.
        if is_encrypted or info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise RowError("the zip is encrypted or oddly compressed; unpack it first")
        allowance.spend(info.file_size)
    return archive


def members(file: pa.NativeFile) -> Iterator[Member]:
    """Each file of a bundle in turn, those of inner bundles too. Each is open only until the next is asked for."""
    for count, member in enumerate(_members(file, "", Allowance(file.size()), 1), 1):
        if count > BUNDLE_MEMBERS:
            raise TooLargeError(f"it holds over {BUNDLE_MEMBERS:,} files; unpack it and give the folder")
        yield member


def _members(file: pa.NativeFile, folder: str, allowance: Allowance, depth: int) -> Iterator[Member]:
    if depth > BUNDLE_DEPTH:
        raise TooLargeError(f"it is packed more than {BUNDLE_DEPTH} levels deep; unpack it and give the folder")
    for name, stream in _entries(file, allowance):
        path = "/".join(part for part in f"{folder}/{name}".split("/") if part not in ("", ".", ".."))
        if table := managed_table(path.split("/")):
            raise RowError(f"it holds {table[1]}, {TABLE_ADVICE}")
        if name and why_skipped(path.split("/")):
            yield path, None
            continue
        with tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES) as copy:
            shutil.copyfileobj(stream, copy)
            content = _for_random_access(copy)
            if _is_bundle(content, allowance):
                yield from _members(content, path, allowance, depth + 1)
            else:
                yield path, content


def _entries(file: pa.NativeFile, allowance: Allowance) -> Iterator[tuple[str, Any]]:
    """The name and bytes of each file of a zip or tar. A file that is only compressed has one, without a name."""
    if file.read_at(len(ZIP), 0) == ZIP:
        archive = open_zip(file, allowance)
        for info in archive.infolist():
            if not info.is_dir():
                yield info.filename.replace("\\", "/"), archive.open(info)
        return
    content = unpacked(byte_range(file), allowance)
    if not is_tar(content.peek()[:OPENING_BYTES]):
        yield "", content
        return
    with tarfile.open(fileobj=content, mode="r|", errors="replace", tarinfo=_WholeHeader) as tar:
        for entry in tar:
            if entry.issparse():
                allowance.spend(entry.size)
            if entry.isfile():  # a link could lead anywhere
                yield entry.name, tar.extractfile(entry)
    while content.read(io.DEFAULT_BUFFER_SIZE):  # the compression's checksum comes last
        pass


class _WholeHeader(tarfile.TarInfo):
    """tarfile takes a cut or damaged header for the end of the tar, and would lose the files after it."""

    @classmethod
    def fromtarfile(cls, tar: tarfile.TarFile) -> Any:
        try:
            return super().fromtarfile(tar)
        except tarfile.HeaderError as problem:
            if type(problem).__name__ == "EOFHeaderError":  # the zeros that do end a tar
                raise
            raise tarfile.ReadError(str(problem)) from None


def _for_random_access(copy: IO[bytes]) -> pa.NativeFile:
    size = copy.tell()
    copy.seek(0)
    return pa.BufferReader(copy.read()) if size <= _IN_MEMORY_BYTES else pa.PythonFile(copy, "r")


def _is_bundle(content: pa.NativeFile, allowance: Allowance) -> bool:
    """Whether a member has files inside it, or is compressed. What an office file holds is charged here."""
    opening = content.read_at(OPENING_BYTES, 0)
    if opening.startswith(ZIP) and zipfile.is_zipfile(content):
        if not is_office_file(zipfile.ZipFile(content)):
            return True
        open_zip(content, allowance)
    return is_tar(opening) or is_packed(opening[:MAGIC_BYTES])
