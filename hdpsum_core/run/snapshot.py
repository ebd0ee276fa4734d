"""A run's last phase: its results become a snapshot, unless nothing has changed."""

import time
from collections import Counter
from typing import Any

import pyarrow as pa

from hdpsum_core.articles.topic_index import compacted
from hdpsum_core.run.context import RunContext
from hdpsum_core.run.intake import Intake
from hdpsum_core.run.topics import Results
from hdpsum_core.store.change_log import redact
from hdpsum_core.store.inputs import merge_rejects, note_files, save_files
from hdpsum_core.store.manifest import Manifest, SavedTopic
from hdpsum_core.store.tables import CHANGES
from hdpsum_core.topic.attempts import Failure
from hdpsum_core.topic.steps.step7_assemble import Outcome


def draft_snapshot(
    run: RunContext, intake: Intake, tombstones: str | None, results: Results
) -> tuple[Manifest, pa.Table] | None:
    """The next manifest and its rows of `changes`. Fills in the run's summary."""
    outcomes = {name: result for name, result in sorted(results.items()) if isinstance(result, Outcome)}
    topics = _next_topics(run, results)
    report = intake.reading.report
    changes: list[dict[str, Any]] = [
        {"topic": name, "kind": "topic_dropped"} for name in sorted(run.start.topics.keys() - topics.keys())
    ]
    changes += [{"topic": name, **change._asdict()} for name, outcome in outcomes.items() for change in outcome.changes]
    _summarize(run, topics, results, outcomes, Counter(change["kind"] for change in changes))
    # A snapshot is made only if one of these has changed.
    content = {
        "settings": run.settings,
        "queries": run.queries,
        "retired": run.retired,
        "topics": topics,
        "tombstones": tombstones,
        "rejects": merge_rejects(run.blobs, run.start.rejects, intake.sources, report.rejects),
    }
    if run.start.snapshot and all(getattr(run.start, name) == value for name, value in content.items()):
        if intake.new_files:
            note_files(run.blobs, intake.new_files)
        return None

    removed = {name: outcome.removed_ids for name, outcome in outcomes.items() if outcome.removed_ids}
    for change in changes:  # the log must not quote a retracted article
        if change.get("article_id") in removed.get(change["topic"], ()):
            change["text"] = None
    run.summary.snapshot, run.summary.committed = run.blobs.snapshot, True
    bookkeeping = {
        "command": run.summary.command,
        "summary": run.summary.model_dump(),
        "date_orders": intake.date_orders,
        "inputs": save_files(run.blobs, (intake.seen | {file.location: file for file in intake.new_files}).values()),
        "index": compacted(run.blobs, run.start.index | report.index),
        "changes": redact(run.blobs, run.base.changes, removed),
    }
    return run.start.model_copy(update=content | bookkeeping), pa.Table.from_pylist(changes, CHANGES)


def _next_topics(run: RunContext, results: Results) -> dict[str, SavedTopic]:
    """A topic that failed stays as it was, with its work set aside for the next run."""
    topics = dict(run.topics)
    for name, result in results.items():
        if isinstance(result, Failure):
            topics[name] = topics.get(name, SavedTopic()).model_copy(update={"pending": result.pending})
        else:
            topics[name] = result.saved
    return {name: topics[name] for name in sorted(topics) if topics[name] != SavedTopic()}


def _summarize(
    run: RunContext, topics: dict[str, SavedTopic], results: Results, outcomes: dict[str, Outcome], changes: Counter
) -> None:
    summary = run.summary
    summary.snapshot = run.base.snapshot
    summary.articles = dict(sum((Counter(outcome.counts) for outcome in outcomes.values()), Counter()))
    summary.languages = dict(sum((Counter(outcome.languages) for outcome in outcomes.values()), Counter()))
    summary.topics_changed = [name for name in outcomes if topics.get(name) != run.start.topics.get(name)]
    summary.topics_empty = sorted((run.queries or {}).keys() - topics.keys())
    summary.topics_failed = {name: result.cause for name, result in results.items() if isinstance(result, Failure)}
    summary.changes = dict(changes)
    summary.seconds = time.monotonic() - run.began
