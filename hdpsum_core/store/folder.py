"""The few file operations that an output needs, each atomic, on disk and on S3."""

import os
import uuid
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pyarrow import fs

from hdpsum_core.errors import StoreError
from hdpsum_core.locations import S3_ATTEMPTS, canonical, is_s3, resolve

TEMPORARY = "_store/tmp"


@dataclass(frozen=True)
class Folder(ABC):
    """An output's folder. Names are relative to it, with forward slashes."""

    location: str

    def read(self, name: str) -> bytes:
        content = self.find(name)
        if content is None:
            raise StoreError(f"{self.locate(name)} is missing: the output is damaged")
        return content

    def find(self, name: str) -> bytes | None:
        with self._reporting("read", name), suppress(FileNotFoundError):
            filesystem, path = resolve(self.locate(name))
            with filesystem.open_input_file(path) as file:
                return file.read()
        return None

    def list(self, prefix: str) -> dict[str, float]:
        """Each file below `prefix`, with the time it was written."""
        with self._reporting("list", prefix):
            filesystem, root = resolve(self.location)
            found = filesystem.get_file_info(fs.FileSelector(f"{root}/{prefix}", allow_not_found=True, recursive=True))
        return {info.path[len(root) + 1 :]: info.mtime_ns / 1e9 for info in found if info.is_file}

    def write(self, name: str, content: bytes) -> None:
        """Put a whole file in place, or leave the old one."""
        with self._reporting("write", name):
            self._write(name, content)

    def create(self, name: str, content: bytes) -> bool:
        """Write a file only if there is none; False if another writer's is there."""
        with self._reporting("write", name):
            created = self._create(name, content)
        # A request whose answer was lost is sent again, and then finds its own file.
        return created or self.read(name) == content

    def delete(self, name: str) -> None:
        with self._reporting("delete", name):
            self._delete(name)

    def locate(self, name: str) -> str:
        return f"{self.location}/{name}"

    @abstractmethod
    def _write(self, name: str, content: bytes) -> None: ...

    @abstractmethod
    def _create(self, name: str, content: bytes) -> bool: ...

    @abstractmethod
    def _delete(self, name: str) -> None: ...

    @contextmanager
    def _reporting(self, verb: str, name: str) -> Iterator[None]:
        try:
            yield
        except OSError as problem:
            cause = " ".join(str(problem).split())
            raise StoreError(f"cannot {verb} {self.locate(name)}: {cause}") from problem


class DiskFolder(Folder):
    def _write(self, name: str, content: bytes) -> None:
        with self._staged(name, content) as (staged, target):
            staged.replace(target)

    def _create(self, name: str, content: bytes) -> bool:
        with self._staged(name, content) as (staged, target):
            try:
                os.link(staged, target)
            except FileExistsError:
                return False
        return True

    def _delete(self, name: str) -> None:
        path = Path(self.locate(name))
        path.unlink(missing_ok=True)
        if path.parent.name.isdigit():
            with suppress(OSError):  # a snapshot's folder goes with its last file
                path.parent.rmdir()

    @contextmanager
    def _staged(self, name: str, content: bytes) -> Iterator[tuple[Path, Path]]:
        staged, target = Path(self.location, TEMPORARY, f"{uuid.uuid4().hex}.tmp"), Path(self.locate(name))
        for path in staged, target:
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with staged.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            yield staged, target
        finally:
            staged.unlink(missing_ok=True)


class S3Folder(Folder):
    """Arrow cannot make a create-only request, and leaves folder markers when it deletes; boto3 does both jobs."""

    def _write(self, name: str, content: bytes) -> None:
        filesystem, path = resolve(self.locate(name))
        with filesystem.open_output_stream(path, compression=None) as stream:
            stream.write(content)

    def _create(self, name: str, content: bytes) -> bool:
        return self._request("put_object", name, Body=content, IfNoneMatch="*")

    def _delete(self, name: str) -> None:
        self._request("delete_object", name)

    def _request(self, operation: str, name: str, **options: Any) -> bool:
        """False if the request's condition failed."""
        from botocore.exceptions import BotoCoreError, ClientError

        bucket, _, key = self.locate(name).removeprefix("s3://").partition("/")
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


def open_folder(location: str | os.PathLike[str]) -> Folder:
    place = canonical(location)
    return S3Folder(place) if is_s3(place) else DiskFolder(place)
