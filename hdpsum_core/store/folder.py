"""An output's folder: files by relative name, written atomically, whose every failure is a StoreError."""

import os
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path

from hdpsum_core import files
from hdpsum_core.errors import StoreError

TEMPORARY = "_store/tmp"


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
        with self._reporting("read", name), suppress(FileNotFoundError):
            return files.read(self.locate(name))
        return None

    def list(self, prefix: str) -> dict[str, float]:
        """Each file below `prefix`, with the time it was written."""
        with self._reporting("list", prefix):
            entries = files.list_folder(self.locate(prefix))
        return {f"{prefix}/{name}": entry.mtime_ns / 1e9 for name, entry in entries.items() if entry.is_file}

    def write(self, name: str, content: bytes) -> None:
        """Put a whole file in place, or leave the old one."""
        with self._reporting("write", name):
            files.replace(self.locate(name), content, self.locate(TEMPORARY))

    def create(self, name: str, content: bytes) -> bool:
        """Write a file only if there is none; False if another writer's is there."""
        with self._reporting("write", name):
            created = files.create(self.locate(name), content, self.locate(TEMPORARY))
        # A request whose answer was lost is sent again, and then finds its own file.
        return created or self.read(name) == content

    def delete(self, name: str) -> None:
        """Delete a file. On disk, a snapshot's folder goes with its last file."""
        with self._reporting("delete", name):
            files.delete(self.locate(name))
        parent = Path(self.locate(name)).parent
        if parent.name.isdigit() and not files.is_s3(self.location):
            with suppress(OSError):
                parent.rmdir()

    def _reporting(self, verb: str, name: str) -> AbstractContextManager[None]:
        return files.reporting(verb, self.locate(name), StoreError)


def open_folder(location: str | os.PathLike[str]) -> Folder:
    """The folder at a path or `s3://` address, as a user typed it."""
    return Folder(files.canonical(location))
