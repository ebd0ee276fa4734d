"""tomotopy's HDP on the same tokens."""

from typing import Any

import numpy as np
import tomotopy

from hdpsum_core.models.corpus import Corpus
from scripts.benchmarks.sampler_scores import Topics


def peer_model(corpus: Corpus, start_topics: int, smoothing: float, seed: int = 0) -> Any:
    """A model that is initialized, and has taken no sweep. It has no empty documents."""
    model = tomotopy.HDPModel(initial_k=start_topics, eta=smoothing, seed=1 + seed)
    for words in np.split(corpus.words, corpus.token_starts()[1:-1]):
        if len(words):
            model.add_doc(words.astype(str).tolist())
    model.train(0, workers=1)
    return model


def peer_topics(model: Any, vocabulary_size: int) -> Topics:
    live, sizes = [topic for topic in range(model.k) if model.is_live_topic(topic)], model.get_count_by_topics()
    words = np.array(list(model.used_vocabs), int)
    counts = np.zeros((len(live), vocabulary_size))
    for row, topic in enumerate(live):
        smoothed = model.get_topic_word_dist(topic) * (sizes[topic] + model.eta * len(words))
        counts[row, words] = np.rint(smoothed - model.eta)
    return Topics(counts, model.eta)


def peer_labels(model: Any) -> np.ndarray:
    """Each document's largest topic."""
    return np.array([document.get_topic_dist().argmax() for document in model.docs])
