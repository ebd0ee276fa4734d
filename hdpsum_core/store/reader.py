"""Reads one snapshot's tables by its manifest, so that all of them come from the same commit."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import pyarrow as pa
import pyarrow.dataset as ds

from hdpsum_core.files import resolve
from hdpsum_core.store.blobs import DATA, FolderBlobs
from hdpsum_core.store.folder import Folder, open_folder
from hdpsum_core.store.manifest import Manifest, require_manifest
from hdpsum_core.store.pages import load_catalog, page_blobs, page_of, rows_of_topics
from hdpsum_core.store.publish import THREADS
from hdpsum_core.store.saved_topic import SavedTopic
from hdpsum_core.store.tables import TOPIC_TABLES, all_schemas, conform


@dataclass(frozen=True)
class Output:
    """One snapshot of an output, for reading. A column that its format lacks is null."""

    folder: Folder
    manifest: Manifest

    @property
    def location(self) -> str:
        """Where the output is."""
        return self.folder.location

    @property
    def snapshot(self) -> int:
        """The number of the snapshot being read."""
        return self.manifest.snapshot

    @cached_property
    def topics(self) -> list[str]:
        """The names of the topics that have rows, in order, less those that have merged into another."""
        return [topic for topic, survivor in self.merged_into.items() if survivor is None]

    @cached_property
    def merged_into(self) -> dict[str, str | None]:
        """For every topic that has rows, the one that it has merged into, if any."""
        rows = self.read("topics")
        return dict(zip(rows["topic"].to_pylist(), rows["merged_into"].to_pylist(), strict=True))

    @property
    def blobs(self) -> FolderBlobs:
        """The store that holds the snapshot's blobs."""
        return FolderBlobs(self.folder, self.snapshot)

    def schema(self, table: str) -> pa.Schema:
        """A table's columns, which for `articles` follow from `columns.keep`."""
        return all_schemas(self.manifest.settings.columns.keep)[table]

    def read(self, table: str, topics: Iterable[str] | None = None) -> pa.Table:
        """A table's rows, for all topics or for some, in order of topic."""
        chosen = None if topics is None else list(topics)

        def load(blob: str) -> pa.Table:
            rows = conform(self.blobs.get_rows(blob), self.schema(table))
            return rows if chosen is None or table == "rejects" else rows_of_topics(rows, chosen)

        with ThreadPoolExecutor(THREADS) as pool:
            rows = pa.concat_tables([self.schema(table).empty_table(), *pool.map(load, self._blobs_of(table, chosen))])
        return rows.sort_by("topic") if table in TOPIC_TABLES else rows

    def dataset(self, table: str) -> ds.Dataset:
        """The table unread, for an engine that scans only what it needs."""
        filesystem, root = resolve(self.folder.locate(DATA))
        paths = [f"{root}/{blob}" for blob in self._blobs_of(table, None)]
        return ds.FileSystemDataset.from_paths(paths, self.schema(table), ds.ParquetFileFormat(), filesystem)

    def saved_topic(self, name: str) -> tuple[SavedTopic, FolderBlobs]:
        """A topic's saved state, and the store in which its blobs are found."""
        if self.manifest.format_1:
            return self.manifest.format_1.topics[name], self.blobs
        page = self.manifest.pages.get(page_of(name))
        return load_catalog(self.blobs, page)[name], page_blobs(self.blobs, page_of(name), page)

    def _blobs_of(self, table: str, topics: list[str] | None) -> list[str]:
        manifest = self.manifest
        if table == "changes":
            return [blob for _, blob in sorted(manifest.changes.items())]
        if table == "rejects":
            return [manifest.rejects] if manifest.rejects else []
        if manifest.format_1:
            saved = manifest.format_1.topics
            holders = [saved[name].tables for name in saved.keys() & (saved if topics is None else topics)]
        else:
            numbers = manifest.pages.keys() & (manifest.pages if topics is None else map(page_of, topics))
            holders = [manifest.pages[number].tables for number in numbers]
        return sorted(tables[table] for tables in holders if table in tables)


def open_output(location: str | os.PathLike[str]) -> Output:
    """The newest snapshot of the output at a path or `s3://` address."""
    folder = open_folder(location)
    return Output(folder, require_manifest(folder))
