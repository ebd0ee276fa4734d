"""A snapshot's manifest: the one file whose creation commits the models and all the tables (docs/store.md)."""

import json
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from hdpsum_core.errors import HdpsumError, StoreError
from hdpsum_core.settings import Settings
from hdpsum_core.store.folder import Folder

FORMAT_VERSION = 1
MANIFESTS = "_store/manifests"


class _Saved(BaseModel):
    """An alias is a field's name in the stored format, which stays when the code finds a better one."""

    model_config = ConfigDict(extra="forbid", frozen=True, populate_by_name=True)


def _stored_as(name: str) -> Any:
    return Field(validation_alias=name, serialization_alias=name)


class Segment(_Saved):
    """One topic's analyzed text, from the sort key `start` up to the next segment's."""

    start: int
    words: int
    blob: Annotated[str, _stored_as("file")]


class ArticleBatch(_Saved):
    """Articles that were routed to a topic, and that it has yet to take in."""

    first_sort_key: Annotated[int, _stored_as("first_place")]
    last_sort_key: Annotated[int, _stored_as("last_place")]
    words: int
    identities: Annotated[str, _stored_as("heads")]  # the blob of their hashes and fingerprints
    texts: Annotated[str, _stored_as("bodies")]


class PendingWork(_Saved):
    """What a run asks of a topic. It stays in the manifest for as long as the topic fails."""

    batches: Annotated[list[ArticleBatch], _stored_as("arrivals")] = []
    rebuild: Annotated[bool, _stored_as("afresh")] = False  # its query changed, so articles and models start again
    reselect: Annotated[bool, _stored_as("rewrite")] = False  # a length or a ranker changed


class StateBlobs(_Saved):
    """The blobs of a topic's own records (topic/state.py) and of its models. A new topic has none."""

    versions: Annotated[str | None, _stored_as("ledger")] = None
    vocabulary: Annotated[str | None, _stored_as("lexicon")] = None
    concepts: str | None = None
    tree: str | None = None  # tHDT
    flat: str | None = None  # h-uHDP
    statistics: str | None = None
    timeline: str | None = None


class SavedTopic(_Saved):
    """All that a snapshot holds of one topic."""

    state: StateBlobs = StateBlobs()
    segments: list[Segment] = []
    tables: dict[str, str] = {}  # the blob of its rows in each published table
    pending: Annotated[PendingWork | None, _stored_as("backlog")] = None

    @property
    def is_new(self) -> bool:
        """Whether the topic has never been built."""
        return self.state.versions is None

    def blobs(self) -> Iterator[str]:
        """The names of all its blobs."""
        yield from (blob for _, blob in self.state if blob)
        yield from self.tables.values()
        yield from (segment.blob for segment in self.segments)
        for batch in self.pending.batches if self.pending else ():
            yield from (batch.identities, batch.texts)

    def renamed(self, names: Mapping[str, str]) -> "SavedTopic":
        """The same topic, with some of its blobs under other names."""

        def moved(saved: Any, *fields: str) -> Any:
            blobs = {field: getattr(saved, field) for field in fields}
            return saved.model_copy(update={field: names.get(blob, blob) for field, blob in blobs.items()})

        pending = self.pending
        if pending:
            batches = [moved(batch, "identities", "texts") for batch in pending.batches]
            pending = pending.model_copy(update={"batches": batches})
        return SavedTopic(
            state=moved(self.state, *StateBlobs.model_fields),
            segments=[moved(segment, "blob") for segment in self.segments],
            tables={table: names.get(blob, blob) for table, blob in self.tables.items()},
            pending=pending,
        )


class Manifest(_Saved):
    """One snapshot. Snapshot 0 stands for an output that does not exist yet."""

    format_version: int = FORMAT_VERSION
    snapshot: int = 0
    oldest_kept: int = 1
    committed_at: datetime = Field(default_factory=lambda: datetime.now(UTC))
    command: str = ""
    summary: dict[str, Any] = {}
    settings: Settings = Settings()
    date_orders: dict[str, str] = {}
    queries: dict[str, str] | None = None
    retired: dict[str, str] = {}  # topic to the query that it had
    topics: dict[str, SavedTopic] = {}
    inputs: str | None = None  # the files read so far
    index: dict[str, int] = {}  # blobs that say which topics hold which articles, with their row counts
    tombstones: Annotated[str | None, _stored_as("barred")] = None
    rejects: str | None = None
    changes: dict[int, str] = {}  # by the first snapshot of each block
    empty_tables: dict[str, str] = {}

    def blobs(self) -> set[str]:
        """The names of all the blobs that the snapshot needs."""
        single = filter(None, [self.inputs, self.tombstones, self.rejects])
        of_topics = (blob for topic in self.topics.values() for blob in topic.blobs())
        return {*single, *self.index, *self.changes.values(), *self.empty_tables.values(), *of_topics}

    def to_bytes(self) -> bytes:
        """The manifest as it is stored."""
        return self.model_dump_json(by_alias=True, exclude_none=True).encode()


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
            return Manifest.model_validate(fields)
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
