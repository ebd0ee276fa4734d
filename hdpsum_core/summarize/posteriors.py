"""Sentences and epochs as distributions over a model's aspects, which is what the papers' selectors compare."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from hdpsum_core.models import api
from hdpsum_core.summarize.model_columns import ModelName, Models, assignments_of, corpus_of
from hdpsum_core.text.schema import Text


class Mixes(NamedTuple):
    """The columns are the model's aspects."""

    sentences: np.ndarray  # a posterior for each sentence of the text
    sizes: np.ndarray  # each sentence's modelled words
    epochs: np.ndarray  # of the whole topic, as ascending day numbers
    epoch_counts: sparse.csr_array


def mixes_of(text: Text, models: Models, kind: ModelName, seed: int) -> Mixes:
    model, corpus = getattr(models, kind), corpus_of(text, len(models.vocabulary))
    aspects, posteriors = api.posteriors(model, corpus, assignments_of(text, kind), seed)
    days, counted, counts = api.epoch_counts(model)
    epochs, rows = np.unique(days, return_inverse=True)
    order = np.argsort(aspects)
    columns = order[np.searchsorted(aspects, counted, sorter=order)]
    by_epoch = sparse.csr_array((counts, (rows, columns)), shape=(len(epochs), len(aspects)), dtype=float)
    return Mixes(posteriors, np.diff(corpus.sentence_starts), epochs, by_epoch)
