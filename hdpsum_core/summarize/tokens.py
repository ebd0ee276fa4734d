"""The terms of a table of sentences, as flat arrays."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


class Tokens(NamedTuple):
    """Terms in reading order, with the row of each one's sentence."""

    rows: np.ndarray  # (tokens,) ascending
    terms: np.ndarray  # (tokens,) negative for a stop word

    def content(self) -> "Tokens":
        """The tokens that are not stop words."""
        keep = np.flatnonzero(self.terms > 0)  # far quicker to take than a mask that follows no pattern
        return Tokens(self.rows[keep], self.terms[keep])

    def rows_with(self, terms: np.ndarray, row_count: int) -> np.ndarray:
        """Whether each sentence holds any of these terms."""
        return np.bincount(self.rows, np.isin(self.terms, terms), row_count) > 0


def tokens_of(sentences: pa.Table) -> Tokens:
    """Flatten a table's `terms` column."""
    terms = sentences["terms"]
    rows = pc.list_parent_indices(terms).to_numpy()
    return Tokens(rows, pc.list_flatten(terms).to_numpy())
