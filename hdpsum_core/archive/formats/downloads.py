"""What the readers of feeds and of news databases' downloads share."""

import re
from collections.abc import Iterable, Iterator, Mapping

from hdpsum_core.archive.columns import plain_name
from hdpsum_core.archive.date_cells import read_date
from hdpsum_core.archive.limits import LINE_CHARACTERS
from hdpsum_core.archive.schema import RowError
from hdpsum_core.settings import Columns

_LONGEST_DATE_LINE = 100  # characters


def article_cells(columns: Columns, fields: Mapping[str, str], **roles: str | None) -> dict[str, str | None]:
    """One article's cells, under the names that the settings expect. Of its other `fields`, only those they name."""
    wanted = {plain_name(name) for name in (*columns.keep, columns.topic or "")} - {""}
    cells: dict[str, str | None] = {name: value for name, value in fields.items() if plain_name(name) in wanted}
    for role in ("text", "date", "title", "id", "url", "source"):
        cells[getattr(columns, role) or role] = roles.get(role)
    return cells


def blocks(lines: Iterable[str | RowError], divider: re.Pattern[str]) -> Iterator[tuple[int, list[str]]]:
    """The lines before, between and after the dividing lines, each run with the number of its first line."""
    block: list[str] = []
    first = 1
    length = 0
    for number, line in enumerate(lines, 1):
        if isinstance(line, RowError):
            raise line
        if divider.fullmatch(line.strip()):
            yield first, block
            block, first, length = [], number + 1, 0
            continue
        block.append(line.rstrip())
        length += len(line)
        if length > LINE_CHARACTERS:
            raise RowError(f"the article from line {first} has over {LINE_CHARACTERS:,} characters")
    yield first, block


def date_in(line: str) -> str | None:
    """The date that a line of an article's heading starts with, as in "May 5, 2010 Wednesday, Edition 2"."""
    words = line[:_LONGEST_DATE_LINE].split()
    while words:
        opening = " ".join(words)
        if re.search(r"(?<!\d)(?:1[6-9]|20)\d\d(?!\d)", opening) and not opening.isdecimal():
            try:
                read_date(opening)
            except RowError:
                pass
            else:
                return opening
        words.pop()
    return None
