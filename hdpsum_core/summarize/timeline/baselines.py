"""The tHDT paper's baselines (docs/quality.md). Each gives every sentence of one day a score, higher being better."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from hdpsum_core.arrays import rescale

NEARBY_DAYS = 10  # how far `chieu` and `etts` look, each way
DAMPING = 0.85  # the chance that a random walk follows a link, and does not start again
ITERATIONS = 30
SELF_LINK = 0.75  # DivRank's weight on staying at a sentence
KERNEL_DAYS = 5.0  # the width of the Gaussian by which `etts` discounts other days


class DayVectors(NamedTuple):
    """A day's sentences and those of the days nearby, as tf-idf rows of unit length."""

    vectors: sparse.csr_array  # (sentences, terms)
    articles: np.ndarray  # (sentences,) the key of each one's article
    positions: np.ndarray  # (sentences,) the place in that article, from 0
    nearby: sparse.csr_array  # (nearby sentences, terms)
    gaps: np.ndarray  # (nearby sentences,) the distance in days
    rng: np.random.Generator


def random_order(day: DayVectors) -> np.ndarray:
    """Random scores."""
    return day.rng.random(len(day.positions))


def centroid(day: DayVectors) -> np.ndarray:
    """MEAD: closeness to the day's centroid, position, and overlap with the article's first sentence."""
    _, firsts, article, sizes = np.unique(day.articles, return_index=True, return_inverse=True, return_counts=True)
    centrality = (day.vectors > 0) @ day.vectors.sum(axis=0)
    earliness = 1 - day.positions / np.maximum(sizes[article], day.positions + 1)
    first_sentences = day.vectors[firsts[article]]
    overlap = day.vectors.multiply(first_sentences).sum(axis=1)
    return rescale(centrality) + rescale(earliness) + rescale(overlap)


def gmds(day: DayVectors) -> np.ndarray:
    """PageRank on the graph of the day's cosines."""
    size = len(day.positions)
    graph = _CosineGraph(day.vectors)
    rank = np.full(size, 1 / size)
    for _ in range(ITERATIONS):
        rank = (1 - DAMPING) / size + DAMPING * graph.inflow(rank)
    return rank


def chieu(day: DayVectors) -> np.ndarray:
    """Chieu and Lee's interest, without their burstiness: summed cosines to the sentences within ten days."""
    return day.vectors @ (day.vectors.sum(axis=0) + day.nearby.sum(axis=0))


def etts(day: DayVectors) -> np.ndarray:
    """A stand-in for ETTS: the summed DivRank ranks in the day's own graph and in one across the nearby days."""
    kernel = np.exp(-(day.gaps**2) / (2 * KERNEL_DAYS**2))
    discounted = sparse.diags_array(kernel) @ day.nearby
    across_days = sparse.vstack([day.vectors, discounted], format="csr")
    ranks = []
    for vectors in day.vectors, across_days:
        scores = _divrank(vectors)[: len(day.positions)]
        ranks.append(np.searchsorted(np.sort(scores), scores))
    return np.sum(ranks, axis=0)


class _CosineGraph:
    """A random walk between different rows, by their dot products. The square matrix is never built.

    Every array that its methods take or give has shape (rows,).
    """

    def __init__(self, vectors: sparse.csr_array) -> None:
        self._vectors = vectors
        self._transposed = vectors.T
        self._loops = vectors.power(2).sum(axis=1)
        degrees = self._neighbour_sum(np.ones(vectors.shape[0]))
        self._degrees = np.where(degrees > 1e-9, degrees, np.inf)  # nothing flows out of an isolated row

    def inflow(self, mass: np.ndarray) -> np.ndarray:
        """What each row receives when every row shares its mass among its neighbours."""
        return self._neighbour_sum(mass / self._degrees)

    def neighbour_mean(self, values: np.ndarray) -> np.ndarray:
        """For each row, the weighted mean of its neighbours' values."""
        return self._neighbour_sum(values) / self._degrees

    def _neighbour_sum(self, values: np.ndarray) -> np.ndarray:
        return self._vectors @ (self._transposed @ values) - self._loops * values


def _divrank(vectors: sparse.csr_array) -> np.ndarray:
    """A walk drawn to where it has often been, so that one sentence takes its neighbours' share."""
    size = vectors.shape[0]
    graph = _CosineGraph(vectors)
    rank = np.full(size, 1 / size)
    for _ in range(ITERATIONS):
        attraction = SELF_LINK * rank + (1 - SELF_LINK) * graph.neighbour_mean(rank)
        leaving = rank / attraction
        arriving = SELF_LINK * leaving + (1 - SELF_LINK) * graph.inflow(leaving)
        rank = (1 - DAMPING) / size + DAMPING * rank * arriving
    return rank
