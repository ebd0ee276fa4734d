"""Sends each article to its topics: by query, by its topic column, or to the sole topic."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.archive.schema import Rows
from hdpsum_core.articles.identity import MARKED, SOLE_TOPIC, mark_articles
from hdpsum_core.articles.index import distinct_rows
from hdpsum_core.routing.matching import TopicMatcher
from hdpsum_core.routing.topics_file import parse_topics
from hdpsum_core.settings import Settings
from hdpsum_core.store.blobs import BlobStore
from hdpsum_core.store.tables import conform

ROUTED = MARKED.append(pa.field("topic", pa.string()))


@dataclass(frozen=True)
class Router:
    settings: Settings
    blobs: BlobStore
    queries: dict[str, str] | None
    by_column: bool = False
    retired: tuple[str, ...] = ()
    index: tuple[str, ...] = ()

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
        routed = mark_articles(articles, self.settings.epoch).append_column("topic", topics)
        routed = routed.filter(pc.invert(pc.is_in(topics, pa.array(self.retired, pa.string()))))
        return Rows(routed, rejects, Counter(in_topics=len(routed), in_dropped_topics=len(articles) - len(routed)))

    def _by_query(self, rows: Rows) -> Rows:
        articles, marked = rows.articles, mark_articles(rows.articles, self.settings.epoch)
        matches = self._matcher.match(articles).select(["row", "topic"])
        parts = [(matches, False), (self._former_topics(marked, matches), True)]
        routed = pa.concat_tables(
            conform(marked.take(pairs["row"]).append_column("topic", pairs["topic"]), ROUTED, off_topic=off_topic)
            for pairs, off_topic in parts
        )
        matched = pc.count_distinct(matches["row"]).as_py()
        return Rows(routed, rows.rejects, Counter(in_topics=matched, in_no_topic=len(articles) - matched))

    def _former_topics(self, marked: pa.Table, matches: pa.Table) -> pa.Table:
        """The topics that hold an earlier version of an article which no longer matches their query."""
        rows = pa.table({"row": np.arange(len(marked)), "identity": marked["identity"]})
        held = self._held.filter(pc.is_in(self._held["identity"], marked["identity"]))
        pairs = rows.join(held, "identity", join_type="inner", use_threads=False).select(["row", "topic"])
        return pairs.join(matches, ["row", "topic"], join_type="left anti", use_threads=False)

    @cached_property
    def _matcher(self) -> TopicMatcher:
        return TopicMatcher(parse_topics(self.queries or {}), self.settings.language)

    @cached_property
    def _held(self) -> pa.Table:
        held = distinct_rows(map(self.blobs.get_rows, self.index)).select(["identity", "topic"])
        return held.filter(pc.is_in(held["topic"], pa.array(list(self.queries or ()), pa.string())))
