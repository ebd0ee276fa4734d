"""Records from Parquet files and Arrow tables."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from hdpsum_core.archive.decoding import decoded
from hdpsum_core.archive.schema import InputRecord
from hdpsum_core.archive.streams import REQUEST_BYTES

_BATCH_ROWS = 1024
_BATCH_BYTES = 8 << 20
_DECODED_ROWS = 64
_WORST_DECODED_BYTES = 512 << 20


def open_parquet(file: pa.NativeFile) -> pq.ParquetFile:
    """A reader that fetches a bounded amount at a time, and verifies page checksums."""
    return pq.ParquetFile(
        file,
        pre_buffer=False,
        buffer_size=REQUEST_BYTES,
        coerce_int96_timestamp_unit="ms",
        page_checksum_verification=True,
    )


def column_names(schema: pa.Schema) -> tuple[str, ...]:
    """The columns' names, with nested fields under dotted names."""
    return tuple(_flat(schema.empty_table()).column_names)


def parquet_records(parquet: pq.ParquetFile, names: list[str], groups: range, first_row: int) -> Iterator[InputRecord]:
    """The records of these row groups. Only the named columns are fetched, a bounded batch at a time."""
    fetched = [column for column in parquet.schema_arrow.names if _holds_any(column, names)]
    # Spark writes instants as INT96, which Arrow reads as times without a zone.
    instants = {column.path for column in parquet.schema if column.physical_type == "INT96"}
    for group in groups:
        # A dictionary lets every row repeat one value as large as the group, so the stored size says little.
        stored_bytes = max(parquet.metadata.row_group(group).total_byte_size, 1)
        rows_at_once = max(1, min(_DECODED_ROWS, _WORST_DECODED_BYTES // stored_bytes))
        for table in gathered(parquet.iter_batches(rows_at_once, [group], fetched, use_threads=False)):
            yield from table_records(_with_instants(table, instants), names, first_row)
            first_row += len(table)


def gathered(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    """Small batches joined into tables of bounded size."""
    waiting = []
    size = 0
    rows = 0
    for batch in batches:
        waiting.append(batch)
        size += batch.get_total_buffer_size()
        rows += len(batch)
        if size >= _BATCH_BYTES or rows >= _BATCH_ROWS:
            yield pa.Table.from_batches(waiting)
            waiting, size, rows = [], 0, 0
    if waiting:
        yield pa.Table.from_batches(waiting)


def _with_instants(table: pa.Table, names: set[str]) -> pa.Table:
    """The table with these timestamp columns marked as UTC."""
    table = _flat(table)
    for position, field in enumerate(table.schema):
        if field.name in names and pa.types.is_timestamp(field.type) and not field.type.tz:
            in_utc = table.column(position).cast(pa.timestamp(field.type.unit, "UTC"))
            table = table.set_column(position, field.name, in_utc)
    return table


def _holds_any(column: str, names: list[str]) -> bool:
    """Whether a top-level column is one of the names, or has one of them as a nested field."""
    return any(name == column or name.startswith(f"{column}.") for name in names)


def table_records(table: pa.Table, names: list[str], first_row: int) -> Iterator[InputRecord]:
    """A record for each row, numbered from `first_row`, with those of the named columns that the table has."""
    flat = _flat(table)
    present = [name for name in names if name in flat.column_names]
    for start in range(0, len(flat), _BATCH_ROWS):
        batch = flat.slice(start, _BATCH_ROWS)
        columns = [_values(batch.column(batch.column_names.index(name))) for name in present]
        rows = zip(*columns, strict=True) if columns else [()] * len(batch)
        for number, values in enumerate(rows, first_row + start):
            yield InputRecord(number, dict(zip(present, values, strict=True)))


def _flat(table: pa.Table) -> pa.Table:
    while any(pa.types.is_struct(field.type) for field in table.schema):
        table = table.flatten()
    return table


def _values(column: pa.ChunkedArray) -> list[Any]:
    if pa.types.is_dictionary(column.type):
        return [value for chunk in column.chunks for value in _shared_values(chunk)]
    if pa.types.is_temporal(column.type):
        column = column.cast(pa.string())  # in the column's own zone, and even past Python's year 9999
    return [decoded(value) if isinstance(value, bytes) else value for value in column.to_pylist()]


def _shared_values(chunk: pa.DictionaryArray) -> list[Any]:
    """The rows that repeat a value share one copy of it, however long it is."""
    used = chunk.indices.unique()
    values = dict(zip(used.to_pylist(), _values(pa.chunked_array([chunk.dictionary.take(used)])), strict=True))
    return [values[index] for index in chunk.indices.to_pylist()]
