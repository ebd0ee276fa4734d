"""Records from Arrow's own files: the stream that Hugging Face saves, and Feather."""

from collections.abc import Iterator

import pyarrow as pa

from hdpsum_core.archive.formats.parquet import gathered, table_records
from hdpsum_core.archive.schema import InputRecord

_FILE = b"ARROW1"
_STREAM = b"\xff\xff\xff\xff"
MAGICS = (_FILE, _STREAM)


def arrow_schema(file: pa.NativeFile) -> pa.Schema:
    """The schema of either kind of file."""
    return _open(file).schema


def arrow_records(file: pa.NativeFile, names: list[str]) -> Iterator[InputRecord]:
    """A record for each row, with the named columns."""
    first_row = 1
    for table in gathered(_batches(file)):
        table.validate(full=True)  # Arrow trusts the file's offsets, and would crash on damaged ones
        yield from table_records(table, names, first_row)
        first_row += len(table)


def _open(file: pa.NativeFile) -> pa.RecordBatchFileReader | pa.RecordBatchStreamReader:
    if file.read_at(len(_FILE), 0) == _FILE:
        return pa.ipc.open_file(file)
    return pa.ipc.open_stream(file.get_stream(0, file.size()))


def _batches(file: pa.NativeFile) -> Iterator[pa.RecordBatch]:
    reader = _open(file)
    if isinstance(reader, pa.RecordBatchFileReader):
        return map(reader.get_batch, range(reader.num_record_batches))
    return iter(reader)
