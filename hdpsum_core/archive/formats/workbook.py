"""Records from an Excel workbook (xlsx)."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

import pyarrow as pa

from hdpsum_core.archive.cells import spell
from hdpsum_core.archive.columns import choose_columns
from hdpsum_core.archive.compression import Allowance, TooLargeError
from hdpsum_core.archive.formats.bundle import open_zip
from hdpsum_core.archive.formats.headers import HEADER_WITHIN_ROWS, Header, find_header
from hdpsum_core.archive.limits import WORKBOOK_BYTES
from hdpsum_core.archive.schema import InputRecord, Skipped
from hdpsum_core.settings import Columns

_SHEET_ROWS = 1 << 20  # the most that Excel has


def workbook_records(file: pa.NativeFile, columns: Columns) -> Iterator[InputRecord]:
    """The rows of every sheet that has a text and a date; failing any, of the first, to show what it lacks."""
    if sum(part.file_size for part in open_zip(file, Allowance(file.size())).infolist()) > WORKBOOK_BYTES:
        raise TooLargeError(f"the workbook unpacks to over {WORKBOOK_BYTES // 10**6} MB; save it as CSV")
    import openpyxl  # slow to load

    with _as_damage():
        sheets = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets
    headers = [(sheet, find_header(list(islice(_rows(sheet), HEADER_WITHIN_ROWS)), columns)) for sheet in sheets]
    filled = [(sheet, header) for sheet, header in headers if any(header.names)]
    with_articles = [(sheet, header) for sheet, header in filled if choose_columns(header.names, columns).is_enough]
    for sheet, header in with_articles or filled[:1]:
        yield from _sheet_records(sheet, header)


def _sheet_records(sheet: Any, header: Header) -> Iterator[InputRecord]:
    for number, values in enumerate(_rows(sheet), 1):
        if number == header.row:
            continue
        if not any(values):
            yield InputRecord(number, Skipped.EMPTY)
        elif number < header.row or tuple(values[: len(header.names)]) == header.names:
            yield InputRecord(number, Skipped.HEADING)
        else:
            padded = chain(values, [""] * len(header.names))
            yield InputRecord(number, dict(zip(header.names, padded, strict=False)))


def _rows(sheet: Any) -> Iterator[list[str]]:
    """Each row's cells as text."""
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # some programs write wrong ones, which would hide rows
    rows = islice(sheet.iter_rows(values_only=True), _SHEET_ROWS)
    while True:
        with _as_damage():
            values = next(rows, None)
        if values is None:
            return
        yield [unescape(spell(value)).replace("\r\n", "\n") for value in values]


@contextmanager
def _as_damage() -> Iterator[None]:
    """openpyxl has no error of its own for a damaged workbook, and warns of styles that do not matter here."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (LookupError, ValueError, TypeError, AttributeError, SyntaxError) as problem:
        raise zipfile.BadZipFile(problem) from None
