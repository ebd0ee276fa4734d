"""What a fitted model says about its aspects and about sentences."""

import numpy as np

from hdpsum_core.models.chain import Chain
from hdpsum_core.models.corpus import ROOT, Assignments, Corpus, owners_of
from hdpsum_core.models.counts import Counts, summed, tally
from hdpsum_core.models.model import Model, without_documents
from hdpsum_core.models.scope import Sample, scope_of
from hdpsum_core.models.tree import GONE, pruned

POSTERIOR_SWEEPS = 5


def tree_of(model: Model) -> tuple[np.ndarray, np.ndarray]:
    """The ids in use, ascending, and their parents' ids. The root is 0, and its parent -1."""
    parents = pruned(model.parents, model.items.totals(len(model.parents)))
    ids = np.flatnonzero(parents != GONE).astype(np.int32)
    return ids, parents[ids]


def word_counts(model: Model) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """(aspect id, word, count) of the tokens that each node itself emits."""
    return model.words.aspects, model.words.rows, model.words.values


def epoch_counts(model: Model) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """(day, aspect id, count) of the tokens (tHDT) or sentences (h-uHDP) at each node itself."""
    return model.items


def sentence_aspects(model: Model, corpus: Corpus, assignments: Assignments) -> np.ndarray:
    """Each sentence's sub-story: the node whose path emits most of it, or else of its document or of the topic."""
    if model.options.by_sentence:
        return assignments.sentences.copy()
    documents = owners_of(corpus.document_starts)
    by_sentence = _along_paths(model.parents, tally(owners_of(corpus.sentence_starts), assignments.tokens))
    by_document = _along_paths(model.parents, tally(owners_of(corpus.token_starts()), assignments.tokens))
    totals = model.items.totals(len(model.parents))
    totals[ROOT] = 0
    result = by_document.best(np.full(len(corpus.document_days), totals.argmax(), np.int32))[documents]
    in_document = by_document.at(documents[by_sentence.rows], by_sentence.aspects)
    tie_breaks = in_document / (in_document + 1)
    return by_sentence._replace(values=by_sentence.values + tie_breaks).best(result)


def _along_paths(parents: np.ndarray, counts: Counts) -> Counts:
    """Each node's count plus its ancestors', the root left out."""
    counts = counts.where(counts.aspects != ROOT)
    values, ancestors = counts.values, parents[counts.aspects]
    while ancestors.any():
        values, ancestors = values + counts.at(counts.rows, ancestors), np.maximum(parents[ancestors], ROOT)
    return counts._replace(values=values)


def novelty(model: Model, corpus: Corpus, assignments: Assignments) -> np.ndarray:
    """p_U / (p_H + p_U) of each sentence's aspect: its share of its own epoch, against that of all earlier ones."""
    days, aspects, counts = model.items
    _, epochs = np.unique(days, return_inverse=True)
    epoch_sizes = np.bincount(epochs, counts)
    by_aspect = summed([Counts(aspects, epochs, counts)])
    before = np.cumsum(by_aspect.values) - by_aspect.values
    before -= before[np.searchsorted(by_aspect.rows, by_aspect.rows)]
    history_sizes = np.maximum(np.cumsum(epoch_sizes) - epoch_sizes, 1)
    in_history = by_aspect._replace(values=before).at(aspects, epochs) / history_sizes[epochs]
    in_update = counts / epoch_sizes[epochs]
    sentence_days = corpus.document_days[owners_of(corpus.document_starts)]
    novelties = Counts(days, aspects, in_update / (in_history + in_update))
    return novelties.at(sentence_days, sentence_aspects(model, corpus, assignments)).astype(np.float64)


def posteriors(model: Model, corpus: Corpus, assignments: Assignments, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The ids of `tree_of`, and each sentence's distribution over them, averaged over a few sweeps.

    In a tree it is the mean of the sentence's tokens', and all on the root for a sentence with none.
    """
    ids, _ = tree_of(model)
    result = np.zeros((len(assignments.sentences), len(ids)), np.float32)
    if len(result):
        scope = scope_of(without_documents(model, corpus, assignments), corpus)
        sample = Sample(model.parents, assignments, model.concentrations)
        chain = Chain(model.options, scope, sample, np.random.default_rng(seed))
        slot_ids = chain.state.nodes.ids
        by_slot = np.zeros((len(result), chain.state.nodes.extent[0]), np.float32)
        rules = chain.rules._replace(births=False)
        for _ in range(POSTERIOR_SWEEPS):
            chain.record(rules, by_slot)
            chain.assign(rules)
        slots = np.flatnonzero(np.isin(slot_ids, ids))
        result[:, np.searchsorted(ids, slot_ids[slots])] = by_slot[:, slots]
    result[result.sum(axis=1) == 0, ROOT] = 1
    result /= result.sum(axis=1, keepdims=True)
    return ids, result
