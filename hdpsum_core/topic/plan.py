"""The first step: admit a topic's arrivals, and work out which segments must be written again."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from hdpsum_core.errors import HdpsumError
from hdpsum_core.store.manifest import Segment
from hdpsum_core.store.shelf import arrays_of
from hdpsum_core.topic.arrivals import read_articles
from hdpsum_core.topic.job import TopicJob
from hdpsum_core.topic.ledger import Status, admit

SEGMENT_WORDS = 80_000
EPOCH_WORDS = 30_000_000  # an epoch is never cut, so one task must hold it
OVERGROWN = 1.5
EARLIEST, LATEST = -(2**31), 2**31 - 1


class Piece(NamedTuple):
    """A segment to write: the epochs from `first_epoch` up to, and without, `end_epoch`."""

    first_epoch: int
    end_epoch: int
    words: int
    source: str | None  # the saved segment that it replaces, or is cut from


class Plan(NamedTuple):
    ledger: str
    pieces: list[Piece]
    untouched: list[Segment]
    derive_keywords: bool
    articles: int
    counts: dict[str, int]


def plan_topic(job: TopicJob) -> Plan:
    arrivals, saved = job.backlog.arrivals, job.state("ledger")
    heads = read_articles(job.shelf, (each.heads for each in arrivals)) if arrivals else None
    barred = arrays_of(job.shelf.get(job.barred))["marks"] if job.barred else np.empty(0, np.int64)
    ledger, added, gone, counts = admit(saved.get("articles"), heads, barred)
    epochs, kept = ledger["epoch"].cast(pa.int32()).to_numpy(), ledger["status"].to_numpy() == Status.KEPT
    changed, articles = np.unique(epochs[added | gone]), int(kept.sum())

    # Keywords drawn from a story's first few articles go stale, so they are derived again when it has doubled.
    derived_from = saved["keywords"]["derived_from"][0].as_py() if saved else 0
    derive = not job.keyword_groups and added.any() and articles >= 2 * derived_from
    everything = derive or job.backlog.rewrite

    limit = min(SEGMENT_WORDS, job.settings.sampler.shard_tokens // 2)
    words = ledger["words"].to_numpy()
    segments: list[Segment | None] = [*job.saved.segments] or [None]
    bounds = [EARLIEST, *(segment.first_epoch for segment in job.saved.segments[1:]), LATEST]
    pieces: list[Piece] = []
    untouched = []
    for segment, (first, end) in zip(segments, pairwise(bounds), strict=True):
        if everything or ((changed >= first) & (changed < end)).any():
            inside = kept & (epochs >= first) & (epochs < end)
            pieces += _cut(
                Piece(first, end, 0, segment.file if segment else None), epochs[inside], words[inside], limit
            )
        elif segment:
            untouched.append(segment)
    bundle = {
        "articles": ledger,
        "keywords": pa.table({"derived_from": [articles if derive else derived_from]}),
        "changed": pa.table({"epoch": pa.array(changed, pa.int32())}),
    }
    return Plan(job.shelf.put(bundle), pieces, untouched, bool(derive), articles, counts)


def balanced_starts(sizes: np.ndarray, limit: int) -> list[int]:
    """Where to cut a sequence into runs of about equal size, none much above the limit."""
    runs = math.ceil(sizes.sum() / limit)
    run_of_item = (np.cumsum(sizes) - sizes / 2) * runs // max(sizes.sum(), 1)
    return np.unique(np.minimum(run_of_item, runs - 1), return_index=True)[1].tolist()


def _cut(whole: Piece, epochs: np.ndarray, words: np.ndarray, limit: int) -> Iterator[Piece]:
    if words.sum() <= OVERGROWN * limit:
        yield whole._replace(words=int(words.sum()))
        return
    days, index = np.unique(epochs, return_inverse=True)
    sizes = np.bincount(index, words)
    if sizes.max() > EPOCH_WORDS:
        raise HdpsumError(
            f"the epoch of {np.datetime64(int(days[sizes.argmax()]), 'D')} has over {EPOCH_WORDS:,} words, "
            "too many for one task: build with a shorter epoch or narrower topics"
        )
    starts = balanced_starts(sizes, limit)
    bounds = [whole.first_epoch, *days[starts[1:]].tolist(), whole.end_epoch]
    for (first, end), size in zip(pairwise(bounds), np.add.reduceat(sizes, starts), strict=True):
        yield Piece(first, end, int(size), whole.source)
