"""Which nodes are better as one. Gains are in log joint probability, by pair, above the diagonal."""

import numpy as np

from hdpsum_core.models.counts import Counts
from hdpsum_core.models.kernels.regrouping import add_pair_gains, take_log_gamma


def word_gains(words: Counts, totals: np.ndarray, nodes: np.ndarray, smoothing: float, vocabulary: int) -> np.ndarray:
    """D(a + b) - D(a) - D(b), where D is the Dirichlet-multinomial likelihood of a node's words."""
    words = _among(words, nodes, len(totals))
    rising = _log_gamma(smoothing + np.arange(2 * words.values.max(initial=0) + 1))
    sizes = totals[nodes] + smoothing * vocabulary
    normalizers = _pooling(sizes, -smoothing * vocabulary) + _log_gamma(np.array(smoothing * vocabulary))
    return _pair_gains(words, rising - rising[0], len(nodes)) - normalizers


def weight_gains(tables: np.ndarray) -> np.ndarray:
    """What is saved by no longer choosing between the two at each of their tables."""
    return _pooling(np.maximum(tables, 1), 0.0)


def document_gains(by_document: Counts, tables: np.ndarray, nodes: np.ndarray, concentration: float) -> np.ndarray:
    """What is saved in the documents that use both, by seating them at one table."""
    by_document = _among(by_document, nodes, len(tables))
    sizes = np.arange(2 * by_document.values.max(initial=0) + 1)
    seatings = _pair_gains(by_document, _log_gamma(np.maximum(sizes, 1)), len(nodes))
    shared = _pair_gains(by_document, np.full(len(sizes), -1.0), len(nodes))
    used = np.maximum(tables[nodes], 1)
    return seatings - shared * np.log(concentration * np.add.outer(used, used) / used.sum())


def choose_merges(gains: np.ndarray, nodes: np.ndarray, may_go: np.ndarray, size: int) -> np.ndarray:
    """The new name of every id. The best pairs go first, each node is in one at most, and the lower id stays."""
    names = np.arange(size, dtype=np.int32)
    taken: set[int] = set()
    stays, goes = np.nonzero(np.triu(gains > 0, 1) & may_go)
    order = np.argsort(-gains[stays, goes], kind="stable")
    for survivor, absorbed in zip(nodes[stays[order]].tolist(), nodes[goes[order]].tolist(), strict=True):
        if survivor not in taken and absorbed not in taken:
            names[absorbed] = survivor
            taken.update((survivor, absorbed))
    return names


def _among(counts: Counts, nodes: np.ndarray, size: int) -> Counts:
    """The counts of these ascending nodes, renumbered from 0."""
    places = np.full(size, -1, np.int32)
    places[nodes] = np.arange(len(nodes))
    counts = counts._replace(aspects=places[counts.aspects])
    return counts.where(counts.aspects >= 0)


def _pair_gains(counts: Counts, scores: np.ndarray, size: int) -> np.ndarray:
    gains = np.zeros((size, size))
    add_pair_gains(*counts, scores, gains)
    return gains


def _pooling(sizes: np.ndarray, offset: float) -> np.ndarray:
    alone = _log_gamma(sizes)
    return _log_gamma(np.add.outer(sizes, sizes) + offset) - np.add.outer(alone, alone)


def _log_gamma(values: np.ndarray) -> np.ndarray:
    result = np.array(values, np.float64)
    take_log_gamma(result.reshape(-1))
    return result
