"""Which of the previous epoch's sub-stories each sentence carries on: the evidence for splits and merges."""

import numpy as np
import pyarrow as pa

from hdpsum_core.summarize.aspects.passages import Passages
from hdpsum_core.summarize.aspects.tree import ROOT
from hdpsum_core.summarize.tokens import tokens_of
from hdpsum_core.summarize.vectors import count_matrix

# A source of ROOT stands for sentences that resemble nothing in the previous epoch.
FLOWS = pa.schema([("epoch", pa.date32()), ("source", pa.int64()), ("target", pa.int64()), ("sentences", pa.int64())])

SMOOTHING_WORDS = 200  # how many background words are mixed into an aspect's own
CLEAR_LOG_ODDS = 1.0  # by which an aspect must beat the background to be a sentence's source


def find_flows(passages: Passages) -> pa.Table:
    """Count sentences by their own aspect and by the one that the previous epoch's words alone would give them."""
    sentences = passages.sentences
    epochs, epoch_of = np.unique(sentences["epoch"].to_numpy(), return_inverse=True)
    if len(epochs) < 2:
        return FLOWS.empty_table()
    aspects, aspect_of = np.unique(passages.sentence_aspects, return_inverse=True)
    log_odds = _log_odds(sentences, epoch_of, aspect_of)
    likeliest = aspects[log_odds.argmax(axis=1)]
    sources = np.where(log_odds.max(axis=1) > CLEAR_LOG_ODDS, likeliest, ROOT)

    rows = pa.table({"epoch": sentences["epoch"], "source": sources, "target": passages.sentence_aspects})
    rows = rows.filter(epoch_of > 0)
    counted = rows.group_by(rows.column_names, use_threads=False).aggregate([([], "count_all")])
    return counted.rename_columns(FLOWS.names)


def _log_odds(sentences: pa.Table, epoch_of: np.ndarray, aspect_of: np.ndarray) -> np.ndarray:
    """(sentences, aspects): how much better an aspect's words of the epoch before explain a sentence than all words do.

    `epoch_of` and `aspect_of` have shape (sentences,), and are numbered from 0.
    """
    tokens = tokens_of(sentences).content()
    words = pa.array(tokens.terms).dictionary_encode()
    word_count = len(words.dictionary)
    epochs = epoch_of[tokens.rows]
    aspects = aspect_of[tokens.rows]
    epoch_count = epoch_of.max() + 1
    aspect_count = aspect_of.max() + 1

    # A cell is a word in an epoch. A token is explained in its own epoch's cell, and explains others in the next one's.
    keys = epochs * word_count + words.indices.to_numpy()
    cells = pa.array(np.concatenate([keys, keys + word_count])).dictionary_encode()
    own_cells, next_cells = np.split(cells.indices.to_numpy(), 2)
    cell_count = len(cells.dictionary)
    cell_epochs = cells.dictionary.to_numpy() // max(word_count, 1)
    uses_in_both_epochs = np.bincount(cells.indices.to_numpy())
    background = uses_in_both_epochs / np.bincount(cell_epochs, uses_in_both_epochs)[cell_epochs]

    # The log of (uses + smoothing * background) / (size + smoothing) over the background is a gain for each word
    # that the aspect used, less a cost for every word. Only the gains need a matrix, and it is sparse.
    gains = count_matrix(next_cells, aspects, (cell_count, aspect_count))
    backgrounds = np.repeat(background, np.diff(gains.indptr))
    gains.data = np.log1p(gains.data / (SMOOTHING_WORDS * backgrounds))
    sizes_before = count_matrix(epochs + 1, aspects, (epoch_count + 1, aspect_count)).toarray()
    costs = np.log1p(sizes_before / SMOOTHING_WORDS)

    uses = count_matrix(tokens.rows, own_cells, (len(sentences), cell_count))
    lengths = np.bincount(tokens.rows, minlength=len(sentences))
    return (uses @ gains).toarray() - lengths[:, None] * costs[epoch_of]
