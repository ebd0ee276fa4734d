"""One table of an output as a single file."""

import json

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.fs import FileType

from hdpsum_core.arrays import ascending
from hdpsum_core.errors import HdpsumError
from hdpsum_core.present import destination, formats
from hdpsum_core.present.topic_view import find_topic
from hdpsum_core.store.reader import Output
from hdpsum_core.store.tables import SCHEMAS

ORDERS = {
    "timelines": ("topic", "date", "position"),
    "updates": ("topic", "epoch", "position"),
    "aspects": ("topic", "aspect_id"),
    "aspect_weights": ("topic", "aspect_id", "epoch"),
    "topics": ("topic",),
    "changes": ("snapshot", "topic", "date", "kind"),
    "rejects": ("file", "row"),
}
OPENING_BYTES = 1 << 20


def select_rows(output: Output, table: str, topic: str | None, top: int | None) -> pa.Table:
    """A table's rows in reading order: perhaps one topic's, or each timeline's `top` most important days."""
    if table not in SCHEMAS:
        raise HdpsumError(f"no table {table!r}; the tables are {', '.join(SCHEMAS)}")
    if topic is not None and table == "rejects":
        raise HdpsumError("rejects belong to no topic: leave out --topic")
    if top and table != "timelines":
        raise HdpsumError("--top counts the days of a timeline: it needs --table timelines")
    topics = None if topic is None else [find_topic(topic, output.topics)]
    rows = output.read(table, topics)
    if top:
        rows = rows.filter(pc.field("date_rank") <= top)
    return ascending(rows, *ORDERS[table])


def render(rows: pa.Table, file_format: str) -> formats.Pieces:
    """The rows as the text of one of `formats.EXPORTS`."""
    if file_format == "timelinejs" and "position" not in rows.column_names:
        raise HdpsumError("timelinejs shows dated sentences: it needs --table timelines or updates")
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
    csv_headers = ["".join(formats.as_excel_csv(schema.empty_table())) for schema in SCHEMAS.values()]
    known_openings = (formats.MARKDOWN_OPENING, formats.TIMELINEJS_OPENING, *csv_headers)
    if opening in ("", "[\n]\n") or opening.startswith(known_openings):
        return True
    try:
        first, _ = json.JSONDecoder().raw_decode(opening.removeprefix("[\n"))
    except (ValueError, RecursionError):
        return False
    return isinstance(first, dict) and any(list(first) == schema.names for schema in SCHEMAS.values())
