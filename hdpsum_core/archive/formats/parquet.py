"""Records from Parquet files and Arrow tables."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from hdpsum_core.archive.schema import InputRecord
from hdpsum_core.archive.streams import REQUEST_BYTES, decoded

_BATCH_ROWS = 1024
_BATCH_BYTES = 16 << 20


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
    for group in groups:
        metadata = parquet.metadata.row_group(group)
        rows_that_fit = _BATCH_BYTES * metadata.num_rows // max(metadata.total_byte_size, 1)
        batch_rows = max(1, min(_BATCH_ROWS, rows_that_fit))
        for batch in parquet.iter_batches(batch_rows, [group], fetched, use_threads=False):
            yield from table_records(pa.Table.from_batches([batch]), names, first_row)
            first_row += len(batch)


def _holds_any(column: str, names: list[str]) -> bool:
    """Whether a top-level column is one of the names, or has one of them as a nested field."""
    return any(name == column or name.startswith(f"{column}.") for name in names)


def table_records(table: pa.Table, names: list[str], first_row: int) -> Iterator[InputRecord]:
    """A record for each row, numbered from `first_row`, with those of the named columns that the table has."""
    flat = _flat(table)
    present = [name for name in names if name in flat.column_names]
    for start in range(0, len(flat), _BATCH_ROWS):
        batch = flat.slice(start, _BATCH_ROWS)
        columns = {name: _values(batch.column(batch.column_names.index(name))) for name in present}
        for index in range(len(batch)):
            yield InputRecord(first_row + start + index, {name: values[index] for name, values in columns.items()})


def _flat(table: pa.Table) -> pa.Table:
    while any(pa.types.is_struct(field.type) for field in table.schema):
        table = table.flatten()
    return table


def _values(column: pa.ChunkedArray) -> list[Any]:
    if pa.types.is_temporal(column.type):
        column = column.cast(pa.string())  # in the column's own zone, and even past Python's year 9999
    return [decoded(value) if isinstance(value, bytes) else value for value in column.to_pylist()]
