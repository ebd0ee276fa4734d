"""One table of an output as a single file."""

import json

import pyarrow as pa
from pyarrow.fs import FileType

from hdpsum_core.errors import HdpsumError
from hdpsum_core.present import destination, formats
from hdpsum_core.present.selection import with_importance
from hdpsum_core.store.reader import Output
from hdpsum_core.store.tables import ARTICLES, SCHEMAS, UPDATES

OPENING_BYTES = 1 << 20
# Tables gain columns at their ends, so an older export has only the first ones: this many at least, or all.
_LEAST_COLUMNS = 9


def render(output: Output, rows: pa.Table, file_format: str) -> formats.Pieces:
    """Some of an output's rows as the text of one of `formats.EXPORTS`."""
    if file_format not in formats.EXPORTS:
        raise HdpsumError(f"no format {file_format!r}; the formats are {', '.join(formats.EXPORTS)}")
    if file_format == "timelinejs" and not formats.has_sentences(rows):
        raise HdpsumError("timelinejs shows dated sentences: it needs --table timelines or updates")
    if file_format == "markdown" and rows.column_names == UPDATES.names:  # it marks the major updates
        rows = with_importance(output, rows)
    return formats.EXPORTS[file_format](rows)


def save(pieces: formats.Pieces, location: str, *, overwrite: bool) -> None:
    """Write an export. It replaces an earlier export, and any other file only with `overwrite`."""
    existing = destination.file_type(location)
    if existing == FileType.Directory:
        raise HdpsumError(f"{location} is a folder: --to takes the name of a file")
    if existing == FileType.File and not overwrite and not _is_export(destination.read(location, OPENING_BYTES)):
        raise HdpsumError(f"{location} exists and is no export of hdpsum: choose another name, or add --overwrite")
    destination.write(location, pieces)


def _is_export(opening: str) -> bool:
    """Whether a file is empty or opens as an export does."""
    if opening in ("", "[\n]\n") or opening.startswith((formats.MARKDOWN_OPENING, formats.TIMELINEJS_OPENING)):
        return True
    if opening.startswith(formats.BYTE_ORDER_MARK):
        header = opening.removeprefix(formats.BYTE_ORDER_MARK).partition("\r\n")[0]
        return _are_columns_of_a_table(header.split(","))
    try:
        first, _ = json.JSONDecoder().raw_decode(opening.removeprefix("[\n"))
    except (ValueError, RecursionError):
        return False
    return isinstance(first, dict) and _are_columns_of_a_table(list(first))


def _are_columns_of_a_table(names: list[str]) -> bool:
    if names[: len(ARTICLES)] == ARTICLES.names:  # the input's own columns may follow
        return True
    return any(names == schema.names[: max(len(names), _LEAST_COLUMNS)] for schema in SCHEMAS.values())
