"""What one run of the sampler works on: some documents, and the rest of the model held still."""

from typing import NamedTuple

import numpy as np

from hdpsum_core.models.corpus import Assignments, Corpus
from hdpsum_core.models.counts import Counts
from hdpsum_core.models.model import Model
from hdpsum_core.models.tree import subtree_totals

CONTEXT_EPOCHS = 8  # held epochs before a sampled one, from which it inherits its weights


class Sample(NamedTuple):
    """A state of the documents being sampled, free of any kernel's layout."""

    parents: np.ndarray
    assignments: Assignments
    concentrations: np.ndarray


class Scope(NamedTuple):
    """Words and days are renumbered to those at hand, so that cost does not follow the model's size."""

    corpus: Corpus
    words: np.ndarray  # uint32, by token
    distinct_words: int
    days: np.ndarray
    held_words: Counts
    held_tables: Counts
    # By id. An id past their end is newborn: no other document or table knows of it.
    held_totals: np.ndarray
    held_customers: np.ndarray
    held_table_totals: np.ndarray
    held_dishes: np.ndarray

    @property
    def first_newborn(self) -> int:
        """The lowest id that a node born in this run can have."""
        return len(self.held_totals)


def scope_of(held: Model, corpus: Corpus, days: np.ndarray | None = None) -> Scope:
    """`held` must not count the corpus. `days` are the epochs whose weights are sampled, by default the corpus's."""
    present = np.bincount(corpus.words) > 0
    vocabulary = np.flatnonzero(present).astype(np.int32)
    days = _with_context(held, corpus) if days is None else days
    size = len(held.parents)
    return Scope(
        corpus._replace(vocabulary_size=max(held.vocabulary_size, corpus.vocabulary_size, 1)),
        (np.cumsum(present) - 1).astype(np.uint32)[corpus.words],
        len(vocabulary),
        days,
        held.words.within(vocabulary),
        held.tables.within(days),
        held.words.totals(size),
        subtree_totals(held.parents, held.items.totals(size)),
        held.tables.totals(size),
        held.top_tables.totals(size) - held.top_tables.within(days).totals(size),
    )


def _with_context(held: Model, corpus: Corpus) -> np.ndarray:
    days = np.unique(corpus.document_days)
    if not (held.options.decay_days and held.options.epoch_level):
        return days
    known = np.unique(held.items.rows)
    before = np.searchsorted(known, days)[:, None] - np.arange(1, CONTEXT_EPOCHS + 1)
    return np.union1d(days, known[before[before >= 0]])


def padded(by_id: np.ndarray, size: int) -> np.ndarray:
    """Held values, with zeros for the newborn."""
    return np.concatenate([by_id, np.zeros(size - len(by_id))])
