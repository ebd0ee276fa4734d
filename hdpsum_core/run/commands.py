"""`build`, `refresh` and `rollback`: from a request to one committed snapshot. phases.py has the work between."""

import time

import pyarrow as pa

from hdpsum_core.engines.base import Engine
from hdpsum_core.errors import HdpsumError
from hdpsum_core.run import snapshot
from hdpsum_core.run.context import RunContext
from hdpsum_core.run.phases import draft_snapshot
from hdpsum_core.run.request import Request
from hdpsum_core.run.summary import RunSummary
from hdpsum_core.store.blobs import FolderBlobs
from hdpsum_core.store.cleanup import finish_cleaning
from hdpsum_core.store.commit import commit, unless_overtaken
from hdpsum_core.store.folder import Folder, open_folder
from hdpsum_core.store.manifest import Manifest, newest_manifest, read_manifest, require_manifest
from hdpsum_core.store.publish import finish_publishing, refuse_foreign_tables
from hdpsum_core.store.tables import CHANGES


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
            draft = draft_snapshot(run)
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
        draft = draft_snapshot(run)
    if draft:
        commit(run.folder, run.base, draft.manifest, draft.changes, expire_older=draft.retracted is not None)
    run.summary.seconds = time.monotonic() - run.began
    return run.summary
