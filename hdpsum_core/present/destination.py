"""Writing a report or an export, on disk or S3, without harm to any other file.

These are the file layer's operations for text. A failure is an HdpsumError that names the file.
"""

from collections.abc import Iterable
from mimetypes import guess_type

from pyarrow.fs import FileType

from hdpsum_core import files
from hdpsum_core.errors import HdpsumError
from hdpsum_core.store.reader import Output
from hdpsum_core.store.tables import SCHEMAS


def destination(path: str, output: Output) -> str:
    """The location that `--to` names. It may not be in a table's folder, where it would break every reader."""
    location = files.canonical(path)
    for name in ("_store", *SCHEMAS):
        if f"{location}/".startswith(f"{output.location}/{name}/"):
            raise HdpsumError(f"--to points into the output's own {name} folder; choose another place")
    return location


def file_type(location: str) -> FileType:
    """Whether a location is a file, a folder or nothing."""
    with files.reporting("read", location):
        return files.info(location).type


def names_in(location: str) -> set[str]:
    """What lies directly in a folder."""
    with files.reporting("list", location):
        return set(files.list_folder(location, recursive=False))


def read(location: str, size: int | None = None) -> str:
    """The text of a whole file, or of its first `size` bytes."""
    with files.reporting("read", location):
        return files.read(location, size).decode(errors="replace")


def write(location: str, pieces: Iterable[str]) -> None:
    """Write text as UTF-8, with the type that S3 is to serve it under."""
    media_type = guess_type(location.removeprefix("s3://"))[0] or "text/plain"
    with files.reporting("write", location):
        files.write(location, (piece.encode() for piece in pieces), f"{media_type}; charset=utf-8")


def delete(location: str) -> None:
    """Delete a file, if it is there."""
    with files.reporting("delete", location):
        files.delete(location)
