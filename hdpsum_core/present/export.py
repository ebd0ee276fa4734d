"""One table of an output as a single file."""

import json

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import fs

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
    if table not in SCHEMAS:
        raise HdpsumError(f"no table {table!r}; the tables are {', '.join(SCHEMAS)}")
    if topic is not None and table == "rejects":
        raise HdpsumError("rejects belong to no topic: leave out --topic")
    if top and table != "timelines":
        raise HdpsumError("--top counts the days of a timeline: it needs --table timelines")
    rows = output.read(table, None if topic is None else [find_topic(topic, output.topics)])
    if top:
        rows = rows.filter(pc.field("date_rank") <= top)
    return rows.sort_by([(column, "ascending") for column in ORDERS[table]])


def render(rows: pa.Table, file_format: str) -> formats.Pieces:
    if file_format == "timelinejs" and "position" not in rows.column_names:
        raise HdpsumError("timelinejs shows dated sentences: it needs --table timelines or updates")
    return formats.EXPORTS[file_format](rows)


def save(pieces: formats.Pieces, location: str, *, overwrite: bool) -> None:
    kind = destination.kind_of(location)
    if kind == fs.FileType.Directory:
        raise HdpsumError(f"{location} is a folder: --to takes the name of a file")
    if kind == fs.FileType.File and not overwrite and not _is_export(destination.read(location, OPENING_BYTES)):
        raise HdpsumError(f"{location} exists and is no export of hdpsum: choose another name, or add --overwrite")
    destination.write(location, pieces)


def _is_export(opening: str) -> bool:
    """Whether a file is empty or opens as an export does."""
    headers = ("".join(formats.as_excel_csv(schema.empty_table())) for schema in SCHEMAS.values())
    if opening in ("", "[\n]\n") or opening.startswith(
        (formats.MARKDOWN_OPENING, formats.TIMELINEJS_OPENING, *headers)
    ):
        return True
    try:
        first, _ = json.JSONDecoder().raw_decode(opening.removeprefix("[\n"))
    except (ValueError, RecursionError):
        return False
    return isinstance(first, dict) and any(list(first) == schema.names for schema in SCHEMAS.values())
