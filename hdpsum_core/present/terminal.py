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
from hdpsum_core.present.topic_view import Day, Row, SubStory, walk

WIDEST = 110
DATE_COLUMN = len("2024-03-05  ")

Lines = Iterator[str]


def heading(title: str, detail: str = "") -> Lines:
    yield style(safe.plain(title), bold=True) + (style(f"  {safe.plain(detail)}", dim=True) if detail else "")
    yield ""


def note(text: str) -> Lines:
    yield style(safe.plain(text), dim=True)
    yield ""


def result(rows: pa.Table) -> str:
    """Any table, in aligned columns."""
    names = [safe.plain(name) for name in rows.column_names]
    cells = [[_cell(value) for value in row.values()] for row in formats.records(rows)]
    if not cells:
        return "  ".join(names)
    numeric = (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal)
    aligned = ["right" if any(test(kind) for test in numeric) else "left" for kind in rows.schema.types]
    widths = _fitted([max(map(len, column)) for column in zip(names, *cells, strict=True)])
    return tabulate(cells, names, disable_numparse=True, colalign=aligned, maxcolwidths=widths)


def topic_list(topics: pa.Table) -> Lines:
    shown = topics.select(["topic", "articles", "first_date", "last_date", "aspects"])
    yield result(shown.rename_columns(["topic", "articles", "from", "to", "sub-stories"]))
    yield ""


def days(shown: Sequence[Day]) -> Lines:
    """A timeline or a run of updates: the sentences, and under each run of them its source."""
    for day in shown:
        for index, sentence in enumerate(day.sentences):
            mark = "[new] " if wording.is_new(sentence) else ""
            margin = style(str(day.date), fg="cyan") if index == 0 else " " * len(str(day.date))
            yield f"{margin}  {_wrapped(mark + sentence['text'], DATE_COLUMN)}"
            if any(after["article_id"] == sentence["article_id"] for after in day.sentences[index + 1 : index + 2]):
                continue
            cited = f"{wording.source(sentence)} ({sentence['published']}) {safe.link(sentence['url']) or ''}"
            yield " " * DATE_COLUMN + style(_wrapped(cited.rstrip(), DATE_COLUMN), dim=True)
        yield ""


def tree(nodes: Sequence[SubStory], *, headlines: bool) -> Lines:
    width = max(len(str(node.id)) for _, node in walk(nodes))
    for depth, node in walk(nodes):
        row, indent = node.row, "    " * depth
        margin = f"{node.id:>{width}}  {wording.percent(row['share']):>4}  {indent}"
        life = wording.span(row["first_date"], row["last_date"]) + (", ended" if row["status"] == "ended" else "")
        yield f"{style(margin, fg='cyan')}{style(safe.plain(row['label']), bold=depth == 0)}  {style(life, dim=True)}"
        if headlines and row["headline"]:
            yield " " * len(margin) + style(_wrapped(f"“{row['headline']}”", len(margin)), dim=True)
    yield ""


def changes(rows: Sequence[Row]) -> Lines:
    """Rows in the order of their runs and topics."""
    width = max(map(len, wording.CHANGE_KINDS.values())) + 2
    for (snapshot, committed_at, topic), members in groupby(rows, itemgetter("snapshot", "committed_at", "topic")):
        yield from heading(topic or "All topics", f"snapshot {snapshot}, {committed_at:%Y-%m-%d %H:%M} UTC")
        for row in members:
            margin = f"{wording.CHANGE_KINDS[row['kind']]:<{width}}{row['date'] or ''!s:<{DATE_COLUMN}}"
            yield (style(margin, fg="cyan") + _wrapped(row["text"], len(margin))).rstrip()
        yield ""


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.10g}"
    return "" if value is None else safe.plain(str(formats.cell(value)))


def _wrapped(text: str | None, margin: int) -> str:
    """Piped text stays on one line, for grep."""
    if not sys.stdout.isatty():
        return safe.plain(text)
    width = max(min(shutil.get_terminal_size().columns, WIDEST) - margin, 20)
    lines = textwrap.wrap(safe.plain(text), width, break_long_words=False, break_on_hyphens=False)
    return f"\n{' ' * margin}".join(lines)


def _fitted(widths: list[int]) -> list[int | None]:
    """A limit for each column that must wrap for the table to fit the terminal."""
    room = shutil.get_terminal_size().columns - 4 * len(widths) if sys.stdout.isatty() else sum(widths)
    fitting = (limit for limit in range(min(max(widths), room), 20, -1) if sum(min(w, limit) for w in widths) <= room)
    limit = next(fitting, 20) if sum(widths) > room else room
    return [limit if width > limit else None for width in widths]
