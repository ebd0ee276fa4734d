"""The last step: a topic's tables, from its merged statistics."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import day_numbers
from hdpsum_core.articles.versions import Status
from hdpsum_core.store.blobs import BlobStore, Bundle
from hdpsum_core.store.manifest import SavedTopic, Segment
from hdpsum_core.store.tables import TOPIC_TABLES, TOPICS, conform
from hdpsum_core.summarize.aspects.describe import describe_aspects
from hdpsum_core.summarize.aspects.statistics import AspectStatistics
from hdpsum_core.summarize.model_columns import Models
from hdpsum_core.summarize.timeline.day_statistics import DayStatistics
from hdpsum_core.summarize.timeline.select import select_timeline
from hdpsum_core.text.schema import Text
from hdpsum_core.topic.changes import Change, list_changes
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.steps.step1_plan import Plan
from hdpsum_core.topic.steps.step2_analyze import load_text
from hdpsum_core.topic.steps.step3_vocabulary import Lexicon, load_lexicon
from hdpsum_core.topic.steps.step5_sample import load_models
from hdpsum_core.topic.steps.step6_summarize import Finished, TopicFiles, join_bundles, section


class Outcome(NamedTuple):
    saved: SavedTopic
    counts: dict[str, int]
    changes: list[Change]
    removed_ids: list[str]
    languages: dict[str, int]  # articles in each


class _Whole(NamedTuple):
    """The topic as it now stands."""

    articles: pa.Table  # the ledger's rows for those that are kept
    segments: list[Segment]
    statistics: Bundle
    lexicon: Lexicon
    models: Models | None


def conclude(
    job: TopicJob, plan: Plan, files: TopicFiles, finished: list[Finished], shards: int, gone: list[str]
) -> Outcome:
    ledger, lexicon = job.blobs.get(files.ledger), load_lexicon(job.blobs, files.lexicon)
    statistics, changed_days = _merge_statistics(job, plan, finished)
    segments = [*plan.untouched, *(segment for each in finished for segment in each.segments)]
    whole = _Whole(
        ledger["articles"].filter(pc.equal(ledger["articles"]["status"], Status.KEPT)),
        sorted(segments, key=lambda segment: segment.start),
        statistics,
        lexicon,
        load_models(job, lexicon.vocabulary, files.models),
    )
    before = {table: job.blobs.get_rows(file) for table, file in job.saved.tables.items()}
    state = {"ledger": files.ledger, "lexicon": files.lexicon, "concepts": files.concepts}
    state.update([*files.models.items(), ("statistics", job.blobs.put(statistics))])

    tables = {"updates": _merge_updates(job, before.get("updates"), ledger["changed"]["epoch"], finished)}
    if "timelines" in job.tables and segments:
        tables["timelines"] = _timeline(job, whole, changed_days)
        state["timeline"] = job.blobs.put({"entries": tables["timelines"]})
    if whole.models and (activity := section(statistics, "activity")):
        tables["aspects"], tables["aspect_weights"] = describe_aspects(
            AspectStatistics(**activity), whole.models, before.get("aspects")
        )
    shards_built = before["topics"]["shards"][0].as_py() if before else shards
    tables["topics"] = _topic_row(whole, shards_built, len(tables.get("aspects", ())))

    after = {name: conform(rows, TOPIC_TABLES[name], topic=job.name) for name, rows in tables.items() if len(rows)}
    stored = {
        name: job.saved.tables[name] if name in before and rows.equals(before[name]) else job.blobs.put_rows(rows)
        for name, rows in after.items()
    }
    saved = SavedTopic(state=state, segments=whole.segments, tables=stored)
    removed = _removed_ids(job, ledger["articles"], gone)
    return Outcome(saved, plan.counts, list_changes(before, after), removed, _count_languages(statistics))


def _timeline(job: TopicJob, whole: _Whole, changed_days: np.ndarray) -> pa.Table:
    digest = DayStatistics(**section(whole.statistics, "digest"))
    previous = None if job.backlog.rewrite else job.state("timeline").get("entries")
    return select_timeline(
        digest,
        partial(read_days, job.blobs, whole.segments, digest.days),
        whole.lexicon.keyword_terms,
        job.settings,
        start=job.start,
        end=job.end,
        models=whole.models,
        previous=None if previous is None else previous.filter(pc.is_in(previous["key"], whole.articles["key"])),
        changed_days=changed_days,
    )


def read_days(blobs: BlobStore, segments: list[Segment], evidence: pa.Table, days: np.ndarray) -> Iterator[Text]:
    """One at a time, the segments that have evidence for any of these days."""
    wanted = np.isin(day_numbers(evidence["day"]), days)
    holders = set(evidence["segment"].to_numpy()[wanted].tolist())
    return (load_text(blobs, segment.file) for segment in segments if segment.start in holders)


def _merge_statistics(job: TopicJob, plan: Plan, finished: list[Finished]) -> tuple[Bundle, np.ndarray]:
    """The statistics of all segments, and the days whose evidence is not as it was."""
    saved = job.state("statistics")
    untouched = pa.array([segment.start for segment in plan.untouched], pa.int64())
    lasting = {name: table.filter(pc.is_in(table["segment"], untouched)) for name, table in saved.items()}
    merged = join_bundles([lasting, *(job.blobs.get(each.statistics) for each in finished)])
    merged = {name: table.sort_by("segment") for name, table in merged.items()}
    if "digest/days" not in saved:
        return merged, np.empty(0, np.int32)
    old, new = (_evidence_rows(statistics["digest/days"], untouched) for statistics in (saved, merged))
    return merged, np.unique(np.array([day for day, _ in old ^ new], np.int32))


def _evidence_rows(days: pa.Table, untouched: pa.Array) -> set[tuple[int, str]]:
    days = days.filter(pc.invert(pc.is_in(days["segment"], untouched))).drop_columns("segment")
    return set(zip(days["day"].cast(pa.int32()).to_pylist(), map(str, days.to_pylist()), strict=True))


def _merge_updates(
    job: TopicJob, before: pa.Table | None, changed: pa.ChunkedArray, finished: list[Finished]
) -> pa.Table:
    parts = [TOPIC_TABLES["updates"].empty_table(), *(job.blobs.get_rows(each.updates) for each in finished)]
    if before is not None and not job.backlog.rewrite:
        parts.append(before.filter(pc.invert(pc.is_in(before["epoch"].cast(pa.int32()), changed))))
    return pa.concat_tables(parts).sort_by([("epoch", "ascending"), ("position", "ascending")])


def _count_languages(statistics: Bundle) -> dict[str, int]:
    """The commonest first."""
    sums = statistics["languages"].group_by("language", use_threads=False).aggregate([("articles", "sum")])
    sums = sums.sort_by([("articles_sum", "descending"), ("language", "ascending")])
    return dict(zip(sums["language"].to_pylist(), sums["articles_sum"].to_pylist(), strict=True))


def _topic_row(whole: _Whole, shards: int, aspects: int) -> pa.Table:
    models = whole.models
    row = {
        "articles": len(whole.articles),
        "first_date": pc.min(whole.articles["published"]).as_py(),
        "last_date": pc.max(whole.articles["published"]).as_py(),
        "keywords": whole.lexicon.keywords.tolist(),
        "language": next(iter(_count_languages(whole.statistics)), None),
        "tokens": whole.statistics["sizes"]["tokens"].to_numpy().sum(),
        "shards": shards,
        "aspects": aspects,
        "thdt_trace": list(models.tree.trace) if models and models.tree else None,
        "huhdp_trace": list(models.flat.trace) if models and models.flat else None,
    }
    return pa.Table.from_pylist([row], TOPICS)


def _removed_ids(job: TopicJob, ledger: pa.Table, gone: list[str]) -> list[str]:
    removed = ledger.filter(pc.equal(ledger["status"], Status.REMOVED))["key"]
    left = (load_text(job.blobs, file).articles for file in gone)
    return [
        id_
        for articles in left
        for id_ in articles.filter(pc.is_in(articles["key"], removed))["article_id"].to_pylist()
    ]
