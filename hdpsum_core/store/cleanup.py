"""Deletes the files that no kept snapshot needs.

A run that can still commit began from this snapshot or a later one, and writes under a higher number.
So it needs only files of kept snapshots and files in later folders, and neither kind is touched.
"""

import logging
import re
import time
from concurrent.futures import ThreadPoolExecutor

from hdpsum_core.errors import StoreError
from hdpsum_core.store.blobs import DATA
from hdpsum_core.store.folder import TEMPORARY, Folder
from hdpsum_core.store.manifest import Manifest, list_snapshots, manifest_name, read_manifest
from hdpsum_core.store.publish import ABANDONED_SECONDS, THREADS

OWN_DATA = re.compile(rf"{DATA}/((\d+)/(?:seen-)?[0-9a-f]{{32}}\.(?:arrow|parquet|json))")
OWN_TEMPORARY = re.compile(rf"{TEMPORARY}/[0-9a-f]{{32}}\.tmp")

log = logging.getLogger(__name__)


def clean_up(folder: Folder, manifest: Manifest) -> None:
    """Delete what this commit has made unneeded. A failure here is left to the next commit."""
    try:
        unneeded = _expired_manifests(folder, manifest) + _unneeded_data(folder, manifest) + _abandoned(folder)
        with ThreadPoolExecutor(THREADS) as pool:
            list(pool.map(folder.delete, unneeded))
    except StoreError as problem:
        log.warning("Clean-up is left for the next run: %s", problem)


def _expired_manifests(folder: Folder, manifest: Manifest) -> list[str]:
    return [manifest_name(snapshot) for snapshot in list_snapshots(folder) if snapshot < manifest.oldest_kept]


def _unneeded_data(folder: Folder, manifest: Manifest) -> list[str]:
    earlier = (read_manifest(folder, snapshot).blobs() for snapshot in range(manifest.oldest_kept, manifest.snapshot))
    needed = manifest.blobs().union(*earlier)
    own = filter(None, map(OWN_DATA.fullmatch, folder.list(DATA)))
    return [match[0] for match in own if int(match[2]) <= manifest.snapshot and match[1] not in needed]


def _abandoned(folder: Folder) -> list[str]:
    cutoff = time.time() - ABANDONED_SECONDS
    return [
        name for name, written in folder.list(TEMPORARY).items() if OWN_TEMPORARY.fullmatch(name) and written < cutoff
    ]
