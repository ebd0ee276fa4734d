"""`build`, `refresh` and `rollback`: from a request to one committed snapshot.

A run's phases are `intake`, `revising`, `discovery`, `routing`, `topics` and `snapshot`, each a module here.
"""

import logging
import time
from typing import NamedTuple

import pyarrow as pa

from hdpsum_core.articles.chunks import load_chunk_list, save_chunk_list
from hdpsum_core.articles.removal_file import read_removals
from hdpsum_core.articles.revision import Revision
from hdpsum_core.engines.base import Engine
from hdpsum_core.errors import HdpsumError
from hdpsum_core.routing.discover.state import Discovered
from hdpsum_core.routing.router import Router
from hdpsum_core.run import snapshot
from hdpsum_core.run.context import RunContext
from hdpsum_core.run.editing import check_edits
from hdpsum_core.run.intake import Intake, take_in
from hdpsum_core.run.jobs import Jobs
from hdpsum_core.run.migration import Migrated, migrate
from hdpsum_core.run.orders import dropped_topics, give_orders, pending_work
from hdpsum_core.run.reading import ReadReport
from hdpsum_core.run.request import Request
from hdpsum_core.run.revising import revise
from hdpsum_core.run.routing import route
from hdpsum_core.run.summary import RunSummary, some_names
from hdpsum_core.run.topics import run_topics
from hdpsum_core.store.blobs import DATA, FolderBlobs
from hdpsum_core.store.change_log import Retracted, redact, redact_log
from hdpsum_core.store.cleanup import finish_cleaning
from hdpsum_core.store.commit import commit, unless_overtaken
from hdpsum_core.store.folder import Folder, open_folder
from hdpsum_core.store.inputs import merge_rejects, note_files, save_files, seen_files
from hdpsum_core.store.manifest import Manifest, Naming, newest_manifest, read_manifest, require_manifest
from hdpsum_core.store.publish import finish_publishing, refuse_foreign_tables
from hdpsum_core.store.tables import CHANGES

MORE_THAN_ONE_STORY = 1_000  # articles, from which an input with no topics is likely to be a whole archive

log = logging.getLogger(__name__)


class Draft(NamedTuple):
    """A snapshot that is yet to be committed."""

    manifest: Manifest
    changes: pa.Table
    retracted: Retracted | None = None


def build(request: Request, engine: Engine) -> RunSummary:
    """Make a new output, or with `overwrite` replace one."""
    folder = open_folder(request.output)
    base = newest_manifest(folder)
    if base is None:
        refuse_foreign_tables(folder)
    else:
        _finish_last_run(folder, base)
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
    _finish_last_run(folder, base)
    return _run(RunContext(request, engine, folder, base, base))


def roll_back(output: str, number: int | None, engine: Engine) -> Manifest:
    """Commit a kept snapshot again (by default the one before the newest), so that this too can be undone."""
    folder = open_folder(output)
    base = require_manifest(folder)
    _finish_last_run(folder, base)
    number = base.snapshot - 1 if number is None else number
    if not base.oldest_kept <= number <= base.snapshot:
        raise HdpsumError(
            f"snapshot {number} is not kept: {folder.location} has {base.oldest_kept} to {base.snapshot} "
            "(older ones expire, and a retraction expires them all)"
        )
    target = read_manifest(folder, number).model_copy(update={"tombstones": base.tombstones})
    if target.format_1:
        # It is migrated on the way, which also takes out whatever has been retracted since.
        run = RunContext(Request(output), engine, folder, base, target)
        with run.resources, unless_overtaken(folder, base):
            draft = _draft(run)
        assert draft
        target = draft.manifest
    dropped = snapshot.count_dropped_articles(FolderBlobs(folder, base.snapshot), base, target)
    update = {"command": f"rollback to {number}", "summary": {"articles_dropped": dropped}, "changes": base.changes}
    change = pa.Table.from_pylist([{"kind": "rolled_back", "text": f"Back to snapshot {number}."}], CHANGES)
    return commit(folder, base, target.model_copy(update=update), change)


def _finish_last_run(folder: Folder, base: Manifest) -> None:
    finish_publishing(folder, base)
    with unless_overtaken(folder, base):
        finish_cleaning(folder, base)


def _run(run: RunContext) -> RunSummary:
    run.summary.snapshot = run.base.snapshot
    with run.resources, unless_overtaken(run.folder, run.base):
        draft = _draft(run)
    if draft:
        commit(run.folder, run.base, draft.manifest, draft.changes, expire_older=draft.retracted is not None)
    run.summary.seconds = time.monotonic() - run.began
    return run.summary


def _draft(run: RunContext) -> Draft | None:
    """All the phases, up to the commit. None if there is nothing to commit."""
    start = run.start
    listed = read_removals(run.request.remove_file) if run.request.remove_file else None
    seen = seen_files(run.blobs, start) if start.snapshot else {}
    migrated = (
        migrate(run, start.format_1, seen) if start.format_1 else Migrated(ReadReport(), start.naming, start.lost_files)
    )
    intake = take_in(run, seen, migrated.naming)
    if migrated.lost_files and run.new_queries:
        log.warning(
            "The new query of %s cannot see the articles that were in no topic in %d input files, which were gone "
            "before this output kept every article.",
            some_names(sorted(run.new_queries)),
            migrated.lost_files,
        )

    stored = load_chunk_list(run.blobs, start.articles)
    earlier = (*stored, *migrated.report.chunks)
    revision = Revision(run.blobs, (*earlier, *intake.report.chunks), len(stored), len(earlier), run.last_day)
    revision, tombstones, retracted = revise(
        run, revision, listed, migrated.report.tombstones + intake.report.tombstones
    )

    discovered = _discover(run, revision, intake.naming, retracted)
    retracted = retracted and retracted._replace(renamed_topics=retracted.renamed_topics | discovered.renamed)

    work = pending_work(run, discovered)
    # Stems follow the language, so every query may now match other articles.
    tried = frozenset(run.definitions.queries) if run.settings.language != start.settings.language else run.new_queries
    resent = frozenset(name for name, pending in work.items() if pending.needs_all_members)
    router = Router(revision, run.settings, intake.naming, run.definitions_blob, tried, resent, discovered)
    routing = route(run, router)
    run.summary.count_articles({"seen_before": intake.report.counts["retracted"]})
    snapshot.require_rows_accounted_for(run)
    articles = start.articles if routing.chunks == stored else save_chunk_list(run.blobs, routing.chunks)

    orders = give_orders(run, work, routing, is_retracting=retracted is not None)
    dropped = dropped_topics(run)
    jobs = Jobs(
        run.settings, run.blobs, start.pages, run.definitions_blob, run.edits_blob(), articles, discovered.stories
    )
    going = [*dropped, *discovered.renamed]
    saved = run_topics(run.engine, jobs, routing, orders, going) if orders or going else {}
    changes = snapshot.note_results(run, saved, dropped)
    pages = snapshot.next_pages(run, saved)
    check_edits(run, saved, Manifest(snapshot=run.blobs.snapshot, settings=run.settings, pages=pages))

    # A snapshot is made only if one of these has changed.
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
        "rejects": merge_rejects(run.blobs, start.rejects, intake.sources, intake.report.rejects),
    }
    if start.snapshot and all(getattr(start, name) == value for name, value in content.items()):
        _leave_no_trace(run, intake)
        return None
    manifest = start.model_copy(update=content | {"naming": intake.naming, "lost_files": migrated.lost_files})
    if run.base.snapshot and not start.snapshot:
        run.summary.articles_dropped = snapshot.count_dropped_articles(run.blobs, run.base, manifest)
    run.summary.snapshot, run.summary.committed = run.blobs.snapshot, True
    run.summary.snapshots_expired = run.base.snapshot - run.base.oldest_kept + 1 if retracted is not None else 0
    bookkeeping = {
        "command": run.summary.command,
        "summary": run.summary.counts(),
        "date_orders": intake.date_orders,
        "inputs": save_files(run.blobs, (seen | {file.location: file for file in intake.new_files}).values()),
        "changes": run.base.changes if retracted is None else redact_log(run.blobs, run.base.changes, retracted),
    }
    return Draft(
        manifest.model_copy(update=bookkeeping), changes if retracted is None else redact(changes, retracted), retracted
    )


def _discover(run: RunContext, revision: Revision, naming: Naming, retracted: Retracted | None) -> Discovered:
    if run.discovers:
        from hdpsum_core.run.discovery import discover  # so that no other output waits for its imports

        return discover(run, revision, naming, retracted)
    articles = sum(chunk.rows for chunk in revision.chunks)
    if naming == "sole" and not run.start.snapshot and articles >= MORE_THAN_ONE_STORY:
        log.info("All %s articles are taken as one story. --discover finds the stories among them.", f"{articles:,}")
    return Discovered()


def _leave_no_trace(run: RunContext, intake: Intake) -> None:
    """The rows were all repeats. Only the names of their files are kept."""
    for chunk in intake.report.chunks:
        for blob in chunk.heads, chunk.texts:
            run.folder.delete(f"{DATA}/{blob}")
    if intake.new_files:
        note_files(run.blobs, intake.new_files)
