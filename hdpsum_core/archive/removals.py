"""The list of articles that `--remove` takes out."""

import os

import pyarrow as pa

from hdpsum_core.archive.articles import label, source_id
from hdpsum_core.archive.columns import choose_columns
from hdpsum_core.archive.delimited import delimited_records, find_layout
from hdpsum_core.archive.json_files import json_records
from hdpsum_core.archive.schema import Record, RowError
from hdpsum_core.archive.streams import read_text
from hdpsum_core.errors import HdpsumError
from hdpsum_core.locations import canonical
from hdpsum_core.settings import Columns

REMOVALS = pa.schema([("article_id", pa.string()), ("url", pa.string())])


def read_removals(path: str | os.PathLike[str]) -> pa.Table:
    """From one id or url a line, or from CSV or JSON rows with an id, a url or both."""
    location = canonical(path)
    text = read_text(location)
    lines = [line + "\n" for line in text.split("\n")]
    layout = find_layout(lines, Columns())
    chosen = choose_columns(layout.header, Columns())
    try:
        if text.lstrip().startswith(("{", "[")):
            pairs = [_from_record(record) for record in json_records(iter([text]), Columns())]
        elif chosen.id or chosen.url:
            pairs = [_from_record(record) for record in delimited_records(lines, layout)]
        else:
            pairs = [_from_line(line.strip()) for line in lines if not line.startswith("# ")]
    except RowError as problem:
        raise HdpsumError(f"cannot read {location}: {problem}") from None
    named = [dict(zip(REMOVALS.names, pair, strict=True)) for pair in dict.fromkeys(pairs) if any(pair)]
    return pa.Table.from_pylist(named, REMOVALS)


def _from_record(record: Record) -> tuple[str | None, str | None]:
    if isinstance(record.cells, RowError):
        raise RowError(f"row {record.row}", record.cells)
    if not isinstance(record.cells, dict):
        return None, None
    chosen = choose_columns(tuple(record.cells), Columns())
    return source_id(label(record.cells, chosen.id)), label(record.cells, chosen.url)


def _from_line(line: str) -> tuple[str | None, str | None]:
    value = line[1:-1] if len(line) > 1 and line[0] == line[-1] == '"' else line
    return (None, value) if value.lower().startswith(("http://", "https://")) else (source_id(value), None)
