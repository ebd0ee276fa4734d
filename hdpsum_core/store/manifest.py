"""A snapshot's manifest: the one file whose creation commits the models and all the tables (docs/store.md)."""

import json
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from hdpsum_core.errors import HdpsumError, StoreError
from hdpsum_core.settings import Settings
from hdpsum_core.store.folder import Folder

FORMAT_VERSION = 1
MANIFESTS = "_store/manifests"


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Segment(Record):
    """One topic's analyzed text, from the place `start` up to the next segment's (topic/places.py)."""

    start: int
    words: int
    file: str


class Arrivals(Record):
    """Articles routed to a topic: `heads` tells them apart, and `bodies` holds their text."""

    first_place: int
    last_place: int
    words: int
    heads: str
    bodies: str


class Backlog(Record):
    """What a run asks of a topic. It stays in the manifest for as long as the topic fails."""

    arrivals: list[Arrivals] = []
    afresh: bool = False  # its query changed, so its articles and models start again
    rewrite: bool = False  # a length or the ranker changed, so every summary is chosen again


class SavedTopic(Record):
    state: dict[str, str] = {}
    segments: list[Segment] = []
    tables: dict[str, str] = {}
    backlog: Backlog | None = None

    def files(self) -> Iterator[str]:
        yield from self.state.values()
        yield from self.tables.values()
        yield from (segment.file for segment in self.segments)
        for arrivals in self.backlog.arrivals if self.backlog else ():
            yield from (arrivals.heads, arrivals.bodies)

    def renamed(self, names: Mapping[str, str]) -> "SavedTopic":
        """The same topic, with some of its files under other names."""

        def moved(record: Any, *fields: str) -> Any:
            files = {field: getattr(record, field) for field in fields}
            return record.model_copy(update={field: names.get(file, file) for field, file in files.items()})

        arrivals = [moved(each, "heads", "bodies") for each in self.backlog.arrivals] if self.backlog else []
        return SavedTopic(
            state={part: names.get(file, file) for part, file in self.state.items()},
            segments=[moved(segment, "file") for segment in self.segments],
            tables={table: names.get(file, file) for table, file in self.tables.items()},
            backlog=self.backlog and self.backlog.model_copy(update={"arrivals": arrivals}),
        )


class Manifest(Record):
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
    index: dict[str, int] = {}  # files that say which topics hold which articles, with their row counts
    barred: str | None = None  # the marks of removed articles
    rejects: str | None = None
    changes: dict[int, str] = {}  # by the first snapshot of each block
    empty_tables: dict[str, str] = {}

    def files(self) -> set[str]:
        own = [self.inputs, self.barred, self.rejects, *self.index, *self.changes.values(), *self.empty_tables.values()]
        return {file for file in own if file} | {file for topic in self.topics.values() for file in topic.files()}


def manifest_name(snapshot: int) -> str:
    return f"{MANIFESTS}/{snapshot:08d}.json"


def list_snapshots(folder: Folder) -> list[int]:
    found = (re.fullmatch(rf"{MANIFESTS}/(\d{{8}})\.json", name) for name in folder.list(MANIFESTS))
    return sorted(int(match[1]) for match in found if match)


def is_overtaken(folder: Folder, manifest: Manifest) -> bool:
    return max(list_snapshots(folder), default=0) > manifest.snapshot


def read_manifest(folder: Folder, snapshot: int) -> Manifest:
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
    snapshots = list_snapshots(folder)
    return read_manifest(folder, snapshots[-1]) if snapshots else None


def require_manifest(folder: Folder) -> Manifest:
    manifest = newest_manifest(folder)
    if manifest is None:
        raise HdpsumError(f"{folder.location} holds no hdpsum output: make one with `hdpsum build`")
    return manifest
