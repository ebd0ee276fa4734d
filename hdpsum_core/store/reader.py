"""Reads one snapshot's tables by its manifest, so that all of them come from the same commit."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds

from hdpsum_core.files import resolve
from hdpsum_core.store.blobs import DATA, FolderBlobs
from hdpsum_core.store.folder import Folder, open_folder
from hdpsum_core.store.manifest import Manifest, require_manifest
from hdpsum_core.store.publish import THREADS
from hdpsum_core.store.tables import SCHEMAS, conform


@dataclass(frozen=True)
class Output:
    """One snapshot of an output, for reading."""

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

    @property
    def topics(self) -> list[str]:
        """The names of the topics that have rows, in order."""
        return sorted(name for name, topic in self.manifest.topics.items() if topic.tables)

    @property
    def blobs(self) -> FolderBlobs:
        """The store that holds the snapshot's blobs."""
        return FolderBlobs(self.folder, self.snapshot)

    def read(self, table: str, topics: Iterable[str] | None = None) -> pa.Table:
        """A table's rows, for all topics or for some."""
        chosen = None if topics is None else list(topics)
        with ThreadPoolExecutor(THREADS) as pool:
            parts = list(pool.map(self.blobs.get_rows, self._files(table, chosen)))
        rows = pa.concat_tables([conform(part, SCHEMAS[table]) for part in parts] or [SCHEMAS[table].empty_table()])
        if table == "changes" and chosen is not None:
            return rows.filter(pc.is_in(rows["topic"], pa.array(chosen, pa.string())))
        return rows

    def dataset(self, table: str) -> ds.Dataset:
        """The table unread, for an engine that scans only what it needs."""
        filesystem, root = resolve(self.folder.locate(DATA))
        paths = [f"{root}/{file}" for file in self._files(table, None)]
        return ds.FileSystemDataset.from_paths(paths, SCHEMAS[table], ds.ParquetFileFormat(), filesystem)

    def _files(self, table: str, topics: list[str] | None) -> list[str]:
        if table == "changes":
            return [file for _, file in sorted(self.manifest.changes.items())]
        if table == "rejects":
            return [self.manifest.rejects] if self.manifest.rejects else []
        saved = (self.manifest.topics.get(name) for name in (self.topics if topics is None else topics))
        return [topic.tables[table] for topic in saved if topic and table in topic.tables]


def open_output(location: str | os.PathLike[str]) -> Output:
    """The newest snapshot of the output at a path or `s3://` address."""
    folder = open_folder(location)
    return Output(folder, require_manifest(folder))
