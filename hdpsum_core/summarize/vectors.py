"""Sentences as sparse rows over their content terms."""

import numpy as np
import pyarrow as pa
from scipy import sparse

from hdpsum_core.summarize.tokens import tokens_of


def term_counts(sentences: pa.Table) -> tuple[np.ndarray, sparse.csr_array]:
    """The content terms in order, and how often each sentence has each."""
    tokens = tokens_of(sentences).content()
    terms, columns = np.unique(tokens.terms, return_inverse=True)
    shape = len(sentences), len(terms)
    return terms, sparse.csr_array((np.ones(len(columns)), (tokens.rows, columns)), shape=shape)


def rarity(counts: sparse.csr_array) -> np.ndarray:
    """Each term's inverse document frequency, the rows being the documents."""
    return np.log((counts.shape[0] + 1) / (np.bincount(counts.indices, minlength=counts.shape[1]) + 0.5))


def tf_idf(sentences: pa.Table) -> sparse.csr_array:
    _, counts = term_counts(sentences)
    return unit_rows(counts @ sparse.diags_array(rarity(counts)))


def unit_rows(matrix: sparse.csr_array | np.ndarray) -> sparse.csr_array:
    rows = sparse.csr_array(matrix)
    return sparse.diags_array(1 / np.sqrt(rows.power(2).sum(axis=1)).clip(1e-12)) @ rows
