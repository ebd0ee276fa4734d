"""The one file layer, for disk and S3.

A location is a string from `canonical`. Operations raise OSError, which `reporting` turns into a message.
Arrow does most of the work. On S3 it cannot make a create-only request, and leaves folder markers when it
deletes, so boto3 does those two jobs.
"""

import os
import re
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
from pyarrow import fs

from hdpsum_core import s3
from hdpsum_core.errors import HdpsumError, StoreError

_ADDRESS = re.compile(r"(?P<scheme>[a-z][a-z\d+.-]+):/+(?P<rest>.*)", re.IGNORECASE)  # Path() leaves one slash of two


def canonical(location: str | os.PathLike[str]) -> str:
    """One spelling for each place: an absolute path, or `s3://bucket/key`, without a trailing or doubled slash."""
    spelled = os.fspath(location)
    address = _ADDRESS.fullmatch(spelled)
    if not address:
        return str(Path(spelled).expanduser().resolve())
    scheme, rest = address["scheme"].lower(), address["rest"]
    if scheme == "file":
        return canonical(spelled[len("file:") :].removeprefix("//"))
    if scheme not in ("s3", "s3a"):
        raise HdpsumError(f"{scheme}:// is not supported: use a path on disk or s3://")
    bucket = rest.partition("/")[0]
    if ":" in bucket or "@" in bucket:
        raise HdpsumError("an s3:// path takes no keys or port: set the standard AWS variables instead")
    return "s3://" + "/".join(filter(None, rest.split("/")))


def is_s3(location: str) -> bool:
    """Whether a location is on S3 rather than on disk."""
    return location.startswith("s3://")


def resolve(location: str) -> tuple[fs.FileSystem, str]:
    """The Arrow file system that holds a location, and the path inside it."""
    if not is_s3(location):
        return fs.LocalFileSystem(), location
    path = location.removeprefix("s3://")
    return s3.filesystem(path.partition("/")[0]), path


@contextmanager
def reporting(verb: str, location: str, error: type[HdpsumError] = HdpsumError) -> Iterator[None]:
    """Raise a failed operation as one line that names its file."""
    try:
        yield
    except OSError as problem:
        cause = " ".join(str(problem).split())
        raise (StoreError if s3.is_outage(problem) else error)(f"cannot {verb} {location}: {cause}") from problem


def info(location: str) -> fs.FileInfo:
    """Whether a location is a file, a folder or nothing, with a file's size and time."""
    filesystem, path = resolve(location)
    return filesystem.get_file_info(path)


def list_folder(location: str, recursive: bool = True) -> dict[str, fs.FileInfo]:
    """The files and folders below a location, by their names relative to it. A missing folder is empty."""
    filesystem, path = resolve(location)
    entries = filesystem.get_file_info(fs.FileSelector(path, allow_not_found=True, recursive=recursive))
    return {entry.path[len(path) :].strip("/"): entry for entry in entries}


def open_input(location: str) -> pa.NativeFile:
    """A file, open for random access."""
    if is_s3(location) and "//" in location.removeprefix("s3://"):  # a listing can give a key that Arrow refuses
        return pa.BufferReader(s3.request("get_object", location)["Body"].read())
    filesystem, path = resolve(location)
    return filesystem.open_input_file(path)


def read(location: str, size: int | None = None) -> bytes:
    """A whole file, or its first `size` bytes."""
    with open_input(location) as file:
        return file.read(size)


def write(location: str, pieces: Iterable[bytes], content_type: str = "application/octet-stream") -> None:
    """Write a file piece by piece. S3 serves it under its `content_type`."""
    filesystem, path = resolve(location)
    if not is_s3(location):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
    metadata = {"Content-Type": content_type}
    with filesystem.open_output_stream(path, compression=None, buffer_size=1 << 16, metadata=metadata) as file:
        for piece in pieces:
            file.write(piece)


def replace(location: str, content: bytes, staging: str) -> None:
    """Put a whole file in place, or leave the old one. On disk it is first written in the folder `staging`."""
    if is_s3(location):
        write(location, [content])
        return
    with _staged(location, content, staging) as staged:
        staged.replace(location)


def create(location: str, content: bytes, staging: str) -> bool:
    """Like `replace`, but only if there is no such file. False if there is."""
    if is_s3(location):
        return s3.request("put_object", location, Body=content, IfNoneMatch="*") is not None
    with _staged(location, content, staging) as staged:
        try:
            os.link(staged, location)
        except FileExistsError:
            return False
        except OSError as problem:
            raise OSError(f"a commit needs a disk that can make hard links: {problem}") from problem
    return True


def delete(location: str) -> None:
    """Delete a file, if it is there."""
    if is_s3(location):
        s3.request("delete_object", location)
    else:
        Path(location).unlink(missing_ok=True)


@contextmanager
def _staged(location: str, content: bytes, staging: str) -> Iterator[Path]:
    staged = Path(staging, f"{uuid.uuid4().hex}.tmp")
    for path in staged, Path(location):
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with staged.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield staged
    finally:
        staged.unlink(missing_ok=True)
