"""Keeps the plain `OUT/<table>/` folders equal to the newest manifest.

A writer first leaves a marker that lists the files it may replace, and takes it away when they are
right. So a published file can be stale only while some marker lists it.
"""

import json
import time
import uuid
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from hdpsum_core.errors import HdpsumError, StoreError
from hdpsum_core.store.blobs import FolderBlobs, checksum, is_intact, may_have_size
from hdpsum_core.store.folder import Folder
from hdpsum_core.store.manifest import Manifest, is_overtaken, require_manifest
from hdpsum_core.store.tables import SCHEMAS

MARKERS = "_store/publishing"
ABANDONED_SECONDS = 24 * 3600
THREADS = 16


def published_files(manifest: Manifest) -> dict[str, str]:
    """Each published name, and the blob that it copies."""
    # The file without rows lets any reader find the schema of an empty table.
    files = {f"{table}/schema.parquet": file for table, file in manifest.empty_tables.items()}
    for number, page in manifest.pages.items():
        files |= {f"{table}/page-{number:03}.parquet": blob for table, blob in page.tables.items()}
    for name, topic in manifest.format_1.topics.items() if manifest.format_1 else ():
        files |= {f"{table}/topic-{checksum(name.encode())}.parquet": blob for table, blob in topic.tables.items()}
    files |= {f"changes/from-{first:08d}.parquet": file for first, file in manifest.changes.items()}
    return files | ({"rejects/rejects.parquet": manifest.rejects} if manifest.rejects else {})


def differences(old: Manifest, new: Manifest) -> list[str]:
    """The published files that are added, changed or deleted from one snapshot to the other."""
    return sorted({name for name, _ in published_files(old).items() ^ published_files(new).items()})


def leave_marker(folder: Folder, names: Iterable[str]) -> str:
    """Say that these published files are about to change. Returns the name of the marker."""
    marker = f"{MARKERS}/{uuid.uuid4().hex}.json"
    folder.write(marker, json.dumps(list(names)).encode())
    return marker


def publish(folder: Folder, manifest: Manifest, names: list[str]) -> None:
    """Copy these files out, and again if another run committed meanwhile, so that a slow writer undoes nothing."""
    while True:
        wanted = published_files(manifest)
        copy_out = partial(_copy_out, FolderBlobs(folder, manifest.snapshot), wanted)
        try:
            with ThreadPoolExecutor(THREADS) as pool:
                # Old files go first, so that no reader finds a topic's rows twice.
                list(pool.map(folder.delete, [name for name in names if name not in wanted]))
                list(pool.map(copy_out, [name for name in names if name in wanted]))
        except StoreError:
            if not is_overtaken(folder, manifest):  # else the later run may have cleaned up what was being copied
                raise
        if not is_overtaken(folder, manifest):
            return
        manifest = require_manifest(folder)


def finish_publishing(folder: Folder, manifest: Manifest) -> None:
    """Mend what an interrupted run left undone, and put back files that are missing or cut short."""
    wanted = published_files(manifest)
    present = {name: file.size for table in SCHEMAS for name, file in folder.list(table).items()}
    markers = {name: file.time for name, file in folder.list(MARKERS).items() if name.endswith(".json")}
    doubted = {name for marker in markers for name in json.loads(folder.find(marker) or "[]")} & present.keys()
    stale = {name for name in doubted if name not in wanted or not is_intact(wanted[name], folder.find(name) or b"")}
    broken = {name for name, blob in wanted.items() if not may_have_size(blob, present.get(name, 0))}
    names = sorted(stale | broken)
    if names:
        own = leave_marker(folder, names)
        publish(folder, manifest, names)
        folder.delete(own)
    for marker, written in markers.items():
        if written < time.time() - ABANDONED_SECONDS:  # a younger one's writer may still be at work
            folder.delete(marker)


def refuse_foreign_tables(folder: Folder) -> None:
    """Before a first commit: a reader would take another program's files for rows of these tables."""
    for table in SCHEMAS:
        if folder.list(table):
            raise HdpsumError(f"{folder.locate(table)} holds files that hdpsum did not write: choose another --output")


def _copy_out(blobs: FolderBlobs, wanted: dict[str, str], name: str) -> None:
    blobs.folder.write(name, blobs.read(wanted[name]))
