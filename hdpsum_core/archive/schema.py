"""What reading yields: articles, rejects, and counts that account for every other row."""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

import pyarrow as pa

ARTICLES = pa.schema(
    [
        ("topic", pa.string()),  # null where the row names none
        ("article_id", pa.string()),
        ("published", pa.date32()),
        ("title", pa.string()),
        ("url", pa.string()),
        ("text", pa.string()),
        ("has_id", pa.bool_()),  # whether the input gave the id, which is otherwise derived
        ("source", pa.string()),  # who published it
        ("kept", pa.string()),  # a JSON object of the filled cells of `columns.keep`, as text; null if there are none
        ("written", pa.date32()),  # the day as the date cell has it, with no time zone applied
        ("moment", pa.int64()),  # Unix seconds; null unless the date cell names an instant
        ("local_time", pa.int32()),  # seconds since midnight; null unless the cell has a time of day and no zone
        ("file", pa.string()),
        ("row", pa.int64()),
    ]
)
REJECTS = pa.schema([("file", pa.string()), ("row", pa.int64()), ("reason", pa.string())])

ROWS_READ = "rows read"
NO_TEXT = "no text"
WIDE_DETAIL = 300  # characters of a path or a list of columns that a message shows


class Rows(NamedTuple):
    """A batch of input rows. `counts[ROWS_READ]` is the sum of the articles, the rejects and the other counts."""

    articles: pa.Table  # ARTICLES
    rejects: pa.Table  # REJECTS
    counts: Counter[str]


class Skipped(StrEnum):
    """Rows that are neither articles nor faults."""

    EMPTY = "empty rows skipped"
    HEADING = "title and header lines skipped"
    REMAINDER = "further lines of rejected rows"


class RowError(ValueError):
    """Why one row is rejected: a fixed phrase, then any detail after a colon."""

    def __init__(self, cause: str, detail: object = None) -> None:
        super().__init__(cause if detail is None else f"{cause}: {shown(detail)}")


class InputRecord(NamedTuple):
    """One row of any format. `row` is its line in a text file, and otherwise its position from 1."""

    row: int
    cells: Mapping[str, Any] | RowError | Skipped


def shown(value: object, width: int = 80) -> str:
    """Untrusted text, made short and printable for a message."""
    text = str(value)
    printable = "".join(letter if letter.isprintable() else " " for letter in text[:width])
    return printable + ("…" if len(text) > width else "")
