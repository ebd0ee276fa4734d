"""What a run changed in one topic, as the morning's reader wants to hear it."""

from collections.abc import Iterator, Mapping
from datetime import date
from itertools import zip_longest
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.store.change_log import DISCOVERED

Tables = Mapping[str, pa.Table]  # a topic's published tables, less the empty ones
Row = dict[str, Any]

KIND_OF_EVENT = {
    "split": "aspect_split",
    "merge": "aspect_merged",
    "death": "aspect_ended",
    "revival": "aspect_revived",
}
EVENT_OF_STATUS = {"merged": "merge", "ended": "death"}


class Change(NamedTuple):
    """A row of the `changes` table, less its snapshot and topic."""

    kind: str
    date: date | None
    text: str | None = None
    article_id: str | None = None
    aspect_id: int | None = None


def list_changes(before: Tables, after: Tables) -> list[Change]:
    """Compare a topic's tables. A new topic is one change, rather than one for each of its entries."""
    if not before:
        [topic] = after["topics"].select(["last_date", "origin"]).to_pylist()
        return [Change("topic_added", topic["last_date"], DISCOVERED if topic["origin"] == DISCOVERED else None)]
    aspects = {row["aspect_id"]: row for row in _rows(after, "aspects")}
    aspect_changes = list(_aspect_changes(before, after, aspects))
    return [*_entry_changes(before, after), *_without_echoes(aspect_changes, aspects)]


def _entry_changes(before: Tables, after: Tables) -> Iterator[Change]:
    old, new = _entries(before), _entries(after)
    for day in sorted(old.keys() | new.keys()):
        was, now = old.get(day, {}), new.get(day, {})
        left = [row for text, row in was.items() if text not in now]
        joined = [row for text, row in now.items() if text not in was]
        for dropped, added in zip_longest(left, joined):
            if added:
                kind, row = "entry_replaced" if dropped else "entry_added", added
            else:
                kind, row = "entry_dropped", dropped
            yield Change(kind, day, row["text"], row["article_id"], row["aspect_id"])


def _entries(tables: Tables) -> dict[date, dict[str, Row]]:
    """The timeline's rows, by day and then by text."""
    days: dict[date, dict[str, Row]] = {}
    for row in _rows(tables, "timelines"):
        days.setdefault(row["date"], {})[row["text"]] = row
    return days


def _without_echoes(changes: list[Change], aspects: dict[int, Row]) -> Iterator[Change]:
    """A child that ends or revives with its parent is no further news. Each birth is, since it brings a new id."""
    told = {(change.kind, change.date, change.aspect_id) for change in changes if change.kind != "aspect_born"}
    parents: dict[int | None, int] = {aspect_id: row["parent_id"] for aspect_id, row in aspects.items()}
    return (change for change in changes if (change.kind, change.date, parents[change.aspect_id]) not in told)


def _aspect_changes(before: Tables, after: Tables, aspects: dict[int, Row]) -> Iterator[Change]:
    old_events = _events(before)
    reported = set()
    for (aspect_id, event), epochs in _events(after).items():
        # Counted, not matched by date: a late article may shift an event that was already reported.
        for epoch in epochs[len(old_events.get((aspect_id, event), ())) :]:
            reported.add((aspect_id, event))
            yield Change(KIND_OF_EVENT[event], epoch, aspects[aspect_id]["label"], aspect_id=aspect_id)

    old_statuses = {row["aspect_id"]: row["status"] for row in _rows(before, "aspects")}
    for aspect_id in sorted(aspects.keys() - old_statuses.keys()):
        yield Change("aspect_born", aspects[aspect_id]["first_date"], aspects[aspect_id]["label"], aspect_id=aspect_id)

    # A sub-story may also end with no event, as when its articles are retracted.
    for aspect_id, old_status in old_statuses.items():
        now = aspects[aspect_id]
        ending = EVENT_OF_STATUS.get(now["status"])
        if ending and now["status"] != old_status and (aspect_id, ending) not in reported:
            yield Change(KIND_OF_EVENT[ending], now["last_date"], now["label"], aspect_id=aspect_id)


def _events(tables: Tables) -> dict[tuple[int, str], list[date]]:
    """For each sub-story and event, the epochs in which it happened."""
    events: dict[tuple[int, str], list[date]] = {}
    if "aspect_weights" in tables:
        eventful = tables["aspect_weights"].filter(pc.field("event").isin(list(KIND_OF_EVENT)))
        for row in eventful.sort_by("epoch").to_pylist():
            events.setdefault((row["aspect_id"], row["event"]), []).append(row["epoch"])
    return events


def _rows(tables: Tables, name: str) -> list[Row]:
    return tables[name].to_pylist() if name in tables else []
