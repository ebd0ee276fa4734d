"""Sends each article to its topics: by query, by its topic column, or to the sole topic."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.archive.schema import Rows
from hdpsum_core.articles.identity import IDENTIFIED, identify
from hdpsum_core.articles.sort_keys import sort_keys_of
from hdpsum_core.articles.topic_index import distinct_rows
from hdpsum_core.routing.matching import TopicMatcher
from hdpsum_core.routing.topics_file import parse_topics
from hdpsum_core.settings import Settings
from hdpsum_core.store.blobs import BlobStore
from hdpsum_core.store.tables import conform

SOLE_TOPIC = "all"  # the name of an input that has neither a topic column nor queries
ROUTED = pa.schema([*IDENTIFIED, ("topic", pa.string()), ("sort_key", pa.int64())])


@dataclass(frozen=True)
class Router:
    """With `queries`, they decide the topics. Without, the topic column does if `by_column`."""

    settings: Settings
    blobs: BlobStore
    queries: dict[str, str] | None
    by_column: bool = False
    retired: tuple[str, ...] = ()
    index: tuple[str, ...] = ()  # the blobs of the topic index

    def route(self, rows: Rows) -> Rows:
        """Articles become ROUTED rows, one for each of their topics, and the counts say where each went."""
        routed = self._by_name(rows) if self.queries is None else self._by_query(rows)
        return routed._replace(counts=rows.counts + routed.counts + Counter(rejected=len(routed.rejects)))

    def _by_name(self, rows: Rows) -> Rows:
        articles, rejects = rows.articles, rows.rejects
        if self.by_column:
            nameless = articles.filter(articles["topic"].is_null())
            rejects = pa.concat_tables([rejects, conform(nameless, rejects.schema, reason="no topic")])
            articles = articles.filter(articles["topic"].is_valid())
        topics = articles["topic"].fill_null(SOLE_TOPIC)
        is_retired = pc.is_in(topics, pa.array(self.retired, pa.string()))
        routed = _routed(identify(articles, self.settings.epoch), topics).filter(pc.invert(is_retired))
        return Rows(routed, rejects, Counter(in_topics=len(routed), in_dropped_topics=len(articles) - len(routed)))

    def _by_query(self, rows: Rows) -> Rows:
        identified = identify(rows.articles, self.settings.epoch)
        matches = self._matcher.match(rows.articles).select(["row", "topic"])
        former = self._former_topics(identified, matches)
        routed = pa.concat_tables(
            [
                _routed(identified.take(matches["row"]), matches["topic"]),
                _routed(identified.take(former["row"]), former["topic"], off_topic=True),
            ]
        )
        matched = pc.count_distinct(matches["row"]).as_py()
        return Rows(routed, rows.rejects, Counter(in_topics=matched, in_no_topic=len(identified) - matched))

    def _former_topics(self, identified: pa.Table, matches: pa.Table) -> pa.Table:
        """The topics that hold an earlier version of an article which no longer matches their query."""
        rows = pa.table({"row": np.arange(len(identified)), "identity": identified["identity"]})
        held = self._held.filter(pc.is_in(self._held["identity"], identified["identity"]))
        pairs = rows.join(held, "identity", join_type="inner", use_threads=False).select(["row", "topic"])
        return pairs.join(matches, ["row", "topic"], join_type="left anti", use_threads=False)

    @cached_property
    def _matcher(self) -> TopicMatcher:
        return TopicMatcher(parse_topics(self.queries or {}), self.settings.language)

    @cached_property
    def _held(self) -> pa.Table:
        """The `identity` of each article that one of these queries' topics already holds, with that `topic`."""
        held = distinct_rows(map(self.blobs.get_rows, self.index)).select(["identity", "topic"])
        return held.filter(pc.is_in(held["topic"], pa.array(list(self.queries or ()), pa.string())))


def _routed(identified: pa.Table, topics: pa.ChunkedArray, off_topic: bool = False) -> pa.Table:
    rows = identified.append_column("topic", topics).append_column("sort_key", pa.array(sort_keys_of(identified)))
    return conform(rows, ROUTED, off_topic=off_topic)
