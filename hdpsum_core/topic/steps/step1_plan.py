"""The first step: admit a topic's arrivals, and work out which segments must be written again."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.arrays import balanced_starts
from hdpsum_core.articles.identity import read_articles
from hdpsum_core.articles.versions import Status, admit
from hdpsum_core.store.blobs import arrays_of
from hdpsum_core.store.manifest import Segment
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.sort_keys import (
    EARLIEST,
    LATEST,
    PLACES_PER_EPOCH,
    epochs_of,
    first_places,
    leading_keys,
    places_of,
)

SEGMENT_WORDS = 80_000
PART_WORDS = 2_000_000  # of an epoch that is too large for one task; its update is chosen from the first part
OVERGROWN = 1.5


class Piece(NamedTuple):
    """A segment to write: the places from `start` up to, and without, `end`."""

    start: int
    end: int
    words: int
    source: str | None  # the saved segment that it replaces, or is cut from


class Plan(NamedTuple):
    ledger: str
    pieces: list[Piece]
    untouched: list[Segment]
    derive_keywords: bool
    articles: int
    counts: dict[str, int]
    first_loss: int | None  # the earliest epoch that an article has left


def plan_topic(job: TopicJob) -> Plan:
    arrivals, saved = job.backlog.arrivals, job.state("ledger")
    heads = read_articles(job.blobs, (each.heads for each in arrivals)) if arrivals else None
    barred = arrays_of(job.blobs.get(job.barred))["marks"] if job.barred else np.empty(0, np.int64)
    ledger, added, gone, counts = admit(saved.get("articles"), heads, barred)
    epochs, is_kept = epochs_of(ledger), ledger["status"].to_numpy() == Status.KEPT
    changed, kept = np.unique(epochs[added | gone]), ledger.select(["epoch", "key", "words"]).filter(is_kept)

    # Keywords drawn from a story's first few articles go stale, so they are derived again when it has doubled.
    derived_from = saved["keywords"]["derived_from"][0].as_py() if saved else 0
    derive = bool(not job.keyword_groups and added.any() and len(kept) >= 2 * derived_from)
    pieces, untouched = _divide(job, kept, None if derive or job.backlog.rewrite else changed)
    due = kept if job.backlog.rewrite else kept.filter(np.isin(epochs_of(kept), changed))
    bundle = {
        "articles": ledger,
        "keywords": pa.table({"derived_from": [len(kept) if derive else derived_from]}),
        "changed": pa.table({"epoch": pa.array(changed, pa.int32())}),
        "updates_due": pa.table({"key": leading_keys(due)}),
    }
    first_loss = int(epochs[gone].min()) if gone.any() else None
    return Plan(job.blobs.put(bundle), pieces, untouched, derive, len(kept), counts, first_loss)


def _divide(job: TopicJob, kept: pa.Table, changed: np.ndarray | None) -> tuple[list[Piece], list[Segment]]:
    """The pieces that replace every segment with a share in a changed epoch (None: all), and the other segments."""
    places, index = np.unique(places_of(kept), return_inverse=True)
    words = np.bincount(index, kept["words"].to_numpy())
    limit = min(SEGMENT_WORDS, job.settings.sampler.shard_tokens // 2)
    segments: list[Segment | None] = [*job.saved.segments] or [None]
    bounds = [EARLIEST, *(segment.start for segment in job.saved.segments[1:]), LATEST]
    pieces: list[Piece] = []
    untouched = []
    for segment, (start, end) in zip(segments, pairwise(bounds), strict=True):
        if changed is None or ((changed >= start // PLACES_PER_EPOCH) & (first_places(changed) < end)).any():
            inside = slice(*np.searchsorted(places, [start, end]))
            pieces += _cut(
                Piece(start, end, 0, segment.file if segment else None), places[inside], words[inside], limit
            )
        elif segment:
            untouched.append(segment)
    return pieces, untouched


def _cut(whole: Piece, places: np.ndarray, words: np.ndarray, limit: int) -> Iterator[Piece]:
    if words.sum() <= OVERGROWN * limit:
        yield whole._replace(words=int(words.sum()))
        return
    firsts, openings = np.array(list(_parts(places, words))).T
    sizes = np.add.reduceat(words, firsts)
    starts = balanced_starts(sizes, limit)
    bounds = [whole.start, *openings[starts[1:]].tolist(), whole.end]
    for (start, end), size in zip(pairwise(bounds), np.add.reduceat(sizes, starts), strict=True):
        yield Piece(start, end, int(size), whole.source)


def _parts(places: np.ndarray, words: np.ndarray) -> Iterator[tuple[int, int]]:
    """Where a segment may begin, as an index and a place: with each epoch, and with each part of a huge one."""
    epochs, firsts = np.unique(places // PLACES_PER_EPOCH, return_index=True)
    for opening, (first, end) in zip(first_places(epochs), pairwise([*firsts, len(places)]), strict=True):
        yield first, opening
        if words[first:end].sum() > OVERGROWN * PART_WORDS:
            yield from ((first + at, places[first + at]) for at in balanced_starts(words[first:end], PART_WORDS)[1:])
