"""`build` and `refresh`: from a request to one committed snapshot.

The phases are `intake` (read and route), `topics` (work on each topic) and `snapshot` (draft the manifest).
"""

import logging
import time
from collections.abc import Collection

import numpy as np
import pyarrow as pa

from hdpsum_core.articles.removal_file import read_removals
from hdpsum_core.articles.retractions import Tombstones, load_tombstones, resolve_retraction
from hdpsum_core.engines.base import Engine
from hdpsum_core.errors import HdpsumError
from hdpsum_core.routing.topics_file import parse_topics
from hdpsum_core.run.context import RunContext
from hdpsum_core.run.intake import take_in
from hdpsum_core.run.request import Request
from hdpsum_core.run.snapshot import draft_snapshot
from hdpsum_core.run.summary import RunSummary
from hdpsum_core.run.topics import new_words_by_topic, run_topics
from hdpsum_core.store.commit import commit, unless_overtaken
from hdpsum_core.store.folder import open_folder
from hdpsum_core.store.manifest import Manifest, PendingWork, SavedTopic, newest_manifest, require_manifest
from hdpsum_core.store.publish import finish_publishing, refuse_foreign_tables
from hdpsum_core.topic.job import TopicJob

log = logging.getLogger(__name__)


def build(request: Request, engine: Engine) -> RunSummary:
    """Make a new output, or with `overwrite` replace one."""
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
    return _run(RunContext(request, engine, folder, base, Manifest(tombstones=base.tombstones)))


def refresh(request: Request, engine: Engine) -> RunSummary:
    """Bring an output up to date."""
    folder = open_folder(request.output)
    base = require_manifest(folder)
    finish_publishing(folder, base)
    return _run(RunContext(request, engine, folder, base, base))


def _run(run: RunContext) -> RunSummary:
    with run.resources, unless_overtaken(run.folder, run.base):
        listed = read_removals(run.request.remove_file) if run.request.remove_file else None
        intake = take_in(run)
        tombstones, losing = _retract(run, listed, [*run.start.index, *intake.reading.report.index])
        new_words = new_words_by_topic(intake.reading)
        jobs = _jobs(run, new_words.keys() | losing, tombstones)
        results = run_topics(run.engine, intake.reading.loaded, jobs, new_words) if jobs else {}
        draft = draft_snapshot(run, intake, tombstones, results)
    if draft:
        commit(run.folder, run.base, *draft)
    run.summary.seconds = time.monotonic() - run.began
    return run.summary


def _retract(run: RunContext, listed: pa.Table | None, index: list[str]) -> tuple[str | None, set[str]]:
    """The blob of all tombstones, and the topics that lose an article now."""
    if listed is None:
        return run.start.tombstones, set()
    retraction = resolve_retraction(run.blobs, index, listed)
    if retraction.not_found:
        log.warning("%d of the %d articles to remove are in no topic.", retraction.not_found, len(listed))
    before = load_tombstones(run.blobs, run.start.tombstones)
    if np.isin(retraction.tombstones, before).all():
        return run.start.tombstones, set()
    after = Tombstones(np.union1d(before, retraction.tombstones))
    return run.blobs.put(after), retraction.topics & run.topics.keys()


def _jobs(run: RunContext, touched: Collection[str], tombstones: str | None) -> list[TopicJob]:
    """A job for each topic that has work to do. The others are not so much as opened."""
    queries = parse_topics(run.queries or {})
    old, new = run.start.settings, run.settings
    selection_changed = old.timeline != new.timeline or old.update != new.update
    jobs = []
    for name in sorted({*run.topics, *touched}):
        saved = run.topics.get(name, SavedTopic())
        pending = PendingWork(rebuild=True) if name in run.new_queries else saved.pending or PendingWork()
        if selection_changed and saved.segments:
            pending = pending.model_copy(update={"reselect": True})
        if name in touched or saved.pending or pending != PendingWork():
            keywords = queries[name].keyword_groups if name in queries else ()
            jobs.append(TopicJob(name, run.settings, run.blobs, saved, pending, keywords, tombstones))
    return jobs
