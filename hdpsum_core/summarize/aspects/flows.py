"""Which of the previous epoch's sub-stories each sentence carries on: the evidence for splits and merges."""

import numpy as np
import pyarrow as pa

from hdpsum_core.summarize.aspects.tree import ROOT, Coverage, flatten_terms, tally

# A source of ROOT stands for sentences that resemble nothing in the previous epoch.
FLOWS = pa.schema([("epoch", pa.date32()), ("source", pa.int64()), ("target", pa.int64()), ("sentences", pa.int64())])

SMOOTHING_WORDS = 200
CLEAR_LOG_ODDS = 1.0


def find_flows(coverage: Coverage) -> pa.Table:
    """Count sentences by their own aspect and by the one that the previous epoch's words alone would give them."""
    epochs, epoch_of = np.unique(coverage.sentences["epoch"].to_numpy(), return_inverse=True)
    if len(epochs) < 2:
        return FLOWS.empty_table()
    aspects, aspect_of = np.unique(coverage.sentence_aspects, return_inverse=True)
    odds = _log_odds(coverage, epoch_of, aspect_of)
    sources = np.where(odds.max(axis=1) > CLEAR_LOG_ODDS, aspects[odds.argmax(axis=1)], ROOT)
    rows = pa.table([coverage.sentences["epoch"], sources, coverage.sentence_aspects], names=FLOWS.names[:3])
    counted = rows.filter(epoch_of > 0).group_by(rows.column_names, use_threads=False).aggregate([([], "count_all")])
    return counted.rename_columns(FLOWS.names)


def _log_odds(coverage: Coverage, epoch_of: np.ndarray, aspect_of: np.ndarray) -> np.ndarray:
    """Sentences x aspects: the aspect's words of the previous epoch, against all words of both epochs."""
    terms, owners = flatten_terms(coverage.sentences["terms"])
    owners, words = owners[terms > 0], pa.array(terms[terms > 0]).dictionary_encode()
    epochs, aspects = epoch_of[owners], aspect_of[owners]
    epoch_count, aspect_count = epoch_of.max() + 1, aspect_of.max() + 1

    # A cell is a word in an epoch. Each token is evidence in its own epoch's cell, and a model in the next one's.
    own = epochs * len(words.dictionary) + words.indices.to_numpy()
    cells = pa.array(np.concatenate([own, own + len(words.dictionary)])).dictionary_encode()
    today, tomorrow = np.split(cells.indices.to_numpy(), 2)
    cell_epochs = cells.dictionary.to_numpy() // max(len(words.dictionary), 1)
    both_epochs = np.bincount(cells.indices.to_numpy())
    background = both_epochs / np.bincount(cell_epochs, both_epochs)[cell_epochs]

    models = tally(tomorrow, aspects, (len(background), aspect_count))
    models.data = np.log1p(models.data / (SMOOTHING_WORDS * np.repeat(background, np.diff(models.indptr))))
    evidence = tally(owners, today, (len(epoch_of), len(background)))
    sizes = tally(epochs + 1, aspects, (epoch_count + 1, aspect_count)).toarray()
    lengths = np.bincount(owners, minlength=len(epoch_of))
    return (evidence @ models).toarray() - lengths[:, None] * np.log1p(sizes / SMOOTHING_WORDS)[epoch_of]
