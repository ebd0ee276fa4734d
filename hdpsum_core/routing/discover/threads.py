"""A day's like articles merge into events, and events link into threads."""

from typing import NamedTuple

import numpy as np

from hdpsum_core.routing.discover.arrivals import Arrivals, day_starts
from hdpsum_core.routing.discover.kernels import (
    END,
    IDLE_DAYS,
    NEIGHBOURS,
    PATIENT_SIZE,
    Clusters,
    Rule,
    Scratch,
    merge_by_day,
)
from hdpsum_core.routing.discover.vectors import ARTICLE_TERMS, SUM_TERMS, TERMS, load_vectors, no_vectors
from hdpsum_core.store.blobs import BlobStore

EVENT_RULE = Rule(threshold=0.3, tightness=1.0)
THREAD_RULE = Rule(threshold=0.13, tightness=0.5)  # at a `discover.breadth` of 1
CHAINS_PER_CLUSTER = 1024  # in the index of a day's terms, so that most are empty


class Events(NamedTuple):
    """One period's new events, in order of day."""

    clusters: str  # their blob
    total: int
    of_articles: np.ndarray  # int64[arrivals]: each one's event


class LiveThreads(NamedTuple):
    """The threads that may still grow. A thread's number is that of its first event among all the archive's."""

    clusters: Clusters  # flattened
    numbers: np.ndarray  # int64[threads]
    next_number: int


class Linked(NamedTuple):
    """What has become of the threads."""

    live: str  # the blob of the `LiveThreads`
    first_number: int  # of this run's events, which are numbered in order
    merged: np.ndarray  # int64[merges], ascending: the threads and events that have become part of another
    survivors: np.ndarray  # int64[merges]: and that other, which may itself have merged later

    def current(self, threads: np.ndarray) -> np.ndarray:
        """The numbers that these threads or events now go by."""
        threads = threads.copy()
        moving = np.arange(len(threads))
        while len(moving := moving[np.isin(threads[moving], self.merged)]):
            threads[moving] = self.survivors[np.searchsorted(self.merged, threads[moving])]
        return threads


def find_events(blobs: BlobStore, arrivals: Arrivals) -> Events:
    """Merge the like articles of each day of a period."""
    days = arrivals.rows.days
    vectors = load_vectors(blobs, arrivals.vectors)
    sums = no_vectors(len(days), SUM_TERMS)
    sums.terms[:, :ARTICLE_TERMS], sums.weights[:, :ARTICLE_TERMS] = vectors
    clusters = Clusters(*sums, sizes=np.ones(len(days), np.int32), firsts=days.copy(), lasts=days.copy())
    roots = _merge(clusters, day_starts(days), EVENT_RULE, looks_back=False)
    events, event_of_article = np.unique(roots, return_inverse=True)
    return Events(blobs.put(_flattened(_taken(clusters, events))), len(events), event_of_article)


def link_events(blobs: BlobStore, live: str | None, events: list[str], breadth: float) -> Linked:
    """Merge each day's events with the live threads. This is the one step that must take the days in turn."""
    no_clusters = Clusters(*no_vectors(0, SUM_TERMS), *np.empty((3, 0), np.int32))
    saved = blobs.get(live, LiveThreads) if live else LiveThreads(no_clusters, np.empty(0, np.int64), 0)
    threads, numbers, next_number = _in_rows(saved.clusters), saved.numbers, saved.next_number
    rule = THREAD_RULE._replace(threshold=THREAD_RULE.threshold / breadth)
    merged, survivors = [], []
    for blob in events:
        new = _in_rows(blobs.get(blob, Clusters))
        starts = len(numbers) + day_starts(new.firsts)
        threads = Clusters(*map(np.concatenate, zip(threads, new, strict=True)))
        numbers = np.append(numbers, next_number + np.arange(len(new.sizes)))
        next_number += len(new.sizes)

        roots = _merge(threads, starts, rule, looks_back=True)
        is_root = roots == np.arange(len(roots))
        merged.append(numbers[~is_root])
        survivors.append(numbers[roots[~is_root]])
        is_live = is_root & (new.firsts[-1] - threads.lasts <= IDLE_DAYS * np.minimum(threads.sizes, PATIENT_SIZE))
        threads, numbers = _taken(threads, is_live), numbers[is_live]
    order = np.argsort(np.concatenate(merged))
    return Linked(
        live=blobs.put(LiveThreads(_flattened(threads), numbers, next_number)),
        first_number=saved.next_number,
        merged=np.concatenate(merged)[order],
        survivors=np.concatenate(survivors)[order],
    )


def _merge(clusters: Clusters, starts: np.ndarray, rule: Rule, looks_back: bool) -> np.ndarray:
    """Merge in place. Returns for each cluster the one that it has become part of, or else itself."""
    count = len(clusters.sizes)
    new = int(np.diff(starts).max())
    scratch = Scratch(
        by_term=np.zeros(TERMS, np.float32),
        chain_starts=np.full(min(TERMS, CHAINS_PER_CLUSTER << new.bit_length()), END, np.int32),
        chain_links=np.zeros(new * SUM_TERMS, np.int32),
        lengths=np.zeros(count, np.float32),
        dots=np.zeros(new, np.float32),
        touched=np.zeros(new, np.int32),
        ones=np.zeros(new * NEIGHBOURS, np.int32),
        others=np.zeros(new * NEIGHBOURS, np.int32),
        scores=np.zeros(new * NEIGHBOURS, np.float32),
        terms=np.zeros(2 * SUM_TERMS, np.int32),
    )
    parents = np.arange(count)
    merge_by_day(clusters, starts, rule, looks_back, parents, scratch)
    return roots_of(parents)


def roots_of(parents: np.ndarray) -> np.ndarray:
    """For each node of a forest, its root: the one that is its own parent."""
    while not np.array_equal(parents, grandparents := parents[parents]):
        parents = grandparents
    return parents


def _taken(clusters: Clusters, rows: np.ndarray) -> Clusters:
    return Clusters(*(field[rows] for field in clusters))


def _flattened(clusters: Clusters) -> Clusters:
    """As a blob can hold them."""
    return Clusters(*(field.ravel() for field in clusters))


def _in_rows(flat: Clusters) -> Clusters:
    return flat._replace(terms=flat.terms.reshape(-1, SUM_TERMS), weights=flat.weights.reshape(-1, SUM_TERMS))
