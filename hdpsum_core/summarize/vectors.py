"""Sentences as sparse rows over their content terms."""

import numpy as np
import pyarrow as pa
from scipy import sparse

from hdpsum_core.summarize.tokens import tokens_of


def count_matrix(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """How often each pair of `rows[i]` and `columns[i]` occurs."""
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)


def term_counts(sentences: pa.Table) -> tuple[np.ndarray, sparse.csr_array]:
    """The sorted content terms, and their counts in a matrix of (sentences, terms)."""
    tokens = tokens_of(sentences).content()
    terms, columns = np.unique(tokens.terms, return_inverse=True)
    return terms, count_matrix(tokens.rows, columns, (len(sentences), len(terms)))


def idf(counts: sparse.csr_array) -> np.ndarray:
    """Each term's inverse document frequency, from counts of (documents, terms)."""
    documents, terms = counts.shape
    documents_with_term = np.bincount(counts.indices, minlength=terms)
    return np.log((documents + 1) / (documents_with_term + 0.5))


def tf_idf(sentences: pa.Table) -> sparse.csr_array:
    """A matrix of (sentences, content terms), with rows of unit length."""
    _, counts = term_counts(sentences)
    return unit_rows(counts @ sparse.diags_array(idf(counts)))


def unit_rows(matrix: sparse.csr_array | np.ndarray) -> sparse.csr_array:
    """Scale each row to a length of 1. A row of zeros stays as it is."""
    rows = sparse.csr_array(matrix)
    lengths = np.sqrt(rows.power(2).sum(axis=1)).clip(1e-12)
    return sparse.diags_array(1 / lengths) @ rows
