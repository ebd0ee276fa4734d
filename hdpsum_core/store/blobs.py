"""Immutable files of tables, named by their checksums.

A bundle is an Arrow file that holds several named tables. Published rows are Parquet.
"""

import hashlib
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Protocol

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from hdpsum_core.errors import StoreError
from hdpsum_core.store.folder import Folder
from hdpsum_core.store.manifest import SavedTopic

DATA = "_store/data"
COMPRESSED_FROM = 64 << 10  # in bytes; compression has a cost for each column, however short
WRITERS = 4
Bundle = dict[str, pa.Table]


class BlobStore(Protocol):
    """Where the steps of a topic's work leave tables for one another."""

    def put(self, bundle: Bundle) -> str: ...

    def get(self, name: str) -> Bundle: ...

    def put_rows(self, rows: pa.Table) -> str: ...

    def get_rows(self, name: str) -> pa.Table: ...


@dataclass(frozen=True)
class FolderBlobs:
    """Writes under the number of the snapshot being made, where no clean-up reaches until that is committed."""

    folder: Folder
    snapshot: int

    def put(self, bundle: Bundle) -> str:
        row = pa.table({name: _as_cell(table) for name, table in bundle.items()})
        sink = pa.BufferOutputStream()
        options = pa.ipc.IpcWriteOptions(
            compression="zstd" if row.nbytes > COMPRESSED_FROM else None, use_threads=False
        )
        with pa.ipc.new_file(sink, row.schema, options=options) as writer:
            writer.write_table(row)
        return self._write(sink.getvalue().to_pybytes(), "arrow")

    def get(self, name: str) -> Bundle:
        row = pa.ipc.open_file(self.read(name)).read_all()
        return {name: pa.Table.from_struct_array(row[name].chunk(0).values) for name in row.column_names}

    def put_rows(self, rows: pa.Table) -> str:
        sink = pa.BufferOutputStream()
        pq.write_table(rows, sink, compression="zstd")
        return self._write(sink.getvalue().to_pybytes(), "parquet")

    def get_rows(self, name: str) -> pa.Table:
        return pq.ParquetFile(pa.BufferReader(self.read(name))).read(use_threads=False)

    def read(self, name: str) -> bytes:
        content = self.folder.read(f"{DATA}/{name}")
        if not holds(name, content):
            raise StoreError(f"{self.folder.locate(f'{DATA}/{name}')} is damaged: its checksum is wrong")
        return content

    def path(self, leaf: str) -> str:
        """The place for a run's own notes, which go when its snapshot is committed."""
        return f"{DATA}/{self.snapshot}/{leaf}"

    def _write(self, content: bytes, suffix: str) -> str:
        name = f"{self.snapshot}/{checksum(content)}.{suffix}"
        self.folder.write(f"{DATA}/{name}", content)
        return name


@dataclass
class MemoryBlobs:
    """Holds one task's tables in memory, in front of the store if there is one."""

    behind: FolderBlobs | None = None
    bundles: dict[str, Bundle] = field(default_factory=dict)
    rows: dict[str, pa.Table] = field(default_factory=dict)

    def put(self, bundle: Bundle) -> str:
        name = f"bundle {len(self.bundles)}"
        self.bundles[name] = bundle
        return name

    def get(self, name: str) -> Bundle:
        return self.behind.get(name) if self.behind and name not in self.bundles else self.bundles[name]

    def put_rows(self, rows: pa.Table) -> str:
        name = f"rows {len(self.rows)}"
        self.rows[name] = rows
        return name

    def get_rows(self, name: str) -> pa.Table:
        return self.behind.get_rows(name) if self.behind and name not in self.rows else self.rows[name]

    def flush(self, topic: SavedTopic) -> SavedTopic:
        """Write the topic's files through to the store, side by side, since each write mostly waits."""
        held = [name for name in topic.files() if name in self.bundles or name in self.rows]
        with ThreadPoolExecutor(WRITERS) as pool:
            return topic.renamed(dict(zip(held, pool.map(self._store, held), strict=True)))

    def _store(self, name: str) -> str:
        assert self.behind
        return self.behind.put(self.bundles[name]) if name in self.bundles else self.behind.put_rows(self.rows[name])


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def holds(name: str, content: bytes) -> bool:
    """Whether these are the bytes that a stored name stands for."""
    return PurePosixPath(name).stem == checksum(content)


def bundle_of(arrays: Mapping[str, np.ndarray]) -> Bundle:
    return {name: pa.table({"values": values}) for name, values in arrays.items()}


def arrays_of(bundle: Bundle) -> dict[str, np.ndarray]:
    # Copies, since numba compiles a kernel again for read-only arrays.
    return {name: table["values"].to_numpy().copy() for name, table in bundle.items()}


def _as_cell(table: pa.Table) -> pa.Array:
    rows = pa.StructArray.from_arrays([column.combine_chunks() for column in table.columns], fields=list(table.schema))
    return pa.LargeListArray.from_arrays([0, len(rows)], rows)
