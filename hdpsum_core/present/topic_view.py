"""One topic's rows, arranged for reading."""

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import pyarrow as pa

from hdpsum_core.arrays import ascending
from hdpsum_core.errors import HdpsumError
from hdpsum_core.store.reader import Output

Row = dict[str, Any]

_NEAREST_NAMES = 3


class DaySentences(NamedTuple):
    """The sentences of one timeline day, or of one epoch's update."""

    date: date
    sentences: list[Row]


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
    """One topic of an output. Each table is read when it is first needed."""

    output: Output
    name: str

    @cached_property
    def facts(self) -> Row:
        """The topic's row of the `topics` table."""
        return self.read("topics").to_pylist()[0]

    @cached_property
    def timeline(self) -> list[DaySentences]:
        """The timeline's days, earliest first."""
        return by_day(self.read("timelines"), "date")

    @cached_property
    def updates(self) -> list[DaySentences]:
        """Each epoch's update, newest first."""
        return by_day(self.read("updates"), "epoch")[::-1]

    @cached_property
    def aspects(self) -> dict[int, Row]:
        """The rows of the `aspects` table by id, merged and empty ones too."""
        return {row["aspect_id"]: row for row in self.read("aspects").to_pylist()}

    @cached_property
    def tree(self) -> list[SubStory]:
        """The sub-stories that hold any text, largest first. An only part is left out: it repeats its whole."""
        rows = sorted(self.aspects.values(), key=lambda row: (-row["share"], row["aspect_id"]))
        nodes = {row["aspect_id"]: SubStory(row) for row in rows if row["share"]}
        top: list[SubStory] = []
        for node in nodes.values():
            parent = nodes.get(node.row["parent_id"])
            siblings = parent.parts if parent else top
            siblings.append(node)
        for node in nodes.values():
            while len(node.parts) == 1:
                node.parts = node.parts[0].parts
        return top

    def lineage(self, aspect_id: int | None) -> list[int]:
        """The sub-stories that an aspect's sentences now belong to, from the top level down."""
        row = self.aspects.get(aspect_id or 0)
        if row is None:
            return []
        if row["merged_into"]:
            return self.lineage(row["merged_into"])
        return [*self.lineage(row["parent_id"]), row["aspect_id"]]

    def read(self, table: str) -> pa.Table:
        """The topic's rows of a table."""
        return self.output.read(table, [self.name])


def by_day(sentences: pa.Table, column: str) -> list[DaySentences]:
    """Sentences grouped by a column of dates, earliest first."""
    rows = ascending(sentences, column, "position").to_pylist()
    return [DaySentences(day, list(members)) for day, members in groupby(rows, itemgetter(column))]


def walk(nodes: Sequence[SubStory], depth: int = 0) -> Iterator[tuple[int, SubStory]]:
    """Each sub-story with its depth, followed by its parts."""
    for node in nodes:
        yield depth, node
        yield from walk(node.parts, depth + 1)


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
