"""Records from JSON Lines, and from JSON documents of any size."""

from collections.abc import Iterable, Iterator

from hdpsum_core.archive.formats.json_cursor import JsonCursor
from hdpsum_core.archive.formats.json_shapes import WRAPPERS, JsonRow, decode, member_rows, rows_in
from hdpsum_core.archive.limits import LINE_CHARACTERS
from hdpsum_core.archive.schema import InputRecord, RowError, Skipped
from hdpsum_core.settings import Columns

_WRAPPER_DEPTH = 4


def json_line_records(lines: Iterable[str | RowError], columns: Columns, first_row: int) -> Iterator[InputRecord]:
    """The records of JSON Lines. The articles that one line wraps all have that line's number."""
    for number, line in enumerate(lines, first_row):
        rows = [line] if isinstance(line, RowError) else _line_rows(line, columns)
        if not rows:
            yield InputRecord(number, Skipped.EMPTY)
        for row in rows:
            yield InputRecord(number, row)


def _line_rows(line: str, columns: Columns) -> list[JsonRow]:
    source = line.strip().removesuffix(",")
    try:
        return rows_in(decode(source), columns) if source else []
    except RowError as problem:
        is_cut = not line.endswith("\n") and source.startswith("{") and not source.endswith("}")
        return [RowError("row cut off", "the file ends inside it") if is_cut else problem]


def json_records(pieces: Iterator[str], columns: Columns) -> Iterator[InputRecord]:
    """One document, or several in a row. A fault that hides where the next row starts raises RowError."""
    document = _Document(pieces, columns)
    for number, row in enumerate(document.rows(), 1):
        yield InputRecord(number, row)


class _Document:
    """What fits in the cursor's window is parsed whole; a larger or faulty array or wrapper is stepped into."""

    def __init__(self, pieces: Iterator[str], columns: Columns) -> None:
        self._cursor = JsonCursor(pieces)
        self._columns = columns

    def rows(self) -> Iterator[JsonRow]:
        """The rows of each top-level array or object in turn."""
        while opening := self._cursor.peek():
            if opening not in "[{":
                raise self._cursor.fault("text where an array or object should start")
            yield from self._array(0) if opening == "[" else self._item(0)

    def _array(self, depth: int) -> Iterator[JsonRow]:
        self._cursor.move_past("[")
        while self._cursor.inside() != "]":
            yield from self._item(depth + 1)
        self._cursor.move_past("]")

    def _item(self, depth: int, key: str | None = None) -> Iterator[JsonRow]:
        """The rows in the next value, which stands under `key` if that is given."""
        opening = self._cursor.inside()
        source = self._cursor.source()
        try:
            if source is None:
                raise RowError("JSON value too long", f"over {LINE_CHARACTERS:,} characters")
            value = decode(source)
        except RowError as problem:
            # One bad row must not cost the rows around it.
            may_wrap = depth == 0 or key in WRAPPERS or source is None
            if may_wrap and opening in "[{" and depth < _WRAPPER_DEPTH:
                yield from self._array(depth) if opening == "[" else self._wrapper(depth, problem)
            else:
                self._cursor.move_past(source)
                yield problem
            return
        self._cursor.move_past(source)
        if key is None:
            yield from rows_in(value, self._columns)
        elif members := member_rows(key, value, self._columns):
            yield from rows_in(members, self._columns)

    def _wrapper(self, depth: int, problem: RowError) -> Iterator[JsonRow]:
        """The rows in an object that cannot be parsed whole; `problem` if it gives none."""
        self._cursor.move_past("{")
        gave_rows = False
        while self._cursor.inside() != "}":
            key = self._cursor.source()
            self._cursor.move_past(key)
            if self._cursor.inside() not in "[{":
                self._cursor.move_past(self._cursor.source())
                continue
            for row in self._item(depth + 1, (key or "").strip('"')):
                gave_rows = True
                yield row
        self._cursor.move_past("}")
        if not gave_rows and depth == 0:
            raise problem  # as one reject, a whole file's loss would be easy to miss
        if not gave_rows:
            yield problem
