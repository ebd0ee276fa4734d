"""One topic's pipeline in this process, with nothing written: for the Python API and for evaluation."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import pyarrow as pa

from hdpsum_core.articles.chunks import Fate, delivered, has_fate, save_chunk
from hdpsum_core.articles.lookup import assign_ids, settle_versions
from hdpsum_core.articles.members import as_members
from hdpsum_core.articles.revision import Revision
from hdpsum_core.routing.router import SOLE_TOPIC
from hdpsum_core.settings import Settings
from hdpsum_core.store.blobs import MemoryBlobs
from hdpsum_core.store.saved_topic import SavedTopic
from hdpsum_core.store.tables import TOPIC_TABLES
from hdpsum_core.text.schema import Text
from hdpsum_core.topic.batches import save_batch
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.pipeline import work_on_topic


def summarize_topic(
    articles: pa.Table,
    settings: Settings,
    *,
    keywords: Sequence[str] | None = None,
    start: date | None = None,
    end: date | None = None,
    tables: Sequence[str] = ("timelines", "updates"),
) -> dict[str, pa.Table]:
    """The wanted tables for rows of the archive's schema. An `epoch` column overrides the setting.

    The caller chose the articles, so all are about the topic. `keywords` are evidence of which are most so.
    """
    blobs = MemoryBlobs()
    job = TopicJob(
        SOLE_TOPIC,
        settings,
        blobs,
        keyword_groups=(tuple(keywords),) if keywords else (),
        tables=tuple(tables),
        start=start,
        end=end,
    )
    saved = _run(job, articles).tables
    return {name: blobs.get_rows(saved[name]) if name in saved else TOPIC_TABLES[name].empty_table() for name in tables}


def prepare_topic(articles: pa.Table, settings: Settings, tables: Sequence[str] = ()) -> list[Text]:
    """The segments that selection reads, with the columns of the models that `tables` need."""
    blobs = MemoryBlobs()
    saved = _run(TopicJob(SOLE_TOPIC, settings, blobs, tables=tuple(tables)), articles)
    return [blobs.get(segment.blob, Text) for segment in saved.segments]


def _run(job: TopicJob, articles: pa.Table) -> SavedTopic:
    if not len(articles):
        return SavedTopic()
    return work_on_topic(replace(job, batches=(save_batch(job.blobs, current_members(articles, job.settings)),))).saved


def current_members(articles: pa.Table, settings: Settings) -> pa.Table:
    """Rows of the archive's schema as MEMBERS, less the repeats and the superseded versions."""
    blobs = MemoryBlobs()
    heads, texts = delivered(articles, run=1, last_day=date.max)
    revision = Revision(blobs, (save_chunk(blobs, heads, texts),), first_new=0, first_tonights=0, last_day=date.max)
    for decide in settle_versions, assign_ids:
        revision = revision.with_verdicts([decide(revision, 0, 1)])
    members = as_members(revision.heads(0), texts, settings)
    if "epoch" in articles.column_names:
        members = members.set_column(members.schema.get_field_index("epoch"), "epoch", articles["epoch"])
    return members.filter(has_fate(revision.heads(0), Fate.CURRENT))
