"""Committing a snapshot, and going back to an earlier one."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

import pyarrow as pa

from hdpsum_core.errors import ConflictError, HdpsumError
from hdpsum_core.store.blobs import FolderBlobs
from hdpsum_core.store.change_log import append_changes
from hdpsum_core.store.cleanup import clean_up
from hdpsum_core.store.folder import Folder
from hdpsum_core.store.manifest import Manifest, is_overtaken, manifest_name, read_manifest, require_manifest
from hdpsum_core.store.publish import differences, finish_publishing, leave_marker, publish
from hdpsum_core.store.tables import CHANGES, SCHEMAS


def commit(folder: Folder, base: Manifest, draft: Manifest, changes: pa.Table) -> Manifest:
    """Make `draft` the snapshot after `base`, publish its tables and clean up."""
    with unless_overtaken(folder, base):
        manifest = _numbered(FolderBlobs(folder, base.snapshot + 1), base, draft, changes)
    names = differences(base, manifest)
    marker = leave_marker(folder, names)
    # Creating alone would let a very slow run take a number whose manifest has been cleaned up.
    if is_overtaken(folder, base) or not folder.create(manifest_name(manifest.snapshot), manifest.to_bytes()):
        folder.delete(marker)
        raise _conflict(folder, base)
    publish(folder, manifest, names)
    folder.delete(marker)
    clean_up(folder, manifest)
    return manifest


@contextmanager
def unless_overtaken(folder: Folder, base: Manifest) -> Iterator[None]:
    """The winner of a race cleans up the loser's files, which then fails in all manner of ways. Name the real cause."""
    try:
        yield
    finally:
        if is_overtaken(folder, base):
            raise _conflict(folder, base)


def kept_snapshots(folder: Folder) -> list[Manifest]:
    """The snapshots that `rollback` can reach, oldest first."""
    newest = require_manifest(folder)
    return [read_manifest(folder, snapshot) for snapshot in range(newest.oldest_kept, newest.snapshot)] + [newest]


def roll_back(folder: Folder, snapshot: int | None = None) -> Manifest:
    """Commit a kept snapshot again (by default the one before the newest), so that this too can be undone."""
    base = require_manifest(folder)
    finish_publishing(folder, base)
    snapshot = base.snapshot - 1 if snapshot is None else snapshot
    if not base.oldest_kept <= snapshot <= base.snapshot:
        raise HdpsumError(
            f"snapshot {snapshot} is not kept: {folder.location} has {base.oldest_kept} to {base.snapshot}"
        )
    update = {"command": f"rollback to {snapshot}", "summary": {}, "changes": base.changes}
    change = pa.Table.from_pylist([{"kind": "rolled_back", "text": f"Back to snapshot {snapshot}."}], CHANGES)
    return commit(folder, base, read_manifest(folder, snapshot).model_copy(update=update), change)


def _numbered(blobs: FolderBlobs, base: Manifest, draft: Manifest, changes: pa.Table) -> Manifest:
    now = datetime.now(UTC)
    stamp = {
        "snapshot": blobs.snapshot,
        "committed_at": now,
        "oldest_kept": max(base.oldest_kept, blobs.snapshot - draft.settings.keep_snapshots + 1),
        "changes": append_changes(blobs, draft.changes, changes, now),
        "empty_tables": base.empty_tables or _save_empty_tables(blobs),
    }
    return draft.model_copy(update=stamp)


def _save_empty_tables(blobs: FolderBlobs) -> dict[str, str]:
    return {table: blobs.put_rows(schema.empty_table()) for table, schema in SCHEMAS.items()}


def _conflict(folder: Folder, base: Manifest) -> ConflictError:
    return ConflictError(
        f"another run committed snapshot {base.snapshot + 1} of {folder.location} first; "
        "this one changed nothing, and can be run again"
    )
