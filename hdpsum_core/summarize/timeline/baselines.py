"""The tHDT paper's baselines: each scores one day's sentences, higher being better (docs/models.md)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse

from hdpsum_core.arrays import rescale

NEARBY_DAYS = 10
DAMPING = 0.85
ITERATIONS = 30
SELF_LINK = 0.75
KERNEL_DAYS = 5.0


class Day(NamedTuple):
    """A day's sentences and those of the days nearby, as tf-idf rows of unit length."""

    vectors: sparse.csr_array
    articles: np.ndarray
    positions: np.ndarray
    nearby: sparse.csr_array
    gaps: np.ndarray  # in days, for each nearby sentence
    rng: np.random.Generator


def random_order(day: Day) -> np.ndarray:
    return day.rng.random(len(day.positions))


def centroid(day: Day) -> np.ndarray:
    """MEAD: closeness to the day's centroid, position, and overlap with the article's first sentence."""
    _, firsts, article, sizes = np.unique(day.articles, return_index=True, return_inverse=True, return_counts=True)
    centrality = (day.vectors > 0) @ day.vectors.sum(axis=0)
    earliness = 1 - day.positions / np.maximum(sizes[article], day.positions + 1)
    overlap = day.vectors.multiply(day.vectors[firsts[article]]).sum(axis=1)
    return rescale(centrality) + rescale(earliness) + rescale(overlap)


def gmds(day: Day) -> np.ndarray:
    """PageRank on the graph of the day's cosines."""
    size = len(day.positions)
    walk = _CosineGraph(day.vectors)
    rank = np.full(size, 1 / size)
    for _ in range(ITERATIONS):
        rank = (1 - DAMPING) / size + DAMPING * walk.inflow(rank)
    return rank


def chieu(day: Day) -> np.ndarray:
    """Chieu and Lee's interest, without their burstiness: summed cosines to the sentences within ten days."""
    return day.vectors @ (day.vectors.sum(axis=0) + day.nearby.sum(axis=0))


def etts(day: Day) -> np.ndarray:
    """A stand-in for ETTS: the fused DivRank ranks in the day's own graph and in one across the nearby days."""
    kernel = np.exp(-(day.gaps**2) / (2 * KERNEL_DAYS**2))
    across = sparse.vstack([day.vectors, sparse.diags_array(kernel) @ day.nearby], format="csr")
    scores = (_divrank(graph)[: len(day.positions)] for graph in (day.vectors, across))
    return np.sum([np.searchsorted(np.sort(score), score) for score in scores], axis=0)


BASELINES: dict[str, Callable[[Day], np.ndarray]] = {
    "random": random_order,
    "centroid": centroid,
    "gmds": gmds,
    "chieu": chieu,
    "etts": etts,
}


class _CosineGraph:
    """A random walk between different rows, by their dot products. The square matrix is never built."""

    def __init__(self, vectors: sparse.csr_array) -> None:
        self._vectors, self._transposed = vectors, vectors.T
        self._loops = vectors.power(2).sum(axis=1)
        degrees = self._spread(np.ones(vectors.shape[0]))
        self._degrees = np.where(degrees > 1e-9, degrees, np.inf)

    def inflow(self, mass: np.ndarray) -> np.ndarray:
        return self._spread(mass / self._degrees)

    def neighbour_mean(self, values: np.ndarray) -> np.ndarray:
        return self._spread(values) / self._degrees

    def _spread(self, values: np.ndarray) -> np.ndarray:
        return self._vectors @ (self._transposed @ values) - self._loops * values


def _divrank(vectors: sparse.csr_array) -> np.ndarray:
    """A walk drawn to where it has often been, so that one sentence takes its neighbours' share."""
    size = vectors.shape[0]
    walk = _CosineGraph(vectors)
    rank = np.full(size, 1 / size)
    for _ in range(ITERATIONS):
        leaving = rank / (SELF_LINK * rank + (1 - SELF_LINK) * walk.neighbour_mean(rank))
        rank = (1 - DAMPING) / size + DAMPING * rank * (SELF_LINK * leaving + (1 - SELF_LINK) * walk.inflow(leaving))
    return rank
