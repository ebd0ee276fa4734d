"""Records from CSV and TSV, as spreadsheets, pandas and Spark save them."""

import csv
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from operator import length_hint
from typing import NamedTuple

from hdpsum_core.archive.columns import choose_columns
from hdpsum_core.archive.formats.headers import HEADER_WITHIN_ROWS, column_names, header_merit, numbered_header
from hdpsum_core.archive.limits import LINE_CHARACTERS
from hdpsum_core.archive.schema import InputRecord, RowError, Skipped
from hdpsum_core.settings import Columns

_DELIMITERS = ",\t;|"
_BROKEN_QUOTING = ("broken quoting", "a quote is never closed, or stands undoubled inside a cell")
_LONGEST_HEADER = 100_000


class CsvLayout(NamedTuple):
    """How a delimited file is written: its header, delimiter and quoting."""

    header: tuple[str, ...]
    header_line: int  # from 1; 0 if there is none
    delimiter: str
    quoting: str = "doubled"  # or "backslash", as Spark writes by default, or "none"


def find_layout(head: list[str], columns: Columns, is_whole: bool = True) -> CsvLayout:
    """The layout of a file that starts with the lines `head`, which are all of it if `is_whole`.

    The header is the line, and the delimiter the character, that give the most known column names.
    The quoting is the one that gives the fewest faulty rows.
    """
    candidates = [
        CsvLayout(_header(line, delimiter), number, delimiter)
        for number, line in enumerate(head[:HEADER_WITHIN_ROWS], 1)
        for delimiter in _DELIMITERS
    ]
    layout = max(candidates, key=lambda layout: header_merit(layout.header, columns))
    if columns.has_numbers() or not choose_columns(layout.header, columns).is_enough:
        layout = _without_header(head, layout, columns) or layout
    quotings = ("doubled", "backslash", "none") if layout.delimiter == "\t" else ("doubled", "backslash")
    variants = [layout._replace(quoting=quoting) for quoting in quotings]
    return min(variants, key=lambda variant: _faults(head, variant, is_whole))


def _header(line: str, delimiter: str) -> tuple[str, ...]:
    """A line's cells as column names. A repeated name gets its position as a suffix."""
    csv.field_size_limit(max(csv.field_size_limit(), LINE_CHARACTERS))
    cells = next(csv.reader([line[:_LONGEST_HEADER].strip("\n")], delimiter=delimiter, skipinitialspace=True), [])
    return column_names(cells)


def _without_header(head: list[str], rival: CsvLayout, columns: Columns) -> CsvLayout | None:
    """The layout of a file whose first row is an article. Its delimiter is the one that gives rows of one width."""
    tables = {delimiter: _first_rows(head, delimiter) for delimiter in _DELIMITERS}
    delimiter = max(reversed(_DELIMITERS), key=lambda delimiter: _rows_of_one_width(tables[delimiter]))
    header = numbered_header(rival.header, tables[delimiter], columns)
    return CsvLayout(header.names, header.row, delimiter) if header else None


def _first_rows(head: list[str], delimiter: str) -> list[list[str]]:
    rows = csv.reader(head, delimiter=delimiter, skipinitialspace=True)
    return [[cell.strip() for cell in row] for row in islice(rows, HEADER_WITHIN_ROWS)]


def _rows_of_one_width(rows: list[list[str]]) -> float:
    """The share of the filled rows that have the commonest width over 1."""
    widths = Counter(len(row) for row in rows if any(row))
    return max((count / widths.total() for width, count in widths.items() if width > 1), default=0)


def _faults(head: list[str], layout: CsvLayout, is_whole: bool) -> int:
    """Faulty and short rows, but for the row in which the head of a longer file happens to stop."""
    lines = iter(head)
    faults = 0
    for _, cells in delimited_records(lines, layout):
        if not is_whole and not length_hint(lines):
            break
        is_short = isinstance(cells, dict) and None in cells.values()
        faults += is_short or isinstance(cells, RowError)
    return faults


def delimited_records(lines: Iterable[str | RowError], layout: CsvLayout) -> Iterator[InputRecord]:
    """A record for each row. The lines after broken quoting are its remainder, until one fits the header."""
    csv.field_size_limit(max(csv.field_size_limit(), LINE_CHARACTERS))
    numbered = enumerate(lines, 1)
    for number, _ in islice(numbered, layout.header_line):
        if number < layout.header_line:
            yield InputRecord(number, Skipped.HEADING)
    feed = _LineFeed(numbered)
    in_broken_row = False
    while feed.start_row():
        try:
            values = next(_reader(feed, layout))
        except (csv.Error, RowError) as problem:
            feed.give_back()
            in_broken_row = True
            yield InputRecord(feed.row, problem if isinstance(problem, RowError) else RowError(*_BROKEN_QUOTING))
            continue
        in_broken_row = in_broken_row and len(values) != len(layout.header)
        yield InputRecord(feed.row, Skipped.REMAINDER if in_broken_row else _cells(values, layout, feed.ended_line))


def _reader(lines: Iterable[str], layout: CsvLayout) -> Iterator[list[str]]:
    return csv.reader(
        lines,
        delimiter=layout.delimiter,
        escapechar="\\" if layout.quoting == "backslash" else None,
        quoting=csv.QUOTE_NONE if layout.quoting == "none" else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )


def _cells(values: list[str], layout: CsvLayout, ended: bool) -> dict[str, str | None] | RowError | Skipped:
    """One row's values by column. `ended` tells whether its last line ended in a newline."""
    width = len(layout.header)
    if not any(map(str.strip, values)):
        return Skipped.EMPTY
    if tuple(map(str.strip, values)) == layout.header:
        return Skipped.HEADING
    if any(map(str.strip, values[width:])):
        return RowError("more cells than the header", f"{len(values)} for {width}")
    if len(values) < width and not ended:
        return RowError("row cut off", f"the file ends after {len(values)} of {width} cells")
    return dict(zip_longest(layout.header, values[:width]))


class _LineFeed:
    """Lines for the csv module. A quote left open swallows the rows after it, so those can be given back, once."""

    def __init__(self, lines: Iterator[tuple[int, str | RowError]]) -> None:
        self._lines = lines
        self._waiting: deque[tuple[int, str | RowError]] = deque()
        self._taken: list[tuple[int, str | RowError]] = []
        self._given_back_until = 0
        self._length = 0  # of the current row, in characters
        self._quotes = 0  # in the current row
        self.row = 0  # the line on which it starts
        self.ended_line = True

    def start_row(self) -> bool:
        """Begin the next row. False at the end of the file."""
        self._taken = []
        self._length = 0
        self._quotes = 0
        if not self._waiting:
            self._waiting.extend(islice(self._lines, 1))
        if self._waiting:
            self.row = self._waiting[0][0]
        return bool(self._waiting)

    def give_back(self) -> None:
        """Queue the current row's lines again, but for its first and any that were given back before."""
        fresh = [(number, line) for number, line in self._taken[1:] if number > self._given_back_until]
        self._waiting.extendleft(reversed(fresh))
        self._given_back_until = max(self._given_back_until, self._taken[-1][0])

    def __iter__(self) -> "_LineFeed":
        return self

    def __next__(self) -> str:
        number, line = self._waiting.popleft() if self._waiting else next(self._lines)
        self._taken.append((number, line))
        if isinstance(line, RowError):
            raise line
        self._length += len(line)
        if self._length > LINE_CHARACTERS:
            raise RowError("row too long", f"over {LINE_CHARACTERS:,} characters; is a quote left open?")
        self.ended_line = line.endswith("\n")
        trimmed = line.rstrip(" \n")
        return trimmed + "\n" if self._closes_row(trimmed) else line

    def _closes_row(self, line: str) -> bool:
        """Whether the row's last quote ends the line, where the csv module would refuse a space after it."""
        self._quotes += line.count('"')
        return line.endswith('"') and self._quotes % 2 == 0
