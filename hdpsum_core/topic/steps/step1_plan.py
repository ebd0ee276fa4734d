"""Step 1: admit a topic's new articles, and work out which segments must be written again."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import balanced_starts
from hdpsum_core.articles.retractions import load_tombstones
from hdpsum_core.articles.sort_keys import (
    EARLIEST,
    KEYS_PER_EPOCH,
    LATEST,
    epochs_of,
    first_article_of_each_epoch,
    first_sort_keys,
    sort_keys_of,
)
from hdpsum_core.articles.versions import Status, admit, with_status
from hdpsum_core.store.manifest import Segment
from hdpsum_core.topic.batches import load_identities
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.state import Versions

SEGMENT_WORDS = 80_000
HUGE_EPOCH_SEGMENT_WORDS = 2_000_000  # an epoch is cut only if one task could not hold it
OVERGROWN = 1.5  # a segment is cut once it is so many times its proper size


class SegmentPlan(NamedTuple):
    """A segment to write: the sort keys from `start` up to, and without, `end`."""

    start: int
    end: int
    words: int
    source: str | None  # the blob of the saved segment that it replaces, or is cut from


class Plan(NamedTuple):
    """What the later steps are to do."""

    versions: str  # the blob of the new `Versions`
    rewrites: list[SegmentPlan]
    untouched: list[Segment]
    derive_keywords: bool
    articles: int  # in the topic, after this run
    counts: dict[str, int]
    first_loss: int | None  # the earliest epoch that an article has left


def plan_topic(job: TopicJob) -> Plan:
    """Decide what each new article is from hashes alone, without loading any text."""
    saved = job.blobs.get(job.saved.state.versions, Versions) if job.saved.state.versions else None
    batches = [load_identities(job.blobs, batch) for batch in job.pending.batches]
    log, added, departed, counts = admit(
        saved.log if saved else None,
        pa.concat_tables(batches) if batches else None,
        load_tombstones(job.blobs, job.tombstones),
    )
    epochs = epochs_of(log)
    changed_epochs = np.unique(epochs[added | departed])
    kept = log.select(["epoch", "key", "words"]).filter(with_status(log, Status.KEPT))

    # Keywords drawn from a story's first few articles go stale, so they are derived again when it has doubled.
    derived_from = saved.keywords_derived_from if saved else 0
    derive = bool(not job.keyword_groups and added.any() and len(kept) >= 2 * derived_from)

    rewrites, untouched = _divide(job, kept, None if derive or job.pending.reselect else changed_epochs)
    due = kept if job.pending.reselect else kept.filter(np.isin(epochs_of(kept), changed_epochs))
    versions = Versions(log, len(kept) if derive else derived_from, changed_epochs, first_article_of_each_epoch(due))
    first_loss = int(epochs[departed].min()) if departed.any() else None
    return Plan(job.blobs.put(versions), rewrites, untouched, derive, len(kept), counts, first_loss)


def _divide(
    job: TopicJob, kept: pa.Table, changed_epochs: np.ndarray | None
) -> tuple[list[SegmentPlan], list[Segment]]:
    """What replaces every segment with a share in a changed epoch (None: in any), and the other segments."""
    sort_keys, key_of_article = np.unique(sort_keys_of(kept), return_inverse=True)
    words = np.bincount(key_of_article, kept["words"].to_numpy())
    limit = min(SEGMENT_WORDS, job.settings.sampler.shard_tokens // 2)
    segments: list[Segment | None] = [*job.saved.segments] or [None]
    bounds = [EARLIEST, *(segment.start for segment in job.saved.segments[1:]), LATEST]
    rewrites: list[SegmentPlan] = []
    untouched = []
    for segment, (start, end) in zip(segments, pairwise(bounds), strict=True):
        if changed_epochs is None or _overlaps(changed_epochs, start, end):
            inside = slice(*np.searchsorted(sort_keys, [start, end]))
            whole = SegmentPlan(start, end, int(words[inside].sum()), segment.blob if segment else None)
            rewrites += _cut(whole, sort_keys[inside], words[inside], limit)
        elif segment:
            untouched.append(segment)
    return rewrites, untouched


def _overlaps(epochs: np.ndarray, start: int, end: int) -> bool:
    return bool(((epochs >= start // KEYS_PER_EPOCH) & (first_sort_keys(epochs) < end)).any())


def _cut(whole: SegmentPlan, sort_keys: np.ndarray, words: np.ndarray, limit: int) -> Iterator[SegmentPlan]:
    """An overgrown segment as several. It holds `words[i]` words at each of the ascending `sort_keys[i]`."""
    if whole.words <= OVERGROWN * limit:
        yield whole
        return
    indices, cut_keys = np.array(list(_possible_cuts(sort_keys, words))).T
    sizes = np.add.reduceat(words, indices)
    chosen = balanced_starts(sizes, limit)
    bounds = [whole.start, *cut_keys[chosen[1:]].tolist(), whole.end]
    for (start, end), size in zip(pairwise(bounds), np.add.reduceat(sizes, chosen), strict=True):
        yield SegmentPlan(start, end, int(size), whole.source)


def _possible_cuts(sort_keys: np.ndarray, words: np.ndarray) -> Iterator[tuple[int, int]]:
    """Where a segment may begin, as an index and a sort key: with each epoch, and inside a huge one."""
    epochs, firsts = np.unique(sort_keys // KEYS_PER_EPOCH, return_index=True)
    spans = pairwise([*firsts, len(sort_keys)])
    for epoch_start, (first, end) in zip(first_sort_keys(epochs), spans, strict=True):
        yield first, epoch_start
        if words[first:end].sum() > OVERGROWN * HUGE_EPOCH_SEGMENT_WORDS:
            for offset in balanced_starts(words[first:end], HUGE_EPOCH_SEGMENT_WORDS)[1:]:
                yield first + offset, sort_keys[first + offset]
