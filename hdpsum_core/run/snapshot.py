"""A run's last phase: its results become a snapshot, unless nothing has changed."""

import time
from collections import Counter
from typing import Any

import numpy as np
import pyarrow as pa

from hdpsum_core.articles.chunks import Fate, has_fate, load_chunk_list
from hdpsum_core.articles.members import Status, with_status
from hdpsum_core.errors import StoreError
from hdpsum_core.run.context import RunContext
from hdpsum_core.run.jobs import PageResult
from hdpsum_core.store.blobs import FolderBlobs
from hdpsum_core.store.manifest import Manifest, Page
from hdpsum_core.store.tables import CHANGES
from hdpsum_core.topic.attempts import Failure
from hdpsum_core.topic.state import Members


def next_pages(run: RunContext, saved: dict[int, PageResult]) -> dict[int, Page]:
    """All the pages of the new snapshot."""
    pages = run.start.pages | {number: result.page for number, result in saved.items()}
    return {number: page for number, page in sorted(pages.items()) if page}


def note_results(run: RunContext, saved: dict[int, PageResult], dropped: list[str]) -> pa.Table:
    """Add the topics' results to the run's summary, and return the run's rows of `changes`."""
    summary = run.summary
    results = {name: result for page in saved.values() for name, result in page.results.items()}
    emptied = [name for page in saved.values() for name in page.missing if name in page.changed]
    changes: list[dict[str, Any]] = [{"topic": name, "kind": "topic_dropped"} for name in sorted(dropped + emptied)]
    languages: Counter[str] = Counter()
    for name, result in sorted(results.items()):
        if isinstance(result, Failure):
            summary.topics_failed[name] = result.cause
        else:
            changes += [{"topic": name, **change._asdict()} for change in result.changes]
            summary.count_articles(result.counts)
            languages.update(result.languages)
    summary.languages = dict(languages)
    summary.topics_changed = sorted(name for page in saved.values() for name in page.changed)
    summary.topics_empty = sorted(
        name for page in saved.values() for name in page.missing if name in run.definitions.queries
    )
    summary.changes = dict(Counter(change["kind"] for change in changes))
    summary.seconds = time.monotonic() - run.began
    return pa.Table.from_pylist(changes, CHANGES)


def require_rows_accounted_for(run: RunContext) -> None:
    """No run commits unless it can say what became of every row that it read."""
    rows = dict(run.summary.rows)
    read = rows.pop("read", 0)
    if read != sum(rows.values()):
        raise StoreError(f"{read:,} rows were read and {sum(rows.values()):,} accounted for, so nothing was committed")


def count_dropped_articles(blobs: FolderBlobs, old: Manifest, new: Manifest) -> int:
    """How many of one snapshot's articles the other lacks."""
    return len(np.setdiff1d(_article_keys(blobs, old, Fate.CURRENT), _article_keys(blobs, new, *Fate)))


def _article_keys(blobs: FolderBlobs, manifest: Manifest, *fates: Fate) -> np.ndarray:
    keys = [np.empty(0, np.int64)]
    for chunk in load_chunk_list(blobs, manifest.articles):
        heads = blobs.get_rows(chunk.heads)
        keys.append(heads["key"].to_numpy()[has_fate(heads, Fate.WAITING, *fates)])
    for topic in manifest.format_1.topics.values() if manifest.format_1 else ():
        if topic.state.members:
            log = blobs.get(topic.state.members, Members).log
            keys.append(log["key"].to_numpy()[with_status(log, Status.KEPT)])
    return np.concatenate(keys)
