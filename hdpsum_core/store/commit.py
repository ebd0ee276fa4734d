"""Committing a snapshot."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

import pyarrow as pa

from hdpsum_core.errors import ConflictError
from hdpsum_core.store.blobs import FolderBlobs
from hdpsum_core.store.change_log import append_changes
from hdpsum_core.store.cleanup import clean_up, sweep
from hdpsum_core.store.folder import Folder
from hdpsum_core.store.manifest import (
    FORMAT_VERSION,
    Manifest,
    is_overtaken,
    manifest_name,
    read_manifest,
    require_manifest,
)
from hdpsum_core.store.publish import differences, leave_marker, publish
from hdpsum_core.store.tables import all_schemas


def commit(folder: Folder, base: Manifest, draft: Manifest, changes: pa.Table, expire_older: bool = False) -> Manifest:
    """Make `draft` the snapshot after `base`, publish its tables and clean up.

    With `expire_older` it becomes the only snapshot, and no file that it does not need is left.
    """
    with unless_overtaken(folder, base):
        manifest = _numbered(FolderBlobs(folder, base.snapshot + 1), base, draft, changes, expire_older)
    names = differences(base, manifest)
    marker = leave_marker(folder, names)
    # Creating alone would let a very slow run take a number whose manifest has been cleaned up.
    if is_overtaken(folder, base) or not folder.create(manifest_name(manifest.snapshot), manifest.to_bytes()):
        folder.delete(marker)
        raise _conflict(folder, base)
    publish(folder, manifest, names)
    folder.delete(marker)
    (sweep if expire_older else clean_up)(folder, manifest)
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


def _numbered(blobs: FolderBlobs, base: Manifest, draft: Manifest, changes: pa.Table, expire_older: bool) -> Manifest:
    now = datetime.now(UTC)
    keep = 1 if expire_older else draft.settings.keep_snapshots
    schemas = all_schemas(draft.settings.columns.keep)
    has_same_columns = base.empty_tables and not base.format_1 and schemas == all_schemas(base.settings.columns.keep)
    stamp = {
        "format_version": FORMAT_VERSION,
        "snapshot": blobs.snapshot,
        "committed_at": now,
        "oldest_kept": max(base.oldest_kept, blobs.snapshot - keep + 1),
        "changes": append_changes(blobs, draft.changes, changes, now),
        "empty_tables": base.empty_tables if has_same_columns else _save_empty_tables(blobs, schemas),
    }
    return draft.model_copy(update=stamp)


def _save_empty_tables(blobs: FolderBlobs, schemas: dict[str, pa.Schema]) -> dict[str, str]:
    return {table: blobs.put_rows(schema.empty_table()) for table, schema in schemas.items()}


def _conflict(folder: Folder, base: Manifest) -> ConflictError:
    return ConflictError(
        f"another run committed snapshot {base.snapshot + 1} of {folder.location} first; "
        "this one changed nothing, and can be run again"
    )
