"""Scores that any topic model can be given, from its word counts alone."""

from typing import NamedTuple

import numpy as np

from hdpsum_core.models import api
from hdpsum_core.models.corpus import Corpus, owners_of

FOLD_IN_STEPS = 30
FOLD_IN_PRIOR = 10.0  # pseudo-tokens, spread over the topics by size
TOP_WORDS = 10


class Topics(NamedTuple):
    counts: np.ndarray  # [topic, word]
    smoothing: float


def topics_of(model: api.Model) -> Topics:
    """Every node that emits words, the background included."""
    aspects, words, values = api.word_counts(model)
    ids, rows = np.unique(aspects, return_inverse=True)
    counts = np.zeros((len(ids), model.vocabulary_size))
    counts[rows, words] = values
    return Topics(counts, model.options.smoothing)


def hold_out(corpus: Corpus) -> tuple[Corpus, Corpus]:
    """Nine documents in ten to fit, and the tenth to score."""
    tested = np.arange(len(corpus.document_days)) % 10 == 5
    return corpus.take(~tested)[0], corpus.take(tested)[0]


def perplexity(topics: Topics, test: Corpus) -> float:
    """Document completion: mix the topics, and one unseen topic, on every other token, and score the rest."""
    counts = np.vstack([topics.counts, np.zeros(topics.counts.shape[1])]) + topics.smoothing
    chances = np.ascontiguousarray((counts / counts.sum(axis=1, keepdims=True)).T)
    sizes = np.append(topics.counts.sum(axis=1), 1)
    prior, scores = FOLD_IN_PRIOR * sizes / sizes.sum(), []
    for words in np.split(test.words, test.token_starts()[1:-1]):
        seen, mix = chances[words[::2]], prior
        for _ in range(FOLD_IN_STEPS):
            mix = prior + mix * ((1 / (seen @ mix)) @ seen)
        scores.append(np.log(chances[words[1::2]] @ mix / mix.sum()))
    return float(np.exp(-np.concatenate(scores).mean()))


def coherence(topics: Topics, corpus: Corpus) -> float:
    """NPMI, by document, of each topic's top words. Topics count by size, so that crumbs decide nothing."""
    tops = np.argsort(-topics.counts, axis=1, kind="stable")[:, :TOP_WORDS]
    occurs = np.zeros((corpus.vocabulary_size, len(corpus.document_days)), bool)
    occurs[corpus.words, owners_of(corpus.token_starts())] = True
    pairs, scores = np.triu_indices(TOP_WORDS, 1), []
    for words in tops:
        rows = occurs[words].astype(float)
        joint = np.clip(rows @ rows.T / rows.shape[1], 1e-12, 1 - 1e-12)
        alone = np.log(joint.diagonal())
        scores.append((np.add.outer(alone, alone) / np.log(joint) - 1)[pairs].mean())
    return float(np.average(scores, weights=topics.counts.sum(axis=1)))


def mutual_information(first: np.ndarray, second: np.ndarray) -> float:
    """NMI of two labellings: their mutual information over the mean of their entropies."""

    def entropy(*labels: np.ndarray) -> float:
        shares = np.unique(np.column_stack(labels), axis=0, return_counts=True)[1] / len(first)
        return float(-shares @ np.log(shares))

    return 2 * (1 - entropy(first, second) / (entropy(first) + entropy(second)))


def top_level_aspects(model: api.Model, corpus: Corpus, tokens: np.ndarray) -> np.ndarray:
    """For each document, the child of the root whose subtree emits most of it."""
    ids, parents = api.tree_of(model)
    tops = np.zeros(ids.max() + 1, int)
    tops[ids] = np.where(parents > 0, parents, ids)
    counts = np.zeros((len(corpus.document_days), len(tops)))
    np.add.at(counts, (owners_of(corpus.token_starts()), tops[tops[tokens]]), 1)
    return counts[:, 1:].argmax(axis=1)
