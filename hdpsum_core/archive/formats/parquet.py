"""Records from Parquet files and Arrow tables."""

from collections.abc import Iterator
from typing import Any

import ftfy
import pyarrow as pa
import pyarrow.parquet as pq

from hdpsum_core.archive.schema import Record
from hdpsum_core.archive.streams import REQUEST_BYTES

_BATCH_ROWS = 1024
_BATCH_BYTES = 16 << 20


def open_parquet(file: pa.NativeFile) -> pq.ParquetFile:
    return pq.ParquetFile(
        file,
        pre_buffer=False,
        buffer_size=REQUEST_BYTES,
        coerce_int96_timestamp_unit="ms",
        page_checksum_verification=True,
    )


def column_names(schema: pa.Schema) -> tuple[str, ...]:
    return tuple(_flat(schema.empty_table()).column_names)


def parquet_records(parquet: pq.ParquetFile, names: list[str], groups: range, first_row: int) -> Iterator[Record]:
    """Only the named columns are fetched, a bounded batch at a time."""
    tops = [top for top in parquet.schema_arrow.names if any(f"{name}.".startswith(f"{top}.") for name in names)]
    for group in groups:
        about = parquet.metadata.row_group(group)
        rows = max(1, min(_BATCH_ROWS, _BATCH_BYTES * about.num_rows // max(about.total_byte_size, 1)))
        for batch in parquet.iter_batches(rows, [group], tops, use_threads=False):
            yield from table_records(pa.Table.from_batches([batch]), names, first_row)
            first_row += len(batch)


def table_records(table: pa.Table, names: list[str], first_row: int) -> Iterator[Record]:
    flat = _flat(table)
    present = [name for name in names if name in flat.column_names]
    for start in range(0, len(flat), _BATCH_ROWS):
        batch = flat.slice(start, _BATCH_ROWS)
        columns = {name: _values(batch.column(batch.column_names.index(name))) for name in present}
        for index in range(len(batch)):
            yield Record(first_row + start + index, {name: values[index] for name, values in columns.items()})


def _flat(table: pa.Table) -> pa.Table:
    while any(pa.types.is_struct(field.type) for field in table.schema):
        table = table.flatten()
    return table


def _values(column: pa.ChunkedArray) -> list[Any]:
    if pa.types.is_temporal(column.type):
        column = column.cast(pa.string())  # in the column's own zone, and even past Python's year 9999
    return [ftfy.guess_bytes(value)[0] if isinstance(value, bytes) else value for value in column.to_pylist()]
