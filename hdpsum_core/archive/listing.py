"""From the paths, folders and globs that a user gives to the files that hold articles."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import NamedTuple

from pyarrow import fs

from hdpsum_core.archive.schema import shown
from hdpsum_core.errors import HdpsumError
from hdpsum_core.files import canonical, is_s3, resolve

COMPRESSION_SUFFIXES = {".gz", ".gzip", ".bz2", ".zst", ".zstd", ".lz4", ".xz", ".zip"}
DATA_SUFFIXES = {".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".tab", ".parquet", ".pq", ".txt", ".text", ""}
_WILDCARD = re.compile(r"[*?[]")
_COMPANION = re.compile(
    r"(read_?me|licen[cs]e|copying|changelog)(\.\w+)?|_success|_(common_)?metadata|.*\.(ya?ml|md|crc)", re.IGNORECASE
)


class InputFile(NamedTuple):
    location: str
    size: int
    version: str  # changes when the file does


def list_files(inputs: Sequence[str], say: Callable[[str], object] = lambda note: None) -> list[InputFile]:
    """Every article file once, sorted. `say` is told what was left out."""
    files: dict[str, InputFile] = {}
    skipped: dict[str, set[str]] = defaultdict(set)
    for given in inputs:
        location = canonical(given)
        try:
            found = list(_expand(location))
        except (OSError, UnicodeError) as problem:
            raise HdpsumError(f"cannot list {location}: {shown(problem, 300)}") from None
        for info, why_not in found:
            place = ("s3://" if is_s3(location) else "") + info.path
            if why_not:
                skipped[why_not].add(place)
            else:
                files[place] = InputFile(place, info.size, str(info.mtime_ns))
    for why_not, places in sorted(skipped.items()):
        if left_out := sorted(places - files.keys()):
            say(f"skipped {name_some(left_out)}: {why_not}")
    return sorted(files.values())


def name_some(locations: Sequence[str]) -> str:
    first = shown(locations[0], 300)
    return first if len(locations) == 1 else f"{first} and {len(locations) - 1:,} more"


def format_suffix(name: str) -> str:
    """The lower-case suffix that is left once any compression suffix is taken off."""
    path = PurePosixPath(name.lower())
    return path.with_suffix("").suffix if path.suffix in COMPRESSION_SUFFIXES else path.suffix


def _expand(location: str) -> Iterator[tuple[fs.FileInfo, str | None]]:
    """Each file of one input, with the reason if it is not to be read."""
    system, path = resolve(location)
    info = system.get_file_info(path)
    if info.is_file:
        yield info, "not an article file" if _COMPANION.fullmatch(info.base_name) else None
    elif info.type == fs.FileType.Directory:
        yield from _search(system, path, [])
    elif wildcard := _WILDCARD.search(path):
        folder = path[: wildcard.start()].rpartition("/")[0]
        matches = list(_search(system, folder, path[len(folder) + 1 :].split("/")))
        if not matches:
            raise HdpsumError(f"no file matches {location}")
        yield from matches
    else:
        raise HdpsumError(f"no such file or folder: {location}")


def _search(system: fs.FileSystem, folder: str, pattern: list[str]) -> Iterator[tuple[fs.FileInfo, str | None]]:
    # One recursive listing costs S3 a request for each 1,000 keys, not one for each folder.
    names_files = len(pattern) == 1 and format_suffix(pattern[0]) in DATA_SUFFIXES - {""}
    listing = system.get_file_info(fs.FileSelector(folder or "/", allow_not_found=True, recursive=not names_files))
    entries = [(info, info.path[len(folder) :].strip("/").split("/")) for info in listing]
    outputs = {tuple(parts[: parts.index("_store")]) for _, parts in entries if "_store" in parts}
    for info, parts in entries:
        if info.is_file and _matches(parts, pattern):
            yield info, _why_not(parts, outputs)


def _matches(parts: list[str], pattern: list[str]) -> bool:
    """Whether the pattern names this file or a folder above it."""
    if not pattern or not parts:
        return not pattern
    if pattern[0] == "**":
        return _matches(parts, pattern[1:]) or _matches(parts[1:], pattern)
    return fnmatchcase(parts[0], pattern[0]) and _matches(parts[1:], pattern[1:])


def _why_not(parts: list[str], outputs: set[tuple[str, ...]]) -> str | None:
    if any(tuple(parts[:depth]) in outputs for depth in range(len(parts))):
        return "part of an hdpsum output"
    if any(part.startswith((".", "_", "~$")) and "=" not in part for part in parts):
        return "hidden, or named with a leading underscore"
    if _COMPANION.fullmatch(parts[-1]) or format_suffix(parts[-1]) not in DATA_SUFFIXES:
        return "not an article file"
    return None
