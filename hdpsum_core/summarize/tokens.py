"""The terms of a table of sentences, as flat arrays."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


class Tokens(NamedTuple):
    """Terms in reading order, with the row of each one's sentence."""

    rows: np.ndarray
    terms: np.ndarray

    def content(self) -> "Tokens":
        keep = self.terms > 0
        return Tokens(self.rows[keep], self.terms[keep])


def tokens_of(sentences: pa.Table) -> Tokens:
    terms = sentences["terms"].combine_chunks()
    return Tokens(pc.list_parent_indices(terms).to_numpy(), pc.list_flatten(terms).to_numpy())
