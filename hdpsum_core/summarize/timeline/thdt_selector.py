"""The tHDT paper's sentence score: focus on the query, coherence with the past, coverage of the day."""

import numpy as np
import pyarrow as pa
from scipy import sparse
from scipy.special import expit, rel_entr

from hdpsum_core.arrays import day_numbers, normalize
from hdpsum_core.summarize.model_columns import Models
from hdpsum_core.summarize.posteriors import mixes_of
from hdpsum_core.summarize.vectors import rarity, term_counts
from hdpsum_core.text.schema import Text

FOCUS, COHERENCE, COVERAGE = 0.20, 0.45, 0.35
QUERY_SENTENCES = 20
BM25_SATURATION, BM25_LENGTH_WEIGHT = 1.2, 0.75


def with_posteriors(text: Text, models: Models, seed: int) -> Text:
    """Add each sentence's `posterior`, and the part of its score that needs no query, `context`."""
    mixes = mixes_of(text, models, "tree", seed)
    _, articles = np.unique(text.sentences["key"].to_numpy(), return_inverse=True)
    documents = normalize(sparse.csr_array((mixes.sizes, (articles, np.arange(len(articles))))) @ mixes.sentences)
    days = day_numbers(text.sentences["epoch"])
    context = np.zeros(len(days))
    for day in np.unique(days):
        rows = np.flatnonzero(days == day)
        today = normalize(mixes.epoch_counts[mixes.epochs == day].sum(axis=0))
        own, whole = mixes.sentences[rows], documents[articles[rows]]
        context[rows] = COVERAGE * closeness(own, whole) * closeness(whole, today)
        if earlier := np.searchsorted(mixes.epochs, day):
            context[rows] += COHERENCE * closeness(own, normalize(mixes.epoch_counts[[earlier - 1]].sum(axis=0)))
    starts = np.arange(len(days) + 1) * mixes.sentences.shape[1]
    posteriors = pa.LargeListArray.from_arrays(starts, mixes.sentences.ravel())
    sentences = text.sentences.append_column("posterior", posteriors).append_column("context", pa.array(context))
    return text._replace(sentences=sentences)


def posteriors_of(sentences: pa.Table) -> np.ndarray:
    return sentences["posterior"].combine_chunks().flatten().to_numpy().reshape(len(sentences), -1)


def expand_query(sentences: pa.Table, keywords: np.ndarray) -> np.ndarray:
    """The mean posterior of the sentences that match the keywords best by BM25."""
    terms, counts = term_counts(sentences)
    asked = np.flatnonzero(np.isin(terms, keywords))
    uses, lengths = counts[:, asked].toarray(), counts.sum(axis=1)
    damping = BM25_SATURATION * (1 - BM25_LENGTH_WEIGHT + BM25_LENGTH_WEIGHT * lengths / max(lengths.mean(), 1))
    matches = uses / (uses + damping[:, None]) @ rarity(counts)[asked]
    best = np.argsort(-matches, kind="stable")[:QUERY_SENTENCES]
    return normalize(lengths[best] @ posteriors_of(sentences.take(best)))


def score_sentences(sentences: pa.Table, query: np.ndarray) -> np.ndarray:
    return FOCUS * closeness(posteriors_of(sentences), query) + sentences["context"].to_numpy()


def closeness(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The paper's Z: a falling logistic of the Jensen-Shannon divergence, left unhalved as there."""
    middle = (first + second) / 2
    return expit(-(rel_entr(first, middle) + rel_entr(second, middle)).sum(axis=-1))
