"""Articles and rejects, from a split of a file or from a table in memory."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

import pyarrow as pa

from hdpsum_core.archive.cells import ArticleReader, date_cell, is_empty
from hdpsum_core.archive.columns import ChosenColumns, choose_columns, missing_column
from hdpsum_core.archive.date_order import OrderEvidence
from hdpsum_core.archive.formats.bundle import members
from hdpsum_core.archive.formats.parquet import column_names, table_records
from hdpsum_core.archive.formats.records import Span, records
from hdpsum_core.archive.schema import (
    ARTICLES,
    REJECTS,
    ROWS_READ,
    WIDE_DETAIL,
    InputRecord,
    RowError,
    Rows,
    Skipped,
    shown,
)
from hdpsum_core.archive.streams import open_file
from hdpsum_core.archive.survey import MemberPlan, Split
from hdpsum_core.errors import HdpsumError
from hdpsum_core.settings import Settings

BATCH_CHARACTERS = 16_000_000
BATCH_ROWS = 50_000


class _Part(NamedTuple):
    """The records of a file, or of one member of a bundle."""

    records: Iterable[InputRecord]
    reader: ArticleReader
    member: str = ""


def read_split(split: Split, settings: Settings) -> Iterator[Rows]:
    """The split's rows in bounded batches. Raises HdpsumError if the file turns out to be damaged."""
    with open_file(split.location) as file:
        if split.format.name == "bundle":
            yield from _batches(_member_parts(file, split, settings), split.location)
        else:
            found = records(file, split.location, split.format, split.span, settings)
            yield from _batches([_Part(found, ArticleReader(settings, split.date_order))], split.location)


def _member_parts(file: pa.NativeFile, split: Split, settings: Settings) -> Iterator[_Part]:
    for (name, content), plan in zip_longest(members(file), split.members, fillvalue=("", None)):
        if not isinstance(plan, MemberPlan) or not plan.location.endswith(name):
            raise RowError("it has changed during the run")
        reader = ArticleReader(settings, plan.date_order)
        if plan.fault:
            cause = plan.fault.partition(plan.location)[2].lstrip(": ")
            yield _Part([InputRecord(1, RowError("unreadable file", cause))], reader, name)
        elif plan.format:
            yield _Part(records(content, plan.location, plan.format, Span(), settings), reader, name)


def rows_from_table(table: pa.Table, settings: Settings, source: str, first_row: int = 1) -> Rows:
    """Rows from a table, whose own dates settle the day-month order unless `settings.date_order` does.

    For one of many batches, join their `table_evidence` with `|`, and put what it settles in the settings.
    """
    order = settings.date_order or table_evidence(table, settings, first_row).settle(source, None)
    names = table_columns(table.schema, settings, source).names() if len(table) else []
    found = table_records(table, names, first_row)
    batches = list(_batches([_Part(found, ArticleReader(settings, order))], source))
    return Rows(
        pa.concat_tables(rows.articles for rows in batches),
        pa.concat_tables(rows.rejects for rows in batches),
        sum((rows.counts for rows in batches), Counter()),
    )


def table_columns(schema: pa.Schema, settings: Settings, source: str) -> ChosenColumns:
    """The columns to read. Raises HdpsumError if the text, the date or one named in the settings is missing."""
    names = column_names(schema)
    chosen = choose_columns(names, settings.columns)
    if fault := missing_column(names, chosen.by_role(), settings.columns):
        raise HdpsumError(f"{source}: {fault}")
    return chosen


def table_evidence(table: pa.Table, settings: Settings, first_row: int = 1) -> OrderEvidence:
    """What a table's dates show about their day-month order."""
    chosen = choose_columns(column_names(table.schema), settings.columns)
    evidence = OrderEvidence()
    for row, cells in table_records(table, list(chosen.date), first_row):
        if isinstance(cells, dict):
            evidence.see(date_cell(cells, chosen), row)
    return evidence


def _batches(parts: Iterable[_Part], source: str) -> Iterator[Rows]:
    batch = _Batch(source)
    for part in parts:
        for record in part.records:
            if batch.is_full:
                yield batch.rows()
                batch = _Batch(source)
            batch.add(record, part)
    yield batch.rows()


class _Batch:
    """Sorts records into articles, rejects and counts of skipped rows."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._articles: list[tuple] = []
        self._rejects: list[tuple] = []
        self._skipped: Counter[str] = Counter()
        self._characters = 0

    @property
    def is_full(self) -> bool:
        """Whether the batch has reached either of its limits."""
        return self._characters >= BATCH_CHARACTERS or len(self._articles) + len(self._rejects) >= BATCH_ROWS

    def add(self, record: InputRecord, part: _Part) -> None:
        """Take in one record. An article gets a row for each of its topics."""
        row, cells = record
        if isinstance(cells, Skipped):
            self._skipped[cells.value] += 1
        elif isinstance(cells, RowError):
            # A reason's fixed phrase ends at its first colon.
            where = f"{',' if ':' in str(cells) else ':'} in {shown(part.member, WIDE_DETAIL)}" if part.member else ""
            self._rejects.append((self._source, row, f"{cells}{where}"))
        elif is_empty(cells):
            self.add(InputRecord(row, Skipped.EMPTY), part)
        else:
            try:
                article, topics = part.reader.read(cells)
            except RowError as problem:
                self.add(InputRecord(row, problem), part)
                return
            for topic in topics or [""]:
                self._articles.append((topic or None, *article, self._source, row))
                self._characters += len(article.text) + len(article.kept or "")

    def rows(self) -> Rows:
        """All that was added, as tables."""
        read = len(self._articles) + len(self._rejects) + self._skipped.total()
        counts = Counter({ROWS_READ: read, **self._skipped})
        return Rows(_table(self._articles, ARTICLES), _table(self._rejects, REJECTS), counts)


def _table(rows: list[tuple], schema: pa.Schema) -> pa.Table:
    return pa.table(list(zip(*rows, strict=True)), schema=schema) if rows else schema.empty_table()
