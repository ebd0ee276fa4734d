"""Blobs: the store's immutable files, named by their checksums.

Saved state is a record of tables in an Arrow file. Rows that are published as they are, are Parquet.
"""

import hashlib
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from hdpsum_core.errors import StoreError
from hdpsum_core.store.folder import Folder
from hdpsum_core.store.records import AnyRecord, from_tables, to_array, to_tables
from hdpsum_core.store.saved_topic import SavedTopic

DATA = "_store/data"
COMPRESSED_FROM = 64 << 10  # in bytes; compression has a cost for each column, however short
WRITERS = 4
PACKED = "packed/"  # begins the name of a blob that lies in its page's pack
PACK = pa.schema([("name", pa.string()), ("content", pa.binary())])
# A blob of format 1 is named by its checksum alone.
BLOB_NAME = re.compile(r"(?P<snapshot>\d+)/(?:(?P<owner>\w+)-)?(?P<checksum>[0-9a-f]{32})(?:-(?P<size>\d+))?\.\w+")


class BlobStore(ABC):
    """Where tasks leave data for one another. Each `put` returns the name by which to `get` it."""

    def put(self, record: tuple) -> str:
        """Save a typed record (store/records.py)."""
        return self._put_tables(to_tables(record))

    def get(self, name: str, kind: type[AnyRecord]) -> AnyRecord:
        """Open a record of this kind."""
        return from_tables(kind, self._get_tables(name))

    def put_arrays(self, arrays: Mapping[str, np.ndarray]) -> str:
        """Save one-dimensional arrays, which is how the models write themselves out."""
        return self._put_tables({name: pa.table({"values": values}) for name, values in arrays.items()})

    def get_arrays(self, name: str) -> dict[str, np.ndarray]:
        """Open what `put_arrays` saved."""
        return {key: to_array(table["values"]) for key, table in self._get_tables(name).items()}

    @abstractmethod
    def put_rows(self, rows: pa.Table, compression_level: int | None = None) -> str:
        """Save one table."""

    @abstractmethod
    def get_rows(self, name: str) -> pa.Table:
        """Open what `put_rows` saved."""

    @abstractmethod
    def _put_tables(self, tables: dict[str, pa.Table]) -> str: ...

    @abstractmethod
    def _get_tables(self, name: str) -> dict[str, pa.Table]: ...


@dataclass(frozen=True)
class FolderBlobs(BlobStore):
    """Writes under the number of the snapshot being made, where no clean-up reaches until that is committed."""

    folder: Folder
    snapshot: int
    owner: str = "output"  # begins each name, so that no two owners share a blob, and each can be cleaned up alone
    pack: str | None = None  # the blob in which PACKED names are found

    def put_rows(self, rows: pa.Table, compression_level: int | None = None) -> str:
        sink = pa.BufferOutputStream()
        pq.write_table(rows, sink, compression="zstd", compression_level=compression_level)
        return self.write(sink.getvalue().to_pybytes(), "parquet")

    def get_rows(self, name: str) -> pa.Table:
        return pq.ParquetFile(pa.BufferReader(self.read(name))).read(use_threads=False)

    def read(self, name: str) -> bytes:
        """A blob's bytes, checked against its name."""
        if name.startswith(PACKED):
            return self.packed[name]
        content = self.folder.read(f"{DATA}/{name}")
        if not is_intact(name, content):
            raise StoreError(f"{self.folder.locate(f'{DATA}/{name}')} is damaged: its checksum is wrong")
        return content

    def write(self, content: bytes, suffix: str) -> str:
        """Save some bytes."""
        name = f"{self.snapshot}/{self.owner}-{checksum(content)}-{len(content)}.{suffix}"
        self.folder.write(f"{DATA}/{name}", content)
        return name

    def note_path(self, leaf: str) -> str:
        """The place for a run's own notes, such as checkpoints. They go when its snapshot is committed."""
        return f"{DATA}/{self.snapshot}/{leaf}"

    @cached_property
    def packed(self) -> dict[str, bytes]:
        """The contents of the pack, by name."""
        rows = self.get_rows(self.pack) if self.pack else PACK.empty_table()
        return dict(zip(rows["name"].to_pylist(), rows["content"].to_pylist(), strict=True))

    def _put_tables(self, tables: dict[str, pa.Table]) -> str:
        return self.write(_serialized(tables), "arrow")

    def _get_tables(self, name: str) -> dict[str, pa.Table]:
        row = pa.ipc.open_file(self.read(name)).read_all()
        return {key: pa.Table.from_struct_array(row[key].chunk(0).values) for key in row.column_names}


@dataclass
class MemoryBlobs(BlobStore):
    """Keeps one task's blobs in memory. Any other blob is looked for in the store `behind`."""

    behind: FolderBlobs | None = None
    records: dict[str, dict[str, pa.Table]] = field(default_factory=dict)
    rows: dict[str, pa.Table] = field(default_factory=dict)
    rows_read: dict[str, pa.Table] = field(default_factory=dict)  # from behind; the topics of a page share them

    def put_rows(self, rows: pa.Table, compression_level: int | None = None) -> str:
        name = f"rows {len(self.rows)}"
        self.rows[name] = rows
        return name

    def get_rows(self, name: str) -> pa.Table:
        if not self.behind or name in self.rows:
            return self.rows[name]
        if name not in self.rows_read:
            self.rows_read[name] = self.behind.get_rows(name)
        return self.rows_read[name]

    def flush(self, topic: SavedTopic) -> SavedTopic:
        """Write the topic's blobs to the store behind, side by side, since each write mostly waits."""
        names = [*topic.state_blobs(), *topic.tables.values()]
        in_memory = [name for name in names if name in self.records or name in self.rows]
        with ThreadPoolExecutor(WRITERS) as pool:
            stored = list(pool.map(self._write_through, in_memory))
        return topic.renamed(dict(zip(in_memory, stored, strict=True)))

    def flush_to_pack(self, topic: SavedTopic, packed: dict[str, bytes]) -> SavedTopic:
        """Add the topic's state to the contents of a pack. Its tables stay in memory."""
        names = {}
        for name in topic.state_blobs():
            if name in self.records:
                content = _serialized(self.records[name])
                names[name] = PACKED + checksum(content)
                packed[names[name]] = content
        self.records.clear()
        return topic.renamed(names)

    def _put_tables(self, tables: dict[str, pa.Table]) -> str:
        name = f"record {len(self.records)}"
        self.records[name] = tables
        return name

    def _get_tables(self, name: str) -> dict[str, pa.Table]:
        if self.behind and name not in self.records:
            return self.behind._get_tables(name)
        return self.records[name]

    def _write_through(self, name: str) -> str:
        assert self.behind
        if name in self.records:
            return self.behind._put_tables(self.records[name])
        return self.behind.put_rows(self.rows[name])


def checksum(content: bytes) -> str:
    """The first half of the SHA-256, in hexadecimal."""
    return hashlib.sha256(content).hexdigest()[:32]


def is_intact(name: str, content: bytes) -> bool:
    """Whether these are the bytes that a blob's name stands for."""
    return checksum(content) in name


def may_have_size(name: str, size: int) -> bool:
    """Whether a copy of a blob can be whole, to judge by its size alone."""
    parts = BLOB_NAME.fullmatch(name)
    return size == int(parts["size"]) if parts and parts["size"] else size > 0


def _serialized(tables: dict[str, pa.Table]) -> bytes:
    # An Arrow file holds one table, so each of these becomes a cell of its only row.
    row = pa.table({name: _as_cell(table) for name, table in tables.items()})
    compression = "zstd" if row.get_total_buffer_size() > COMPRESSED_FROM else None
    options = pa.ipc.IpcWriteOptions(compression=compression, use_threads=False)
    sink = pa.BufferOutputStream()
    with pa.ipc.new_file(sink, row.schema, options=options) as writer:
        writer.write_table(row)
    return sink.getvalue().to_pybytes()


def _as_cell(table: pa.Table) -> pa.Array:
    batches = table.combine_chunks().to_batches()
    rows = batches[0].to_struct_array() if len(batches) == 1 else table.to_struct_array().combine_chunks()
    return pa.LargeListArray.from_arrays(np.array([0, len(rows)]), rows)
