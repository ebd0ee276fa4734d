"""The rows that a reader asks for: of a table, for some topics, in a range, on the most important days."""

import difflib
from collections.abc import Sequence
from datetime import UTC, date, datetime, time

import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import ascending, dense_ids, ranks_within
from hdpsum_core.errors import HdpsumError, StoreError
from hdpsum_core.present.importance import estimate_importance
from hdpsum_core.present.ranges import ALL_DAYS, DayRange
from hdpsum_core.store.reader import Output
from hdpsum_core.store.tables import SCHEMAS

ORDERS = {
    "timelines": ("topic", "date", "position"),
    "updates": ("topic", "epoch", "position"),
    "aspects": ("topic", "aspect_id"),
    "aspect_weights": ("topic", "aspect_id", "epoch"),
    "topics": ("topic",),
    "articles": ("topic", "published", "article_id"),
    "changes": ("snapshot", "topic", "date", "kind"),
    "rejects": ("file", "row"),
}
_NEAREST_NAMES = 3


def select_rows(
    output: Output, table: str, topic: str | None = None, top: int | None = None, days: DayRange = ALL_DAYS
) -> pa.Table:
    """A table's rows in reading order: perhaps one topic's, within a range, or on each topic's `top` days there."""
    if table not in SCHEMAS:
        raise HdpsumError(f"no table {table!r}; the tables are {', '.join(SCHEMAS)}")
    if topic is not None and table == "rejects":
        raise HdpsumError("rejects belong to no topic: leave out --topic")
    if top and table not in ("timelines", "updates"):
        raise HdpsumError("--top counts days: it needs --table timelines or updates")
    topics = None if topic is None else [current_topic(output, topic)]
    rows = ascending(read_within(output, table, topics, days), *ORDERS[table])
    if not top:
        return rows
    if table == "timelines":
        return rows.filter(_on_best_days(rows, "date", pc.negate(rows["date_rank"]), top))
    importance = with_importance(output, rows)["importance"]
    return rows.filter(_on_best_days(rows, "epoch", importance, top))


def read_within(output: Output, table: str, topics: Sequence[str] | None, days: DayRange) -> pa.Table:
    """A table's rows in a range, for some topics or for all."""
    condition = days.condition(table, output.manifest.settings.epoch)
    if topics is None and days.is_bounded:
        return scan(output, table, condition)
    return output.read(table, topics).filter(condition)


def scan(
    output: Output, table: str, condition: pc.Expression | None = None, columns: list[str] | None = None
) -> pa.Table:
    """Some rows and columns of a table, for all topics. The others are never held in memory."""
    try:
        return output.dataset(table).to_table(columns, condition)
    except (OSError, pa.ArrowInvalid) as problem:
        raise StoreError(f"cannot read the {table} of {output.location}: {' '.join(str(problem).split())}") from problem


def with_importance(output: Output, updates: pa.Table) -> pa.Table:
    """The updates, with an estimate wherever an older hdpsum stored no `importance`."""
    if not updates["importance"].null_count:
        return updates
    names = updates["topic"].unique().to_pylist()
    timelines = output.read("timelines", names)
    topics = output.read("topics", names)
    return estimate_importance(updates, timelines, topics, output.manifest.settings.epoch)


def select_changes(output: Output, topic: str | None, since: date | None, days: DayRange) -> pa.Table:
    """The changes that runs have made since a day (UTC), or else those of the last run, to the days of a range."""
    log = output.read("changes")
    if topic is not None:  # a dropped topic lives on in the log
        logged_topics = log["topic"].drop_null().unique().to_pylist()
        log = log.filter(pc.field("topic") == find_topic(topic, sorted({*output.topics, *logged_topics})))
    if since:
        midnight = datetime.combine(since, time(), UTC)
        log = log.filter(pc.field("committed_at") >= pa.scalar(midnight))
    else:
        log = log.filter(pc.field("snapshot") == output.snapshot)
    log = log.filter(days.condition("changes", output.manifest.settings.epoch))
    return ascending(log, *ORDERS["changes"])


def current_topic(output: Output, name: str) -> str:
    """The topic of that name, or the one that it has merged into."""
    topic = find_topic(name, list(output.merged_into))
    while survivor := output.merged_into.get(topic):
        topic = survivor
    return topic


def find_topic(name: str, names: Sequence[str]) -> str:
    """The topic of that name, in any letter case. A mistyped one is refused with the nearest names."""
    if name in names:
        return name
    wanted = name.casefold()
    alike = [known for known in names if known.casefold() == wanted]
    if len(alike) == 1:
        return alike[0]

    def distance(known: str) -> tuple[bool, float]:
        """Names that hold the typed one come first."""
        folded = known.casefold()
        likeness = difflib.SequenceMatcher(None, wanted, folded).ratio()
        return wanted not in folded, -likeness

    if not names:
        raise HdpsumError(f"no topic {name!r}; the output has no topics")
    nearest = sorted(names, key=distance)[:_NEAREST_NAMES]
    raise HdpsumError(f"no topic {name!r}; the nearest: {', '.join(map(repr, nearest))}")


def _on_best_days(sentences: pa.Table, column: str, scores: pa.ChunkedArray, count: int) -> pa.Array:
    """Which sentences are on one of their topic's `count` days of highest score. Of equal days, the later wins."""
    rows = pa.table({"topic": sentences["topic"], "day": sentences[column], "score": scores})
    days = rows.group_by(["topic", "day"], use_threads=False).aggregate([("score", "max")])
    days = days.sort_by([("topic", "ascending"), ("score_max", "descending"), ("day", "descending")])
    places = ranks_within(dense_ids(days["topic"].to_numpy()))  # (days,) from 0 within each topic
    best = set(_topic_days(days.filter(places < count)))
    return pa.array([topic_day in best for topic_day in _topic_days(rows)], pa.bool_())


def _topic_days(rows: pa.Table) -> list[tuple[str, date]]:
    return list(zip(rows["topic"].to_pylist(), rows["day"].to_pylist(), strict=True))
