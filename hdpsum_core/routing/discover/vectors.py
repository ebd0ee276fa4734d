"""Sparse vectors of a fixed width, which stand for articles, threads and stories."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from hdpsum_core.arrays import best_of_each, ranks_within
from hdpsum_core.store.blobs import BlobStore

# A term here is a short hash, so that a table of all terms has one size for any archive. Words are even, pairs odd.
TERM_BITS = 22
TERMS = 1 << TERM_BITS
ARTICLE_TERMS = 40
SUM_TERMS = 100
ROWS_AT_ONCE = 2_000  # bounds the memory of a product of two sets of vectors


class Vectors(NamedTuple):
    """Each row holds its strongest terms, and is filled up with weights of 0."""

    terms: np.ndarray  # int32[rows, width]
    weights: np.ndarray  # float32[rows, width]

    def take(self, rows: np.ndarray | slice) -> "Vectors":
        """The vectors at some rows, or where a mask is true."""
        return Vectors(self.terms[rows], self.weights[rows])


def no_vectors(rows: int, width: int) -> Vectors:
    """Vectors that hold no term yet."""
    return Vectors(np.zeros((rows, width), np.int32), np.zeros((rows, width), np.float32))


def stacked(parts: Sequence[Vectors]) -> Vectors:
    """The rows of one part after another."""
    return Vectors(np.concatenate([part.terms for part in parts]), np.concatenate([part.weights for part in parts]))


def summed(vectors: Vectors, groups: np.ndarray, count: int) -> Vectors:
    """The sum of each of `count` groups, strongest term first. `groups` has each vector's."""
    is_held = vectors.weights > 0
    cells = (groups.astype(np.int64)[:, None] << TERM_BITS | vectors.terms)[is_held]
    cells, cell_of_use = np.unique(cells, return_inverse=True)
    weights = np.bincount(cell_of_use, vectors.weights[is_held])
    kept = best_of_each(cells >> TERM_BITS, weights, cells, SUM_TERMS)
    rows = cells[kept] >> TERM_BITS
    places = rows, ranks_within(rows)
    sums = no_vectors(count, SUM_TERMS)
    sums.terms[places] = cells[kept] % TERMS
    sums.weights[places] = weights[kept]
    return sums


class Pairs(NamedTuple):
    """Rows of two sets of vectors that are alike. Every field has shape (pairs,)."""

    ones: np.ndarray
    others: np.ndarray
    cosines: np.ndarray


def close_pairs(ones: Vectors, others: Vectors, least: float) -> Pairs:
    """Every pair of one vector and another whose cosine is at least `least`."""
    # The others' terms become the columns of a matrix. Column 0 stands for all the rest, and adds nothing.
    column_of_term = np.zeros(TERMS, np.int32)
    column_of_term[others.terms.ravel()] = 1 + np.arange(others.terms.size)
    left = _unit_rows(ones, column_of_term, 1 + others.terms.size)
    right = _unit_rows(others, column_of_term, 1 + others.terms.size).T.tocsr()
    parts = [Pairs(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.float32))]
    for first in range(0, left.shape[0], ROWS_AT_ONCE):
        cosines = (left[first : first + ROWS_AT_ONCE] @ right).tocoo()
        is_close = cosines.data >= least
        parts.append(Pairs(first + cosines.row[is_close], cosines.col[is_close], cosines.data[is_close]))
    return Pairs(*map(np.concatenate, zip(*parts, strict=True)))


def at_length_one(vectors: Vectors) -> Vectors:
    """The vectors scaled, except those that hold no term."""
    lengths = np.linalg.norm(vectors.weights, axis=1, keepdims=True)
    return vectors._replace(weights=vectors.weights / lengths.clip(1e-9))


def _unit_rows(vectors: Vectors, column_of_term: np.ndarray, columns: int) -> sparse.csr_array:
    rows, width = vectors.terms.shape
    cells = at_length_one(vectors).weights.ravel(), column_of_term[vectors.terms.ravel()], np.arange(rows + 1) * width
    matrix = sparse.csr_array(cells, shape=(rows, columns))
    matrix.eliminate_zeros()
    return matrix


def save_vectors(blobs: BlobStore, vectors: Vectors) -> str:
    """The blob of some vectors."""
    return blobs.put_arrays({"terms": vectors.terms.ravel(), "weights": vectors.weights.ravel()})


def load_vectors(blobs: BlobStore, blob: str | None, width: int = ARTICLE_TERMS) -> Vectors:
    """What `save_vectors` saved."""
    if blob is None:
        return no_vectors(0, width)
    arrays = blobs.get_arrays(blob)
    return Vectors(arrays["terms"].reshape(-1, width), arrays["weights"].reshape(-1, width))
