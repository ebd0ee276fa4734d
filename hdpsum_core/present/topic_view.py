"""One topic's rows, arranged for reading."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import ascending
from hdpsum_core.present.importance import estimate_importance
from hdpsum_core.present.ranges import ALL_DAYS, DayRange
from hdpsum_core.store.reader import Output

Row = dict[str, Any]

TOPICS_PER_READ = 500


class DaySentences(NamedTuple):
    """The sentences of one timeline day, or of one epoch's update."""

    date: date
    sentences: list[Row]

    @property
    def rank(self) -> int:
        """A timeline day's `date_rank`."""
        return self.sentences[0]["date_rank"]

    @property
    def importance(self) -> float:
        """An update's `importance`."""
        return max(sentence["importance"] for sentence in self.sentences)


@dataclass
class SubStory:
    """A row of the `aspects` table, and the sub-stories below it."""

    row: Row
    parts: list["SubStory"] = field(default_factory=list)

    @property
    def id(self) -> int:
        """The sub-story's `aspect_id`."""
        return self.row["aspect_id"]


@dataclass(frozen=True)
class TopicView:
    """One topic of an output, within a range of days. A table that is not `loaded` is read when it is needed."""

    output: Output
    name: str
    days: DayRange = ALL_DAYS
    loaded: Mapping[str, pa.Table] = field(default_factory=dict)

    @cached_property
    def facts(self) -> Row:
        """The topic's row of the `topics` table."""
        return self.read("topics").to_pylist()[0]

    @property
    def title(self) -> str:
        """What people call the topic."""
        return self.facts["title"] or self.name

    @cached_property
    def timeline(self) -> list[DaySentences]:
        """The timeline's days, earliest first."""
        return by_day(self.read_in_range("timelines"), "date")

    @cached_property
    def updates(self) -> list[DaySentences]:
        """Each epoch's update, newest first."""
        return self.latest_updates(None)

    def latest_updates(self, count: int | None) -> list[DaySentences]:
        """The `count` latest updates, or all, newest first. Every sentence has an importance."""
        rows = self.read_in_range("updates")
        epochs = rows["epoch"].unique().sort("descending")[:count]
        rows = rows.filter(pc.is_in(rows["epoch"], epochs))
        if rows["importance"].null_count:
            epoch = self.output.manifest.settings.epoch
            rows = estimate_importance(rows, self.read("timelines"), self.read("topics"), epoch)
        return by_day(rows, "epoch")[::-1]

    @cached_property
    def aspects(self) -> dict[int, Row]:
        """The rows of the `aspects` table by id, merged and empty ones too."""
        return {row["aspect_id"]: row for row in self.read("aspects").to_pylist()}

    @cached_property
    def tree(self) -> list[SubStory]:
        """The sub-stories that hold any text, in reading order. An only part is left out: it repeats its whole."""
        rows = [row for row in self.read_in_range("aspects").to_pylist() if row["share"]]
        nodes = {row["aspect_id"]: SubStory(row) for row in rows}
        top: list[SubStory] = []
        for node in nodes.values():
            parent = nodes.get(node.row["parent_id"])
            siblings = parent.parts if parent else top
            siblings.append(node)
        top = _in_reading_order(top)
        for node in nodes.values():
            while len(node.parts) == 1:
                node.parts = node.parts[0].parts
        return top

    @cached_property
    def chapters(self) -> list[SubStory]:
        """The main sub-stories in reading order, without their parts."""
        rows = chapters_among(list(self.aspects.values()))
        in_range = set(self.read_in_range("aspects")["aspect_id"].to_pylist())
        return [SubStory(row) for row in rows if row["aspect_id"] in in_range]

    def lineage(self, aspect_id: int | None) -> list[int]:
        """The sub-stories that an aspect's sentences now belong to, from the top level down."""
        row = self.aspects.get(aspect_id or 0)
        if row is None:
            return []
        if row["merged_into"]:
            return self.lineage(row["merged_into"])
        return [*self.lineage(row["parent_id"]), row["aspect_id"]]

    def read(self, table: str) -> pa.Table:
        """All the topic's rows of a table."""
        return self.loaded[table] if table in self.loaded else self.output.read(table, [self.name])

    def read_in_range(self, table: str) -> pa.Table:
        """Those of the rows that have a day in the view's range."""
        rows = self.read(table)
        if not self.days.is_bounded:
            return rows
        return rows.filter(self.days.condition(table, self.output.manifest.settings.epoch))


def topic_views(
    output: Output, names: Sequence[str], tables: Sequence[str], days: DayRange = ALL_DAYS
) -> Iterator[TopicView]:
    """A view of each topic. Its `tables` are read for many topics at once, which is far cheaper than one by one."""
    for start in range(0, len(names), TOPICS_PER_READ):
        batch = names[start : start + TOPICS_PER_READ]
        rows = {table: by_topic(output.read(table, batch)) for table in tables}
        no_rows = {table: output.schema(table).empty_table() for table in tables}
        for name in batch:
            loaded = {table: rows[table].get(name, no_rows[table]) for table in tables}
            yield TopicView(output, name, days, loaded)


def by_topic(rows: pa.Table) -> dict[str, pa.Table]:
    """A table's rows for each topic that has any."""
    rows = ascending(rows, "topic")
    parts = {}
    start = 0
    for topic in rows["topic"].value_counts().to_pylist():  # in the order of the rows
        parts[topic["values"]] = rows.slice(start, topic["counts"])
        start += topic["counts"]
    return parts


def by_day(sentences: pa.Table, column: str) -> list[DaySentences]:
    """Sentences grouped by a column of dates, earliest first."""
    rows = ascending(sentences, column, "position").to_pylist()
    return [DaySentences(day, list(members)) for day, members in groupby(rows, itemgetter(column))]


def best_days(timeline: Sequence[DaySentences], count: int | None) -> list[DaySentences]:
    """The `count` best-ranked days of a timeline, or all of them, earliest first."""
    best = sorted(timeline, key=lambda day: day.rank)[:count]
    return sorted(best, key=lambda day: day.date)


def best_updates(updates: Sequence[DaySentences], count: int | None) -> list[DaySentences]:
    """The `count` most important updates, or all of them, earliest first. Of equal ones, the later wins."""
    best = sorted(updates, key=lambda update: (update.importance, update.date), reverse=True)[:count]
    return sorted(best, key=lambda update: update.date)


def chapters_among(aspects: Sequence[Row]) -> list[Row]:
    """A topic's ranked sub-stories by rank or, if none has a rank, its top-level ones by share."""
    living = [row for row in aspects if row["share"]]
    if ranked := [row for row in living if row.get("rank")]:
        return sorted(ranked, key=itemgetter("rank"))
    top_level = [row for row in living if row["parent_id"] is None]
    return sorted(top_level, key=lambda row: (-row["share"], row["aspect_id"]))


def walk(nodes: Sequence[SubStory], depth: int = 0) -> Iterator[tuple[int, SubStory]]:
    """Each sub-story with its depth, followed by its parts."""
    for node in nodes:
        yield depth, node
        yield from walk(node.parts, depth + 1)


def _in_reading_order(nodes: list[SubStory]) -> list[SubStory]:
    """Siblings by the best rank in each branch, and then by share. Their parts are sorted too."""

    def order(node: SubStory) -> tuple[float, float, int]:
        best_rank = min(member.row.get("rank") or math.inf for _, member in walk([node]))
        return best_rank, -node.row["share"], node.id

    for node in nodes:
        node.parts = _in_reading_order(node.parts)
    return sorted(nodes, key=order)
