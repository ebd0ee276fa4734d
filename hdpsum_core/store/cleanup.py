"""Deletes the files that no kept snapshot needs.

A run that can still commit began from this snapshot or a later one, and writes under a higher number.
So it needs only blobs of kept snapshots and blobs in later folders, and neither kind is touched.
"""

import logging
import re
import time
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from hdpsum_core.errors import StoreError
from hdpsum_core.store.blobs import BLOB_NAME, DATA, FolderBlobs
from hdpsum_core.store.folder import TEMPORARY, Folder
from hdpsum_core.store.manifest import Manifest, Page, list_snapshots, manifest_name, read_manifest
from hdpsum_core.store.pages import blobs_of_page, page_owner
from hdpsum_core.store.publish import ABANDONED_SECONDS, THREADS

OWN_TEMPORARY = re.compile(rf"{TEMPORARY}/[0-9a-f]{{32}}\.tmp")
SNAPSHOTS_BETWEEN_SWEEPS = 30

log = logging.getLogger(__name__)


def clean_up(folder: Folder, manifest: Manifest) -> None:
    """After a commit: delete what it has made unneeded. A failure here is left to the next run.

    Only the run's own folder and what the expired snapshots held are looked at, so the cost follows the night's
    changes. Now and then the whole store is swept, for what a killed or overtaken run has left.
    """
    try:
        if manifest.snapshot % SNAPSHOTS_BETWEEN_SWEEPS == 0:
            sweep(folder, manifest)
            return
        kept = _kept(folder, manifest)
        expired = [read_manifest(folder, snapshot) for snapshot in _expired(folder, manifest)]
        lasting_pages = {page.model_dump_json() for each in kept for page in each.pages.values()}
        suspects = set(_stored(folder, f"{DATA}/{manifest.snapshot}"))
        for each in expired:
            pages = [page for page in each.pages.values() if page.model_dump_json() not in lasting_pages]
            suspects.update(_blobs(folder, [each], pages))
        _delete_unneeded(folder, manifest, kept, suspects, time.time() - ABANDONED_SECONDS)
    except StoreError as problem:
        log.warning("Clean-up is left for the next run: %s", problem)


def sweep(folder: Folder, manifest: Manifest) -> None:
    """Delete every file of hdpsum's that no kept snapshot needs. After a retraction, this must succeed."""
    # A temporary file from before the commit belongs to a run that can no longer commit.
    _delete_unneeded(
        folder, manifest, _kept(folder, manifest), set(_stored(folder, DATA)), manifest.committed_at.timestamp()
    )


def finish_cleaning(folder: Folder, manifest: Manifest) -> None:
    """Before a run: expired manifests are deleted last, so if one is there, a clean-up was cut short."""
    if _expired(folder, manifest):
        sweep(folder, manifest)


def needed_blobs(folder: Folder, manifests: list[Manifest], owners: Collection[str | None] = (None,)) -> set[str]:
    """The blobs of these snapshots, leaving out the pages of other owners. A blob with no owner may be any page's."""
    pages = {
        page.model_dump_json(): page
        for manifest in manifests
        for number, page in manifest.pages.items()
        if None in owners or page_owner(number) in owners
    }
    return set(_blobs(folder, manifests, pages.values()))


def _delete_unneeded(
    folder: Folder, manifest: Manifest, kept: list[Manifest], suspects: set[str], abandoned_before: float
) -> None:
    names = [
        parts for parts in map(BLOB_NAME.fullmatch, suspects) if parts and int(parts["snapshot"]) <= manifest.snapshot
    ]
    needed = needed_blobs(folder, kept, {parts["owner"] for parts in names})
    unneeded = [f"{DATA}/{parts[0]}" for parts in names if parts[0] not in needed]
    temporary = folder.list(TEMPORARY)
    unneeded += [
        name for name, file in temporary.items() if OWN_TEMPORARY.fullmatch(name) and file.time < abandoned_before
    ]
    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(folder.delete, unneeded))
    for snapshot in _expired(folder, manifest):
        folder.delete(manifest_name(snapshot))


def _kept(folder: Folder, manifest: Manifest) -> list[Manifest]:
    return [read_manifest(folder, snapshot) for snapshot in range(manifest.oldest_kept, manifest.snapshot)] + [manifest]


def _expired(folder: Folder, manifest: Manifest) -> list[int]:
    return [snapshot for snapshot in list_snapshots(folder) if snapshot < manifest.oldest_kept]


def _stored(folder: Folder, prefix: str) -> Iterator[str]:
    return (name.removeprefix(f"{DATA}/") for name in folder.list(prefix))


def _blobs(folder: Folder, manifests: list[Manifest], pages: Iterable[Page]) -> Iterator[str]:
    """The blobs that these manifests name outside their pages, and those of some pages."""
    blobs = FolderBlobs(folder, 0)
    for each in manifests:
        yield from filter(
            None, [each.definitions, each.edits, each.articles, each.inputs, each.tombstones, each.rejects]
        )
        yield from (*each.changes.values(), *each.empty_tables.values())
        yield from each.discovery.blobs() if each.discovery else ()
        yield from each.format_1.blobs() if each.format_1 else ()
    for chunk_list in {each.articles for each in manifests if each.articles}:
        chunks = blobs.get_rows(chunk_list)
        yield from (*chunks["heads"].to_pylist(), *chunks["texts"].to_pylist())
    with ThreadPoolExecutor(THREADS) as pool:
        for of_page in pool.map(lambda page: list(blobs_of_page(blobs, page)), pages):
            yield from of_page
