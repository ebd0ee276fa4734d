"""The work on one topic, in this process and with nothing written."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import pyarrow as pa

from hdpsum_core.articles.identity import SOLE_TOPIC, mark_articles, shelve_arrivals
from hdpsum_core.settings import Settings
from hdpsum_core.store.blobs import MemoryBlobs
from hdpsum_core.store.manifest import Backlog, SavedTopic
from hdpsum_core.store.tables import TOPIC_TABLES
from hdpsum_core.text.schema import Text
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.pipeline import work_on_topic
from hdpsum_core.topic.steps.step2_analyze import load_text


def summarize_topic(
    articles: pa.Table,
    settings: Settings,
    *,
    keywords: Sequence[str] | None = None,
    start: date | None = None,
    end: date | None = None,
    tables: Sequence[str] = ("timelines", "updates"),
) -> dict[str, pa.Table]:
    """The wanted tables for rows of the archive's schema. An `epoch` column overrides the setting."""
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
    files = _run(job, articles).tables
    return {name: blobs.get_rows(files[name]) if name in files else TOPIC_TABLES[name].empty_table() for name in tables}


def prepare_topic(articles: pa.Table, settings: Settings, tables: Sequence[str] = ()) -> list[Text]:
    """The segments that selection reads, with the columns of the models that `tables` need."""
    blobs = MemoryBlobs()
    saved = _run(TopicJob(SOLE_TOPIC, settings, blobs, tables=tuple(tables)), articles)
    return [load_text(blobs, segment.file) for segment in saved.segments]


def _run(job: TopicJob, articles: pa.Table) -> SavedTopic:
    if not len(articles):
        return SavedTopic()
    arrivals = shelve_arrivals(job.blobs, mark_articles(articles, job.settings.epoch))
    return work_on_topic(replace(job, backlog=Backlog(arrivals=[arrivals]))).saved
