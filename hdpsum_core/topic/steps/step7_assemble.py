"""Step 7: a topic's tables. Its timeline and sub-stories come from the statistics of all its segments."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hdpsum_core.arrays import ascending, concat_or_empty, day_numbers, rows_where
from hdpsum_core.articles.members import Status, with_status
from hdpsum_core.articles.sort_keys import epochs_of
from hdpsum_core.edits.edit import Edit
from hdpsum_core.store.blobs import BlobStore
from hdpsum_core.store.pages import rows_of_topics
from hdpsum_core.store.saved_topic import SavedTopic, Segment, StateBlobs
from hdpsum_core.store.tables import TOPICS, UPDATES, all_schemas, conform
from hdpsum_core.summarize.aspects.describe import describe_aspects
from hdpsum_core.summarize.model_columns import Models
from hdpsum_core.summarize.timeline.day_features import Calendar
from hdpsum_core.summarize.timeline.select import select_timeline, with_support
from hdpsum_core.summarize.update.importance import importance_of
from hdpsum_core.text.schema import Text
from hdpsum_core.topic.articles_table import article_rows
from hdpsum_core.topic.changes import Change, list_changes
from hdpsum_core.topic.editing import apply_edits
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.state import Members, SavedTimeline, Statistics, Vocabulary, concat_statistics, map_tables
from hdpsum_core.topic.steps.step1_plan import Plan
from hdpsum_core.topic.steps.step5_sample import load_models
from hdpsum_core.topic.steps.step6_summarize import SummarizedSegments
from hdpsum_core.topic.upgrade import upgraded_updates


class Outcome(NamedTuple):
    """A topic after its work, and what the run is to report of it."""

    saved: SavedTopic
    counts: dict[str, int] = {}  # what became of its new articles
    changes: Sequence[Change] = ()
    languages: dict[str, int] = {}  # the articles in each
    unmatched_edits: Sequence[Edit] = ()


class _Topic(NamedTuple):
    """The topic as it now stands."""

    articles: pa.Table  # the member log's rows for those that are kept
    segments: list[Segment]
    statistics: Statistics
    vocabulary: Vocabulary
    models: Models | None


def assemble_topic(
    job: TopicJob, plan: Plan, state: StateBlobs, summarized: list[SummarizedSegments], shards: int
) -> Outcome:
    """Choose the timeline, describe the sub-stories, save the tables and list what changed in them."""
    assert state.members and state.vocabulary
    log = job.blobs.get(state.members, Members).log
    vocabulary = job.blobs.get(state.vocabulary, Vocabulary)
    statistics, changed_days = _merge_statistics(job, plan, summarized)
    rewritten = [segment for each in summarized for segment in each.segments]
    topic = _Topic(
        articles=rows_where(log, with_status(log, Status.KEPT)),
        segments=sorted([*plan.untouched, *rewritten], key=lambda segment: segment.start),
        statistics=statistics,
        vocabulary=vocabulary,
        models=load_models(job, vocabulary.terms, state),
    )
    state = state.model_copy(update={"statistics": job.blobs.put(statistics)})
    schemas = all_schemas(job.settings.columns.keep)
    before = _published_rows(job, schemas)

    tables = {"updates": _updates(job, plan, topic, before.get("updates"), summarized)}
    if "timelines" in job.tables and topic.segments:
        tables["timelines"] = _timeline(job, plan, topic, changed_days)
        state = state.model_copy(update={"timeline": job.blobs.put(SavedTimeline(tables["timelines"]))})
    if topic.models and statistics.aspects:
        described = describe_aspects(statistics.aspects, topic.models, before.get("aspects"))
        tables["aspects"], tables["aspect_weights"] = described
        if plan.first_loss is not None:
            tables["aspects"] = _without_old_names(tables["aspects"])
    if "articles" in job.tables and statistics.articles:
        tables["articles"] = article_rows(
            rows_where(log, ~with_status(log, Status.EXCLUDED)), statistics.articles, job.settings.columns.keep
        )
    shards_built = before["topics"]["shards"][0].as_py() if before else shards
    tables["topics"] = _topic_row(job, topic, shards_built, len(tables.get("aspects", ())))

    tables, renames, unmatched_edits = apply_edits(job, tables, log, statistics.named)

    after = {name: conform(rows, schemas[name], topic=job.name) for name, rows in tables.items() if len(rows)}
    return Outcome(
        saved=SavedTopic(
            state=state, segments=topic.segments, tables=_save_tables(job, before, after), renames=renames
        ),
        unmatched_edits=unmatched_edits,
        counts=plan.counts,
        changes=list_changes(before, after),
        languages=_count_languages(statistics),
    )


def read_days(blobs: BlobStore, segments: list[Segment], day_counts: pa.Table, days: np.ndarray) -> Iterator[Text]:
    """One at a time, the segments that have evidence for any of these day numbers, as `day_counts` tells."""
    is_wanted = np.isin(day_numbers(day_counts["day"]), days)
    starts = set(day_counts["segment"].to_numpy()[is_wanted].tolist())
    return (blobs.get(segment.blob, Text) for segment in segments if segment.start in starts)


def _timeline(job: TopicJob, plan: Plan, topic: _Topic, changed_days: np.ndarray) -> pa.Table:
    assert topic.statistics.days
    previous = None
    if job.saved.state.timeline and not job.pending.reselect:
        entries = job.blobs.get(job.saved.state.timeline, SavedTimeline).entries
        previous = entries.filter(pc.is_in(entries["key"], topic.articles["key"]))
        if job.only_upgrades or (job.pending.upgrade and not plan.changed_epochs):  # no news, so it stays as it is
            return with_support(previous, Calendar(topic.statistics.days))
    return select_timeline(
        topic.statistics.days,
        partial(read_days, job.blobs, topic.segments, topic.statistics.days.days),
        topic.vocabulary.keyword_terms,
        job.settings,
        start=job.start,
        end=job.end,
        models=topic.models,
        previous=previous,
        changed_days=changed_days,
    )


def _merge_statistics(job: TopicJob, plan: Plan, summarized: list[SummarizedSegments]) -> tuple[Statistics, np.ndarray]:
    """The statistics of all segments, and the day numbers whose evidence is not as it was."""
    parts = [job.blobs.get(each.statistics, Statistics) for each in summarized]
    if not job.saved.state.statistics:
        return concat_statistics(parts), np.empty(0, np.int32)
    saved = job.blobs.get(job.saved.state.statistics, Statistics)
    untouched = pa.array([segment.start for segment in plan.untouched], pa.int64())
    if plan.untouched or not parts:
        parts.insert(0, map_tables(saved, lambda table: table.filter(pc.is_in(table["segment"], untouched))))
    merged = map_tables(concat_statistics(parts), lambda table: ascending(table, "segment"))
    if not (saved.days and merged.days):
        return merged, np.empty(0, np.int32)
    differing = _evidence(saved.days.days, untouched) ^ _evidence(merged.days.days, untouched)
    return merged, np.unique(np.array([day for day, *_ in differing], np.int32))


def _evidence(day_counts: pa.Table, untouched: pa.Array) -> set[tuple]:
    """Each row of the rewritten segments, as its day number and its counts."""
    rows = day_counts.filter(pc.invert(pc.is_in(day_counts["segment"], untouched)))
    counts = (column.to_numpy().tolist() for column in rows.drop_columns(["day", "segment"]).columns)
    return set(zip(day_numbers(rows["day"]).tolist(), *counts, strict=True))


def _updates(
    job: TopicJob, plan: Plan, topic: _Topic, before: pa.Table | None, summarized: list[SummarizedSegments]
) -> pa.Table:
    """The new updates and those that stay. A late article changes what came before a day, so all are weighed again."""
    parts = [job.blobs.get_rows(each.updates) for each in summarized]
    if before is not None and not job.pending.reselect:
        staying = before if job.only_upgrades else before.filter(~np.isin(epochs_of(before), plan.changed_epochs))
        if job.pending.upgrade:
            staying = upgraded_updates(staying, (job.blobs.get(segment.blob, Text) for segment in topic.segments))
            parts = [part.filter(~np.isin(epochs_of(part), epochs_of(staying))) for part in parts]
        parts.append(staying)
    updates = ascending(concat_or_empty(parts, UPDATES), "epoch", "position")
    if not len(updates):
        return updates
    importance = importance_of(topic.statistics.coverage, epochs_of(updates))
    return updates.drop_columns("importance").append_column("importance", pa.array(importance))


def _save_tables(job: TopicJob, before: Mapping[str, pa.Table], after: Mapping[str, pa.Table]) -> dict[str, str]:
    """A table that has not changed keeps its blob, and so is not published again."""
    blobs = {}
    for name, rows in after.items():
        is_unchanged = name in before and rows.equals(before[name])
        blobs[name] = job.saved.tables[name] if is_unchanged else job.blobs.put_rows(rows)
    return blobs


def _count_languages(statistics: Statistics) -> dict[str, int]:
    """The articles in each language, the commonest first."""
    sums: Counter[str] = Counter()
    for row in ascending(statistics.languages, "language").to_pylist():
        sums[row["language"]] += row["articles"]
    return dict(sums.most_common())


def _topic_row(job: TopicJob, topic: _Topic, shards: int, aspects: int) -> pa.Table:
    models = topic.models
    row = {
        "articles": len(topic.articles),
        "first_date": pc.min(topic.articles["published"]).as_py(),
        "last_date": pc.max(topic.articles["published"]).as_py(),
        "keywords": topic.vocabulary.keywords.tolist(),
        "language": next(iter(_count_languages(topic.statistics)), None),
        "tokens": topic.statistics.sizes["tokens"].to_numpy().sum(),
        "shards": shards,
        "aspects": aspects,
        "thdt_trace": list(models.tree.trace) if models and models.tree else None,
        "huhdp_trace": list(models.flat.trace) if models and models.flat else None,
        "title": job.title or job.name,
        "origin": job.origin,
    }
    return pa.Table.from_pylist([row], TOPICS)


def _without_old_names(aspects: pa.Table) -> pa.Table:
    """An empty sub-story's name can no longer be checked against any text, and may be a departed article's words."""
    rows = aspects.to_pylist()
    for row in rows:
        if not row["share"]:
            row |= {"label": f"sub-story ({row['aspect_id']})", "top_words": []}
    return pa.Table.from_pylist(rows, aspects.schema)


def _published_rows(job: TopicJob, schemas: Mapping[str, pa.Schema]) -> dict[str, pa.Table]:
    """The topic's rows as they stand in each table that has any."""
    tables = {name: rows_of_topics(job.blobs.get_rows(blob), [job.name]) for name, blob in job.saved.tables.items()}
    return {name: conform(rows, schemas[name]) for name, rows in tables.items() if len(rows)}
