"""Tables as CSV, JSON, Markdown and TimelineJS text, a piece at a time."""

import csv
import html
import io
import json
import math
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from decimal import Decimal
from itertools import groupby
from operator import itemgetter
from typing import Any

import pyarrow as pa

from hdpsum_core.present import safe, wording
from hdpsum_core.present.importance import is_major
from hdpsum_core.present.topic_view import Row
from hdpsum_core.store.tables import TIMELINES, UPDATES

BYTE_ORDER_MARK = "\ufeff"  # without it Excel takes UTF-8 for the local code page
MARKDOWN_OPENING = "<!-- Written by hdpsum export -->\n"
TIMELINEJS_OPENING = '{"generator": "hdpsum export",\n'
BATCH_ROWS = 10_000

Pieces = Iterator[str]


def records(table: pa.Table) -> Iterator[Row]:
    """Each row as a dict, converted a batch at a time."""
    for batch in table.to_batches(BATCH_ROWS):
        yield from batch.to_pylist()


def has_sentences(table: pa.Table) -> bool:
    """Whether the rows are of `timelines` or `updates`."""
    return table.column_names in (TIMELINES.names, UPDATES.names)


def cell(value: Any) -> Any:
    """A value as one cell of a table: a list reads as its items."""
    return ", ".join(map(str, value)) if isinstance(value, list) else value


def as_csv(table: pa.Table) -> Pieces:
    """A header line, and then a line for each row."""
    yield _csv_line(table.column_names)
    yield from (_csv_line(row.values()) for row in records(table))


def as_excel_csv(table: pa.Table) -> Pieces:
    """CSV with a byte-order mark."""
    yield BYTE_ORDER_MARK
    yield from as_csv(table)


def _csv_line(values: Iterable[Any]) -> str:
    line = io.StringIO()
    cells = [safe.spreadsheet(value) if isinstance(value, str) else value for value in map(cell, values)]
    # Where Excel splits on semicolons, an unquoted one would start a cell of its own.
    splits = any(isinstance(value, str) and ";" in value for value in cells)
    csv.writer(line, quoting=csv.QUOTE_ALL if splits else csv.QUOTE_MINIMAL).writerow(cells)
    return line.getvalue()


def as_json(table: pa.Table) -> Pieces:
    """An array with an object for each row, one a line."""
    yield from _json_array(map(_json_object, records(table)))
    yield "\n"


def _json_object(row: Row) -> Row:
    return {name: _json_value(value) for name, value in row.items()}


def _json_value(value: Any) -> Any:
    if isinstance(value, list):
        return [_json_value(item) for item in value]
    if isinstance(value, Decimal):  # what DuckDB's sums of integers are
        return int(value) if value == int(value) else float(value)
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value.isoformat() if isinstance(value, date) else value


def _json_array(items: Iterable[Row]) -> Pieces:
    yield "["
    for index, item in enumerate(items):
        yield ("," if index else "") + "\n" + json.dumps(item, default=str)
    yield "\n]"


def as_markdown(table: pa.Table) -> Pieces:
    """Sentences as a document with a section for each topic; any other rows as a table."""
    yield MARKDOWN_OPENING
    if not has_sentences(table):
        rule = "|" + " --- |" * table.num_columns + "\n"
        yield "\n" + _markdown_row(table.column_names) + rule
        yield from (_markdown_row(row.values()) for row in records(table))
        return
    for topic, sentences in groupby(records(table), itemgetter("topic")):
        yield f"\n# {safe.markdown(topic)}\n"
        for day, members in groupby(sentences, _day):
            yield f"\n## {day}\n\n"
            yield from map(markdown_sentence, members)


def _markdown_row(values: Iterable[Any]) -> str:
    cells = ["" if value is None else safe.markdown(str(cell(value))) for value in values]
    return f"| {' | '.join(cells)} |\n"


def markdown_sentence(sentence: Row) -> str:
    """A list item, with a link to the sentence's source."""
    source = safe.markdown(wording.source(sentence))
    address = safe.link(sentence["url"])
    cited = f"[{source}]({html.escape(address)})" if address else source
    mark = "**Major:** " if is_major(sentence) and sentence["position"] == 1 else ""
    return f"- {mark}{safe.markdown(sentence['text'])} ({cited}, {sentence['published']})\n"


def as_timelinejs(table: pa.Table) -> Pieces:
    """One slide for each day of each topic. TimelineJS takes every text as HTML."""
    topics = table["topic"].unique().to_pylist()
    title = _html(topics[0]) if len(topics) == 1 else wording.counted(len(topics), "topic")
    yield f'{TIMELINEJS_OPENING}"title": {json.dumps({"text": {"headline": title}})},\n"events": '
    days = groupby(records(table), lambda row: (row["topic"], _day(row)))
    yield from _json_array(_slide(list(sentences), grouped=len(topics) > 1) for _, sentences in days)
    yield "}\n"


def _slide(sentences: list[Row], *, grouped: bool) -> Row:
    first = sentences[0]
    day = _day(first)
    # An article that looks back on a day has a title about another.
    has_fitting_title = first["title"] and 0 <= (first["published"] - day).days <= 1
    headline = first["title"] if has_fitting_title else first["topic"]
    slide = {
        "start_date": {"year": day.year, "month": day.month, "day": day.day},
        "text": {"headline": _html(headline), "text": "".join(map(_html_sentence, sentences))},
    }
    return slide | {"group": _html(first["topic"])} if grouped else slide


def _html_sentence(sentence: Row) -> str:
    source = _html(wording.source(sentence))
    address = safe.link(sentence["url"])
    cited = f'<a href="{html.escape(address)}" rel="noopener noreferrer">{source}</a>' if address else source
    return f"<p>{_html(sentence['text'])} ({cited})</p>"


def _html(text: str) -> str:
    return html.escape(safe.plain(text))


def _day(sentence: Row) -> date:
    return sentence.get("date") or sentence["epoch"]


EXPORTS: dict[str, Callable[[pa.Table], Pieces]] = {
    "csv": as_excel_csv,
    "json": as_json,
    "markdown": as_markdown,
    "timelinejs": as_timelinejs,
}
