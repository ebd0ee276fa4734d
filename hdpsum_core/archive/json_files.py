"""Records from JSON Lines, and from JSON documents of any size."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from hdpsum_core.archive.json_shapes import DECODER, WRAPPERS, check_depth, rows_in
from hdpsum_core.archive.limits import JSON_DEPTH, LINE_CHARACTERS
from hdpsum_core.archive.schema import Record, RowError, Skipped
from hdpsum_core.settings import Columns

Row = dict[str, Any] | RowError

_READ_AHEAD = 1 << 18
_BETWEEN_VALUES = re.compile(r"(?:[\s,:]++|//.*+\n)*+")
_AFTER_BARE_VALUE = re.compile(r"[],}\n]")
_STRUCTURE = re.compile(r'\\.|["\[\]{}]|\\', re.DOTALL)


def json_line_records(lines: Iterable[str | RowError], columns: Columns, first_row: int) -> Iterator[Record]:
    for number, line in enumerate(lines, first_row):
        if isinstance(line, RowError):
            yield Record(number, line)
        elif rows := line.strip() and _parse(line.strip().removesuffix(","), columns):
            yield from (Record(number, row) for row in rows)
        else:
            yield Record(number, Skipped.EMPTY)


def _parse(source: str, columns: Columns) -> list[Row]:
    try:
        check_depth(source)
        return rows_in(DECODER.decode(source), columns)
    except json.JSONDecodeError as problem:
        return [RowError("malformed JSON", f"{problem.msg.removesuffix(' at')} at character {problem.pos + 1}")]
    except RowError as problem:
        return [problem]


def json_records(pieces: Iterator[str], columns: Columns) -> Iterator[Record]:
    """One document, or several in a row. A fault that hides where the next row starts raises RowError."""
    document = _Document(pieces, columns)
    for number, row in enumerate(document.rows(), 1):
        yield Record(number, row)


class _Document:
    """A window onto JSON text. What fits in it is parsed whole; a larger array or wrapper is stepped into."""

    def __init__(self, pieces: Iterator[str], columns: Columns) -> None:
        self._pieces = pieces
        self._columns = columns
        self._window = ""
        self._at = 0
        self._lines_passed = 0

    def rows(self) -> Iterator[Row]:
        while opening := self._peek():
            if opening not in "[{":
                raise self._fault("text where an array or object should start")
            yield from self._array() if opening == "[" else self._item(0)

    def _array(self, depth: int = 0) -> Iterator[Row]:
        self._at += 1
        while self._inside() != "]":
            yield from self._item(depth)
        self._at += 1

    def _item(self, depth: int) -> Iterator[Row]:
        source = self._value()
        if source is not None:
            yield from _parse(source, self._columns)
        elif self._peek() == "{" and depth < JSON_DEPTH:
            yield from self._large_object(depth + 1)
        else:
            self._skip()
            yield _too_long()

    def _large_object(self, depth: int) -> Iterator[Row]:
        self._at += 1
        wraps = False
        while self._inside() != "}":
            key = (self._value() or "").strip('"')
            opening = self._inside()
            if key in WRAPPERS and opening in "[{":
                for row in self._array(depth) if opening == "[" else self._item(depth):
                    wraps = True
                    yield row
            elif self._value() is None:
                self._skip()
        self._at += 1
        if not wraps:
            yield _too_long()

    def _value(self) -> str | None:
        """The next value's source, consumed; None, and nothing consumed, if it is over the limit."""
        while True:
            try:
                end = DECODER.raw_decode(self._window, self._at)[1]
            except (json.JSONDecodeError, RecursionError):
                end = self._end_by_brackets()
            held = len(self._window) - self._at
            if (end or len(self._window)) - self._at > LINE_CHARACTERS:
                return None
            if (end and end < len(self._window)) or not self._read_more(held):
                break
        if not end:
            raise self._fault("the file is cut off, or a quote or bracket is never closed")
        source, self._at = self._window[self._at : end], end
        return source

    def _end_by_brackets(self) -> int | None:
        """Where a value that does not parse ends, if that is within the window."""
        if self._window[self._at] not in '"[{':
            after = _AFTER_BARE_VALUE.search(self._window, self._at + 1)
            return after.start() if after else None
        return _Nesting().end_in(self._window, self._at)

    def _skip(self) -> None:
        nesting = _Nesting()
        while (end := nesting.end_in(self._window, self._at)) is None:
            self._at = len(self._window)
            if not self._read_more(0):
                raise self._fault("the file is cut off")
        self._at = end

    def _inside(self) -> str:
        if not (letter := self._peek()):
            raise self._fault("the file is cut off")
        return letter

    def _peek(self) -> str:
        """The next character that starts or ends a value; nothing at the end of the file."""
        while True:
            between = _BETWEEN_VALUES.match(self._window, self._at)
            self._at = between.end() if between else self._at
            if self._at < len(self._window) or not self._read_more(0):
                return self._window[self._at : self._at + 1]

    def _read_more(self, least: int) -> bool:
        more, length = [], 0
        for piece in self._pieces:
            more.append(piece)
            length += len(piece)
            if length >= max(least, _READ_AHEAD):
                break
        if more:
            self._lines_passed += self._window.count("\n", 0, self._at)
            self._window, self._at = self._window[self._at :] + "".join(more), 0
        return bool(more)

    def _fault(self, what: str) -> RowError:
        line = self._lines_passed + self._window.count("\n", 0, self._at) + 1
        return RowError(f"malformed JSON from line {line}", what)


class _Nesting:
    """Follows quotes and brackets across windows."""

    def __init__(self) -> None:
        self._depth = 0
        self._quoted = self._escaped = False

    def end_in(self, text: str, start: int) -> int | None:
        start, self._escaped = start + self._escaped, False
        for mark in _STRUCTURE.finditer(text, start):
            if mark[0][0] == "\\":
                self._escaped = mark[0] == "\\"
                continue
            if mark[0] == '"':
                self._quoted = not self._quoted
            elif not self._quoted:
                self._depth += 1 if mark[0] in "[{" else -1
            if not self._depth and not self._quoted:
                return mark.end()
        return None


def _too_long() -> RowError:
    return RowError("JSON object too long", f"over {LINE_CHARACTERS:,} characters; save the table as JSON Lines")
