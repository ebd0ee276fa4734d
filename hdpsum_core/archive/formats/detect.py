"""A file's format, told from its content and name, and its records in any format."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import pyarrow as pa

from hdpsum_core.archive.columns import choose_columns, missing_column
from hdpsum_core.archive.formats.delimited import Layout, delimited_records, find_layout
from hdpsum_core.archive.formats.json_files import json_line_records, json_records
from hdpsum_core.archive.formats.parquet import column_names, open_parquet, parquet_records
from hdpsum_core.archive.limits import ARTICLE_CHARACTERS
from hdpsum_core.archive.listing import format_suffix
from hdpsum_core.archive.paths import partition_cells, path_date
from hdpsum_core.archive.schema import Record, RowError
from hdpsum_core.archive.streams import byte_range, is_packed, lines_of, text_pieces, unpacked
from hdpsum_core.settings import Columns

_HEAD_CHARACTERS = 1 << 18
_JSON_START = re.compile(r'\s*+(?://.*+\s*+)*+(?:\{\s*["}]|\[\s*[]{])')
_CONTROL = re.compile("[\0-\x08\x0e-\x1a]")


class Format(NamedTuple):
    name: Literal["Parquet", "JSON Lines", "JSON", "CSV", "text"]
    names: tuple[str, ...] | None = None  # its columns, where all rows have the same
    layout: Layout | None = None
    cuts_at_lines: bool = False


class Span(NamedTuple):
    """Part of a file: row groups of Parquet, bytes of anything else. A `stop` of None is the end."""

    start: int = 0
    stop: int | None = None
    first_row: int = 1


def detect_format(file: pa.NativeFile, location: str, columns: Columns) -> Format:
    magic, suffix = file.read_at(8, 0), format_suffix(location)
    if magic.startswith(b"PAR1") or (suffix in (".parquet", ".pq") and not is_packed(magic)):
        return Format("Parquet", column_names(open_parquet(file).schema_arrow))
    head = _take(text_pieces(unpacked(byte_range(file), file)), _HEAD_CHARACTERS)
    lines = [line + "\n" for line in head.split("\n")]
    if len(_CONTROL.findall(head)) > len(head) / 50 + 4 or head.startswith("PAR1"):
        raise RowError("it is not text or plain Parquet; give JSON, JSON Lines, CSV, TSV, Parquet or text files")
    if _is_json_lines(lines, suffix):
        is_wide = b"\0" in magic
        return Format("JSON Lines", cuts_at_lines=not is_packed(magic) and not is_wide)
    if suffix == ".json" or _JSON_START.match(head):
        return Format("JSON")
    if suffix in (".txt", ".text", "") and not _opens_a_table(lines, columns):
        return Format("text")
    layout = find_layout(lines, columns, is_whole=len(head) <= _HEAD_CHARACTERS)
    if not choose_columns(layout.header, columns).names():
        raise RowError(f"{missing_column(layout.header, (), columns)}")
    return Format("CSV", layout.header, layout)


def _opens_a_table(lines: list[str], columns: Columns) -> bool:
    """Excel saves tab-separated tables as .txt; prose has longer runs between its commas than a header has."""
    header = find_layout(lines[:5], columns).header
    chosen = choose_columns(header, columns)
    return len(chosen.names()) > 1 and bool(chosen.text) and all(len(name.split()) <= 4 for name in header)


def _is_json_lines(lines: list[str], suffix: str) -> bool:
    first = [text for line in lines if (text := line.strip())][:5]
    if not first:
        return True
    if first[0] in ("[", "{") or (first[0].startswith("[") and _JSON_START.match(first[0] + "{")):
        return False
    whole = [line.startswith("{") and line.endswith(("}", "},")) for line in first]
    return suffix in (".jsonl", ".ndjson") or (len(first) > 1 and whole[0])


def _take(pieces: Iterable[str], characters: int) -> str:
    taken, length = [], 0
    for piece in pieces:
        taken.append(piece)
        if (length := length + len(piece)) > characters:
            break
    return "".join(taken)


def records(
    file: pa.NativeFile, location: str, form: Format, span: Span, columns: Columns, only: list[str] | None = None
) -> Iterator[Record]:
    """The span's rows, with the columns of any partition folders. `only` spares Parquet its other columns."""
    partitions = partition_cells(location)
    for row, cells in _own_records(file, location, form, span, columns, only):
        yield Record(row, partitions | cells if partitions and isinstance(cells, dict) else cells)


def _own_records(
    file: pa.NativeFile, location: str, form: Format, span: Span, columns: Columns, only: list[str] | None
) -> Iterator[Record]:
    if form.name == "Parquet":
        parquet = open_parquet(file)
        names = (
            choose_columns((*partition_cells(location), *(form.names or ())), columns).names() if only is None else only
        )
        return parquet_records(parquet, names, range(parquet.num_row_groups)[span.start : span.stop], span.first_row)
    pieces = text_pieces(unpacked(byte_range(file, span.start, span.stop), file))
    if form.layout:
        return delimited_records(lines_of(pieces), form.layout)
    if form.name == "JSON Lines":
        return json_line_records(lines_of(pieces), columns, span.first_row)
    if form.name == "JSON":
        return json_records(pieces, columns)
    return iter([_text_record(pieces, location, columns)])


def _text_record(pieces: Iterable[str], location: str, columns: Columns) -> Record:
    cells: dict[str, str | None] = {columns.text or "text": _take(pieces, 2 * ARTICLE_CHARACTERS)}  # enough to refuse
    if not choose_columns(tuple(partition_cells(location)), columns).date:
        cells[columns.date or "date"] = path_date(location)
    return Record(1, cells)
