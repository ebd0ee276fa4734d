"""The one file layer, for disk and S3.

A location is a string from `canonical`. Operations raise OSError, which `reporting` turns into a message.
Arrow does most of the work. On S3 it cannot make a create-only request, and leaves folder markers when it
deletes, so boto3 does those two jobs.
"""

import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow import fs

from hdpsum_core.errors import HdpsumError

S3_ATTEMPTS = 8


def canonical(location: str | os.PathLike[str]) -> str:
    """One spelling for each place: an absolute path, or `s3://bucket/key`, without a trailing slash."""
    spelled = os.fspath(location)
    scheme, found, rest = spelled.partition("://")
    if not found or scheme.lower() == "file":
        return str(Path(rest if found else spelled).expanduser().resolve())
    if scheme.lower() not in ("s3", "s3a"):
        raise HdpsumError(f"{scheme}:// is not supported: use a path on disk or s3://")
    bucket = rest.partition("/")[0]
    if ":" in bucket or "@" in bucket:
        raise HdpsumError("an s3:// path takes no keys or port: set the standard AWS variables instead")
    return "s3://" + rest.rstrip("/")


def is_s3(location: str) -> bool:
    """Whether a location is on S3 rather than on disk."""
    return location.startswith("s3://")


def resolve(location: str) -> tuple[fs.FileSystem, str]:
    """The Arrow file system that holds a location, and the path inside it."""
    if not is_s3(location):
        return fs.LocalFileSystem(), location
    path = location.removeprefix("s3://")
    endpoint = os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL")
    region = os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION")
    return _s3_filesystem(path.partition("/")[0], endpoint, region), path


@contextmanager
def reporting(verb: str, location: str, error: type[HdpsumError] = HdpsumError) -> Iterator[None]:
    """Raise a failed operation as one line that names its file."""
    try:
        yield
    except OSError as problem:
        cause = " ".join(str(problem).split())
        raise error(f"cannot {verb} {location}: {cause}") from problem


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
        return _s3_request("put_object", location, Body=content, IfNoneMatch="*")
    with _staged(location, content, staging) as staged:
        try:
            os.link(staged, location)
        except FileExistsError:
            return False
    return True


def delete(location: str) -> None:
    """Delete a file, if it is there."""
    if is_s3(location):
        _s3_request("delete_object", location)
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


@cache
def _s3_filesystem(bucket: str, endpoint: str | None, region: str | None) -> fs.FileSystem:
    # Unlike boto3, pyarrow does not follow AWS's redirect to a bucket's own region.
    return fs.S3FileSystem(
        endpoint_override=endpoint,
        region=region if endpoint else fs.resolve_s3_region(bucket),
        allow_delayed_open=True,  # one request for a small file, not three
        retry_strategy=fs.AwsStandardS3RetryStrategy(max_attempts=S3_ATTEMPTS),
    )


def _s3_request(operation: str, location: str, **options: Any) -> bool:
    """False if the request's condition failed."""
    from botocore.exceptions import BotoCoreError, ClientError

    bucket, _, key = location.removeprefix("s3://").partition("/")
    try:
        getattr(_s3_client(), operation)(Bucket=bucket, Key=key, **options)
    except ClientError as refusal:
        if refusal.response["Error"].get("Code") in ("PreconditionFailed", "ConditionalRequestConflict"):
            return False
        raise OSError(refusal) from refusal
    except BotoCoreError as problem:
        raise OSError(problem) from problem
    return True


@cache
def _s3_client() -> Any:
    import boto3
    from botocore.config import Config

    return boto3.Session().client("s3", config=Config(retries={"mode": "standard", "max_attempts": S3_ATTEMPTS}))
