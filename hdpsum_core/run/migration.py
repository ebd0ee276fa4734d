"""Gives an output of format 1 its article store. The run that does so then upgrades every topic, and commits once.

Format 1 kept articles only inside their topics, and only as sentences. So the input files that remain are read again,
and for any other article the sentences stand in.
"""

import logging
from collections import Counter
from functools import partial
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.archive.listing import InputFile, list_files, name_some
from hdpsum_core.archive.mojibake import repaired
from hdpsum_core.archive.schema import ARTICLES, REJECTS, Rows
from hdpsum_core.errors import HdpsumError
from hdpsum_core.routing.router import SOLE_TOPIC
from hdpsum_core.run.context import RunContext
from hdpsum_core.run.storing import ReadReport, Storer, plan_files, read_files
from hdpsum_core.store.blobs import FolderBlobs
from hdpsum_core.store.format1 import Format1, Format1Topic
from hdpsum_core.store.manifest import Naming
from hdpsum_core.store.saved_topic import PendingWork
from hdpsum_core.store.tables import conform
from hdpsum_core.text.schema import Text

SEGMENTS_PER_TASK = 200
_DERIVED_ID = r"^[0-9a-f]{20}$"

log = logging.getLogger(__name__)


class Migrated(NamedTuple):
    """The first chunks of the article store."""

    report: ReadReport
    naming: Naming
    lost_files: int


class _Bodies(NamedTuple):
    articles: pa.Table


def migrate(run: RunContext, old: Format1, seen: dict[str, InputFile]) -> Migrated:
    """Store the articles of the files that are still as they were, and then those of the topics."""
    naming: Naming = None
    if old.queries is None:
        naming = "column" if (old.topics.keys() | old.retired.keys()) - {SOLE_TOPIC} else "sole"
    storer = Storer(run.blobs, run.start.snapshot, run.last_day, run.start.tombstones, needs_topic=naming == "column")

    remaining = [file for file in seen.values() if _is_unchanged(file)]
    # As they were read then: today's run may be changing how columns are named.
    plan = plan_files(run.engine, sorted(remaining), run.start.settings, run.start.date_orders)
    reread = read_files(run.engine, plan.splits, run.start.settings, storer)
    lost = sorted(seen.keys() - {file.location for file in remaining} | plan.failed.keys() | reread.failed.keys())
    log.info("Upgrading %s to format 2: %d input files were read again.", run.folder.location, len(seen) - len(lost))
    if lost:
        log.warning(
            "%s is gone or changed. Its articles stay in their topics, but those in none are lost.", name_some(lost)
        )

    sources = [(name, blob, kind) for name, topic in old.topics.items() for blob, kind in sources_of(topic)]
    runs = [sources[first : first + SEGMENTS_PER_TASK] for first in range(0, len(sources), SEGMENTS_PER_TASK)]
    recovered = run.engine.map([partial(_recover, storer, each) for each in runs])
    return Migrated(ReadReport.of_all([reread, *recovered]), naming, len(lost))


def work_left_over(topic: Format1Topic) -> PendingWork:
    """What a topic that had failed still has to do."""
    backlog = topic.backlog
    return PendingWork(rebuild=backlog.afresh, reselect=backlog.rewrite) if backlog else PendingWork()


def _is_unchanged(file: InputFile) -> bool:
    """A file that has only been touched or copied back still counts. One of another size is a new delivery."""
    try:
        return [found.size for found in list_files([file.location])] == [file.size]
    except HdpsumError:
        return False


def sources_of(topic: Format1Topic) -> list[tuple[str, str]]:
    """The blobs that hold a topic's articles, each with its kind."""
    unworked = topic.backlog.arrivals if topic.backlog else []
    return [(segment.blob, "segment") for segment in topic.segments] + [(each["bodies"], "bodies") for each in unworked]


def _recover(storer: Storer, sources: list[tuple[str, str, str]]) -> ReadReport:
    batches = (_as_rows(topic, saved_articles(storer.blobs, blob, kind)) for topic, blob, kind in sources)
    return storer.store(batches)


def saved_articles(blobs: FolderBlobs, blob: str, kind: str) -> pa.Table:
    """The articles in one of `sources_of`, with a `text`."""
    if kind == "bodies":
        return blobs.get(blob, _Bodies).articles
    articles, sentences, _ = blobs.get(blob, Text)
    grouped = sentences.group_by("key", use_threads=False).aggregate([("text", "list")])
    texts = pc.binary_join(grouped["text_list"], "\n\n").take(
        pc.index_in(articles["key"], grouped["key"].combine_chunks())
    )
    return articles.append_column("text", pc.coalesce(texts, articles["title"], ""))


def _as_rows(topic: str, articles: pa.Table) -> Rows:
    """The `key` column marks the rows as recovered."""
    has_id = pc.invert(pc.match_substring_regex(articles["article_id"], _DERIVED_ID))
    # As reading now repairs it, so that an article that is delivered again is known.
    texts = pa.array(map(repaired, articles["text"].to_pylist()), pa.string())
    articles = articles.drop_columns("text").append_column("text", texts)
    articles = articles.append_column("has_id", has_id).append_column("written", articles["published"])
    rows = conform(articles, ARTICLES, topic=topic).append_column("key", articles["key"])
    return Rows(rows, REJECTS.empty_table(), Counter())
