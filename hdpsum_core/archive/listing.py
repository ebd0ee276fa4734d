"""From the paths, folders and globs that a user gives to the files that hold articles."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import NamedTuple

from pyarrow.fs import FileInfo, FileType

from hdpsum_core import files, s3
from hdpsum_core.archive.schema import WIDE_DETAIL, shown
from hdpsum_core.errors import HdpsumError, StoreError

COMPRESSION_SUFFIXES = {".gz", ".gzip", ".bz2", ".zst", ".zstd", ".lz4", ".xz", ".zip", ".tar", ".tgz"}
# Files with these suffixes may be downloads or feeds, but are more often something else.
DOCUMENT_SUFFIXES = {".docx", ".html", ".htm", ".xml"}
DATA_SUFFIXES = DOCUMENT_SUFFIXES | {
    ".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".tab", ".parquet", ".pq", ".arrow", ".feather", ".xlsx", ".xlsm",
    ".rss", ".atom", ".txt", ".text", "",
}  # fmt: skip
_TABLE_LOGS = {"_delta_log": "a Delta table", ".hoodie": "a Hudi table"}
TABLE_ADVICE = "whose files still hold deleted rows; load it with Spark, and pass the DataFrame to hdpsum.build"
_HUGGING_FACE_NOTES = re.compile(r"dataset_(info|infos|dict)\.json|state\.json|cache-[\da-f]+\.arrow")
_WILDCARD = re.compile(r"[*?[]")
_COMPANION = re.compile(
    r"(read_?me|licen[cs]e|copying|changelog)(\.\w+)?|_success|_(common_)?metadata|.*\.(ya?ml|md|crc)", re.IGNORECASE
)


class InputFile(NamedTuple):
    """A file to read, with its size in bytes."""

    location: str
    size: int
    version: str  # changes when the file does


def list_files(inputs: Sequence[str], say: Callable[[str], object] = lambda note: None) -> list[InputFile]:
    """Every article file once, sorted. `say` is told what was left out."""
    listed: dict[str, InputFile] = {}
    skipped: dict[str, set[str]] = defaultdict(set)
    for given in inputs:
        location = files.canonical(given)
        try:
            found = list(_expand(location))
        except (OSError, UnicodeError) as problem:  # more than `files.reporting` catches: a name may not decode
            error = StoreError if s3.is_outage(problem) else HdpsumError
            raise error(f"cannot list {location}: {shown(problem, WIDE_DETAIL)}") from None
        for info, why_not in found:
            file_location = _scheme(location) + info.path
            if why_not:
                skipped[why_not].add(file_location)
            else:
                listed[file_location] = InputFile(file_location, info.size, str(info.mtime_ns))
    for why_not, locations in sorted(skipped.items()):
        if left_out := sorted(locations - listed.keys()):
            say(f"skipped {name_some(left_out)}: {why_not}")
    return sorted(listed.values())


def name_some(locations: Sequence[str]) -> str:
    """One or more files in a few words: the first by name, and how many others."""
    first = shown(locations[0], WIDE_DETAIL)
    return first if len(locations) == 1 else f"{first} and {len(locations) - 1:,} more"


def format_suffix(name: str) -> str:
    """The lower-case suffix that is left once any compression suffix is taken off."""
    path = PurePosixPath(name.lower())
    while path.suffix in COMPRESSION_SUFFIXES:
        path = path.with_suffix("")
    return path.suffix


def _scheme(location: str) -> str:
    return "s3://" if files.is_s3(location) else ""


def _expand(location: str) -> Iterator[tuple[FileInfo, str | None]]:
    """Each file of one input, with the reason if it is not to be read."""
    info = _info(location)
    scheme = _scheme(location)
    path = location.removeprefix(scheme)
    if info.is_file:
        yield info, "not an article file" if _COMPANION.fullmatch(info.base_name) else None
    elif info.type == FileType.Directory:
        yield from _search(location, [])
    elif wildcard := _WILDCARD.search(path):
        folder = path[: wildcard.start()].rpartition("/")[0]
        pattern = path[len(folder) + 1 :].split("/")
        matches = list(_search(scheme + (folder or "/"), pattern))
        if not matches:
            raise HdpsumError(f"no file matches {location}")
        yield from matches
    else:
        raise HdpsumError(f"no such file or folder: {location}")


def _info(location: str) -> FileInfo:
    """Where S3 allows listing only under a prefix, it denies every question about a key that is not a file."""
    try:
        return files.info(location)
    except OSError as denial:
        if "ACCESS_DENIED" not in str(denial):
            raise
        if _WILDCARD.search(location):
            return FileInfo(location, FileType.NotFound)
        if files.list_folder(location, recursive=False):
            return FileInfo(location, FileType.Directory)
        raise


def _search(folder: str, pattern: list[str]) -> Iterator[tuple[FileInfo, str | None]]:
    """The files below a folder that match a glob, given as its parts between slashes."""
    # One recursive listing costs S3 a request for each 1,000 keys, not one for each folder.
    names_files = len(pattern) == 1 and format_suffix(pattern[0]) in DATA_SUFFIXES - {""}
    listing = files.list_folder(folder, recursive=not names_files)
    entries = [(info, name.split("/")) for name, info in listing.items()]
    outputs = {tuple(parts[: parts.index("_store")]) for _, parts in entries if "_store" in parts}
    tables = dict(filter(None, (managed_table(parts) for _, parts in entries)))
    for info, parts in entries:
        if not info.is_file or not _matches(parts, pattern):
            continue
        folders_above = [tuple(parts[:depth]) for depth in range(len(parts))]
        for table in tables.keys() & folders_above:
            raise HdpsumError(f"{'/'.join([folder, *table])} is {tables[table]}, {TABLE_ADVICE}")
        is_output = not outputs.isdisjoint(folders_above)
        yield info, "part of an hdpsum output" if is_output else why_skipped(parts)


def managed_table(parts: list[str]) -> tuple[tuple[str, ...], str] | None:
    """The folder and kind of the table whose log this path is part of, if it is."""
    for depth, part in enumerate(parts):
        if part in _TABLE_LOGS:
            return tuple(parts[:depth]), _TABLE_LOGS[part]
    if parts[-2:-1] == ["metadata"] and parts[-1].endswith(".metadata.json"):
        return tuple(parts[:-2]), "an Iceberg table"
    return None


def _matches(parts: list[str], pattern: list[str]) -> bool:
    """Whether the pattern names this file or a folder above it."""
    if not pattern or not parts:
        return not pattern
    if pattern[0] == "**":
        return _matches(parts, pattern[1:]) or _matches(parts[1:], pattern)
    return fnmatchcase(parts[0], pattern[0]) and _matches(parts[1:], pattern[1:])


def why_skipped(parts: list[str]) -> str | None:
    """Why a file in a folder or a bundle is not read, if it is not. `parts` are those of its path below that."""
    if any(part.startswith((".", "_", "~$")) and "=" not in part for part in parts):
        return "hidden, or named with a leading underscore"
    name = parts[-1]
    if _COMPANION.fullmatch(name) or _HUGGING_FACE_NOTES.fullmatch(name) or format_suffix(name) not in DATA_SUFFIXES:
        return "not an article file"
    return None
