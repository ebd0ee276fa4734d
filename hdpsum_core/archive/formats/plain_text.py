"""The record of a plain text file, which is one article, dated by its path."""

from collections.abc import Iterable, Iterator

from hdpsum_core.archive.columns import choose_columns
from hdpsum_core.archive.limits import ARTICLE_CHARACTERS
from hdpsum_core.archive.paths import partition_cells, path_date
from hdpsum_core.archive.schema import InputRecord
from hdpsum_core.archive.streams import opening_text
from hdpsum_core.settings import Columns


def text_records(pieces: Iterable[str], location: str, columns: Columns) -> Iterator[InputRecord]:
    """The file's one record. A partition folder's date comes before any other in the path."""
    text = opening_text(pieces, 2 * ARTICLE_CHARACTERS)  # enough to reject it as too long
    cells: dict[str, str | None] = {columns.text or "text": text}
    if not choose_columns(tuple(partition_cells(location)), columns).date:
        cells[columns.date or "date"] = path_date(location)
    yield InputRecord(1, cells)
