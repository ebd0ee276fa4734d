"""The list of articles that `--remove` takes out."""

import os
import re
from collections.abc import Iterable

import pyarrow as pa

from hdpsum_core.archive.cells import label, source_id, spell
from hdpsum_core.archive.columns import choose_columns
from hdpsum_core.archive.formats.delimited import delimited_records, find_layout
from hdpsum_core.archive.formats.json_files import json_records
from hdpsum_core.archive.formats.json_shapes import decode
from hdpsum_core.archive.schema import InputRecord, RowError
from hdpsum_core.archive.streams import read_text
from hdpsum_core.errors import HdpsumError
from hdpsum_core.files import canonical
from hdpsum_core.settings import Columns

REMOVALS = pa.schema([("article_id", pa.string()), ("url", pa.string())])
Removal = tuple[str | None, str | None]  # an id and a url


def read_removals(path: str | os.PathLike[str]) -> pa.Table:
    """The REMOVALS in a file of one id or url a line, or of CSV or JSON rows with an id, a url or both."""
    location = canonical(path)
    try:
        removals = dict.fromkeys(_removals(read_text(location)))
    except RowError as problem:
        raise HdpsumError(f"cannot read {location}: {problem}") from None
    rows = [dict(zip(REMOVALS.names, removal, strict=True)) for removal in removals if any(removal)]
    return pa.Table.from_pylist(rows, REMOVALS)


def _removals(text: str) -> Iterable[Removal]:
    if re.match(r'\s*\[\s*["\d]', text):  # a JSON array of strings or numbers
        return [_from_value(spell(value)) for value in decode(text)]
    if text.lstrip().startswith(("{", "[")):
        return map(_from_record, json_records(iter([text]), Columns()))
    lines = [line + "\n" for line in text.split("\n")]
    layout = find_layout(lines, Columns())
    if not layout.header_line or not choose_columns(layout.header, Columns()).names():
        return [_from_value(line.strip()) for line in lines if not line.startswith("# ")]
    if len(layout.header) == 1:  # the commas of a url in a lone column are seldom quoted
        layout = layout._replace(delimiter="\t")
    return map(_from_record, delimited_records(lines, layout))


def _from_record(record: InputRecord) -> Removal:
    if isinstance(record.cells, RowError):
        raise RowError(f"row {record.row}", record.cells)
    if not isinstance(record.cells, dict):
        return None, None
    chosen = choose_columns(tuple(record.cells), Columns())
    if not chosen.id and not chosen.url:
        raise RowError("no id or url column among", ", ".join(record.cells))
    return source_id(label(record.cells, chosen.id)), label(record.cells, chosen.url)


def _from_value(typed: str) -> Removal:
    """A lone value is a url if it looks like one, and otherwise an id."""
    is_quoted = len(typed) > 1 and typed[0] == typed[-1] == '"'
    value = typed[1:-1] if is_quoted else typed
    if value.lower().startswith(("http://", "https://")):
        return None, value
    return source_id(value) or None, None
