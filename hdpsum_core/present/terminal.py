"""The views of `hdpsum show`, as lines. Click takes the styles off when the output is no terminal."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

import pyarrow as pa
from click import style
from tabulate import tabulate

from hdpsum_core.present import formats, safe, wording
from hdpsum_core.present.importance import is_major
from hdpsum_core.present.topic_view import DaySentences, Row, SubStory, walk

WIDEST = 110  # characters of wrapped text, with its margin
NARROWEST = 20  # characters of wrapped text or of a wrapped column
_COLUMN_PADDING = 4
DATE_COLUMN = len("2024-03-05  ")

Lines = Iterator[str]


def heading(title: str, detail: str = "") -> Lines:
    """A bold title, any detail dimmed beside it, and a blank line."""
    line = style(safe.plain(title), bold=True)
    if detail:
        line += style(f"  {safe.plain(detail)}", dim=True)
    yield line
    yield ""


def note(text: str) -> Lines:
    """A dimmed remark, and a blank line."""
    yield style(safe.plain(text), dim=True)
    yield ""


def paragraph(text: str) -> Lines:
    """Plain text, and a blank line."""
    yield _wrapped(text, 0)
    yield ""


def result(rows: pa.Table) -> str:
    """Any table, in aligned columns."""
    names = [safe.plain(name) for name in rows.column_names]
    cells = [[_cell(value) for value in row.values()] for row in formats.records(rows)]
    if not cells:
        return "  ".join(names)
    aligned = ["right" if _is_number(column_type) else "left" for column_type in rows.schema.types]
    widths = _fitted([max(map(len, column)) for column in zip(names, *cells, strict=True)])
    return tabulate(cells, names, disable_numparse=True, colalign=aligned, maxcolwidths=widths)


def topic_list(topics: pa.Table) -> Lines:
    """Rows of the `topics` table, in their main columns."""
    headers = {"articles": "articles", "first_date": "from", "last_date": "to", "aspects": "sub-stories"}
    has_titles = topics["title"].null_count < len(topics)
    shown = topics.select(["topic", *headers, *(["title"] if has_titles else [])])
    yield result(shown.rename_columns(headers))
    yield ""


def days(shown: Sequence[DaySentences]) -> Lines:
    """A timeline or a run of updates: the sentences, and under each run of them its source."""
    for day in shown:
        for index, sentence in enumerate(day.sentences):
            mark = "[major] " if index == 0 and is_major(sentence) else ""
            margin = style(str(day.date), fg="cyan") if index == 0 else " " * len(str(day.date))
            yield f"{margin}  {_wrapped(mark + sentence['text'], DATE_COLUMN)}"
            is_last = index + 1 == len(day.sentences)
            if not is_last and day.sentences[index + 1]["article_id"] == sentence["article_id"]:
                continue
            cited = f"{wording.source(sentence)} ({sentence['published']}) {safe.link(sentence['url']) or ''}"
            yield " " * DATE_COLUMN + style(_wrapped(cited.rstrip(), DATE_COLUMN), dim=True)
        yield ""


def tree(nodes: Sequence[SubStory], *, headlines: bool) -> Lines:
    """A line for each sub-story, indented below its parent, and with `headlines` another for its headline."""
    width = max(len(str(node.id)) for _, node in walk(nodes))
    for depth, node in walk(nodes):
        row = node.row
        indent = "    " * depth
        margin = f"{node.id:>{width}}  {wording.percent(row['share']):>4}  {indent}"
        label = style(safe.plain(row["label"]), bold=depth == 0)
        life = wording.span(row["first_date"], row["last_date"])
        if row["status"] == "ended":
            life += ", ended"
        yield f"{style(margin, fg='cyan')}{label}  {style(life, dim=True)}"
        if headlines and row["headline"]:
            yield " " * len(margin) + style(_wrapped(f"“{row['headline']}”", len(margin)), dim=True)
    yield ""


def changes(rows: Sequence[Row]) -> Lines:
    """Rows of the `changes` table, which come in the order of their runs and topics, under a heading for each."""
    width = max(map(len, wording.CHANGE_KINDS.values())) + 2
    for (snapshot, committed_at, topic), members in groupby(rows, itemgetter("snapshot", "committed_at", "topic")):
        yield from heading(topic or "All topics", f"snapshot {snapshot}, {committed_at:%Y-%m-%d %H:%M} UTC")
        for row in members:
            kind = wording.CHANGE_KINDS[row["kind"]]
            day = str(row["date"] or "")
            margin = kind.ljust(width) + day.ljust(DATE_COLUMN)
            yield (style(margin, fg="cyan") + _wrapped(row["text"], len(margin))).rstrip()
        yield ""


def _is_number(column_type: pa.DataType) -> bool:
    return pa.types.is_integer(column_type) or pa.types.is_floating(column_type) or pa.types.is_decimal(column_type)


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.10g}"
    return "" if value is None else safe.plain(str(formats.cell(value)))


def _wrapped(text: str | None, margin: int) -> str:
    """Piped text stays on one line, for grep."""
    if not sys.stdout.isatty():
        return safe.plain(text)
    width = max(min(shutil.get_terminal_size().columns, WIDEST) - margin, NARROWEST)
    lines = textwrap.wrap(safe.plain(text), width, break_long_words=False, break_on_hyphens=False)
    return f"\n{' ' * margin}".join(lines)


def _fitted(widths: list[int]) -> list[int | None]:
    """A limit for each column that must wrap for the table to fit the terminal."""
    room = sum(widths)
    if sys.stdout.isatty():
        room = shutil.get_terminal_size().columns - _COLUMN_PADDING * len(widths)
    if sum(widths) <= room:
        return [None] * len(widths)
    limit = max(min(max(widths), room), NARROWEST)
    while limit > NARROWEST and sum(min(width, limit) for width in widths) > room:
        limit -= 1
    return [limit if width > limit else None for width in widths]
