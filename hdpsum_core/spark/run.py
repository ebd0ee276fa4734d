"""`build` and `refresh`: from a request to one committed snapshot."""

import logging
import time
from collections.abc import Collection

import numpy as np
import pyarrow as pa

from hdpsum_core.articles.index import resolve_removals
from hdpsum_core.articles.removal_file import read_removals
from hdpsum_core.errors import HdpsumError
from hdpsum_core.routing.topics_file import parse_topics
from hdpsum_core.spark.context import RunContext
from hdpsum_core.spark.intake import take_in
from hdpsum_core.spark.record import draft_snapshot
from hdpsum_core.spark.request import Request
from hdpsum_core.spark.summary import RunSummary
from hdpsum_core.spark.topics import run_topics, words_by_epoch
from hdpsum_core.store.blobs import arrays_of, bundle_of
from hdpsum_core.store.commit import commit, unless_overtaken
from hdpsum_core.store.folder import open_folder
from hdpsum_core.store.manifest import Backlog, Manifest, SavedTopic, newest_manifest, require_manifest
from hdpsum_core.store.publish import finish_publishing, refuse_foreign_tables
from hdpsum_core.topic.job import TopicJob

log = logging.getLogger(__name__)


def build(request: Request) -> RunSummary:
    folder = open_folder(request.output)
    base = newest_manifest(folder)
    if base is None:
        refuse_foreign_tables(folder)
    else:
        finish_publishing(folder, base)
        if not request.overwrite:
            raise HdpsumError(
                f"{folder.location} already holds an output: `refresh` adds to it, and --overwrite replaces it"
            )
    base = base or Manifest()
    # Building again must not bring retracted articles back.
    return _complete(RunContext(request, folder, base, Manifest(barred=base.barred)))


def refresh(request: Request) -> RunSummary:
    folder = open_folder(request.output)
    base = require_manifest(folder)
    finish_publishing(folder, base)
    return _complete(RunContext(request, folder, base, base))


def _complete(run: RunContext) -> RunSummary:
    with run.resources, unless_overtaken(run.folder, run.base):
        listed = read_removals(run.request.remove_file) if run.request.remove_file else None
        intake = take_in(run)
        barred, losing = _bar(run, listed, [*run.start.index, *intake.reading.report.index])
        sizes = words_by_epoch(intake.reading)
        jobs = _jobs(run, sizes.keys() | losing, barred)
        results = run_topics(run.cluster, intake.reading.articles, jobs, sizes) if jobs else {}
        draft = draft_snapshot(run, intake, barred, results)
    if draft:
        commit(run.folder, run.base, *draft)
    run.summary.seconds = time.monotonic() - run.began
    return run.summary


def _bar(run: RunContext, listed: pa.Table | None, index: list[str]) -> tuple[str | None, set[str]]:
    """The file of all removed articles' marks, and the topics that lose an article now."""
    if listed is None:
        return run.start.barred, set()
    marks, topics, not_found = resolve_removals(run.blobs, index, listed)
    if not_found:
        log.warning("%d of the %d articles to remove are in no topic.", not_found, len(listed))
    before = arrays_of(run.blobs.get(run.start.barred))["marks"] if run.start.barred else np.empty(0, np.int64)
    if np.isin(marks, before).all():
        return run.start.barred, set()
    return run.blobs.put(bundle_of({"marks": np.union1d(before, marks)})), topics & run.topics.keys()


def _jobs(run: RunContext, touched: Collection[str], barred: str | None) -> list[TopicJob]:
    """A job for each topic that has work to do. The others are not so much as opened."""
    queries = parse_topics(run.queries or {})
    rewrite = (run.settings.timeline, run.settings.update) != (run.start.settings.timeline, run.start.settings.update)
    jobs = []
    for name in sorted({*run.topics, *touched}):
        saved = run.topics.get(name, SavedTopic())
        backlog = Backlog(afresh=True) if name in run.new_queries else saved.backlog or Backlog()
        if rewrite and saved.segments:
            backlog = backlog.model_copy(update={"rewrite": True})
        if name in touched or saved.backlog or backlog != Backlog():
            keywords = queries[name].keyword_groups if name in queries else ()
            jobs.append(TopicJob(name, run.settings, run.blobs, saved, backlog, keywords, barred))
    return jobs
