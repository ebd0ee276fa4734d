"""What a run changed in one topic, as the morning's reader wants to hear it."""

from collections.abc import Iterator
from datetime import date
from itertools import zip_longest
from typing import Any, NamedTuple

import pyarrow.compute as pc

from hdpsum_core.store.blobs import Bundle

KIND_OF_EVENT = {
    "split": "aspect_split",
    "merge": "aspect_merged",
    "death": "aspect_ended",
    "revival": "aspect_revived",
}


class Change(NamedTuple):
    kind: str
    date: date | None
    text: str | None = None
    article_id: str | None = None
    aspect_id: int | None = None


def list_changes(before: Bundle, after: Bundle) -> list[Change]:
    """A new topic is one change, rather than one for each of its entries."""
    if not before:
        return [Change("topic_added", after["topics"]["last_date"][0].as_py())]
    aspects = {row["aspect_id"]: row for row in _rows(after, "aspects")}
    return [*_entry_changes(before, after), *_without_echoes(list(_aspect_changes(before, after, aspects)), aspects)]


def _entry_changes(before: Bundle, after: Bundle) -> Iterator[Change]:
    old, new = _entries(before), _entries(after)
    for day in sorted(old.keys() | new.keys()):
        was, now = old.get(day, {}), new.get(day, {})
        left, joined = (
            [row for text, row in one.items() if text not in other] for one, other in ((was, now), (now, was))
        )
        for dropped, added in zip_longest(left, joined):
            kind = "entry_replaced" if added and dropped else "entry_added" if added else "entry_dropped"
            row: Any = added or dropped
            yield Change(kind, day, row["text"], row["article_id"], row["aspect_id"])


def _entries(tables: Bundle) -> dict[date, dict[str, dict[str, Any]]]:
    days: dict[date, dict[str, dict[str, Any]]] = {}
    for row in _rows(tables, "timelines"):
        days.setdefault(row["date"], {})[row["text"]] = row
    return days


def _without_echoes(changes: list[Change], aspects: dict[int, dict[str, Any]]) -> Iterator[Change]:
    """A child that ends or revives with its parent is no further news. Each birth is, since it brings a new id."""
    told = {(change.kind, change.date, change.aspect_id) for change in changes if change.kind != "aspect_born"}
    parents: dict[int | None, int] = {aspect_id: row["parent_id"] for aspect_id, row in aspects.items()}
    return (change for change in changes if (change.kind, change.date, parents[change.aspect_id]) not in told)


def _aspect_changes(before: Bundle, after: Bundle, aspects: dict[int, dict[str, Any]]) -> Iterator[Change]:
    old, new = _events(before), _events(after)
    for (aspect_id, event), epochs in new.items():
        # Counted, not matched by date: a late article may shift an event that was already reported.
        for epoch in epochs[len(old.get((aspect_id, event), ())) :]:
            yield Change(KIND_OF_EVENT[event], epoch, aspects[aspect_id]["label"], aspect_id=aspect_id)
    for aspect_id in sorted(aspects.keys() - {row["aspect_id"] for row in _rows(before, "aspects")}):
        yield Change("aspect_born", aspects[aspect_id]["first_date"], aspects[aspect_id]["label"], aspect_id=aspect_id)
    for was in _rows(before, "aspects"):
        now = aspects[was["aspect_id"]]
        event = {"merged": "merge", "ended": "death"}.get(now["status"])
        told = len(new.get((now["aspect_id"], event), ())) > len(old.get((now["aspect_id"], event), ()))
        if event and now["status"] != was["status"] and not told:
            yield Change(KIND_OF_EVENT[event], now["last_date"], now["label"], aspect_id=now["aspect_id"])


def _events(tables: Bundle) -> dict[tuple[int, Any], list[date]]:
    events: dict[tuple[int, Any], list[date]] = {}
    if "aspect_weights" in tables:
        for row in (
            tables["aspect_weights"].filter(pc.field("event").isin(list(KIND_OF_EVENT))).sort_by("epoch").to_pylist()
        ):
            events.setdefault((row["aspect_id"], row["event"]), []).append(row["epoch"])
    return events


def _rows(tables: Bundle, name: str) -> list[dict[str, Any]]:
    return tables[name].to_pylist() if name in tables else []
