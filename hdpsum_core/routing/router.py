"""Derives the topics from the article store: by query, by the topic column, by discovery, or as the sole topic."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.articles.chunks import HEADS, Chunk, Fate, has_fate, save_chunk, with_heads
from hdpsum_core.articles.members import MEMBERS, as_members
from hdpsum_core.articles.revision import Revision
from hdpsum_core.articles.sort_keys import sort_keys_of
from hdpsum_core.routing.discover.state import Discovered, StoryTopics
from hdpsum_core.routing.matching import TopicMatcher
from hdpsum_core.routing.topics_file import parse_topics
from hdpsum_core.settings import Settings
from hdpsum_core.store.definitions import Definitions, load_definitions
from hdpsum_core.store.manifest import Naming
from hdpsum_core.store.tables import conform

SOLE_TOPIC = "all"  # the name of an input that has neither a topic column nor queries
ARRIVAL_COUNTS = {Fate.REPEAT: "seen_before", Fate.RETRACTED: "seen_before", Fate.SUPERSEDED: "superseded"}


class Routed(NamedTuple):
    """What has come of one chunk."""

    chunk: Chunk | None  # as it is to be kept; None if no row is left
    moves: pa.Table  # MEMBERS, with their `topic` and `sort_key`
    row_counts: Counter[str]  # where tonight's rows went
    article_counts: Counter[str]  # once for each topic: the arrivals that join none, and the departures
    purged: set[str]  # the topics that lose a retracted article


class _Move(NamedTuple):
    row: int  # of the chunk
    topic: str
    leaves: bool


@dataclass(frozen=True)
class Router:
    """Works out each row's topics, and sends a topic the articles that join it or leave it."""

    revision: Revision
    settings: Settings
    naming: Naming
    definitions: str | None  # their blob
    new_queries: frozenset[str] = frozenset()  # these are tried on every article
    resent: frozenset[str] = frozenset()  # the topics that are sent all their members
    discovered: Discovered = field(default_factory=Discovered)

    @property
    def chunks(self) -> list[int]:
        """The numbers of the chunks that must be routed."""
        if self.new_queries or self.resent or self.discovered.renamed:
            return list(range(len(self.revision.chunks)))
        return sorted({*self.revision.changing_chunks, *self.discovered.chunks})

    def route(self, number: int) -> Routed:
        """Route one chunk, and save it again if its rows have changed."""
        chunk = self.revision.chunks[number]
        saved = self.revision.blobs.get_rows(chunk.heads)
        heads = self.revision.heads(number)
        texts = self.revision.texts(number)
        members = as_members(heads, texts, self.settings)
        is_current = has_fate(heads, Fate.CURRENT)
        is_changed = heads["is_changed"].to_numpy()
        is_fresh = (number >= self.revision.first_new) | (is_changed & is_current)

        # Each of these has a list of topics for each row.
        before = [self._live(topics) for topics in saved["topics"].to_pylist()]
        matched = self._topics_of(heads, members, before, is_fresh, is_current)
        after = [topics if current else [] for topics, current in zip(matched, is_current, strict=True)]

        moves = self._moves_between(before, after, is_changed)
        is_retracted = has_fate(heads, Fate.RETRACTED)
        purged = {topic for row in np.flatnonzero(is_retracted) for topic in before[row]}
        article_counts = Counter("removed" if is_retracted[move.row] else "replaced" for move in moves if move.leaves)
        row_counts: Counter[str] = Counter()
        if number >= self.revision.first_tonights:
            fates = heads["fate"].to_pylist()
            for fate, named, own in zip(fates, heads["named_topics"].to_pylist(), matched, strict=True):
                row_counts[self._row_fate(fate, named, own)] += 1
                if fate in ARRIVAL_COUNTS:
                    article_counts[ARRIVAL_COUNTS[fate]] += len(own)

        topics = pa.array(after, HEADS.field("topics").type)
        heads = conform(heads.drop_columns("topics").append_column("topics", topics), HEADS)
        kept = self._saved_again(chunk, saved, heads, texts)
        return Routed(kept, _as_table(moves, members), row_counts, +article_counts, purged)

    def _moves_between(self, before: list[list[str]], after: list[list[str]], is_changed: np.ndarray) -> list[_Move]:
        """The moves that take each row from its old topics to its new ones. A changed row joins them all again."""
        moves = []
        for row, (old, new) in enumerate(zip(before, after, strict=True)):
            for topic in new:
                if is_changed[row] or topic not in old or self._is_resent(topic):
                    moves.append(_Move(row, topic, leaves=False))
            for topic in old:
                # A topic with a new query starts again, and so has nothing to give up.
                if topic not in new and topic not in self.new_queries:
                    moves.append(_Move(row, topic, leaves=True))
        return moves

    def _topics_of(
        self, heads: pa.Table, members: pa.Table, before: list[list[str]], is_fresh: np.ndarray, is_current: np.ndarray
    ) -> list[list[str]]:
        """Each row's topics. A fresh row is routed from scratch, and any other current one meets the new queries."""
        topics = [set(old) - self.new_queries for old in before]
        named = heads["named_topics"].to_pylist()
        # A recovered text has lost its page furniture, so a query might miss it. It stays where it was.
        is_recovered = heads["is_recovered"].to_numpy()
        for row in np.flatnonzero(is_fresh):
            if self.naming == "sole":
                given = [SOLE_TOPIC]
            elif self.naming == "column":
                given = named[row]
            else:
                given = (before[row] or named[row]) if is_recovered[row] else []
            topics[row] = set(self._live(given)) - self.new_queries

        meets_all = is_fresh & ~is_recovered
        if meets_all.any():
            _add_matches(topics, self._all_queries, members, meets_all)
        _add_matches(topics, self._new_queries, members, is_current & ~meets_all)

        if self._stories:
            for own, by_column, story in zip(topics, named, self._stories.of(heads["key"]), strict=True):
                old_stories = (own & self._stories.names).difference(by_column if self.naming else ())
                own -= old_stories
                own.update(self._live([story]) if story else ())
        return [sorted(each) for each in topics]

    def _row_fate(self, fate: int, named: list[str], topics: list[str]) -> str:
        if fate == Fate.WAITING:
            return "set_aside"
        if topics:
            return "in_topics"
        return "in_dropped_topics" if self.naming and (named or self.naming == "sole") else "in_no_topic"

    def _saved_again(self, chunk: Chunk, saved: pa.Table, heads: pa.Table, texts: pa.Table) -> Chunk | None:
        stays = ~has_fate(heads, Fate.REPEAT, Fate.RETRACTED)
        if not stays.any():
            return None
        if not stays.all():
            return save_chunk(self.revision.blobs, heads.filter(stays), texts.filter(stays))
        return chunk if heads.equals(saved) else with_heads(self.revision.blobs, chunk, heads)

    def _live(self, topics: list[str]) -> list[str]:
        """Those that have been neither dropped nor renamed."""
        retired, renamed = self._definitions.retired, self.discovered.renamed
        return [topic for topic in topics if topic not in retired and topic not in renamed]

    def _is_resent(self, topic: str) -> bool:
        return topic in self.resent or topic in self.new_queries

    @cached_property
    def _definitions(self) -> Definitions:
        return load_definitions(self.revision.blobs, self.definitions)

    @cached_property
    def _stories(self) -> StoryTopics | None:
        saved = self.discovered.saved
        return StoryTopics(self.revision.blobs, saved, self._definitions.queries) if saved else None

    @cached_property
    def _all_queries(self) -> TopicMatcher | None:
        return self._matcher(self._definitions.queries)

    @cached_property
    def _new_queries(self) -> TopicMatcher | None:
        return self._matcher({name: self._definitions.queries[name] for name in self.new_queries})

    def _matcher(self, queries: dict[str, str]) -> TopicMatcher | None:
        return TopicMatcher(parse_topics(queries), self.settings.language) if queries else None


def _add_matches(topics: list[set[str]], matcher: TopicMatcher | None, members: pa.Table, is_tried: np.ndarray) -> None:
    """Add to each row's `topics` those whose queries it matches, if the mask marks it."""
    tried = np.flatnonzero(is_tried)
    if matcher and len(tried):
        matches = matcher.match(members.take(tried))
        for row, topic in zip(tried[matches["row"].to_numpy()], matches["topic"].to_pylist(), strict=True):
            topics[row].add(topic)


def _as_table(moves: list[_Move], members: pa.Table) -> pa.Table:
    """The member of each move, with its topic. One that leaves takes along only what finds it there."""
    moving = members.take(pa.array([move.row for move in moves], pa.int64()))
    is_leaving = pa.array([move.leaves for move in moves], pa.bool_())
    columns = {name: moving[name] for name in MEMBERS.names} | {"leaves": is_leaving}
    for name in "title", "url", "source", "kept", "text":
        columns[name] = pc.if_else(is_leaving, None, moving[name])
    topics = pa.array([move.topic for move in moves], pa.string())
    return pa.table(columns | {"topic": topics, "sort_key": sort_keys_of(moving)})
