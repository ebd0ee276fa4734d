"""Sentences and epochs as distributions over a model's aspects, which is what the papers' selectors compare."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from hdpsum_core.models import api
from hdpsum_core.summarize.model_columns import ModelName, Models, assignments_of, corpus_of
from hdpsum_core.text.schema import Text


class Posteriors(NamedTuple):
    """What one model says of a text's sentences, and of its whole topic's epochs."""

    sentences: np.ndarray  # (sentences, aspects) each row a distribution
    sizes: np.ndarray  # (sentences,) the number of modelled words
    epochs: np.ndarray  # (epochs,) ascending day numbers
    epoch_counts: sparse.csr_array  # (epochs, aspects) the tokens or sentences that the model has there


def posteriors_of(text: Text, models: Models, kind: ModelName, seed: int) -> Posteriors:
    """Ask one of the models about a text that it has sampled."""
    model = getattr(models, kind)
    corpus = corpus_of(text, len(models.vocabulary))
    aspects, sentences = api.posteriors(model, corpus, assignments_of(text, kind), seed)

    days, counted_aspects, counts = api.epoch_counts(model)
    epochs, rows = np.unique(days, return_inverse=True)
    order = np.argsort(aspects)
    columns = order[np.searchsorted(aspects, counted_aspects, sorter=order)]
    epoch_counts = sparse.csr_array((counts, (rows, columns)), shape=(len(epochs), len(aspects)), dtype=float)
    return Posteriors(sentences, np.diff(corpus.sentence_starts), epochs, epoch_counts)
