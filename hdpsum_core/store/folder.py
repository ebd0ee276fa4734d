"""An output's folder: files by relative name, written atomically, whose every failure is a StoreError."""

import os
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from hdpsum_core import files
from hdpsum_core.errors import StoreError

TEMPORARY = "_store/tmp"
RETRY_PAUSES = (0.1, 1.0)  # in seconds
Result = TypeVar("Result")


class Listed(NamedTuple):
    """When a file was written, and its size in bytes."""

    time: float
    size: int


@dataclass(frozen=True)
class Folder:
    """Names are relative to `location`, with forward slashes."""

    location: str

    def locate(self, name: str) -> str:
        """The full location of a name."""
        return f"{self.location}/{name}"

    def read(self, name: str) -> bytes:
        """A file that the output must have."""
        content = self.find(name)
        if content is None:
            raise StoreError(f"{self.locate(name)} is missing: the output is damaged")
        return content

    def find(self, name: str) -> bytes | None:
        """A file, or None if there is none."""

        def read_if_there(location: str) -> bytes | None:
            with suppress(FileNotFoundError):
                return files.read(location)
            return None

        return self._do("read", name, read_if_there)

    def list(self, prefix: str) -> dict[str, Listed]:
        """Each file below `prefix`."""
        entries = self._do("list", prefix, files.list_folder)
        return {
            f"{prefix}/{name}": Listed(each.mtime_ns / 1e9, each.size) for name, each in entries.items() if each.is_file
        }

    def write(self, name: str, content: bytes) -> None:
        """Put a whole file in place, or leave the old one."""
        self._do("write", name, partial(files.replace, content=content, staging=self.locate(TEMPORARY)))

    def create(self, name: str, content: bytes) -> bool:
        """Write a file only if there is none; False if another writer's is there."""
        created = self._do("write", name, partial(files.create, content=content, staging=self.locate(TEMPORARY)))
        # A request whose answer was lost is sent again, and then finds its own file.
        return created or self.read(name) == content

    def require_exclusive_create(self) -> None:
        """Commits rest on `create`, so try it before any work."""
        probe = f"{TEMPORARY}/{uuid.uuid4().hex}.tmp"
        self.create(probe, b"first")
        is_overwritten = self.create(probe, b"second")
        self.delete(probe)
        if is_overwritten:
            raise StoreError(
                f"the server of {self.location} ignores If-None-Match, so two runs could overwrite each other: "
                "use one with conditional writes, or a folder on disk"
            )

    def delete(self, name: str) -> None:
        """Delete a file. On disk, a snapshot's folder goes with its last file."""
        self._do("delete", name, files.delete)
        parent = Path(self.locate(name)).parent
        if parent.name.isdigit() and not files.is_s3(self.location):
            with suppress(OSError):
                parent.rmdir()

    def _do(self, verb: str, name: str, operation: Callable[[str], Result]) -> Result:
        """Every operation can safely be done twice, so only an error that lasts is raised."""
        with files.reporting(verb, self.locate(name), StoreError):
            for pause in RETRY_PAUSES:
                try:
                    return operation(self.locate(name))
                except OSError:
                    time.sleep(pause)
            return operation(self.locate(name))


def open_folder(location: str | os.PathLike[str]) -> Folder:
    """The folder at a path or `s3://` address, as a user typed it."""
    return Folder(files.canonical(location))
