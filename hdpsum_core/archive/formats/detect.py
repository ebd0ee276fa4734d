"""A file's format, told from its content and name, and its records in any format."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

import pyarrow as pa

from hdpsum_core.archive.columns import choose_columns, missing_column
from hdpsum_core.archive.formats.delimited import CsvLayout, delimited_records, find_layout
from hdpsum_core.archive.formats.json_files import json_line_records, json_records
from hdpsum_core.archive.formats.parquet import column_names, open_parquet, parquet_records
from hdpsum_core.archive.formats.plain_text import text_records
from hdpsum_core.archive.listing import format_suffix
from hdpsum_core.archive.own_exports import refuse_export_columns, refuse_export_opening
from hdpsum_core.archive.paths import partition_cells
from hdpsum_core.archive.schema import InputRecord, RowError
from hdpsum_core.archive.streams import (
    MAGIC_BYTES,
    byte_range,
    is_packed,
    lines_of,
    opening_text,
    text_pieces,
    unpacked,
)
from hdpsum_core.settings import Columns

_HEAD_CHARACTERS = 1 << 18
_TELLING_LINES = 5
_LONGEST_EXPORT_HEADER = 1000
_LONGEST_COLUMN_NAME = 4  # words
# Text may have one control character in so many, and a few more.
_CHARACTERS_PER_CONTROL = 50
_STRAY_CONTROLS = 4
_JSON_START = re.compile(r'\s*+(?://.*+\s*+)*+(?:\{\s*["}]|\[\s*[]{])')
_CONTROL = re.compile("[\0-\x08\x0e-\x1a]")


class FileFormat(NamedTuple):
    """A file's format, and what a reader must know about it beforehand."""

    name: Literal["Parquet", "JSON Lines", "JSON", "CSV", "text"]
    names: tuple[str, ...] | None = None  # its columns, where all rows have the same
    layout: CsvLayout | None = None
    cuts_at_lines: bool = False  # whether reading can start at any line


class Span(NamedTuple):
    """Part of a file: row groups of Parquet, bytes of anything else. A `stop` of None is the end."""

    start: int = 0
    stop: int | None = None
    first_row: int = 1


def detect_format(file: pa.NativeFile, location: str, columns: Columns) -> FileFormat:
    """Tell the format from the file's head and suffix. Raises RowError if it is none that can be read."""
    magic = file.read_at(MAGIC_BYTES, 0)
    suffix = format_suffix(location)
    if magic.startswith(b"PAR1") or (suffix in (".parquet", ".pq") and not is_packed(magic)):
        return FileFormat("Parquet", column_names(open_parquet(file).schema_arrow))
    head = opening_text(text_pieces(unpacked(byte_range(file), file)), _HEAD_CHARACTERS)
    refuse_export_opening(head)
    lines = [line + "\n" for line in head.split("\n")]
    is_binary = len(_CONTROL.findall(head)) > len(head) / _CHARACTERS_PER_CONTROL + _STRAY_CONTROLS
    if is_binary or head.startswith("PAR1"):
        raise RowError("it is not text or plain Parquet; give JSON, JSON Lines, CSV, TSV, Parquet or text files")
    if _is_json_lines(lines, suffix):
        is_wide = b"\0" in magic  # UTF-16 or UTF-32
        return FileFormat("JSON Lines", cuts_at_lines=not is_packed(magic) and not is_wide)
    if suffix == ".json" or _JSON_START.match(head):
        return FileFormat("JSON")
    for line in lines[:_TELLING_LINES]:
        refuse_export_columns(re.split("[,;|\t]", line[:_LONGEST_EXPORT_HEADER]))
    if suffix in (".txt", ".text", "") and not _opens_a_table(lines, columns):
        return FileFormat("text")
    layout = find_layout(lines, columns, is_whole=len(head) <= _HEAD_CHARACTERS)
    if not choose_columns(layout.header, columns).names():
        raise RowError(f"{missing_column(layout.header, (), columns)}")
    return FileFormat("CSV", layout.header, layout)


def _opens_a_table(lines: list[str], columns: Columns) -> bool:
    """Excel saves tab-separated tables as .txt; prose has longer runs between its commas than a header has."""
    header = find_layout(lines[:_TELLING_LINES], columns).header
    chosen = choose_columns(header, columns)
    has_short_names = all(len(name.split()) <= _LONGEST_COLUMN_NAME for name in header)
    return len(chosen.names()) > 1 and bool(chosen.text) and has_short_names


def _is_json_lines(lines: list[str], suffix: str) -> bool:
    """Whether each line is a JSON value of its own. An empty file counts, and gives no rows."""
    filled = [text for line in lines if (text := line.strip())]
    if not filled:
        return True
    first = filled[0]
    opens_document = first in ("[", "{") or (first.startswith("[") and _JSON_START.match(first + "{"))
    if opens_document:
        return False
    is_whole_object = first.startswith("{") and first.endswith(("}", "},"))
    return suffix in (".jsonl", ".ndjson") or (len(filled) > 1 and is_whole_object)


def records(
    file: pa.NativeFile,
    location: str,
    file_format: FileFormat,
    span: Span,
    columns: Columns,
    only: list[str] | None = None,
) -> Iterator[InputRecord]:
    """The span's rows, with the columns of any partition folders. `only` spares Parquet its other columns."""
    partitions = partition_cells(location)
    for row, cells in _own_records(file, location, file_format, span, columns, only):
        yield InputRecord(row, partitions | cells if partitions and isinstance(cells, dict) else cells)


def _own_records(
    file: pa.NativeFile, location: str, file_format: FileFormat, span: Span, columns: Columns, only: list[str] | None
) -> Iterator[InputRecord]:
    if file_format.name == "Parquet":
        parquet = open_parquet(file)
        if only is None:
            available = (*partition_cells(location), *(file_format.names or ()))
            only = choose_columns(available, columns).names()
        groups = range(parquet.num_row_groups)[span.start : span.stop]
        return parquet_records(parquet, only, groups, span.first_row)
    pieces = text_pieces(unpacked(byte_range(file, span.start, span.stop), file))
    if file_format.layout:
        return delimited_records(lines_of(pieces), file_format.layout)
    if file_format.name == "JSON Lines":
        return json_line_records(lines_of(pieces), columns, span.first_row)
    if file_format.name == "JSON":
        return json_records(pieces, columns)
    return text_records(pieces, location, columns)
