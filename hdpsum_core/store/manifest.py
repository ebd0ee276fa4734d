"""A snapshot's manifest: the one file whose creation commits the models and all the tables (docs/store.md)."""

import json
import re
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import Field

from hdpsum_core.errors import HdpsumError, StoreError
from hdpsum_core.settings import Settings
from hdpsum_core.store.folder import Folder
from hdpsum_core.store.format1 import Format1, as_current_fields
from hdpsum_core.store.saved_topic import Saved

FORMAT_VERSION = 2
MANIFESTS = "_store/manifests"
# Which topics there are beside those of queries: those that a column names, or one of all articles, or none.
Naming = Literal["column", "sole"] | None


class Page(Saved):
    """The blobs that the topics of one page share (pages.py)."""

    catalog: str
    pack: str | None = None
    tables: dict[str, str] = {}
    topics: int
    has_pending_work: bool = False


class SavedDiscovery(Saved):
    """The blobs from which discovery continues (routing/discover/)."""

    ledger: str | None = None  # each article's thread and story
    blocks: dict[int, str] = {}  # by period, its articles' vectors
    counts: str | None = None  # of the terms
    threads: str | None = None  # those that may still grow
    stories: str | None = None  # their ids and titles
    sums: str | None = None  # and their vectors

    def blobs(self) -> list[str]:
        """The names of them all."""
        return [*filter(None, [self.ledger, self.counts, self.threads, self.stories, self.sums]), *self.blocks.values()]


class Manifest(Saved):
    """One snapshot. Snapshot 0 stands for an output that does not exist yet. Most strings here are blobs."""

    format_version: int = FORMAT_VERSION
    snapshot: int = 0
    oldest_kept: int = 1
    committed_at: datetime = Field(default_factory=lambda: datetime.now(UTC))
    command: str = ""
    summary: dict[str, Any] = {}
    settings: Settings = Settings()
    weights: dict[str, str] = {}  # by setting, the checksum of the file that it names
    date_orders: dict[str, str] = {}
    naming: Naming = None
    definitions: str | None = None
    edits: str | None = None
    articles: str | None = None  # the list of the article store's chunks
    discovery: SavedDiscovery | None = None  # None until `--discover` switches it on
    pages: dict[int, Page] = {}
    inputs: str | None = None  # the files read so far
    lost_files: int = 0  # read by format 1, and gone before their unmatched articles could be stored
    tombstones: str | None = None
    rejects: str | None = None
    changes: dict[int, str] = {}  # by the first snapshot of each block
    empty_tables: dict[str, str] = {}
    format_1: Format1 | None = Field(default=None, exclude=True)  # only in a manifest that was read as such

    @property
    def topic_count(self) -> int:
        """How many topics the snapshot has."""
        return len(self.format_1.topics) if self.format_1 else sum(page.topics for page in self.pages.values())

    def to_bytes(self) -> bytes:
        """The manifest as it is stored."""
        assert self.format_1 is None
        return self.model_dump_json(exclude_none=True).encode()


def manifest_name(snapshot: int) -> str:
    """The name of a snapshot's manifest within the output."""
    return f"{MANIFESTS}/{snapshot:08d}.json"


def list_snapshots(folder: Folder) -> list[int]:
    """The numbers of the snapshots that have a manifest, oldest first."""
    found = (re.fullmatch(rf"{MANIFESTS}/(\d{{8}})\.json", name) for name in folder.list(MANIFESTS))
    return sorted(int(match[1]) for match in found if match)


def is_overtaken(folder: Folder, manifest: Manifest) -> bool:
    """Whether a later snapshot has been committed."""
    return max(list_snapshots(folder), default=0) > manifest.snapshot


def read_manifest(folder: Folder, snapshot: int) -> Manifest:
    """Raises StoreError if the manifest is missing, damaged or from a newer hdpsum."""
    name = manifest_name(snapshot)
    content = folder.read(name)
    try:
        fields = json.loads(content)
        version = int(fields["format_version"])
        if version <= FORMAT_VERSION:
            return Manifest.model_validate(as_current_fields(fields) if version == 1 else fields)
    except (ValueError, KeyError, TypeError) as problem:
        raise StoreError(f"{folder.locate(name)} is damaged: it is not a valid manifest") from problem
    raise StoreError(
        f"{folder.locate(name)} has format version {version}, and this hdpsum reads up to {FORMAT_VERSION}: "
        "upgrade to a newer hdpsum"
    )


def newest_manifest(folder: Folder) -> Manifest | None:
    """The current snapshot, or None if the folder holds no output."""
    snapshots = list_snapshots(folder)
    return read_manifest(folder, snapshots[-1]) if snapshots else None


def require_manifest(folder: Folder) -> Manifest:
    """The current snapshot of an output that must exist."""
    manifest = newest_manifest(folder)
    if manifest is None:
        raise HdpsumError(f"{folder.location} holds no hdpsum output: make one with `hdpsum build`")
    return manifest
