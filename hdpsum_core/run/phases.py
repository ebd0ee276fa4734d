"""The phases of a run, in their order: from new files to the draft of a snapshot."""

import logging
from typing import NamedTuple

import pyarrow as pa

from hdpsum_core.archive.listing import InputFile
from hdpsum_core.articles.chunks import load_chunk_list, save_chunk_list
from hdpsum_core.articles.removal_file import read_removals
from hdpsum_core.articles.revision import Revision
from hdpsum_core.routing.discover.state import Discovered
from hdpsum_core.routing.router import Router
from hdpsum_core.run import snapshot
from hdpsum_core.run.context import RunContext
from hdpsum_core.run.editing import check_edits
from hdpsum_core.run.intake import Intake, take_in
from hdpsum_core.run.jobs import Jobs, PageResult
from hdpsum_core.run.migration import Migrated, migrate
from hdpsum_core.run.orders import dropped_topics, give_orders, pending_work
from hdpsum_core.run.revising import revise
from hdpsum_core.run.routing import Routing, route
from hdpsum_core.run.storing import ReadReport
from hdpsum_core.run.summary import some_names
from hdpsum_core.run.topics import run_topics
from hdpsum_core.store.blobs import DATA
from hdpsum_core.store.change_log import Retracted, redact, redact_log
from hdpsum_core.store.inputs import merge_rejects, note_files, save_files, seen_files
from hdpsum_core.store.manifest import Manifest, Naming
from hdpsum_core.store.saved_topic import PendingWork

MORE_THAN_ONE_STORY = 1_000  # articles, from which an input with no topics is likely to be a whole archive

log = logging.getLogger(__name__)


class Draft(NamedTuple):
    """A snapshot that is yet to be committed."""

    manifest: Manifest
    changes: pa.Table
    retracted: Retracted | None = None


class _Read(NamedTuple):
    """What the first phase has added to the article store."""

    seen: dict[str, InputFile]  # the files that earlier runs have read
    migrated: Migrated  # from an output of format 1; nothing for any other
    intake: Intake  # from tonight's input


def draft_snapshot(run: RunContext) -> Draft | None:
    """All the phases, up to the commit. None if there is nothing to commit."""
    # 1. Read the new rows into the article store.
    removals = read_removals(run.request.remove_file) if run.request.remove_file else None
    read = _read(run)
    intake = read.intake

    # 2. Decide which are new, repeats, corrections or retracted.
    stored = load_chunk_list(run.blobs, run.start.articles)
    earlier = (*stored, *read.migrated.report.chunks)
    revision = Revision(
        run.blobs,
        chunks=(*earlier, *intake.report.chunks),
        first_new=len(stored),
        first_tonights=len(earlier),
        last_day=run.last_day,
    )
    new_tombstones = read.migrated.report.tombstones + intake.report.tombstones
    revision, tombstones, retracted = revise(run, revision, removals, new_tombstones)

    # 3. Find the topics that each article joins or leaves.
    discovered = _discover(run, revision, intake.naming, retracted)
    if retracted is not None:
        retracted = retracted._replace(renamed_topics=retracted.renamed_topics | discovered.renamed)
    work = pending_work(run, discovered)
    routing = _route(run, revision, intake, discovered, work)
    articles = run.start.articles if routing.chunks == stored else save_chunk_list(run.blobs, routing.chunks)

    # 4. Work on those topics.
    orders = give_orders(run, work, routing, is_retracting=retracted is not None)
    dropped = dropped_topics(run)
    going = [*dropped, *discovered.renamed]
    saved: dict[int, PageResult] = {}
    if orders or going:
        jobs = Jobs(
            run.settings,
            run.blobs,
            run.start.pages,
            run.definitions_blob,
            run.edits_blob(),
            articles,
            discovered.stories,
        )
        saved = run_topics(run.engine, jobs, routing, orders, going)

    # 5. Draft a snapshot, if any of this has changed.
    changes = snapshot.note_results(run, saved, dropped)
    pages = snapshot.next_pages(run, saved)
    check_edits(run, saved, Manifest(snapshot=run.blobs.snapshot, settings=run.settings, pages=pages))
    content = {
        "format_1": None,
        "settings": run.settings,
        "weights": run.weights,
        "definitions": run.definitions_blob,
        "articles": articles,
        "discovery": discovered.saved,
        "edits": run.edits_blob(),
        "pages": pages,
        "tombstones": tombstones,
        "rejects": merge_rejects(run.blobs, run.start.rejects, intake.sources, intake.report.rejects),
    }
    if run.start.snapshot and all(getattr(run.start, name) == value for name, value in content.items()):
        _leave_no_trace(run, intake)
        return None
    manifest = _with_bookkeeping(run, run.start.model_copy(update=content), read, retracted)
    return Draft(manifest, changes if retracted is None else redact(changes, retracted), retracted)


def _read(run: RunContext) -> _Read:
    start = run.start
    seen = seen_files(run.blobs, start) if start.snapshot else {}
    if start.format_1:
        migrated = migrate(run, start.format_1, seen)
    else:
        migrated = Migrated(ReadReport(), start.naming, start.lost_files)
    intake = take_in(run, seen, migrated.naming)
    if migrated.lost_files and run.new_queries:
        log.warning(
            "The new query of %s cannot see the articles that were in no topic in %d input files, which were gone "
            "before this output kept every article.",
            some_names(sorted(run.new_queries)),
            migrated.lost_files,
        )
    return _Read(seen, migrated, intake)


def _discover(run: RunContext, revision: Revision, naming: Naming, retracted: Retracted | None) -> Discovered:
    if run.discovers:
        from hdpsum_core.run.discovery import discover  # so that no other output waits for its imports

        return discover(run, revision, naming, retracted)
    articles = sum(chunk.rows for chunk in revision.chunks)
    if naming == "sole" and not run.start.snapshot and articles >= MORE_THAN_ONE_STORY:
        log.info("All %s articles are taken as one story. --discover finds the stories among them.", f"{articles:,}")
    return Discovered()


def _route(
    run: RunContext, revision: Revision, intake: Intake, discovered: Discovered, work: dict[str, PendingWork]
) -> Routing:
    # Stems follow the language, so with another one every query may match other articles.
    has_new_language = run.settings.language != run.start.settings.language
    router = Router(
        revision,
        run.settings,
        intake.naming,
        run.definitions_blob,
        new_queries=frozenset(run.definitions.queries) if has_new_language else run.new_queries,
        resent=frozenset(name for name, pending in work.items() if pending.needs_all_members),
        discovered=discovered,
    )
    routing = route(run, router)
    run.summary.count_articles({"seen_before": intake.report.counts["retracted"]})
    snapshot.require_rows_accounted_for(run)
    return routing


def _with_bookkeeping(run: RunContext, manifest: Manifest, read: _Read, retracted: Retracted | None) -> Manifest:
    """Finish the run's summary, and add it to the manifest with what later runs must know of the input."""
    summary = run.summary
    summary.snapshot = run.blobs.snapshot
    summary.committed = True
    is_overwriting = run.base.snapshot and not run.start.snapshot
    if is_overwriting:
        summary.articles_dropped = snapshot.count_dropped_articles(run.blobs, run.base, manifest)
    change_log = run.base.changes
    if retracted is not None:
        summary.snapshots_expired = run.base.snapshot - run.base.oldest_kept + 1
        change_log = redact_log(run.blobs, change_log, retracted)
    files = read.seen | {file.location: file for file in read.intake.new_files}
    bookkeeping = {
        "naming": read.intake.naming,
        "lost_files": read.migrated.lost_files,
        "command": summary.command,
        "summary": summary.counts(),
        "date_orders": read.intake.date_orders,
        "inputs": save_files(run.blobs, files.values()),
        "changes": change_log,
    }
    return manifest.model_copy(update=bookkeeping)


def _leave_no_trace(run: RunContext, intake: Intake) -> None:
    """The rows were all repeats. Only the names of their files are kept."""
    for chunk in intake.report.chunks:
        for blob in chunk.heads, chunk.texts:
            run.folder.delete(f"{DATA}/{blob}")
    if intake.new_files:
        note_files(run.blobs, intake.new_files)
