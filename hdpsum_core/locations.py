"""Paths on disk or S3, as pyarrow file systems."""

import os
from functools import cache
from pathlib import Path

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
    if ":" in rest.partition("/")[0] or "@" in rest.partition("/")[0]:
        raise HdpsumError("an s3:// path takes no keys or port: set the standard AWS variables instead")
    return "s3://" + rest.rstrip("/")


def is_s3(location: str) -> bool:
    return location.startswith("s3://")


def resolve(location: str) -> tuple[fs.FileSystem, str]:
    """The file system that holds a canonical location, and the path inside it."""
    if not is_s3(location):
        return fs.LocalFileSystem(), location
    path = location.removeprefix("s3://")
    endpoint = os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL")
    region = os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION")
    return _s3(path.partition("/")[0], endpoint, region), path


@cache
def _s3(bucket: str, endpoint: str | None, region: str | None) -> fs.FileSystem:
    # Unlike boto3, pyarrow does not follow AWS's redirect to a bucket's own region.
    return fs.S3FileSystem(
        endpoint_override=endpoint,
        region=region if endpoint else fs.resolve_s3_region(bucket),
        allow_delayed_open=True,  # one request for a small file, not three
        retry_strategy=fs.AwsStandardS3RetryStrategy(max_attempts=S3_ATTEMPTS),
    )
