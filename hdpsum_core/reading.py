"""The Python function of each command that reads an output (docs/python.md). None of them loads the samplers."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa

from hdpsum_core.errors import HdpsumError
from hdpsum_core.present import digest_formats
from hdpsum_core.present.destination import destination
from hdpsum_core.present.digest import make_digest
from hdpsum_core.present.export import render, save
from hdpsum_core.present.ranges import Day, read_range
from hdpsum_core.present.selection import current_topic, select_changes, select_rows
from hdpsum_core.present.show import require_aspects, sub_story_entries
from hdpsum_core.present.topic_view import TopicView, walk
from hdpsum_core.store.commit import kept_snapshots
from hdpsum_core.store.folder import open_folder
from hdpsum_core.store.reader import open_output
from hdpsum_core.store.tables import ASPECTS

Location = str | os.PathLike[str]


def preview(
    query: str,
    source: Location | Sequence[Location],
    *,
    settings: Mapping[str, Any] | None = None,
    exact: bool = False,
) -> dict[str, Any]:
    """What a query would find in an output or in input files, as a record. Nothing is written."""
    from hdpsum_core.previews.preview import make_preview

    sources = [source] if isinstance(source, str | os.PathLike) else source
    return make_preview(query, [os.fspath(each) for each in sources], settings or {}, exact)


def digest(
    output: Location,
    *,
    start: Day = None,
    end: Day = None,
    topic: str | Sequence[str] | None = None,
    top: int | None = None,
) -> list[dict[str, Any]]:
    """A record for each story with news in a range, most important first. By default, on the latest day with news."""
    _check_count(top)
    topics = [topic] if isinstance(topic, str) else topic or ()
    news = make_digest(open_output(output), read_range(start, end), topics, top)
    return digest_formats.as_records(news, top)


def show(
    output: Location,
    topic: str | None = None,
    *,
    aspect: int | None = None,
    tree: bool = False,
    updates: bool = False,
    changes: bool = False,
    since: Day = None,
    start: Day = None,
    end: Day = None,
    top: int | None = None,
) -> pa.Table:
    """The rows behind `hdpsum show`: the topics, or a timeline, the updates, the sub-stories or the changes."""
    _check_count(top)
    changes = changes or (since is not None and not updates)
    if sum([aspect is not None, tree, updates, changes]) > 1:
        raise HdpsumError("give only one of aspect, tree, updates and changes or since")
    if since is not None and (start is not None or end is not None):
        raise HdpsumError("give either since, or start and end")
    snapshot = open_output(output)
    days = read_range(start, end)
    if changes:
        first_run = None if since is None else read_range(since, None).first
        return select_changes(snapshot, topic, first_run, days)
    if updates:
        return select_rows(snapshot, "updates", topic, top, days if since is None else read_range(since, None))
    if aspect is None and not tree:
        if topic is None and not days.is_bounded:
            return snapshot.read("topics").sort_by([("last_date", "descending"), ("topic", "ascending")])[:top]
        return select_rows(snapshot, "timelines", topic, top, days)

    names = snapshot.topics if topic is None else [current_topic(snapshot, topic)]
    if len(names) != 1:
        raise HdpsumError("aspect and tree need a topic")
    view = TopicView(snapshot, names[0], days)
    if aspect is not None:
        return sub_story_entries(view, aspect, top)
    require_aspects(view)
    return pa.Table.from_pylist([node.row for _, node in walk(view.tree[:top])], ASPECTS)


def query(output: Location, sql: str) -> pa.Table:
    """The result of SQL in DuckDB's dialect, in which each table goes by its name."""
    from hdpsum_core.present.query import run_query

    return run_query(open_output(output), sql)


def export(
    output: Location,
    to: Location | None = None,
    *,
    format: str | None = None,
    table: str = "timelines",
    topic: str | None = None,
    start: Day = None,
    end: Day = None,
    top: int | None = None,
    overwrite: bool = False,
) -> pa.Table:
    """A table's rows. With `to` and a `format`, they are also saved as `hdpsum export` saves them."""
    _check_count(top)
    if (to is None) != (format is None):
        raise HdpsumError("to save a file, give both to and format")
    snapshot = open_output(output)
    rows = select_rows(snapshot, table, topic, top, read_range(start, end))
    if to is not None and format is not None:
        save(render(snapshot, rows, format), destination(os.fspath(to), snapshot), overwrite=overwrite)
    return rows


def report(output: Location, to: Location) -> str:
    """Write the static site into a folder. Returns the location of its index page."""
    from hdpsum_core.present.report import write_report

    snapshot = open_output(output)
    return write_report(snapshot, destination(os.fspath(to), snapshot))


def snapshots(output: Location) -> list[dict[str, Any]]:
    """A record for each snapshot that is kept: its number, its time, and its run's command and summary."""
    fields = ("snapshot", "committed_at", "command", "summary")
    return [{name: getattr(manifest, name) for name in fields} for manifest in kept_snapshots(open_folder(output))]


def _check_count(top: int | None) -> None:
    if top is not None and top < 1:
        raise HdpsumError(f"top must be 1 or more, not {top}")
