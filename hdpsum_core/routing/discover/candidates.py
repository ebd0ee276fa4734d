"""The bursts that may be stories, and how unusual their words are. That is what tells a story from a beat."""

from functools import partial
from typing import NamedTuple

import numpy as np

from hdpsum_core.arrays import dense_ids
from hdpsum_core.routing.discover.arrivals import TermCounts
from hdpsum_core.routing.discover.blocks import Blocks
from hdpsum_core.routing.discover.bursts import find_bursts
from hdpsum_core.routing.discover.state import NONE, Spans, periods_of, spans_of, weeks_of
from hdpsum_core.routing.discover.vectors import Vectors
from hdpsum_core.store.blobs import BlobStore

LEAST_BURST, LEAST_THREAD = 10, 5  # articles, unless `discover.min_articles` is set
THREADS_PER_TASK = 2_000
TELLING_TERMS = 10


class Candidates(NamedTuple):
    """Groups of articles that may be stories."""

    of_articles: np.ndarray  # for each row of the ledger, its candidate, or NONE
    spans: Spans
    sums: Vectors
    lifts: np.ndarray  # how many times commoner each one's words are in its time than at other times


def find_candidates(blocks: Blocks, counts: str, is_new: np.ndarray, min_articles: int | None) -> Candidates:
    """The bursts that have a new article; in a short archive, the threads that have. `is_new` marks ledger rows."""
    ledger = blocks.ledger
    is_long = ledger.has_history()
    least = min_articles or (LEAST_BURST if is_long else LEAST_THREAD)
    groups = _growing(ledger.threads, is_new, least)
    if is_long:
        groups = _growing(_bursts_of(blocks, groups), is_new, least)
    count = groups.max(initial=NONE) + 1
    spans = spans_of(groups, ledger.days, count)
    sums = blocks.sums(groups, count)
    lifts = _lifts(blocks, counts, groups, spans, sums) if is_long and count else np.full(count, np.inf)
    return Candidates(groups, spans, sums, lifts)


def _growing(groups: np.ndarray, is_new: np.ndarray, least: int) -> np.ndarray:
    """The groups that have a new article and are large enough, numbered from 0. All other articles get NONE."""
    rows = np.flatnonzero(np.isin(groups, groups[is_new]) & (groups != NONE))
    _, places, sizes = np.unique(groups[rows], return_inverse=True, return_counts=True)
    rows = rows[sizes[places] >= least]
    numbers = np.full(len(groups), NONE)
    numbers[rows] = dense_ids(groups[rows])
    return numbers


def _bursts_of(blocks: Blocks, threads: np.ndarray) -> np.ndarray:
    """For each row of the ledger, a number for its burst, or NONE. `threads` are numbered from 0."""
    _, weeks, archive = np.unique(weeks_of(blocks.ledger.days), return_inverse=True, return_counts=True)
    task_of_row = threads // THREADS_PER_TASK
    shares = [np.flatnonzero(task_of_row == task) for task in range(task_of_row.max() + 1)]
    tasks = [partial(find_bursts, threads[rows], weeks[rows], archive) for rows in shares]
    bursts = np.full(len(threads), NONE)
    for rows, own in zip(shares, blocks.spread(tasks, [len(rows) for rows in shares]), strict=True):
        bursts[rows] = np.where(own == NONE, NONE, own + bursts.max() + 1)
    return bursts


def _lifts(blocks: Blocks, counts: str, groups: np.ndarray, spans: Spans, sums: Vectors) -> np.ndarray:
    """Each candidate's lift: the geometric mean of its strongest terms' lifts."""
    terms = sums.terms[:, :TELLING_TERMS]
    firsts, lasts = periods_of(spans.firsts), periods_of(spans.lasts)
    active = {period: np.flatnonzero((firsts <= period) & (period <= lasts)) for period in blocks.rows}
    uses = blocks.uses({period: terms[own] for period, own in active.items() if len(own)})
    [(articles, all_uses)] = blocks.spread([partial(_uses_in_archive, blocks.blobs, counts, terms)], [1])

    # A term's share of the archive during a candidate is averaged over the candidate's articles.
    shares, uses_inside = np.zeros((2, *terms.shape))
    members_inside, articles_inside = np.zeros((2, len(terms), 1))
    for period, own_uses in uses.items():
        own = active[period]
        of_articles = groups[blocks.rows[period]]
        members = np.bincount(of_articles[of_articles != NONE], minlength=len(terms))[own, None]
        shares[own] += members * own_uses / len(of_articles)
        members_inside[own] += members
        uses_inside[own] += own_uses
        articles_inside[own] += len(of_articles)
    share_inside = shares / members_inside
    share_outside = (all_uses - uses_inside + 1) / (articles - articles_inside + 1)

    emphasis = sums.weights[:, :TELLING_TERMS] ** 2 + 1e-12
    return np.exp(np.average(np.log((share_inside / share_outside).clip(1e-3)), axis=1, weights=emphasis))


def _uses_in_archive(blobs: BlobStore, counts: str, terms: np.ndarray) -> tuple[int, np.ndarray]:
    """The number of all articles, and of those that have each of these terms."""
    saved = blobs.get(counts, TermCounts)
    return saved.articles, np.append(saved.in_vectors, 0)[np.searchsorted(saved.terms, terms)]
